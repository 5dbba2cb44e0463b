#!/usr/bin/env bash
# Two clients fight in real time, and their log replays to the same end without waits.
# shellcheck source=tests/duel/seat.sh
source "$(dirname "$0")/seat.sh"

# Damage grows with each tick of charge, so a replay that is one tick out ends differently.
mkdir "$SCRATCH/game"
cat >"$SCRATCH/game/game.json" <<'EOF'
{"ruleset": "duel",
 "fighters": {"A": {"hp": 3001, "stamina": 1, "left": {"6": "windup"}}},
 "states": {
   "windup": {"charge_ticks": 100, "next": {"slot": 6, "state": "slash"}},
   "slash": {"attack": {"direction": 6, "pure": 3000, "min_power": 1}, "ticks": 1}}}
EOF
start_server --game "yard=$SCRATCH/game"

# fight SEAT PAUSE: presses 6 until the duel is over, counting its own seq.
fight() {
    local seq=0
    while send "$1" "$(hold left), $(slot 6)" "$seq" && ! holds '.code == "ended"'; do
        # A client that is quicker than a tick finds its queue full.
        if ! holds '.code == "illegal_command"'; then
            expect 202 ".seq == $((++seq)) and .seat == $1"
        fi
        sleep "$2"
    done
}

open_duel '{"game": "yard", "troop": "A", "pace": 1, "max_ticks": 18000}'
clients=()
for seat in 0 1; do
    as "$seat" events "$DUEL/events" >"$SCRATCH/seen-$seat" &
    clients+=($!)
    fight "$seat" "0.0$((3 + 4 * seat))" &
    clients+=($!)
done
for client in "${clients[@]}"; do
    wait "$client" || fail "a client failed"
done

ending='{outcome, turn, time, fighters: [.fighters[] | {hp, stamina, state}]}'
get "$DUEL?after=0"
expect 200 '.outcome != "timeout" and .seed != null'
expect 200 '[.events[] | select(.type == "action").source | keys[]] | unique == ["party", "troop"]'
end=$(field "$ending")
story=$(field .events)

# Each stream told the whole fight, and the inputs of its own seat only.
sides=(party troop)
for seat in 0 1; do
    BODY=$(jq -s . "$SCRATCH/seen-$seat")
    expect_equal "$(field 'map(select(.type != "input"))')" "$story"
    expect_equal "$(field 'map(select(.type == "input").source | keys[]) | unique[]')" "${sides[seat]}"
done

get "$DUEL/log"
expect 200
log=$BODY
echo "$log" >"$SCRATCH/log.json"
BODY=$("$FRAY" replay --game "$SCRATCH/game" --log "$SCRATCH/log.json" --json)
# Since 1.7, jq keeps the spelling of a number, such as 331.0, until it computes with it.
expect_equal "$(field '[.outcome, .turn, .units[].hp + 0]')" \
    "$(jq -c '[.outcome, .turn, .fighters[].hp]' <<<"$end")"

# The same inputs at the same ticks, in lock step at pace 0.
open_duel '{"game": "yard", "troop": "A", "pace": 0, "max_ticks": 18000}'
while read -r seat commands; do
    send "$seat" "$commands"
    expect_match "$STATUS" '^20[02]$'
done < <(jq -r '
    def tick: .time * 60 / 1000 | ceil;
    . as $log | [(0, 1) as $seat
        | [{tick: 0, commands: []}, ($log.moves[] | select((.seat // 0) == $seat) | .tick = tick)]
        | group_by(.tick) | map({tick: .[0].tick, commands: map(.commands[])})
        | [., .[1:] + [{tick: 18000}]] | transpose[]
        | .[0] + {seat: $seat, wait: {action: "wait", ticks: (.[1].tick - .[0].tick)}}]
    | sort_by(.tick)[] | select(.tick <= ($log | tick))
    | "\(.seat) \(.commands + [.wait] | map(tojson) | join(","))"' <<<"$log")
get "$DUEL?after=0"
expect_equal "$(field "$ending")" "$end"
expect_equal "$(field .events)" "$story"

# Ticks never run ahead of the clock.
began=${EPOCHREALTIME/[.,]/}
open_duel '{"game": "yard", "troop": "A", "pace": 1, "max_ticks": 18000}'
eventually shows "$DUEL" '.turn > 10'
expect 200 ".turn <= 1 + $((${EPOCHREALTIME/[.,]/} - began)) * 60 / 1000000"

# A stall is caught up with before the next input counts, and silence ends at max_ticks.
open_duel '{"game": "yard", "troop": "A", "pace": 1, "max_ticks": 45}'
kill -STOP "$SERVER_PID"
sleep 0.8
kill -CONT "$SERVER_PID"
send 0 "$(hold left)"
expect_problem 409 ended timeout
