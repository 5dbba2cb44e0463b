#!/usr/bin/env bash
# Two seats in lock step, and what one seat cannot see, do or hold up.
# shellcheck source=tests/duel/seat.sh
source "$(dirname "$0")/seat.sh"

setup='{"game": "steps", "hero": "Wren", "troop": "Bram", "seed": 7}'
start_server --game "steps=$SOURCE_DIR/examples/duel"
open_duel "$setup"

# The first to send gets 202, and the other seat's view does not change by a byte.
as 1 get "$DUEL"
before=$BODY
send 0 "$(hold left), $(slot 6), $(ticks 10)" 0
expect 202 '.status == "running" and .turn == 0 and (.fighters[0].queued | length) == 2'
as 1 get "$DUEL"
expect_equal "$BODY" "$before"
get "$DUEL?fields=fighters.queued,fighters.held,fighters.credit,seed"
expect 200 '. == {"fighters": [{}, {}]}'

# Its seq is its own. The duel runs by the smaller number, and the rest is credit.
send 1 "$(ticks 4)" 0
expect 200 '.turn == 4 and .seq == 1 and .status == "awaiting"'
expect 200 '.fighters[0] | .state == "jab" and .shown == [6] and .held == null'
expect 200 '[.events[].type] | index("action") and (index("input") | not)'
as 0 get "$DUEL"
expect 200 '.seq == 1 and .status == "running" and .fighters[0].credit == 6'
send 1 "$(hold right), $(slot 5), $(ticks 60)" 1
expect 200 '.turn == 10 and any(.events[]; .type == "block")'
send 1 "$(ticks 1)" 0
expect_problem 409 stale

# A seat with credit may still act, up to four inputs for the tick.
send 1 "$(hold none), $(hold left), $(hold none), $(hold left)" 2
expect 202
send 1 "$(slot 8)" 3
expect_problem 422 illegal_command "at most 4"

# Only the owner may fork it, read its log or seed, delete it or have it finished.
for seat in 0 1; do
    as "$seat" get "$DUEL"
    expect 200 '.seed == null and .tokens == null'
    as "$seat" post "$DUEL/fork" '{}'
    expect_problem 403 forbidden
    as "$seat" get "$DUEL/log"
    expect_problem 403 forbidden
    as "$seat" request DELETE "$DUEL"
    expect_problem 403 forbidden
    as "$seat" post "$DUEL/commands" '{"policy": "attack", "finish": true}'
    expect_problem 403 forbidden
done
post "$DUEL/commands" '{"commands": []}'
expect_problem 403 forbidden
post "$DUEL/fork" '{}' -H "Seat-Token: $OWNER"
expect 201 '.turn == 10'
as 0 post "/v1/battles/$(field .id)/commands" '{"commands": []}'
expect_problem 403 forbidden

# Credit and queued inputs outlast a restart.
as 1 get "$DUEL"
before=$BODY
stop_server
start_server --game "steps=$SOURCE_DIR/examples/duel"
as 1 get "$DUEL"
expect_equal "$BODY" "$before"

# Against a built-in policy there is one client, and no token.
post /v1/battles '{"game": "steps", "troop": "Wren", "seats": [{}, {"policy": "reactive"}]}'
expect 201 '.tokens == null and .request.lock_step'
post "/v1/battles/$(field .id)/commands" "{\"commands\": [$(ticks 3600)]}"
eventually shows "/v1/battles/$(field .id)" '.outcome == "defeat"'

# A silent seat loses, however much the other one talks.
stop_server
start_server --game "steps=$SOURCE_DIR/examples/duel" --limit silence_seconds=2
talks_until_the_end() {
    send 1 "$(ticks 1)"
    [[ $STATUS == 409 ]]
}
# On a machine so slow that neither seat is in time, the duel times out; then try again.
beats_a_silent_seat() {
    open_duel "$setup"
    eventually talks_until_the_end
    shows "$DUEL" '.outcome == "defeat" and any(.events[]; .type == "forfeit")'
}
eventually beats_a_silent_seat
expect 200 '.turn == 0 and .seed == 7'
