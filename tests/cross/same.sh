#!/usr/bin/env bash
# Another system's fray gives the very figures of this one's.
# Usage: FRAY=PROGRAM same.sh [GAME...]    with the example games, or every troop of those named
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

# same ARGUMENT...
same() {
    local here
    FRAY=$SOURCE_DIR/build/fray run "$@" --json
    expect 0
    here=$(jq 'del(.. | (.seconds, .date)?)' <<<"$BODY")
    run "$@" --json
    expect 0
    diff <(echo "$here") <(jq 'del(.. | (.seconds, .date)?)' <<<"$BODY") >differences ||
        fail "fray $* differs: $(head -n 20 differences)"
}

for game; do
    same audit --game "$game" --backend native --party 1,2 --level 10 --strong skilled --battles 3
done
(($# == 0)) || exit 0

for ruleset in rpgmaker phase duel; do
    game=(--game "$SOURCE_DIR/examples/$ruleset")
    same sim "${game[@]}" --battles 200 --details
    same sim "${game[@]}" --battles 200 --policy random
    same replay "${game[@]}" --seed 7
done

cp -R --no-preserve=mode "$SOURCE_DIR/examples/rpgmaker" game
fight=(--game game --troop 'The Tide Widow' --level 7)
same sim "${fight[@]}" --battles 1 --policy search --budget 50
same compare "${fight[@]}" --battles 100 --variant 'enemies.The Tide Widow.hp=1500'
same solve "${fight[@]}" --battles 100 --vary 'enemies.The Tide Widow.hp=1000:2600:200' --win-rate 70%
same rank --game game --troop 10 --level 3 --party story --battles 20
same audit --game game --level 5 --strong skilled --battles 20

# The last bits of each result are the damage.
for call in 'pow(x, 1.7)' 'exp(x)' 'log(x)' 'sin(x)' 'cos(x)' 'tan(x)' 'atan(x)' 'sqrt(x)'; do
    same sim "${fight[@]}" --battles 50 --policy attack --details \
        --set "skills.Attack.formula=var x = Math.random() * 9; Math.abs(Math.$call) * 2 ** 60 % 997"
done
