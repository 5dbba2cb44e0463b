#!/usr/bin/env bash
# A damaged file is reported and left untouched, and a damaged row harms nothing but itself.
# shellcheck source=tests/system/lib.sh disable=SC2016
source "$(dirname "$0")/../system/lib.sh"

demo=(--game "demo=$EXAMPLES/rpgmaker")
sound=$SCRATCH/sound.db

start_server "${demo[@]}"
post /v1/parties '{"game": "demo"}'
party=$(header Location)
post /v1/battles "{\"party_id\": \"${party##*/}\", \"troop\": 10, \"seed\": 1}"
battle=$(header Location)
post "$battle/commands" '{"policy": "attack"}'
expect 200 '.status == "awaiting"'
post /v1/batch "$(jq -nc '{fields: "id", requests: [range(200) | {create: {game: "demo", troop: 1}}]}')"
stop_server
cp "$DB" "$sound"

# damage PATH STATEMENT: starts a server after the statement, in which SESSION is that one's number.
damage() {
    [[ -z $SERVER_PID ]] || stop_server
    cp "$sound" "$DB"
    sqlite3 "$DB" "${2/SESSION/(SELECT number FROM sessions WHERE id = \'${1##*/}\')}"
    start_server "${demo[@]}"
    get "$1"
    expect_problem 500 internal damaged
}

for change in "snapshot = 'x'" "snapshot = json_set(snapshot, '$.seats', 5)" "version = 'lost'" \
    "facts = json_set(facts, '$.players[0].status', 900)" "facts = json_set(facts, '$.pace', 'nan')" \
    "facts = json_set(facts, '$.link', id)"; do
    damage "$battle" "UPDATE sessions SET $change WHERE number = SESSION"
done

# Deleting a damaged battle frees its party.
damage "$battle" 'UPDATE journal SET events = substr(events, 1, 20) WHERE session = SESSION'
request DELETE "$party"
expect_problem 409 conflict
request DELETE "$battle"
expect 204
get "$battle"
expect 404
post "$party/commands" '{"commands": [{"action": "gain_gold", "amount": 1}]}'
expect 200 '.battle_id == null'
expect_equal "$(metric fray_battles_open)" 201

# Deleting a damaged party frees its battle.
damage "$party" "UPDATE sessions SET facts = '' WHERE number = SESSION"
request DELETE "$party"
expect 204
post "$battle/commands" '{"policy": "attack", "finish": true}'
expect 200 '.party_id == null'
expect_equal "$(metric fray_battles_open)" 200
stop_server

is_only_read() {
    local before
    before=$(cksum <"$DB")
    : >"$SERVER_LOG"
    start_server "${demo[@]}"
    check grep -q '"level":"error".*damaged' "$SERVER_LOG"
    get /healthz
    expect_problem 503 storage_failed damaged
    get /v1/battles/unknown
    expect 503
    post /v1/battles '{"game": "demo", "troop": 1}'
    expect_problem 503 storage_failed 'nothing was changed'
    stop_server
    expect_equal "$(cksum <"$DB")" "$before"
    cp "$sound" "$DB"
}
cp "$sound" "$DB"
for bytes in 1 100; do
    truncate -s -$bytes "$DB"
    is_only_read
done
index=$(sqlite3 "$DB" "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_sessions_1'")
dd if=/dev/zero of="$DB" bs=1 count=30 seek=$((index * 8192 - 30)) conv=notrunc status=none
is_only_read
truncate -s -8192 "$DB"
expect_refusal malformed --db "$DB"
