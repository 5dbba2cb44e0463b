#!/usr/bin/env bash
# Cross-builds the package for Windows, on Debian. Node.js comes from conda-forge, by micromamba.
# Usage: deploy/windows.sh FILE.zip
set -euo pipefail
[[ $# == 1 && $1 == *.zip ]] || { echo "Usage: $0 FILE.zip" >&2 && exit 2; }
zip=$(realpath "$1")
cd "$(dirname "$0")/.."

deploy/install.sh build windows
prefix=$(deploy/cross.sh windows)
deploy/build.sh windows fray.exe libfray-0.dll

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
package=$stage/fray
mkdir -p "$package"/{examples,library,licences}

cp build-windows/{fray.exe,libfray-0.dll} "$prefix/bin/node.exe" "$package"
x86_64-w64-mingw32-strip "$package"/{fray.exe,libfray-0.dll}
cp build-windows/libfray.dll.a core/fray.h proto/fray-{bot,json}.h "$package/library"
cp -R examples/{rpgmaker,phase,duel} "$package/examples"
rm -f "$package/examples/rpgmaker/fray-route.json"
cp -R docs "$package"
sed 's/$/\r/' deploy/windows.txt >"$package/README.txt"

cp LICENSE "$package/licences/fray.txt"
cp "$prefix"/licences/{jansson,libuv1,nodejs,sqlite3,utf8proc,xxhash}.txt "$package/licences"
for name in gcc-mingw-w64-base libz-mingw-w64 mingw-w64-common node-llhttp uthash-dev; do
    cp "/usr/share/doc/$name/copyright" "$package/licences/$name.txt"
done

(cd "$stage" && zip --quiet --recurse-paths -X fray.zip fray)
mv "$stage/fray.zip" "$zip"
