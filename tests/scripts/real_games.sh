#!/usr/bin/env bash
# Plays whole games, which cannot be a part of this project. FRAY_GAMES names a folder of them.
# Each must boot, and give the same battles on one worker as on two. With its plugins off, a game
# whose engine is unedited must give the native battles.
set -euo pipefail
[[ -n ${FRAY_GAMES-} ]] || exit 77
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch
status=0

sim() {
    "$FRAY" sim --game "$1" --policy attack --battles 8 --seed 1 --json "${@:2}"
}

# Usage: same WHAT ONE OTHER
same() {
    local tally='{outcomes, turns: .turns.total, draws}'
    [[ $(jq -ce "$tally" <<<"$2") == "$(jq -ce "$tally" <<<"$3")" && -n $2 ]] && return
    echo "$game: $1 differ"
    status=1
}

for game in "$FRAY_GAMES"/*/; do
    same 'one worker and two' "$(sim "$game" --backend scripts --threads 1)" "$(sim "$game" --backend scripts --threads 2)"

    plain=$scratch/$(basename "$game")
    mkdir "$plain"
    cp -R "$game/js" "$game/data" "$plain"
    [[ ! -f $game/index.html ]] || cp "$game/index.html" "$plain"
    chmod -R u+w "$plain"
    echo "var \$plugins = [];" >"$plain/js/plugins.js"
    result=$(sim "$plain")
    [[ $(jq -r .backend <<<"$result") != native ]] || same 'the back ends' "$result" "$(sim "$plain" --backend scripts)"
    rm -r "$plain"
done
exit $status
