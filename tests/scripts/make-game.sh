#!/usr/bin/env bash
# Makes a whole game of the example's data, the stand-in engine and some plugins of tests/scripts/plugins.
# A plugin that is not there is only listed, for the caller to write.
# Usage: make-game.sh FOLDER [PLUGIN...]
set -euo pipefail
here=$(dirname "$0")
game=$1
shift

mkdir -p "$game/js/plugins"
cp -R "$here/../../examples/rpgmaker/data" "$here/standin/." "$game"
chmod -R u+w "$game"
{
    echo "var \$plugins = ["
    for plugin; do
        [[ ! -f $here/plugins/$plugin.js ]] || cat "$here/plugins/$plugin.js" >"$game/js/plugins/$plugin.js"
        printf '%s{"name":"%s","status":true,"description":"","parameters":{}}\n' "${comma-}" "$plugin"
        comma=,
    done
    echo '];'
} >"$game/js/plugins.js"
