#!/bin/bash
# Studies as jobs.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

game=(--game "duel=$SOURCE_DIR/examples/duel")
study='"study": "sim", "game": "duel", "policy": "random", "setup": '
study+=$(cat "$SOURCE_DIR/examples/duel/setup.json")
start_server "${game[@]}"

submit() {
    post /v1/jobs "{$study, \"seed\": 5, \"battles\": $1}" "${@:2}"
    expect 202 '.status == "queued"'
    job=$(header Location)
}

post /v1/jobs "{$study, \"batles\": 5}"
expect_problem 400 unknown_field '"battles"'
post /v1/jobs '{"study": "sim", "game": "chess"}'
expect_problem 404 not_found 'this server has duel'

# A job gives what the command line gives.
submit 200 -H 'Idempotency-Key: once'
done_job=$job
submit 200 -H 'Idempotency-Key: once'
expect_equal "$job" "$done_job"
eventually shows "$job" '.status == "done" and .progress == 1'
get "$job/result"
result=$BODY
expect_equal "$(field '[.outcomes, .turns.total, .draws]')" "$("$FRAY" sim --policy random --json \
    --game "$SOURCE_DIR/examples/duel" --seed 5 --battles 200 | jq -c '[.outcomes, .turns.total, .draws]')"
get "$job/result?format=html"
expect_match "$(header Content-Type) $BODY" '^text/html.*<figure data-chart=.*<script>'
get "$job/result?format=csv"
expect_match "$(header Content-Type)" '^text/csv'
get "$job/result?format=pdf"
expect_problem 422 invalid

# One job runs, and the others wait; the loop serves meanwhile.
submit 1000000000
running=$job
eventually shows "$running" '.status == "running" and .battles > 0'
get "$running/result"
expect_problem 409 conflict running
submit 10
post "$job/cancel" ''
expect 200 '.status == "cancelled" and .result == null'
submit 10
request DELETE "$job"
expect 204
get "$job"
expect_problem 404 not_found
submit 10
post "$running/cancel" ''
eventually shows "$running" '.status == "cancelled" and .result.interrupted and .result.battles > 0'
eventually shows "$job" '.status == "done"'

# SIGTERM keeps what a job has so far. After a crash, a job says that it was lost.
submit 1000000000
stopped=$job
eventually shows "$job" '.battles > 0'
stop_server
start_server "${game[@]}"
submit 1000000000
kill_server
start_server "${game[@]}"
get "$stopped"
expect 200 '.status == "cancelled" and .result.battles > 0'
get "$job"
expect 200 '.status == "failed" and (.problem.detail | contains("submit it again"))'
get "$done_job/result"
expect_equal "$BODY" "$result"
request DELETE "$done_job"
expect 204
request DELETE "$done_job"
expect 404

# A campaign may name a map.
stop_server
start_server --game "demo=$SOURCE_DIR/examples/rpgmaker"
post /v1/jobs '{"study": "campaign", "game": "demo", "map": "../data/Map001"}'
expect 422 '.code == "unknown_id" and .pointer == "/map"'
post /v1/jobs '{"study": "campaign", "game": "demo", "map": "1", "runs": 20}'
eventually shows "$(header Location)" '.status == "done"'
expect_same_json "$(field '.result | del(.seconds)')" \
    "$("$FRAY" campaign --game "$SOURCE_DIR/examples/rpgmaker" --map 1 --runs 20 --json | jq -c 'del(.seconds)')"
