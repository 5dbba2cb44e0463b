#!/bin/bash
# HTTP itself, and the routes about the server.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

start_server --game "duel=$SOURCE_DIR/examples/duel"
setup='{"game": "duel", "hero": "Wren", "troop": "Bram"}'

statuses() {
    grep -o 'HTTP/1.1 [0-9]*' | cut -d ' ' -f 2 | xargs
}

get /healthz
expect 200 '.status == "ok"'
expect_equal "$(header Content-Type)" application/json
get /openapi.json
expect_equal "$BODY" "$(cat "$SOURCE_DIR/proto/openapi.json")"

# One connection serves several requests.
expect_equal "$(curl -s -o /dev/null -o /dev/null -w '%{num_connects} ' "$URL/healthz"{,})" '1 0 '

# Pipelined requests are answered in order, though a commit delays the first and a read the third.
expect_equal "$(raw "POST /v1/battles HTTP/1.1\r\nHost: f\r\nContent-Length: ${#setup}\r\n\r\n${setup}\
GET /healthz HTTP/1.1\r\nHost: f\r\n\r\nGET /v1/battles/none HTTP/1.1\r\nHost: f\r\n\r\nPUT /healthz HTTP/1.1\r\nHost: f\r\n\r\n\
GET /healthz HTTP/1.1\r\nHost: f\r\nConnection: close\r\n\r\nGET /healthz HTTP/1.1\r\nHost: f\r\n\r\n" | statuses)" \
    '201 200 404 405 200'

# So are more of them than one read or one write holds.
many=$(printf 'GET /openapi.json HTTP/1.1\\r\\nHost: f\\r\\n\\r\\n%.0s' {1..300})
expect_equal "$(raw "${many}GET /healthz HTTP/1.0\r\n\r\n" | grep -c '^HTTP/1.1 200')" 301

# A request may arrive a byte at a time.
connect
text=$'GET /v1/games/duel?  HTTP/1.1\r\nHost: f\r\nX-Empty:\r\nConnection: close \r\n\r\n'
for ((i = 0; i < ${#text}; i++)); do
    printf %s "${text:i:1}" >&"$SOCKET"
done
expect_equal "$(statuses <&"$SOCKET")" 200

post /v1/battles "$setup" -H 'Transfer-Encoding: chunked'
expect 201
expect_equal "$(header Location)" "/v1/battles/$(field .id)"
post /v1/battles "$setup" -H 'Expect: 100-continue' --expect100-timeout 60
expect_equal "$(statuses <"$SCRATCH/headers")" '100 201'
post /nowhere "$setup" -H 'Expect: 100-continue' --expect100-timeout 60
expect_equal "$(statuses <"$SCRATCH/headers")" 404
post /v1/battles "$setup" -H 'Expect: a miracle'
expect_problem 417 bad_expectation
post /v1/battles "$setup" --http2
expect 201
post /v1/battles $'\xEF\xBB\xBF'"$setup"$'\r\n'
expect 201
expect_match "$(raw 'HEAD /healthz HTTP/1.0\r\n\r\n' | tail -n 2)" '^Content-Length: [1-9][0-9]*$'
expect_equal "$(raw 'GET http://fray/healthz HTTP/1.0\r\n\r\n' | statuses)" 200

# What is not HTTP, or could be read in two ways, is refused and ends the connection.
for bad in 'hello\r\n\r\n' 'GET /healthz HTTP/1.1\r\nHost: f\r\nA: b\rC: d\r\n\r\n' \
    'POST /v1/battles HTTP/1.1\r\nHost: f\r\nContent-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n' \
    'POST /v1/battles HTTP/1.1\r\nHost: f\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n'; do
    expect_equal "$(raw "${bad}GET /healthz HTTP/1.1\r\nHost: f\r\n\r\n" | statuses)" 400
done

# RFC 9112 on Host and on transfer codings.
chunks='\r\n\r\n0\r\n\r\nGET /healthz HTTP/1.1\r\nHost: f\r\n\r\n'
for bad in 'GET /healthz HTTP/1.1' 'GET /healthz HTTP/1.1\r\nHost: a\r\nhost: a' \
    'GET /healthz HTTP/1.0\r\nHost: a\r\nHost: b' 'GET /healthz HTTP/1.1\r\nHost: a/b c' \
    'GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\nTransfer-Encoding: chunked' \
    'GET /healthz HTTP/1.1\r\nHost: f\r\nTransfer-Encoding: gzip'; do
    expect_equal "$(raw "$bad$chunks" | statuses)" 400
done
for coding in 'gzip, chunked' 'gzip\r\nTransfer-Encoding: chunked'; do
    expect_equal "$(raw "GET /healthz HTTP/1.1\r\nHost: f\r\nTransfer-Encoding: $coding$chunks" | statuses)" 501
done
get /healthz -H 'Host: [::1]:8080'
expect 200

# Not even a refusal of HEAD has a body.
for head in "HEAD /$(printf %017000d 0) HTTP/1.1" "HEAD / HTTP/1.1\r\nA: $(printf %017000d 0)" 'HEAD / HTTP/1.1\r\nA\r'; do
    expect_match "$(raw "$head\r\n\r\n")" '^HTTP/1.1 4.*Content-Length: [0-9]+$'
done

get /v1/nothing
expect_problem 404 not_found
expect_equal "$(header Content-Type)" application/problem+json
request PUT /v1/battles/x
expect_problem 405 wrong_method
expect_equal "$(header Allow)" 'GET, HEAD, DELETE'
get '/v1/games?colour=red'
expect_problem 400 unknown_field colour
post /v1/battles '{"game": "duel",}'
expect_problem 400 malformed 'line 1, column 17'
post /v1/battles '{"game": "duel", "game": "duel"}'
expect_problem 400 malformed duplicate
post /v1/battles '[]'
expect_problem 400 wrong_type

# Each error is a line of JSON, and is counted.
expect_equal "$(tail -n 1 "$SERVER_LOG" | jq -c '[.during, .status, .code]')" \
    '["POST /v1/battles",400,"wrong_type"]'
expect_equal "$(metric 'fray_requests_total{method="POST",route="/v1/battles",status="2xx"}')" 5

# SIGTERM lets a request that has begun finish, and ends idle connections and streams.
post /v1/battles "$setup"
events "/v1/battles/$(field .id)/events" >/dev/null &
eventually metric_is fray_streams 1
connect
connect
printf 'POST /v1/battles HTTP/1.1\r\nHost: f\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n' "${#setup}" \
    >&"$SOCKET"
read -r -u "$SOCKET"
kill -"$STOP_SIGNAL" "$SERVER_PID"
wait $!
printf %s "$setup" >&"$SOCKET"
expect_equal "$(statuses <&"$SOCKET")" 201
exec {SOCKET}>&-
wait "$SERVER_PID"
SERVER_PID=
