#!/usr/bin/env bash
# deploy/install.sh asks each release of Debian for the names that it has, and names the packages elsewhere.
# shellcheck source=tests/system/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

# The script sees only these programs, and stand-ins for those of apt.
mkdir "$SCRATCH/bin"
for program in awk bash env grep sed tr xargs echo; do
    ln -s "$(type -P $program)" "$SCRATCH/bin"
done

stand_in() {
    printf '#!/usr/bin/env bash\n%s\n' "$2" >"$SCRATCH/bin/$1"
    chmod +x "$SCRATCH/bin/$1"
}

install_for() {
    PATH=$SCRATCH/bin "$SOURCE_DIR/deploy/install.sh" "$@" 2>&1
}

said=$(install_for build)
expect_match "$said" 'dnf install [^:]* llhttp-devel'
expect_match "$said" 'pacman -S [^:]* libutf8proc '
expect_match "$said" 'brew install [^:]* utf8proc '
expect_match "$(install_for fun || echo "status $?")" "unknown purpose 'fun'.status 2"

stand_in sudo 'exec "$@"'
stand_in dpkg-query 'printf "installed %s\n" $INSTALLED'
stand_in apt-cache '[[ " $AVAILABLE " != *" $2 "* ]] || echo "Candidate: 1.0"'
stand_in apt-get '[[ $* != *" install "* ]] || printf "asked for %s\n" "$@"'

# Of the packages whose names differ between releases, those that apt is asked for.
chosen() {
    install_for "$@" | sed -En 's/^asked for (.*(llhttp|utf8proc|libuv).*|-)$/\1/p' | sort | xargs
}

export INSTALLED=bash AVAILABLE='libuv1 libutf8proc2 node-llhttp'
expect_equal "$(chosen runtime)" 'libutf8proc2 libuv1'
expect_equal "$(chosen build)" 'libutf8proc-dev libuv1-dev node-llhttp'

AVAILABLE='libuv1t64 libutf8proc3 libllhttp9.2 libllhttp-dev node-llhttp'
expect_equal "$(chosen runtime)" 'libllhttp9.2 libutf8proc3 libuv1t64'
expect_equal "$(chosen build)" 'libllhttp-dev libutf8proc-dev libuv1-dev'

# What is there already is not installed again.
INSTALLED=$(install_for build | sed -n 's/^asked for //p')
expect_equal "$(install_for build)" ''
