#!/usr/bin/env bash
# A double click on fray.exe, or a project dropped on it, opens the workbench in a browser.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

tools=$SOURCE_DIR/build/tests/web/tools
mkdir -p "$tools" bin
cp -f "$SOURCE_DIR"/tests/web/package{,-lock}.json "$tools"
bash "$SOURCE_DIR/deploy/npm.sh" "$tools"

# Wine hands addresses to this program.
# shellcheck disable=SC2016 # That script expands it.
printf '#!/bin/sh\necho "$1" >%s/address\n' "$SCRATCH" >bin/xdg-open
chmod +x bin/xdg-open
PATH=$SCRATCH/bin:$PATH

# from_desktop USER ARGUMENT...: fray is alone in a console, at which the function USER types.
from_desktop() {
    rm -f address screen
    STATUS=0
    "$1" | script -qefc "stty rows 50 cols 200; exec $(printf '%q ' "$FRAY" "${@:2}")" screen \
        >/dev/null || STATUS=$?
}

# look CASE: a case of workbench.js.
look() {
    trap "printf '\\003'" EXIT
    eventually test -s address
    NODE_PATH=$tools/node_modules node "$SOURCE_DIR/tests/cross/workbench.js" "$1" "$(<address)" >&2
}

look_at_start() { look start; }
from_desktop look_at_start
expect 0
expect_match "$(ls "$WINEPREFIX"/drive_c/users/*/AppData/Local/fray/)" workbench.db

bash "$SOURCE_DIR/tests/scripts/make-game.sh" '灯台 の物語' DoubleDamage
touch '灯台 の物語/Game.rpgproject'
look_at_project() { look project; }
from_desktop look_at_project "Z:${SCRATCH//\//\\}\\灯台 の物語\\Game.rpgproject"
expect 0

# The window stays until its message has been read.
press_enter() {
    eventually grep -qs 'Enter' screen
    printf '\r'
}
from_desktop press_enter "Z:${SCRATCH//\//\\}\\bin"
expect 1
expect_match "$(<screen)" 'no.*game.*here'
