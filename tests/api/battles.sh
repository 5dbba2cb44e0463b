#!/bin/bash
# A battle from its set-up to its end.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

game=$SOURCE_DIR/examples/rpgmaker
start_server --game "demo=$game"
boss=$(jq -c '.game = "demo"' "$game/setup.json")
rats='"game": "demo", "troop": 1, "seed": 7'
attack='[.request.slots[] | .options[0] as $o | {member, action: $o.action, target: $o.targets[0]}]'
outside='del(.id, .events, .last_event, .pace)'

# play ID: attacks to the end, whatever the pace.
play() {
    while eventually shows "/v1/battles/$1" '.status != "running"' && holds '.request != null'; do
        post "/v1/battles/$1/commands" "$(field "{seq, commands: $attack}")"
        expect "$2"
    done
}

# replays ID: the exported log leads to the state that the server has.
replays() {
    get "/v1/battles/$1/log"
    echo "$BODY" >"$SCRATCH/log.json"
    get "/v1/battles/$1"
    expect_equal "$("$FRAY" replay --game "$game" --log "$SCRATCH/log.json" --json |
        jq -c '[.outcome, .turn, .draws]')" "$(field '[.outcome, .turn, .draws]')"
}

post /v1/battles '{"game": "demo", "troop": 99}'
expect 422 '.code == "unknown_id" and .pointer == "/troop"'
post /v1/battles '{"game": "dmeo", "troop": 1}'
expect_problem 404 not_found 'this server has demo'
post /v1/battles "{$rats, \"can_escpae\": true}"
expect_problem 400 unknown_field can_escape
post /v1/battles "{$rats, \"pace\": -1}"
expect 422 '.pointer == "/pace"'

post /v1/battles "{$rats}"
expect 201 '.status == "awaiting" and .seq == 0 and .seed == 7'
id=$(field .id)
first=$(field "{seq, commands: $attack}")

# A refused request changes nothing.
get "/v1/battles/$id"
before=$BODY
post "/v1/battles/$id/commands" "$(jq '.commands[-1] += {action: "skill", id: 19}' <<<"$first")"
expect 422 '.code == "illegal_command" and (.pointer | startswith("/commands/3"))'
post "/v1/battles/$id/commands" "$(jq '.seq = 1' <<<"$first")"
expect_problem 409 stale
post "/v1/battles/$id/commands" '{"comands": []}'
expect_problem 400 unknown_field commands
post "/v1/battles/$id/commands?fields=hp" "$first"
expect_problem 400 unknown_field '"hp"'
get "/v1/battles/$id"
expect_equal "$BODY" "$before"

post "/v1/battles/$id/fork" ''
expect 201 ". as \$fork | \$state | $outside == (\$fork | $outside)" --argjson state "$before"
fork=$(field .id)

# A retry gets the first answer, however it is spelled; another command with that seq does not.
post "/v1/battles/$id/commands" "$first"
expect 200 '.seq == 1 and any(.events[]; .type == "hit")'
answer=$BODY
post "/v1/battles/$id/commands" "$(jq -S . <<<"$first")"
expect_equal "$STATUS $BODY" "200 $answer"
post "/v1/battles/$id/commands" '{"seq": 0, "commands": [{"action": "escape"}]}'
expect_problem 409 stale

play "$id" 200
expect 200 '.outcome == "victory" and .rewards.exp > 0'
end=$(field "$outside")
post "/v1/battles/$id/commands" '{"commands": [{"action": "escape"}]}'
expect_problem 409 ended
replays "$id"
play "$fork" 200
expect_equal "$(field "$outside")" "$end"

# At a pace, the same commands give the same events and the same state.
post /v1/battles "{$rats, \"pace\": 0.005}"
paced=$(field .id)
events "/v1/battles/$paced/events" >"$SCRATCH/live" &
play "$paced" 202
wait $!
expect_equal "$(field "$outside")" "$end"
expect_equal "$(cat "$SCRATCH/live")" "$(events "/v1/battles/$id/events")"
get "/v1/battles/$id?after=0"
expect_equal "$(field '.events[]')" "$(cat "$SCRATCH/live")"
last=$(field .last_event)
expect_equal "$(events "/v1/battles/$id/events" -H 'Last-Event-ID: 3')" "$(tail -n +4 "$SCRATCH/live")"
get "/v1/battles/$id/events" -H "Last-Event-ID: $last"
expect 204
get "/v1/battles/$id/events?fields=status,outcome&after=$((last - 1))"
expect_match "$BODY" $'^id: [0-9]+\nevent: end\n.*event: snapshot\ndata: \\{"status":"ended","outcome":"victory"}'

# In mid-action a battle takes no command, repeats its answer, and can be deleted.
post /v1/battles "{$rats, \"pace\": 100}"
slow=$(field .id)
post "/v1/battles/$slow/fork" '{"pace": 0}'
post "/v1/battles/$(field .id)/fork" '{"pace": 100}'
slow=$(field .id)
post "/v1/battles/$slow/commands" "$first"
expect 202 '.status == "running"'
answer=$BODY
post "/v1/battles/$slow/commands" "$first"
expect_equal "$STATUS $BODY" "202 $answer"
post "/v1/battles/$slow/commands" "$(jq 'del(.seq)' <<<"$first")"
expect_problem 409 not_awaiting
post "/v1/battles/$slow/fork" ''
fork=$(field .id)
post "/v1/battles/$fork/commands" '{"policy": "attack", "finish": true}'
expect 200 "$outside == \$wanted" --argjson wanted "$(jq '.seq = 2' <<<"$end")"
replays "$fork"
events "/v1/battles/$slow/events" >/dev/null &
eventually metric_is fray_streams 1
request DELETE "/v1/battles/$slow"
expect 204
wait $!
get "/v1/battles/$slow"
expect_problem 404 not_found

# A seed that the server chose is secret until the end, and a fork cannot foretell its rolls.
post /v1/battles "$boss"
expect 201 'has("seed") | not'
id=$(field .id)
get "/v1/battles/$id/log"
expect_problem 403 forbidden secret
post "/v1/battles/$id/fork" ''
expect 201 'has("seed") | not'
fork=$(field .id)
post "/v1/battles/$fork/commands" '{"policy": "random", "finish": true}'
expect 200 '.status == "ended" and .seed != null'
fork_seed=$(field .seed)
replays "$fork"
for policy in '"attack"' '"auto"' '{"name": "search", "budget": 20}'; do
    post "/v1/battles/$id/commands" "{\"policy\": $policy}"
    expect 200 '.status == "awaiting" and (.events | length) > 0'
done
post "/v1/battles/$id/commands" '{"policy": "serach"}'
expect_problem 422 invalid '"search"'
post "/v1/battles/$id/commands" '{"policy": "auto", "finish": true}'
expect 200 '.seq == 4 and .seed != null and .seed != $fork' --argjson fork "$fork_seed"
replays "$id"

# The server remembers the last set-up, which must not show.
for setup in '"troop": 2' '"troop": 2, "gold": 5' '"troop": 2, "gold": 6' '"troop": 3, "gold": 6' '"troop": 3'; do
    for seed in 1 2; do
        post /v1/battles "{\"game\": \"demo\", \"seed\": $seed, $setup}"
        expect 201 '.seed == $seed and .gold == ($setup.gold // 0) and .troop[0].enemy == $troops[0][$setup.troop].members[0].enemyId' \
            --argjson seed $seed --argjson setup "{$setup}" --slurpfile troops "$game/data/Troops.json"
    done
done
post /v1/battles '{"game": "demo", "troop": 3, "glod": 1}'
expect_problem 400 unknown_field

# Some fields only, and many battles at once.
post '/v1/battles?fields=id%2Cparty.hp' "{$rats}"
expect 201 'keys == ["id", "party"] and (.party | map(keys) | unique) == [["hp"]]'
id=$(field .id)
post /v1/batch "$(jq --arg id "$id" '{fields: "seq,draws", requests: [
    . + {$id}, . + {$id}, {$id, seq: 7, policy: "attack"}, {id: "none", policy: "attack"},
    {create: {game: "demo", troop: 99}}, {create: {game: "demo", troop: 2}}]}' <<<"$first")"
expect 200 '.results | .[0] == .[1] and (.[0] | keys) == ["draws", "seq"] and
    map(.seq // .problem.code) == [1, 1, "stale", "not_found", "unknown_id", 0] and
    .[4].problem.pointer == "/requests/4/create/troop"'

# A battle that would hang the real game ends in an error, and the server goes on.
"$FRAY" pack --game "$game" | jq '.files["Troops.json"][1].pages[0] |=
    (.conditions += {turnValid: true, turnA: 0, turnB: 0} |
     .list = ([[112, 0], [0, 1], [413, 0], [0, 0]] | map({code: .[0], indent: .[1], parameters: []})))' \
    >"$SCRATCH/source"
request PUT /v1/games/stuck --data-binary "@$SCRATCH/source"
post /v1/battles '{"game": "stuck", "troop": 1}'
expect 201 '.outcome == "error" and (.error | length) > 0'

expect_match "$(node "$SOURCE_DIR/examples/bot.js" "$URL" demo "$game/setup.json" 30)" '^30 battles'
