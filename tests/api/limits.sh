#!/bin/bash
# Each limit refuses what is past it, and others are still served.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

MEMORY_CAP=400000
duel=(--game "duel=$SOURCE_DIR/examples/duel")
match='"game": "duel", "hero": "Wren", "troop": "Bram"'
solo="$match"', "seats": [{}, {"policy": "random"}]'
endless='"game": "tough", "hero": "Wren", "troop": "Bram", "max_ticks": 200000'
slow='{"study": "sim", "game": "duel", "battles": 1000000000, "setup": {"hero": "Wren", "troop": "Bram"}}'

# with FLAG...: the last server must still answer; then a new one starts.
with() {
    if [[ $SERVER_PID ]]; then
        get /healthz
        expect 200
        stop_server
    fi
    rm -f "$DB"
    start_server "${duel[@]}" "$@"
}

upload_tough() {
    "$FRAY" pack --game "$SOURCE_DIR/examples/duel" | jq '.files[].fighters[].hp = 1000000' >"$SCRATCH/body"
    request PUT /v1/games/tough --data-binary "@$SCRATCH/body"
    expect 201
}

repeat() {
    head -c "$2" /dev/zero | tr '\0' "$1"
}

# The manual's table is the program's.
expect_equal "$(sed -n 's/^| `\([a-z_]*\)` | \([0-9,]*\) .*/\1 \2/p' "$SOURCE_DIR/docs/server/running.md" | tr -d ,)" \
    "$("$FRAY" serve --help | awk '$2 ~ /^[0-9]+$/ { print $1, $2 }')"

# The defaults for sizes. A body that says it is too large is refused before it is sent.
with
get /healthz -H "X-Long: $(repeat x 15000)"
expect 200
get /healthz -H "X-Long: $(repeat x 17000)"
expect_problem 431 headers_too_large
get "/$(repeat x 17000)"
expect_problem 431 headers_too_large
{ echo "{$solo}" && repeat ' ' 1000000; } >"$SCRATCH/body"
post /v1/battles "@$SCRATCH/body"
expect 201
repeat ' ' 100000 >>"$SCRATCH/body"
post /v1/battles "@$SCRATCH/body" -H Expect:
expect_problem 413 too_large
post /v1/battles "@$SCRATCH/body" -H 'Transfer-Encoding: chunked'
expect_problem 413 too_large
expect_match "$(raw 'PUT /v1/games/big HTTP/1.1\r\nHost: f\r\nContent-Length: 67108865\r\n\r\n')" '^HTTP/1.1 413'
post /v1/battles "$(repeat '[' 65)$(repeat ']' 65)"
expect_problem 400 malformed 'more than 64 deep'
post /v1/battles "{\"game\": \"\\\"$(repeat '[' 65)\"}"
expect_problem 404 not_found
{ echo '[' && repeat , 4000000 | sed 's/,/{},/g' && echo '{}]'; } >"$SCRATCH/body"
request PUT /v1/games/big --data-binary "@$SCRATCH/body"
expect_problem 413 too_large 'more than 4000000 values'
post /v1/batch "$(jq -nc '{requests: [range(1001) | {}]}')"
expect_problem 413 too_large 1000

# Clients that are slow to send, idle, or hoarding room.
with --limit request_seconds=1 --limit idle_seconds=1 --limit buffered_bytes=500000
raw 'GET /healthz HTTP/1.1\r\nHost: f\r\nX-Never' >"$SCRATCH/head" &
waiting=($!)
raw 'POST /v1/battles HTTP/1.1\r\nHost: f\r\nContent-Length: 9\r\n\r\n{' >"$SCRATCH/rest" &
waiting+=($!)
expect_equal "$(raw '' && echo closed)" closed
wait "${waiting[@]}"
expect_equal "$(cat "$SCRATCH"/{head,rest} | grep -c '^HTTP/1.1 408')" 2
repeat ' ' 600000 >"$SCRATCH/body"
post /v1/battles "@$SCRATCH/body"
expect_problem 503 busy 'no room'
post /v1/battles "$(jq -nc '[range(10000) | {}]')"
expect_problem 503 busy 'no room'
expect_equal "$(metric fray_buffered_bytes)" 0

# An answer needs room too, but a small one always has it.
with --limit buffered_bytes=1
post /v1/battles "{$solo}"
expect 201
get /openapi.json
expect_problem 503 busy 'no room'
post /v1/batch "$(jq -c '{requests: [range(40) as $_ | {create: .}]}' <<<"{$match}")"
expect 200 '.results | first.seq == 0 and last.problem.code == "busy"'

with --limit connections=2
connect
held=$SOCKET
connect
get /healthz
expect_problem 503 busy connections
expect_equal "$(header Retry-After)" 1
exec {SOCKET}>&- {held}>&-
eventually shows /healthz '.status == "ok"'

# A client that reads neither its stream nor its answers is cut off, and piles nothing up.
with --limit unread_seconds=1 --limit streams=1 --limit history_bytes=64000000
post /v1/battles "{$solo}"
id=$(field .id)
connect
printf 'GET /v1/battles/%s/events HTTP/1.1\r\nHost: f\r\n\r\n' "$id" >&"$SOCKET"
eventually metric_is fray_streams 1
get "/v1/battles/$id/events"
expect_problem 503 busy streams
get "/v1/battles/$id/events" -H 'Accept: text/event-stream' -A Mozilla/5.0
expect_match "$STATUS $(header Content-Type) $BODY" '^200 text/event-stream .*retry: 1000'
exec {SOCKET}>&-
eventually metric_is fray_streams 0
upload_tough
post '/v1/battles?fields=id' "{$endless, "'"seats": [{"policy": "random"}, {"policy": "random"}]}'
connect
printf 'GET /v1/battles/%s/events HTTP/1.1\r\nHost: f\r\n\r\n' "$(field .id)" >&"$SOCKET"
read -r -u "$SOCKET"
connect
printf 'GET /openapi.json HTTP/1.1\r\nHost: f\r\n\r\n%.0s' {1..1000} >&"$SOCKET"
read -r -u "$SOCKET"
buffered=$(metric fray_buffered_bytes)
((buffered < 200000)) || fail "$buffered bytes have piled up"
eventually metric_is fray_connections 1

with --limit paced_battles=1 --game "phase=$SOURCE_DIR/examples/phase"
post /v1/battles '{"game": "phase", "troop": "Cider Press"}'
post "$(header Location)/fork" '{"pace": 100}'
battle=$(header Location)
post /v1/battles "{$solo, \"pace\": 100}"
paced=$(header Location)
post /v1/battles "{$solo, \"pace\": 1}"
expect_problem 503 busy timers
post "$battle/commands" '{"policy": "attack"}'
expect_problem 503 busy timers
request DELETE "$paced"
post "$battle/commands" '{"policy": "attack"}'
expect 202

with --limit battles=2 --limit games=1 --limit jobs=1 --limit job_seconds=1
request PUT /v1/games/second --data-binary '{}'
expect_problem 503 busy games
post /v1/battles "{$solo, \"pace\": 1}"
paced=$(field .id)
post /v1/battles "{$solo}"
id=$(field .id)
post "/v1/battles/$id/fork" ''
expect_problem 503 busy 'finish or delete'
post "/v1/battles/$id/commands" '{"policy": "random", "finish": true}'
request DELETE "/v1/battles/$paced"
post /v1/batch "{\"requests\": [{\"create\": {$solo}}, {\"create\": {$solo}}, {\"create\": {$solo}}]}"
expect 200 '.results | map(.problem.code) == [null, null, "busy"]'
post /v1/jobs "$slow"
job=$(field .id)
post /v1/jobs "$slow"
expect_problem 503 busy jobs
eventually shows "/v1/jobs/$job" '.status == "cancelled" and .result.interrupted'

# Old events are forgotten, in the store too, and the rest keep their numbers.
with --limit history_bytes=2000 --limit batch_bytes=100
post /v1/battles "{$solo}"
id=$(field .id)
post /v1/batch "{\"requests\": [{\"id\": \"$id\", \"policy\": \"random\"}, {\"create\": {$solo}}]}"
expect 200 '.results | map(.problem.code) == [null, "too_large"]'
for _ in {1..40}; do
    post "/v1/battles/$id/commands?fields=seq" '{"commands": [{"action": "wait", "ticks": 1}]}'
done
expect_problem 413 too_large 'log is full'
post "/v1/battles/$id/commands" '{"policy": "random", "finish": true}'
expect 200 '.status == "ended" and (.events | length) + .events_lost <= .last_event and .events_lost > 0'
last=$(field .last_event)
get "/v1/battles/$id/events"
kept=$BODY
expect_equal "$(events "/v1/battles/$id/events" -H 'Last-Event-ID: 3' | jq -sc '[.[0].type, .[0].first, .[0].last + length - 1]')" \
    "[\"gap\",4,$last]"
expect_match "$kept" "id: $last"$'\nevent: end'
stop_server
start_server "${duel[@]}" --limit silence_seconds=1
get "/v1/battles/$id/events"
expect_equal "$BODY" "$kept"

# A silent seat forfeits.
post /v1/battles "{$match}"
id=$(field .id)
post "/v1/battles/$id/commands" '{"commands": []}' -H "Seat-Token: $(field '.tokens.seats[0]')"
eventually shows "/v1/battles/$id" '.outcome == "victory"'

# A policy that takes too long changes nothing. A pause of the server makes sure that some do.
with --limit policy_seconds=1
upload_tough
post /v1/batch "$(jq -c '.seats = [{}, {policy: "random"}] |
    {fields: "id", requests: [range(32) as $_ | {create: .}]}' <<<"{$endless}")"
mkdir "$SCRATCH/thoughts"
curl --no-progress-meter --noproxy '*' --parallel --parallel-immediate -o "$SCRATCH/thoughts/#1" \
    -d '{"policy": {"name": "search", "budget": 10000}, "finish": true}' \
    "$URL/v1/battles/{$(field '[.results[].id] | join(",")')}/commands?fields=seq" &
eventually compgen -G "$SCRATCH/thoughts/*" >/dev/null
kill -STOP "$SERVER_PID"
sleep 1.1
kill -CONT "$SERVER_PID"
wait $!
late=$(grep -l 'ran out of time' "$SCRATCH"/thoughts/* | tail -n 1) || fail 'no policy was stopped'
get "/v1/battles/${late##*/}"
expect 200 '.seq == 0 and .turn == 0'

# Battles that do not fit in memory leave it, and are all still there.
with --limit resident_bytes=100000 --game "phase=$SOURCE_DIR/examples/phase"
post /v1/batch "$(jq -c '.game = "phase" | {fields: "id", requests: [range(300) as $_ | {create: .}]}' \
    "$SOURCE_DIR/examples/phase/setup.json")"
ids=$(field '[.results[].id]')
resident_is_below() {
    (($(metric fray_battles_resident) < $1))
}
eventually resident_is_below 100
post /v1/batch "$(jq -c '{fields: "seq", requests: map({id: ., policy: "attack"})}' <<<"$ids")"
expect 200 '.results | length == 300 and all(.seq == 1)'

# A client cannot hold up the end.
with --limit drain_seconds=1
connect
printf 'POST /v1/battles HTTP/1.1\r\nHost: f\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n' >&"$SOCKET"
read -r -u "$SOCKET"
stop_server
expect_equal "$(grep -c HTTP <&"$SOCKET" || true)" 0
