#!/bin/bash
# MZ's time-progress battles on timers.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

attack='[.request.slots[] | .options[0] as $o | {member, action: $o.action, target: $o.targets[0]}]'
story='{outcome, turn, draws, party, events}'

for mode in active:1 wait:2; do
    game=$SCRATCH/${mode%:*}
    cp -r "$SOURCE_DIR/examples/rpgmaker/data" "$game"
    chmod -R u+w "$game"
    jq ".advanced = {} | .battleSystem = ${mode#*:}" "$SOURCE_DIR/examples/rpgmaker/data/System.json" \
        >"$game/System.json"
    games+=(--game "${mode%:*}=$game")
done
start_server "${games[@]}"

# begin GAME PACE: a party that the troop takes long to wear down.
begin() {
    post /v1/battles "$(jq -nc --arg game "$1" --argjson pace "$2" '{$game, $pace, troop: 1, seed: 5,
        max_turns: 10000, party: [{actor: 1, level: 30}, {actor: 2, level: 30}]}')"
    expect 201
    battle=$(header Location)
}

# A request that has gone by the time that its answer arrives is simply read again.
play() {
    while eventually shows "$battle" '.status != "running"' && holds '.request != null'; do
        post "$battle/commands" "$(field "{seq, commands: $attack}")"
    done
    get "$battle?after=0"
}

# The gauges fill on timers, and show in the state.
begin wait 5
charge=$(field '.party[0].gauge.charge')
eventually shows "$battle" ".party[0].gauge.charge > $charge"
request DELETE "$battle"

# In wait mode, the pace changes nothing.
begin wait 0
play
unpaced=$(field "$story")
begin wait 0.01
play
expect_equal "$(field "$story")" "$unpaced"

# In active mode the battle stands still during a request only at pace 0.
begin active 0
before=$(field '[.time, .draws]')
sleep 0.1
get "$battle"
expect_equal "$(field '[.time, .draws]')" "$before"

begin active 0.2
events "$battle/events?fields=request" >"$SCRATCH/stream" &
eventually shows "$battle" '.status == "awaiting"'
opened=$(field .time)
eventually shows "$battle?after=0" '.status == "awaiting" and .seq == 0 and (.request.slots | length) == 2
    and any(.events[]; .type == "action" and .source.troop != null and .time > '"$opened)"
eventually grep -q '"member":0.*"member":1' "$SCRATCH/stream"

# It goes on after a crash, and its log has the frame of each command and replays to the same end.
post "$battle/commands" "$(field "{seq, commands: ${attack}[:1]}")"
expect 202
kill_server
start_server "${games[@]}"
play
expect 200 '.outcome == "victory"'
ending=$(field '[.outcome, .turn, .draws]')
get "$battle/log"
expect 200 '(.moves | length) > 1 and all(.moves[]; .live and .frame == (.time * 0.06 | round))'
expect_equal "$("$FRAY" replay --game "$SCRATCH/active" --log <(echo "$BODY") --json |
    jq -c '[.outcome, .turn, .draws]')" "$ending"
