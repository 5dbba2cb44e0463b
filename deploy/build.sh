#!/usr/bin/env bash
# Runs make in the folder of one flavour of the build, which is configured on first use.
# Usage: deploy/build.sh default|strict|asan|tsan|fuzz [MAKE_ARGUMENT...]
# WERROR=yes configures the default flavour as strictly as `strict`.
set -euo pipefail
cd "$(dirname "$0")/.."

flavour=${1-}
folder=build-$flavour
sanitized='-g -O1 -fno-omit-frame-pointer -fno-sanitize-recover=all'
memory_checks=-fsanitize=address,undefined,float-cast-overflow
# Tracing every comparison would make the fuzzer several times slower.
coverage=-fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls
case $flavour in
default) folder=build options=("--enable-werror=${WERROR:-no}") ;;
strict) options=(--enable-werror) ;;
asan) options=(--disable-lto "CFLAGS=$sanitized $memory_checks") ;;
tsan) options=(--disable-lto "CFLAGS=$sanitized -fsanitize=thread") ;;
fuzz) options=(--disable-lto CC=clang "CFLAGS=$sanitized $memory_checks,fuzzer-no-link $coverage") ;;
*) echo "build.sh: the flavour is one of default, strict, asan, tsan and fuzz" >&2 && exit 2 ;;
esac
shift

[[ -f configure && -f Makefile.in ]] || autoreconf --install >&2
mkdir -p "$folder"
cd "$folder"
if [[ ! -f Makefile ]]; then
    # Autoconf takes the folder named core for a core dump, and complains that it cannot remove it.
    ../configure --quiet "${options[@]}" 2>&1 | sed '/^rm: .*core/d' >&2
fi
exec make --silent --no-print-directory --jobs="$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)" "$@"
