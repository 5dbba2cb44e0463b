#!/usr/bin/env bash
# fray plays the example game as the stock engines did, in every battle system and with house rules.
# shellcheck source=../api/lib.sh
source "$(dirname "$0")/../api/lib.sh"

here=$SOURCE_DIR/tests/recorded
flags=()

# add_game NAME FILTER: the example with a jq filter applied to its System.json.
add_game() {
    local example=$SOURCE_DIR/examples/rpgmaker/data
    mkdir "$SCRATCH/$1"
    cp --no-preserve=mode "$example"/*.json "$SCRATCH/$1"
    jq "$2" "$example/System.json" >"$SCRATCH/$1/System.json"
    flags+=(--game "$1=$SCRATCH/$1")
}

# play GAME CASES: prints how many cases passed, and how many there are.
play() {
    node "$here/play.js" "$URL" "$1" "$here/$2.jsonl.gz"
}

add_game mv .
add_game mz '.advanced = {} | .battleSystem = 0'
add_game time_active '.advanced = {} | .battleSystem = 1'
add_game time_wait '.advanced = {} | .battleSystem = 2'
add_game house_rules .
cp "$here/house_rules.json" "$SCRATCH/house_rules/fray.json"
DB=:memory:
start_server "${flags[@]}"

for game in mv mz time_active time_wait house_rules; do
    read -r good all < <(play "$game" "$game")
    ((good == all)) || fail "$game: only $good of $all cases passed"
    passed=$((passed + good))
done

# The runner does tell engines apart.
read -r good all < <(play time_wait mv 2>/dev/null)
((good < all / 2)) || fail "$good of $all turn-based cases passed as time-progress battles"
