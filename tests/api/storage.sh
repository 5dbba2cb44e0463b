#!/bin/bash
# What outlives a restart, leaves memory, or expires.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

MEMORY_CAP=400000
games=(--game "demo=$SOURCE_DIR/examples/rpgmaker" --game "duel=$SOURCE_DIR/examples/duel")
boss=$(jq -c '.game = "demo" | .seed = 3' "$SOURCE_DIR/examples/rpgmaker/setup.json")
bots='"game": "duel", "hero": "Wren", "troop": "Bram", "seed": 3,
    "seats": [{"policy": "random"}, {"policy": "random"}]'
move='{"seq": 0, "policy": "random"}'
finish='{"policy": "random", "finish": true}'

start_server "${games[@]}"
[[ ${FRAY_EXE:-} ]] || expect_equal "$(stat -c %a "$DB")" 600
expect_refusal 'in use' --db "$DB"

post /v1/battles "$boss"
twin=$(header Location)
post "$twin/commands" "$move"
post "$twin/commands?fields=outcome,draws,party,events" "$finish"
future=$BODY
post /v1/battles "{$bots}"
duel_events=$(field '.events[]')

# Of several creations with one key, one acts and all get its answer.
for i in 1 2 3; do
    curl -s "$URL/v1/battles" -d "$boss" -H 'Idempotency-Key: k' >"$SCRATCH/created$i" &
    clients+=($!)
done
wait "${clients[@]}"
created=$(sort -u "$SCRATCH"/created?)
expect_equal "$(wc -l <<<"$created") $(metric fray_battles_open)" '1 1'
battle=/v1/battles/$(jq -r .id <<<"$created")
post "$battle/commands" "$move"
answer=$BODY
post /v1/battles "{$bots, \"pace\": 0.1}"
paced=$(header Location)

# After a crash: the same retries, the same future, and timers that run without being asked.
kill_server
start_server "${games[@]}"
eventually metric_is fray_battles_open 1
expect_equal "$(events "$paced/events")" "$duel_events"
post /v1/battles "$boss" -H 'Idempotency-Key: k'
expect_equal "$STATUS $(header Location) $BODY" "201 $battle $created"
post /v1/battles "{$bots}" -H 'Idempotency-Key: k'
expect_problem 422 invalid 'different request'
post "$battle/commands" "$move"
expect_equal "$BODY" "$answer"

# While the disk is full, commands are refused and change nothing.
if [[ -z ${FRAY_EXE:-} ]]; then # Wine dies of this limit.
    prlimit --pid "$SERVER_PID" --fsize=1:
    post "$battle/commands" "$finish"
    expect_problem 503 storage_failed
    post /v1/battles "$boss"
    expect_problem 503 storage_failed
    request DELETE "$battle"
    expect_problem 503 storage_failed
    get "$battle"
    expect 200 '.seq == 1'
    expect_equal "$(metric fray_battles_open)" 1
    prlimit --pid "$SERVER_PID" --fsize=unlimited:
fi
post "$battle/commands?fields=outcome,draws,party,events" "$finish"
expect_equal "$BODY" "$future"
stop_server

# Battles leave memory when idle or in the way, and come back as they were.
for limit in resident_bytes=1 resident_seconds=1; do
    for DB in :memory: "$SCRATCH/fray.db"; do
        start_server "${games[@]}" --limit $limit
        post /v1/battles "$boss"
        battle=$(header Location)
        post "$battle/commands" "$move"
        eventually metric_is fray_battles_resident 0
        post "$battle/commands?fields=outcome,draws,party,events" "$finish"
        expect_equal "$BODY" "$future"
        stop_server
    done
done

# Ended battles expire, with their events and their game; open ones stay.
DB=$SCRATCH/short.db
start_server "${games[@]}" --limit keep_seconds=1
post /v1/battles "$boss"
open=$(header Location)
post /v1/battles "{$bots}"
eventually shows "$(header Location)" '.status == 404'
get "$open"
expect 200
stop_server
has_expired() {
    start_server --limit keep_seconds=1
    get "$open"
    stop_server
    [[ $(sqlite3 "$DB" 'SELECT count(*) FROM sessions; SELECT count(*) FROM games;
        SELECT count(DISTINCT session) FROM journal' | xargs) == '1 1 1' ]]
}
eventually has_expired

# A job that still runs does not expire, however old it is.
DB=$SCRATCH/busy.db
start_server "${games[@]}" --limit keep_seconds=1
post /v1/jobs '{"game": "demo", "study": "sim", "troop": 1, "battles": 1000000000}'
job=$(header Location)
post /v1/jobs '{"game": "demo", "study": "sim", "troop": 1, "battles": 1, "parallel": true}'
expect 202
eventually shows "$(header Location)" '.status == 404'
kill_server
start_server
get "$job"
expect 200 '.problem.detail | contains("stopped before the job ended")'
stop_server

# A newer format, and a file that is not fray's, are refused untouched.
refuses_untouched() {
    local before
    before=$(cksum <"$DB")
    expect_refusal "$1" --db "$DB"
    expect_equal "$(cksum <"$DB")" "$before"
}
sqlite3 "$DB" 'PRAGMA user_version = 1000'
refuses_untouched 'a newer fray'
DB=$SCRATCH/other.db
sqlite3 "$DB" 'CREATE TABLE recipes (name)'
refuses_untouched "not a database of fray's"
echo 'Dear diary, today I pointed a server at the wrong file.' >"$DB"
refuses_untouched 'not a database'

# Without --db, the file is in the user's state folder.
XDG_STATE_HOME=$SCRATCH/state "$FRAY" serve --listen 127.0.0.1:0 >"$SCRATCH/said" &
SERVER_PID=$!
eventually is_listening "$SCRATCH/said"
[[ -f $SCRATCH/state/fray/fray.db ]] || fail 'there is no database in the state folder'
