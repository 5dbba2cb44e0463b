#!/bin/bash
# Makes this release's database, N.db, and beside it N.json with what its clients were told.
# Run it once for each version of the format, and never again once that version is released.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/../lib.sh"

# keep NAME: notes the last answer, and the path of what it is about.
keep() {
    jq -c --arg name "$1" --arg path "$path" '{($name): {$path, answer: .}}' <<<"$BODY" >>"$SCRATCH/kept"
}

create() {
    post "$@"
    expect_match "$STATUS" '^20[12]$'
    path=$(header Location)
}

start_server --game "demo=$SOURCE_DIR/examples/rpgmaker" --game "phase=$SOURCE_DIR/examples/phase"
"$FRAY" pack --game "$SOURCE_DIR/examples/duel" >"$SCRATCH/source"
request PUT /v1/games/duel --data-binary "@$SCRATCH/source"
expect 201

for game in rpgmaker phase; do
    create /v1/battles "$(jq --arg game "${game/rpgmaker/demo}" '. + {$game, seed: 1}' \
        "$SOURCE_DIR/examples/$game/setup.json")"
    post "$path/commands" '{"seq": 0, "policy": "attack"}'
    post "$path/commands" '{"seq": 1, "policy": "random"}'
    expect 200 '.status == "awaiting"'
    keep $game
done

create /v1/battles '{"game": "duel", "hero": "Wren", "troop": "Bram"}' -H 'Idempotency-Key: duel'
keep duel

create /v1/battles '{"game": "demo", "troop": 1, "seed": 2}'
post "$path/commands" '{"seq": 0, "policy": "attack", "finish": true}'
keep ended

create /v1/parties '{"game": "demo", "seed": 3, "items": {"1": 3}}'
post "$path/commands" '{"seq": 0, "commands": [{"action": "gain_exp", "member": 0, "amount": 500}]}'
keep party
create /v1/battles "{\"party_id\": \"${path##*/}\", \"troop\": 1}"
keep party_battle

create /v1/jobs '{"game": "demo", "study": "sim", "troop": 1, "battles": 10}'
eventually shows "$path" '.status == "done"'
keep job

# It is stored in mid-action.
create /v1/battles '{"game": "demo", "troop": 1, "seed": 4}'
create "$path/fork" '{"pace": 0.2}'
post "$path/commands" '{"seq": 0, "policy": "attack"}'
expect 202 '.status == "running"'
keep paced
stop_server

name=$(dirname "$0")/$(sqlite3 "$DB" 'PRAGMA user_version')
rm -f "$name.db"
sqlite3 "$DB" "VACUUM INTO '$name.db'"
jq -cs add "$SCRATCH/kept" >"$name.json"
