#!/usr/bin/env bash
# Builds a package for the release of Debian that it runs on.
# Usage: deploy/deb.sh FILE.deb
set -euo pipefail
[[ $# == 1 && $1 == *.deb ]] || { echo "Usage: $0 FILE.deb" >&2 && exit 2; }
deb=$(realpath "$1")
cd "$(dirname "$0")/.."
umask 022

deploy/install.sh build deb
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
root=$stage/debian/fray
libdir=/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)

deploy/build.sh default
deploy/build.sh default install DESTDIR="$root" prefix=/usr libdir="$libdir" >/dev/null
sed -i "s|^prefix=.*|prefix=/usr|; s|^libdir=.*|libdir=$libdir|" "$root$libdir/pkgconfig/fray.pc"
strip --strip-unneeded "$root/usr/bin/fray" "$root$libdir/libfray.so.0"
strip --strip-debug "$root$libdir/libfray.a"
chmod 644 "$root$libdir/libfray.so.0"
rm -f "$root/usr/share/fray/examples/rpgmaker/fray-route.json"
install -D -m 644 LICENSE "$root/usr/share/doc/fray/copyright"
cp -R --no-preserve=mode README.md CHANGELOG.md docs "$root/usr/share/doc/fray"

# dpkg-shlibdeps works only in what looks like a source package.
mkdir "$root/DEBIAN"
touch "$stage/debian/control"
libraries=$(cd "$stage" && dpkg-shlibdeps -O "$root/usr/bin/fray" "$root$libdir/libfray.so.0")

echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
cat >"$root/DEBIAN/control" <<END
Package: fray
Version: $(deploy/build.sh default print-VERSION)
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBEMAIL:-The fray project}
Section: devel
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, nodejs (>= 18)
Recommends: xdg-utils
Description: battle simulator for RPG Maker MV and MZ games
 fray plays a game's battles without a screen, so that a designer can test
 its balance and a program can play it over HTTP. This package holds the
 program, the C library and the example games.
END
dpkg-deb --root-owner-group --build "$root" "$deb" >/dev/null
