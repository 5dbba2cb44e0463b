#!/usr/bin/env bash
# No client can take the server's room, memory or time from the others for good.
# shellcheck source=tests/system/lib.sh disable=SC2016
source "$(dirname "$0")/../system/lib.sh"

with() {
    [[ -z $SERVER_PID ]] || stop_server
    rm -f "$DB"
    start_server --game "demo=$EXAMPLES/rpgmaker" "$@"
}

# upload NAME RULESET FILTER: the example of that ruleset, with its files changed.
upload() {
    "$FRAY" pack --game "$EXAMPLES/$2" | jq -c ".files |= ($3)" >"$SCRATCH/source"
    request PUT "/v1/games/$1" --data-binary "@$SCRATCH/source"
}

creates() {
    post /v1/battles '{"game": "demo", "troop": 1}'
    [[ $STATUS == 201 ]]
}

# Abandoned battles give way once the server is full, and let their parties go. Parties stay.
with --limit battles=3 --limit abandon_seconds=1
post /v1/parties '{"game": "demo"}'
party=$(header Location)
post /v1/battles "{\"party_id\": \"${party##*/}\", \"troop\": 1}"
battle=$(header Location)
sleep 3
get "$battle"
expect 200
check creates
eventually creates
get "$battle"
expect 404
get "$party"
expect 200 '.battle_id == null'
with --limit battles=1 --limit party_seconds=1
post /v1/parties '{"game": "demo"}'
eventually creates

# Duels that wait for a seat leave memory, and a silent seat forfeits all the same.
with --game "duel=$EXAMPLES/duel" --limit resident_bytes=1
post /v1/battles '{"game": "duel", "hero": "Wren", "troop": "Bram"}'
eventually metric_is fray_battles_resident 0
expect_equal "$(metric fray_battles_open)" 1
stop_server
start_server --limit resident_bytes=1 --limit silence_seconds=1
eventually metric_is fray_battles_open 0

# The search in a battle that is deleted stops. It would take hours.
stalemate='.["Skills.json"][1:][].damage.formula = "0" | .["Enemies.json"][1].actions |= .[:1] |
    .["Troops.json"][1].members |= [.[0] as $member | range(32) | $member]'
endless='{"game": "stale", "troop": 1, "party": [{"actor": 1}], "max_turns": 1000000, "can_escape": false}'
with --limit policy_seconds=1000
upload stale rpgmaker "$stalemate"
post /v1/battles "$endless"
battle=$(header Location)
curl -s -m 60 "$URL$battle/commands" -d '{"policy": "search", "finish": true}' >"$SCRATCH/searched" &
sleep 0.3
request DELETE "$battle"
check wait $!
expect_equal "$(jq .status "$SCRATCH/searched")" 404

# A client's rules run off the loop, which answers while they do.
post /v1/battles "$endless"
battle=$(header Location)
jq -nc '{policy: {name: "rules", rules: [range(12) | {action: "attack",
    if: "var n = 0; for (var i = 0; i < 10000; i++) n += i; n < 0"}]}}' >"$SCRATCH/rules"
stays_awake() {
    local seq answered=0
    get "$battle?fields=seq"
    seq=$(field .seq)
    curl -s -o /dev/null "$URL$battle/commands" -d "@$SCRATCH/rules" &
    while shows "$battle?fields=seq" ".seq == $seq"; do answered=$((answered + 1)); done
    wait $!
    ((answered > 3))
}
eventually stays_awake

# A battle that plays by itself for hours holds up neither its creation nor the server's end.
stalemate+=' | .["Actors.json"][1].traits = [{code: 62, dataId: 0, value: 1}]'
with --limit policy_seconds=1
upload stale rpgmaker "$stalemate"
post '/v1/battles?fields=status' "$endless"
expect 201 '.status == "running"'
post "$(header Location)/commands" '{"policy": "attack"}'
expect_problem 503 busy 'playing by itself'
with --limit policy_seconds=1000 --limit drain_seconds=1
upload stale rpgmaker "$stalemate"
curl -s -o /dev/null "$URL/v1/battles" -d "$endless" &
eventually metric_is fray_battles_open 1
kill -TERM "$SERVER_PID"
eventually eval '! kill -0 "$SERVER_PID" 2>/dev/null'
check wait "$SERVER_PID"
SERVER_PID=

# No thread of a job has a priority at which other programs could starve it.
with
post /v1/jobs '{"game": "demo", "study": "sim", "troop": 1, "battles": 1000000000}'
eventually shows "$(header Location)" '.battles > 0'
expect_equal "$(awk -v own="$(nice)" '$19 > own + 2 || $41 == 5' "/proc/$SERVER_PID"/task/*/stat)" ''

# Uploads share a limit on memory.
bulk() {
    echo ".[\"System.json\"] += {gameTitle: \"$1\", bulk: [range($2) | {}]}"
}
with --limit loaded_bytes=40000000
upload first rpgmaker "$(bulk first 100000)"
expect 201
upload second rpgmaker "$(bulk second 100000)"
expect_problem 503 busy loaded_bytes
post /v1/jobs '{"game": "first"}' -H 'Idempotency-Key: refused'
expect 400
request DELETE /v1/games/first
upload second rpgmaker "$(bulk second 100000)"
expect 201

# When memory really runs out, the request or the job is refused and the server goes on.
[[ -z ${SANITIZE:-} ]] || exit 0 # A sanitizer cannot run under the cap.
with
used=$(awk '$1 == "VmData:" { print $2 }' "/proc/$SERVER_PID/status")
prlimit --pid "$SERVER_PID" --data=$(((used + 120000) * 1024))
upload large rpgmaker "$(bulk large 900000)"
expect_problem 503 out_of_memory
eventually creates
upload large rpgmaker "$(bulk large 300000)"
expect 201
post /v1/jobs '{"game": "large", "study": "sim", "troop": 1, "set": {"enemies.1.hp": 9}}'
[[ $STATUS != 202 ]] || eventually shows "$(header Location)" '.status == "failed"'
expect "$STATUS" '(.problem // .).code == "out_of_memory"'
jq -nc '{fields: "seq", requests: [range(1000) | {create: {game: "demo", troop: 10}}]}' >"$SCRATCH/batch"
for _ in {1..15}; do
    post /v1/batch "@$SCRATCH/batch"
done
eventually creates
