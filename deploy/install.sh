#!/usr/bin/env bash
# Installs the Debian packages that are missing for each purpose named. The default is `build`.
# On a system without apt it only names the packages.
# Usage: deploy/install.sh [runtime|build|test|test-all|lint|fuzz|bench|windows|wine|arm64|deb]...
set -euo pipefail

# Where releases of Debian differ, `a|b` takes the first that apt has, and `-` stands for nothing.
# A name that is left out of a later column is the same as Debian's.
PACKAGES='
PURPOSES         DEBIAN                     FEDORA             ARCH            HOMEBREW
runtime          libjansson4                jansson            jansson         jansson
runtime          libuv1t64|libuv1           libuv              libuv           libuv
runtime          libsqlite3-0               sqlite-libs        sqlite          sqlite
runtime          libutf8proc3|libutf8proc2  utf8proc           libutf8proc     utf8proc
runtime          libxxhash0                 xxhash-libs        xxhash          xxhash
runtime          zlib1g                     zlib               zlib            zlib
runtime          libseccomp2                libseccomp         libseccomp      -
runtime,build    nodejs                     nodejs             nodejs          node
runtime          libllhttp9.2|-             llhttp             llhttp          llhttp

build            gcc                        gcc                gcc             -
build            libc6-dev                  glibc-devel        glibc           -
build            make                       make               make            -
build            autoconf
build            automake
build            pkgconf
build,lint       nodejs                     nodejs             nodejs          node
build,lint       npm                        npm                npm             -
build            libjansson-dev             jansson-devel      jansson         jansson
build            libuv1-dev                 libuv-devel        libuv           libuv
build            libsqlite3-dev             sqlite-devel       sqlite          sqlite
build            libutf8proc-dev            utf8proc-devel     libutf8proc     utf8proc
build            libxxhash-dev              xxhash-devel       xxhash          xxhash
build            zlib1g-dev                 zlib-devel         zlib            zlib
build            libseccomp-dev             libseccomp-devel   libseccomp      -
build            uthash-dev                 uthash-devel       uthash          uthash
build            libllhttp-dev|node-llhttp  llhttp-devel       llhttp          llhttp

test             check                      check-devel
test,bench       curl
test,bench       jq
test             git
test             node-ajv                   -                  -               -
test             sqlite3                    sqlite             sqlite          sqlite

test-all         chromium
test-all         haproxy
test-all,bench   nginx
test-all         systemd                    systemd            systemd         -
test-all         iproute2                   iproute            iproute2        -
test-all         munge                      munge              munge           -
test-all         slurm-client               slurm              slurm-llnl      -
test-all         slurmctld                  slurm-slurmctld    -               -
test-all         slurmd                     slurm-slurmd       -               -

lint             clang-format               clang-tools-extra  clang
lint             clang-tidy                 -                  -               llvm
lint             shellcheck                 ShellCheck

fuzz             clang                      clang              clang           -
fuzz             llvm
fuzz             libclang-rt-dev            compiler-rt        compiler-rt     -

bench            time                       time               time            gnu-time
bench            wrk

windows          gcc-mingw-w64-x86-64-win32 -                  -               -
windows          libz-mingw-w64-dev         -                  -               -
windows          cmake                      -                  -               -
windows          tcl                        -                  -               -
windows          zip                        -                  -               -
windows,deb      dpkg-dev                   -                  -               -
windows,arm64    node-llhttp                -                  -               -

wine             wine                       wine               wine            -
wine             wine64                     -                  -               -
wine             unzip
wine             chromium

arm64            gcc-aarch64-linux-gnu      -                  -               -
arm64            libc6-dev-arm64-cross      -                  -               -
arm64            qemu-user                  -                  -               -
'

# packages_for SYSTEM PURPOSE...
packages_for() {
    local purpose
    for purpose in "${@:2}"; do
        awk -v name="$1" -v purpose=",$purpose," '
            $1 == "PURPOSES" { for (i = 2; i <= NF; i++) if ($i == name) column = i }
            index("," $1 ",", purpose) { print column <= NF ? $column : $2; known = 1 }
            END { exit !known }' < <(echo "$PACKAGES") && continue
        echo "install.sh: unknown purpose '$purpose'" >&2
        return 2
    done | awk '$0 != "-" && !seen[$0]++'
}

# Includes the names that packages provide, as the nodejs of NodeSource provides npm.
installed_packages() {
    dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ', ' '\n'
}

# first_available A|B...
first_available() {
    local package
    for package in ${1//|/ }; do
        if [[ $package == "${1##*|}" || $(LC_ALL=C apt-cache policy "$package") == *'Candidate: '[0-9]* ]]; then
            [[ $package == - ]] || echo "$package"
            return
        fi
    done
}

choose_packages() {
    local names
    for names; do first_available "$names"; done | xargs
}

(($#)) || set -- build
wanted=$(packages_for DEBIAN "$@")

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt, so nothing is installed. Install the packages yourself:" >&2
    echo "  Fedora:   dnf install $(packages_for FEDORA "$@" | xargs)" >&2
    echo "  Arch:     pacman -S $(packages_for ARCH "$@" | xargs)" >&2
    echo "  Homebrew: brew install $(packages_for HOMEBREW "$@" | xargs)" >&2
    exit 0
fi

installed=$(installed_packages)
missing=()
for names in $wanted; do
    grep -qxF -e "${names//|/$'\n'}" <<<"$installed" || missing+=("$names")
done
((${#missing[@]})) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
how='with apt'
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo here. As root, run: apt-get install $(choose_packages "${missing[@]}")" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}") how='with apt, through sudo'
fi
echo "Installing $how: ${missing[*]}" >&2
# One broken source in the list should not stop packages that come from another.
"${apt[@]}" update >&2 || true
read -ra packages < <(choose_packages "${missing[@]}")
"${apt[@]}" install --yes --no-install-recommends "${packages[@]}" >&2
