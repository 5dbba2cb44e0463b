#!/bin/bash
# What each released version of the format stored is still there, and can be played on.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

# recall NAME: sets `path` and `answer`.
recall() {
    path=$(jq -r ".$1.path" "$kept")
    answer=$(jq -c ".$1.answer" "$kept")
}

# expect_same STATUS [FILTER]: the last answer has all that the filter leaves of the kept one.
expect_same() {
    expect "$1" '. as $new | $old | '"${2:-.}"' | all(tostream | select(length == 2);
        . as [$at, $value] | $new | getpath($at) == $value)' --argjson old "$answer"
}

play_to_the_end() {
    post "$path/commands" '{"policy": "attack", "finish": true}' "$@"
    expect 200 '.status == "ended" and .outcome != "error"'
}

for file in "$SOURCE_DIR"/tests/api/released/*.db; do
    kept=${file%.db}.json
    install -m 600 "$file" "$DB"
    start_server --limit keep_seconds=4000000000

    get /v1/games
    expect 200 '.games | map(.name) == ["duel"]'
    for name in rpgmaker phase; do
        recall $name
        post "$path/commands" '{"seq": 1, "policy": "random"}'
        expect_same 200
        play_to_the_end
    done

    recall duel
    post /v1/battles '{"game": "duel", "hero": "Wren", "troop": "Bram"}' -H 'Idempotency-Key: duel'
    expect_same 201
    play_to_the_end -H "Seat-Token: $(field .tokens.owner)"

    recall ended
    get "$path"
    expect_same 200 'del(.events)'
    expect_equal "$(events "$path/events" | wc -l)" "$(field .last_event)"
    get "$path/log"
    expect 200 '.seed == 2 and (.moves | length) == 1'

    recall party
    get "$path"
    expect_same 200 'del(.events)'
    party=$path
    recall party_battle
    play_to_the_end
    gold=$(field .gold)
    get "$party"
    expect 200 '.gold == $gold and .battle_id == null' --argjson gold "$gold"

    recall job
    get "$path"
    expect_same 200
    get "$path/result?format=html"
    expect 200

    recall paced
    eventually shows "$path" '.status != "running"'
    expect 200 '.seq == 1 and .time > $old.time' --argjson old "$answer"
    stop_server
done
