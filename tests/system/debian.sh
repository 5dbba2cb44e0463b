#!/usr/bin/env bash
# Follows the README in a copy of a fresh root file system, as debootstrap makes it. If the Dockerfile
# starts from that release of Debian, its steps are run too. It tests what is committed, and needs root.
# Usage: tests/system/debian.sh FRESH_ROOT WORK_FOLDER
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)

if (($# != 2)) || [[ ! -f $1/etc/debian_version ]]; then
    echo "Usage: tests/system/debian.sh FRESH_ROOT WORK_FOLDER" >&2
    exit 2
fi
fresh=$1 work=$2
mkdir "$work"

# inside ROOT USER COMMAND: its mounts and its processes end with it.
inside() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork --kill-child bash -ec '
        mount --bind "$0" "$0"
        mount -t proc proc "$0/proc"
        mount --rbind /dev "$0/dev"
        exec env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
            chroot --userspec="$1:$1" "$0" bash -ec "$2"' "$work/$1" "$2" "$3"
}

# answers ROOT USER COMMAND: the command starts a server at $LISTEN, which has the example game.
answers() {
    # shellcheck disable=SC2016
    inside "$1" "$2" 'export LISTEN=127.0.0.1:0
        while read -r line; do [[ $line != "listening on "* ]] || break; done < <('"$3"')
        [[ $line == "listening on "* ]]
        exec 3<>"/dev/tcp/127.0.0.1/${line##*:}"
        printf "GET /v1/games/demo HTTP/1.0\r\n\r\n" >&3
        grep "^HTTP/1.1 200" <&3'
}

# copy [--from=STAGE] SOURCE TARGET, into the current stage.
copy() {
    local from=$work/checkout/
    [[ $1 != --from=* ]] || { from=$work/${1#--from=} && shift; }
    if [[ -d $from$1 ]]; then
        mkdir -p "$work/$stage$2" && cp -r "$from$1/." "$work/$stage$2"
    else
        install -D -t "$work/$stage$2" "$from$1"
    fi
}

follow_dockerfile() {
    local step rest stage user=root
    mkdir "$work/checkout"
    git -C "$top" archive HEAD | tar -xC "$work/checkout"
    # shellcheck disable=SC2162,SC2086 # A backslash continues a line, and COPY takes several words.
    while read -u 4 step rest; do
        case $step in
        FROM)
            [[ $rest == *' AS '* ]] && stage=${rest##* } || stage=image
            cp -a "$fresh" "$work/$stage"
            ;;
        COPY) copy $rest ;;
        RUN) inside "$stage" "$user" "$rest" ;;
        USER) user=$rest ;;
        esac
    done 4<"$work/checkout/deploy/Dockerfile"
    # shellcheck disable=SC2016
    answers image "$user" 'fray serve --listen $LISTEN --db /var/lib/fray/fray.db \
        --game demo=/usr/local/share/fray/examples/rpgmaker'
    echo "The Dockerfile's steps pass."
}

follow_readme() {
    cp -a "$fresh" "$work/readme"
    git clone --quiet --no-local "$top" "$work/readme/src"
    answers readme root 'cd /src && deploy/run.sh'
    echo "deploy/run.sh passes."
    inside readme root 'cd /src && tests/run.sh'
    echo "tests/run.sh passes."
}

follow_readme
if grep -q "^FROM debian:$(cut -d. -f1 "$fresh/etc/debian_version")" "$top/deploy/Dockerfile"; then
    follow_dockerfile
fi
