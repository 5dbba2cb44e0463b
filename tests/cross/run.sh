#!/usr/bin/env bash
# Builds fray for another system, and tests it there: Windows under Wine, or arm64 under qemu.
# Usage: tests/cross/run.sh windows|arm64 [quick|all|TEST]...
# A test is a script, whose FRAY stands for that fray, or on Windows a program of unit tests.
set -euo pipefail
# Debian's Wine has no preloader, so a process fails to start if its heap happens to lie on a page
# whose address Windows fixes. Without random addresses it never does.
[[ ${FIXED_ADDRESSES-} ]] || FIXED_ADDRESSES=yes exec setarch --addr-no-randomize "$0" "$@"
cd "$(dirname "$0")/../.."

MOST_SECONDS=1200
UNITS=(tests/{bots,common,loader,rpgmaker,script,server,story}/unit)
SLOW_UNITS=(tests/{duel,phase,study}/unit)
WINDOWS=(tests/cross/{same,windows}.sh tests/api/{battles,http,storage}.sh)
SLOW_WINDOWS=(tests/scripts/unit tests/recorded/recorded.sh tests/cross/workbench.sh
    tests/api/{access,advice,games,jobs}.sh
    tests/api/{parties,released,scripted_parties,scripts,time_progress,variants}.sh)

system=${1-}
[[ $system == @(windows|arm64) ]] || { echo "Usage: $0 windows|arm64 [quick|all|TEST]..." >&2 && exit 2; }
shift
tests=()
for word in "${@:-quick}"; do
    case $system:$word in
    windows:quick) tests+=("${UNITS[@]}" "${WINDOWS[@]}") ;;
    windows:all) tests+=("${UNITS[@]}" "${SLOW_UNITS[@]}" "${WINDOWS[@]}" "${SLOW_WINDOWS[@]}") ;;
    arm64:quick | arm64:all) tests+=(tests/cross/same.sh) ;;
    *) tests+=("$word") ;;
    esac
done

folder=$PWD/build-$system
mkdir -p "$folder"
work=$(mktemp -d)
export SOURCE_DIR=$PWD FRAY=$folder/emulated XDG_CACHE_HOME=$work/cache LC_ALL=C.UTF-8

start_windows() {
    deploy/install.sh wine
    deploy/windows.sh "$folder/fray.zip"
    unzip -q "$folder/fray.zip" -d "$work/ゲーム ツール"
    export FRAY_EXE="$work/ゲーム ツール/fray/fray.exe" STOP_SIGNAL=INT
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    ln -sf "$PWD/tests/cross/fray.sh" "$FRAY"
    mkdir -p "$folder/tests/scripts"
    ln -sf "$(deploy/cross.sh windows)/bin/node.exe" "$folder/tests/scripts/"
    mkdir "$WINEPREFIX"
    # Wine's own services would keep open the output of whichever test started them.
    { wineserver --persistent && wineboot --init && wine winecfg -v win10; } >"$work/wine.log" 2>&1
}

start_arm64() {
    deploy/build.sh arm64 fray
    printf '#!/bin/sh\nexec qemu-aarch64 "%s" "$@"\n' "$folder/fray" >"$FRAY"
    chmod +x "$FRAY"
}

finish() {
    [[ ! -d $work/wine ]] || wineserver --kill || true
    rm -rf "$work"
}

run_test() {
    case $1 in
    */unit) deploy/build.sh windows "$1.exe" && timeout "$MOST_SECONDS" wine "$folder/$1.exe" ;;
    *) timeout "$MOST_SECONDS" bash "$1" ;;
    esac
}

trap finish EXIT
deploy/install.sh build test "$system"
deploy/build.sh default fray
"start_$system"

passed=0 failed=0
for test in "${tests[@]}"; do
    start=$SECONDS
    if run_test "$test" >"$work/log" 2>&1 </dev/null; then
        echo "PASS: $test ($((SECONDS - start)) s): $(tail -n 1 "$work/log")"
        passed=$((passed + 1))
    else
        echo "FAIL: $test"
        tail -n 60 "$work/log"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
((failed == 0))
