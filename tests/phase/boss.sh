#!/usr/bin/env bash
# A boss fight with reinforcements, played on the server's timers.
# shellcheck source=tests/api/lib.sh
source "$(dirname "$0")/../api/lib.sh"

start_server --game "orchard=$SOURCE_DIR/examples/phase"

# open_fight PACE: sets FIGHT to its path. Quill can fell the boss with one shot.
open_fight() {
    post /v1/battles '{"game": "orchard", "seed": 5, "pace": '"$1"', "charms": 0,
        "troop": ["Trellis", "The Cider Press", "Trellis", "Trellis", "Tin Beetle", "Paper Wasp"],
        "party": ["Brindle", {"actor": "Quill", "attack": 30}, "Mossa"]}'
    expect 201
    FIGHT=/v1/battles/$(field .id)
    eventually shows "$FIGHT" '.status == "awaiting"'
}

shoot_the_boss() {
    post "$FIGHT/commands" '{"seq": 0, "commands": [{"member": 1, "action": "attack", "target": 1,
        "grade": "ok", "blocks": ["ok"]}]}'
}

# Attacks until it is over, and prints all that happened and how it ended.
fight_on() {
    while eventually shows "$FIGHT" '.status != "running"' && holds '.status == "awaiting"'; do
        post "$FIGHT/commands" '{"commands": [{"action": "attack"}]}'
        if holds '.code == "illegal_command"'; then
            post "$FIGHT/commands" '{"commands": [{"action": "pass"}]}'
        fi
    done
    get "$FIGHT?after=0"
    field 'del(.id, .pace)'
}

microseconds() {
    echo "${EPOCHREALTIME/[.,]/}"
}

open_fight 0
shoot_the_boss
expect 200 '.row == [5, 4] and .defeated == ["The Cider Press", "Trellis", "Trellis", "Trellis"]'
unpaced=$(fight_on)
BODY=$unpaced
expect 200 '.outcome == "victory"'

# At a quarter of real time. Each event of the stream is stamped with the clock as it comes.
open_fight 0.25
events "$FIGHT/events" | while read -r event; do
    echo "{\"came\": $(microseconds), ${event#\{}"
done >"$SCRATCH/stream" &
listener=$!
sent=$(microseconds)
shoot_the_boss
expect 202 '.status == "running" and .time == 400'
expect_equal "$(fight_on)" "$unpaced"
wait "$listener"

BODY=$(jq -s 'def at(name): map(.type) | index(name); .[at("check_begin") : at("check_end") + 1]' \
    "$SCRATCH/stream")
expect_equal "$(field '.[] | select(.detail != "gold")
    | [.time, .type, (.target // .source // {} | to_entries[] | .key, .value), .damage, .amount, .slot]
    | map(values) | join(" ")')" "700 check_begin
700 death troop 1
700 loot troop 1 25
700 death_event troop 1
1500 hit party 0 1
1500 hit party 1 1
1500 hit party 2 1
1500 second_sweep
1500 death troop 0
1500 loot troop 0 1
1500 death troop 2
1500 loot troop 2 1
1500 death troop 3
1500 loot troop 3 1
1500 enter troop 4 1
2000 enter troop 5 0
2500 check_end"
holds "all(.came - $sent >= .time * 250)" || fail "an event came before its time: $sent $BODY"

# A fight that is stopped in mid-action takes no command, and goes on after a restart as if unbroken.
open_fight 100
shoot_the_boss
post "$FIGHT/commands" '{"commands": [{"action": "pass"}]}'
expect_problem 409 not_awaiting
stop_server
start_server --game "orchard=$SOURCE_DIR/examples/phase"
post "$FIGHT/fork" '{"pace": 0}'
expect 201
FIGHT=/v1/battles/$(field .id)
expect_equal "$(fight_on | jq -c 'del(.events, .last_event)')" \
    "$(jq -c 'del(.events, .last_event)' <<<"$unpaced")"
