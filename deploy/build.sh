#!/usr/bin/env bash
# Runs make in the folder of one flavour of the build, which is configured on first use.
# Usage: deploy/build.sh default|strict|asan|tsan|fuzz|windows|arm64 [MAKE_ARGUMENT...]
# WERROR=yes configures the default flavour as strictly as `strict`.
set -euo pipefail
cd "$(dirname "$0")/.."

flavour=${1-}
folder=build-$flavour
sanitized='-g -O1 -fno-omit-frame-pointer -fno-sanitize-recover=all'
memory_checks=-fsanitize=address,undefined,float-cast-overflow
# Tracing every comparison would make the fuzzer several times slower.
coverage=-fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls

# configure_cross HOST
configure_cross() {
    local prefix
    prefix=$(deploy/cross.sh "$flavour")
    # Make asks pkg-config as well as configure does.
    export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
    options=("--host=$1" "--enable-werror=${WERROR:-no}" PKG_CONFIG=pkg-config
        "CPPFLAGS=-isystem $prefix/include" "LDFLAGS=-static -L$prefix/lib" LIBS=-lm CFLAGS=-O2)
}

case $flavour in
default) folder=build options=("--enable-werror=${WERROR:-no}") ;;
strict) options=(--enable-werror) ;;
asan) options=(--disable-lto "CFLAGS=$sanitized $memory_checks") ;;
tsan) options=(--disable-lto "CFLAGS=$sanitized -fsanitize=thread") ;;
fuzz) options=(--disable-lto CC=clang "CFLAGS=$sanitized $memory_checks,fuzzer-no-link $coverage") ;;
windows) configure_cross x86_64-w64-mingw32 ;;
arm64) configure_cross aarch64-linux-gnu ;;
*) echo "build.sh: there is no flavour '$flavour'; docs/development.md lists them" >&2 && exit 2 ;;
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
