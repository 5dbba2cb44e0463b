#!/usr/bin/env bash
# Two servers behind deploy/haproxy.cfg act as one.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

DB=:memory:
start_server --node a --game "demo=$EXAMPLES/rpgmaker"
node_a=$SERVER_PID
export FRAY_NODE_A=${URL#http://}
start_server --node b --game "demo=$EXAMPLES/rpgmaker"
export FRAY_NODE_B=${URL#http://}

port=$(free_port)
FRAY_BIND=127.0.0.1:$port haproxy -db -f "$SOURCE_DIR/deploy/haproxy.cfg" 2>>"$SERVER_LOG" &
eventually is_bound "$port"
URL=http://127.0.0.1:$port
setup='"game": "demo", "troop": 1, "seed": 7'

# New battles are spread, and each is then found on its own node.
declare -A ids=()
for ((tries = 0; ${#ids[@]} < 2 && tries < 30; tries++)); do
    post /v1/battles "{$setup, \"pace\": 0.01}"
    expect 201
    ids[$(field '.id[:1]')]=$(field .id)
done
expect_match "${ids[a]-} ${ids[b]-}" '^a-.* b-'

# Events come through while the battle goes on, and the stream ends with it.
for id in "${ids[@]}"; do
    events "/v1/battles/$id/events" >"$SCRATCH/$id" &
    stream=$!
    eventually shows "/v1/battles/$id" '.status == "awaiting"'
    post "/v1/battles/$id/commands" '{"policy": "attack"}'
    expect 202
    eventually grep -q '"type":"action"' "$SCRATCH/$id"
    eventually shows "/v1/battles/$id" '.status == "awaiting"'
    post "/v1/battles/$id/commands" '{"policy": "attack", "finish": true}'
    expect 200 '.status == "ended"'
    check wait $stream
    expect_equal "$(tail -n 1 "$SCRATCH/$id" | jq -r .type)" end
done

# A retry finds its first answer.
for key in one two three; do
    post /v1/battles "{$setup}" -H "Idempotency-Key: $key"
    first=$(field .id)
    post /v1/battles "{$setup}" -H "Idempotency-Key: $key"
    expect 201 ".id == \"$first\""
done

# An id in the body decides too. Each node comes twice, so that taking turns cannot pass.
for node in a a b b b a; do
    post /v1/parties '{"game": "demo"}' -H "Fray-Node: $node"
    expect 201 ".id | startswith(\"$node-\")"
    post /v1/battles "$(field '{game: "demo", troop: 1, party_id: .id}' | jq .)"
    expect 201
    post /v1/batch "$(field '{requests: [{id, policy: "attack"}]}')"
    expect 200 '.results[0].seq == 1'
done

for _ in 1 2; do
    post /v1/jobs '{"study": "sim", "game": "demo", "battles": 10}'
    expect 202
    eventually shows "/v1/jobs/$(field .id)" '.status == "done"'
done

# A node that does not exist is refused, and not replaced by another.
for _ in 1 2; do
    post /v1/battles "{$setup}" -H 'Fray-Node: c'
    expect_problem 404 not_found 'no node "c"'
done
get "/v1/battles/${ids[b]}" -H 'Fray-Node: a'
expect 200

# While a node is down its battles are unavailable, not unknown, and new ones go to the other.
kill -TERM "$node_a"
check wait "$node_a"
eventually grep -q 'nodes/a is DOWN' "$SERVER_LOG"
get "/v1/battles/${ids[a]}"
expect 503
get "/v1/battles/${ids[a]}/events" -H 'Accept: text/event-stream'
expect 503
get "/v1/battles/${ids[a]}/events" -H 'Accept: text/event-stream' -A Mozilla/5.0
expect_equal "$STATUS $(header Content-Type) $(grep -cE '^(data|id|event):' <<<"$BODY")" '200 text/event-stream 0'
for _ in 1 2; do
    post /v1/battles "{$setup}"
    expect 201 '.id | startswith("b-")'
done
