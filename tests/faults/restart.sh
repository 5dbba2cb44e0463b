#!/usr/bin/env bash
# What clients were told stays true through a restart or a full disk.
# shellcheck source=tests/system/lib.sh disable=SC2016
source "$(dirname "$0")/../system/lib.sh"

games=(--game "demo=$EXAMPLES/rpgmaker" --game "duel=$EXAMPLES/duel")

# The answer to a batch that fills the disk accounts for every entry, and a retry does the rest.
start_server "${games[@]}"
jq -nc '{fields: "id", requests: [range(1000) | {create: {game: "demo", troop: 10}}]}' >"$SCRATCH/batch"
post /v1/battles '{"game": "demo", "troop": 1}'
prlimit --pid "$SERVER_PID" --fsize=1200000:
post /v1/batch "@$SCRATCH/batch" -H 'Idempotency-Key: k'
made=$(field '[.results[]?.id // empty]')
holds '.code == "storage_failed" or (.results | length == 1000 and last.problem.code == "storage_failed")' ||
    fail "the disk did not fill: ${BODY:0:300}"
expect_equal "$(metric fray_battles_open)" $(($(jq length <<<"$made") + 1))
kill_server
start_server "${games[@]}"
post /v1/batch "@$SCRATCH/batch" -H 'Idempotency-Key: k'
expect 200 '[.results[].id // empty] | $made - . == [] and length > ($made | length)' --argjson made "$made"
expect_equal "$(metric fray_battles_open)" $(($(field '[.results[].id // empty] | length') + 1))
answer=$BODY
post /v1/batch "@$SCRATCH/batch" -H 'Idempotency-Key: k'
expect_equal "$BODY" "$answer"
post /v1/batch '{"requests": []}' -H 'Idempotency-Key: k'
expect_problem 422 invalid 'different request'

# An event that was streamed keeps its id, even if a command comes right after a crash.
post /v1/battles '{"game": "duel", "hero": "Wren", "troop": "Bram", "seats": [{}, {"policy": "reactive"}],
    "pace": 0.5, "seed": 1}'
duel=$(header Location)
before=$(head -n 6 < <(events "$duel/events" 2>/dev/null))
kill_server
start_server "${games[@]}"
post "$duel/commands" '{"commands": [{"action": "hold", "map": "left"}, {"action": "slot", "slot": 6}]}'
expect_equal "$(head -n 6 < <(events "$duel/events" 2>/dev/null))" "$before"

# Of a folder and an upload with one name, the later is served.
upload() {
    "$FRAY" pack --game "$EXAMPLES/duel" | jq '.files[].title = "Uploaded"' >"$SCRATCH/source"
    request PUT "/v1/games/$1" --data-binary "@$SCRATCH/source"
    expect "$2"
}
upload duel 200
upload later 201
stop_server
start_server "${games[@]}" --game "later=$EXAMPLES/duel"
get /v1/games
expect 200 '[.games[] | select(.title == "Uploaded").name] == ["duel"]'
check grep -q -- '--game later hides an upload' "$SERVER_LOG"
post /v1/games/duel/reload ''
stop_server
start_server "${games[@]}"
get /v1/games
expect 200 '[.games[] | select(.title == "Uploaded").name] == ["later"]'
stop_server

# A closed standard stream is not taken over by the database or a socket.
port=$(free_port)
"$FRAY" serve --listen "127.0.0.1:$port" --db "$DB" <&- >&- 2>&- &
SERVER_PID=$!
URL=http://127.0.0.1:$port
eventually is_bound "$port"
get /nowhere
expect 404
