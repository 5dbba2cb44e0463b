#!/usr/bin/env bash
# Installs the Debian packages that are missing for each purpose named. The default is `build`.
# Usage: deploy/install.sh [runtime|build|test|lint|fuzz|bench|slurm]...
set -euo pipefail

packages_for() {
    case $1 in
    runtime) echo libjansson4 libuv1 libsqlite3-0 libutf8proc2 libxxhash0 ;;
    build) echo gcc libc6-dev make autoconf automake pkgconf libjansson-dev libuv1-dev \
        libsqlite3-dev libutf8proc-dev libxxhash-dev uthash-dev node-llhttp ;;
    test) echo check curl jq nodejs node-ajv sqlite3 chromium haproxy systemd ;;
    lint) echo clang-format clang-tidy shellcheck ;;
    fuzz) echo clang llvm libclang-rt-dev ;;
    bench) echo curl jq nodejs wrk nginx time ;;
    slurm) echo jq iproute2 slurmctld slurmd slurm-client munge ;;
    *) echo "install.sh: unknown purpose '$1'" >&2 && return 2 ;;
    esac
}

is_installed() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

wanted=$(for purpose in "${@:-build}"; do packages_for "$purpose" || exit; done)

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt, so nothing is installed. On Debian it takes: ${wanted//$'\n'/ }" >&2
    exit 0
fi

missing=()
for package in $wanted; do
    is_installed "$package" || [[ " ${missing[*]} " == *" $package "* ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
if ((EUID == 0)); then
    echo "Installing with apt: ${missing[*]}" >&2
elif command -v sudo >/dev/null; then
    echo "Installing with apt, through sudo: ${missing[*]}" >&2
    apt=(sudo "${apt[@]}")
else
    echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
fi
# One broken source in the list should not stop packages that come from another.
"${apt[@]}" update >&2 || true
"${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
