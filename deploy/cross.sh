#!/usr/bin/env bash
# Gathers what fray needs on another system in build-cross/TARGET, the first time, and prints that
# folder. The libraries are the ones of this release of Debian, which apt fetches and verifies.
# Usage: deploy/cross.sh windows|arm64
set -euo pipefail
shopt -s inherit_errexit

NODE=nodejs=22
MINGW=x86_64-w64-mingw32
# The runtime of Windows neither prints nor reads numbers exactly, and mingw-w64's does.
MINGW_FLAGS='-O2 -D__USE_MINGW_ANSI_STDIO=1 -D__USE_MINGW_STRTOX=1'

target=${1-}
[[ $target == @(windows|arm64) ]] || { echo "Usage: $0 windows|arm64" >&2 && exit 2; }
deploy=$(cd "$(dirname "$0")" && pwd)
prefix=${deploy%/*}/build-cross/$target
work=$prefix/work

# An apt with lists of its own, so that the system's sources and architectures stay as they are.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
        -o Acquire::Languages=none -o Acquire::Retries=3 -o APT::Sandbox::User="$(id -un)" "$@"
}

# use_debian deb-src|'deb [OPTIONS]'
# The main archive goes first, as the one for security drops what a point release has taken over.
use_debian() {
    mkdir -p "$work/lists/partial" "$work/cache"
    apt-get indextargets --format "$1 \$(REPO_URI) \$(RELEASE) main" 'Origin: Debian' \
        'Component: main' | sort -ru >"$work/sources.list"
    [[ -s $work/sources.list ]] || { echo "apt has no lists; run apt-get update." && return 1; }
    private_apt update
}

# unpack SOURCE_PACKAGE: goes into its folder, and keeps its licence.
unpack() {
    dpkg-source --no-check --extract "$work/$1"_*.dsc "$work/$1"
    cd "$work/$1"
    cp debian/copyright "$prefix/licences/$1.txt"
}

# with_cmake SOURCE_PACKAGE OPTION...
with_cmake() {
    unpack "$1"
    cmake -B out -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$MINGW-gcc \
        -DCMAKE_C_FLAGS="$MINGW_FLAGS" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DBUILD_TESTING=OFF "${@:2}"
}

# archive NAME FLAGS SOURCE...: makes libNAME.a.
archive() {
    # shellcheck disable=SC2086 # The flags are meant to be split.
    printf '%s\n' "${@:3}" | xargs -n 1 -P "$(nproc)" $MINGW-gcc $MINGW_FLAGS $2 -c
    $MINGW-ar rcs "$prefix/lib/lib$1.a" ./*.o
}

# describe PKG_CONFIG_NAME LIBS [CFLAGS]: in the folder of the source.
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: $(dpkg-parsechangelog -S Version)" \
        "Libs: -L\${pcfiledir}/.. $2" "Cflags: -isystem \${pcfiledir}/../../include ${3-}" \
        >"$prefix/lib/pkgconfig/$1.pc"
}

build_libuv() {
    unpack libuv1
    archive uv '-Iinclude -Isrc -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00 -fno-strict-aliasing' \
        src/*.c src/win/*.c
    cp -r include/* "$prefix/include"
    describe libuv '-luv -lws2_32 -liphlpapi -lpsapi -luserenv -ldbghelp -lole32 -luuid'
}

build_jansson() {
    with_cmake jansson -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
    make -C out install
    # Its headers assume the printf of Windows, and it has been built with mingw-w64's.
    sed -i 's/"I64d"/"lld"/; s/format(printf/format(gnu_printf/' "$prefix"/include/jansson*.h
    describe jansson -ljansson
}

build_check() {
    with_cmake check
    make -C out check
    cp out/src/libcheck.a "$prefix/lib"
    cp out/src/check.h out/check_stdint.h "$prefix/include"
    # Its header has formats checked as if for the runtime of Windows.
    describe check '-lcheck -lpthread' -Wno-format
}

build_sqlite() {
    unpack sqlite3
    make -f Makefile.linux-gcc TOP=. sqlite3.c
    archive sqlite3 '-O1 -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_WIN32_MAX_PATH_CHARS=1024' sqlite3.c
    cp sqlite3.h "$prefix/include"
    describe sqlite3 -lsqlite3
}

build_small_libraries() {
    unpack utf8proc
    archive utf8proc -DUTF8PROC_STATIC utf8proc.c
    cp utf8proc.h "$prefix/include"
    describe libutf8proc -lutf8proc -DUTF8PROC_STATIC

    unpack xxhash
    archive xxhash '' xxhash.c
    cp xxhash.h "$prefix/include"
    describe libxxhash -lxxhash
}

fetch_node() {
    micromamba create --quiet --yes --prefix "$work/node" --channel conda-forge --platform win-64 \
        --root-prefix "$work/mamba" --no-deps "$NODE"
    mv "$work/node/node.exe" "$prefix/bin"
    cp "$(find "$work/mamba" -path '*/info/licenses/LICENSE')" "$prefix/licences/nodejs.txt"
}

gather_windows() {
    mkdir -p "$prefix"/{bin,include,lib/pkgconfig,licences}
    use_debian deb-src
    private_apt source --download-only check jansson libuv1 sqlite3 utf8proc xxhash
    build_sqlite &
    fetch_node
    build_libuv
    build_jansson
    build_check
    build_small_libraries
    wait $!
    cp /usr/$MINGW/lib/pkgconfig/zlib.pc "$prefix/lib/pkgconfig"
}

gather_arm64() {
    local package
    use_debian 'deb [arch=arm64]'
    private_apt -o APT::Architectures=arm64 download \
        {libjansson,libseccomp,libsqlite3,libutf8proc,libuv1,libxxhash,zlib1g}-dev:arm64
    for package in *.deb; do dpkg-deb --extract "$package" .; done
    mkdir "$prefix/lib"
    mv usr/lib/aarch64-linux-gnu/{*.a,pkgconfig} "$prefix/lib"
    mv usr/include "$prefix"
    # Debian 12 gives the archive a name of its own.
    [[ -f $prefix/lib/libuv.a ]] || mv "$prefix"/lib/libuv{_a,}.a
}

recipe=$(cksum <"$0")
if [[ ! -f $prefix/recipe || $(<"$prefix/recipe") != "$recipe" ]]; then
    "$deploy/install.sh" build "$target"
    echo "Gathering the libraries for $target. The log is $prefix/log." >&2
    rm -rf "$prefix"
    mkdir -p "$work"
    trap '(($? == 0)) || tail "$prefix/log" >&2' EXIT
    (cd "$work" && "gather_$target") >"$prefix/log" 2>&1
    cp /usr/include/ut{hash,list}.h "$prefix/include"
    rm -rf "$work"
    echo "$recipe" >"$prefix/recipe"
fi
echo "$prefix"
