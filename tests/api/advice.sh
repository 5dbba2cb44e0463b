#!/bin/bash
# What policies choose: their commands, their advice, and the odds of an action.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

start_server --game "rpgmaker=$SOURCE_DIR/examples/rpgmaker" --game "phase=$SOURCE_DIR/examples/phase" \
    --game "duel=$SOURCE_DIR/examples/duel"
own='del(.id, .chosen, .events)'

# follow SETUP POLICY MOVES: the advice is what the policy then does, and a client may send it too.
follow() {
    local battle twin advice moved move
    post /v1/battles "$1"
    battle=/v1/battles/$(field .id)
    post /v1/battles "$1"
    twin=/v1/battles/$(field .id)
    for ((move = 0; move < $3; move++)); do
        holds '.status == "awaiting"' || break
        post "$battle/advice" "{\"policy\": $2}"
        expect 200 '.commands | length > 0'
        advice=$(field .commands)
        post "$battle/commands" "{\"seq\": $move, \"policy\": $2}"
        expect 200 '.chosen == $advice' --argjson advice "$advice"
        moved=$(field "$own")
        post "$twin/commands" "{\"commands\": $advice}"
        expect 200 'has("chosen") | not'
        expect_equal "$(field "$own")" "$moved"
    done
}

party='{"game": "rpgmaker", "troop": 2, "seed": 5}'
heroes=$(jq -c '. + {game: "phase", seed: 5}' "$SOURCE_DIR/examples/phase/setup.json")
fighters='{"game": "duel", "hero": "Wren", "troop": "Bram", "seed": 5, "seats": [{}, {"policy": "reactive"}]}'
for setup in "$party" "$heroes" "$fighters"; do
    follow "$setup" '"random"' 3
    follow "$setup" '{"name": "search", "budget": 40}' 1
done
follow "$party" '"attack"' 1
follow "$fighters" '"reactive"' 3

# Auto Battle draws as it chooses, so only its commands can be compared.
post /v1/battles "$party"
battle=/v1/battles/$(field .id)
slots=$(field '.request.slots | length')
post "$battle/advice" '{"policy": "auto"}'
expect 200 '.commands | length == $slots' --argjson slots "$slots"
advice=$(field .commands)
post "$battle/commands" '{"policy": "auto"}'
expect 200 '.chosen == $advice' --argjson advice "$advice"

# The best value of each slot is the command that the policy gives.
post /v1/battles '{"game": "rpgmaker", "troop": 4, "seed": 5, "party": [{"actor": 1, "level": 6}]}'
post "/v1/battles/$(field .id)/advice" '{"policy": "skilled"}'
expect 200 '(.values | length > 2) and (.values | max_by(.value).commands) == .commands'

# With 100 as its formula and a variance of 20%, Attack does 80 to 120, or three times that.
post /v1/battles '{"game": "rpgmaker", "troop": [1, 1], "seed": 5, "party": [{"actor": 1, "level": 1, "equips": [0]}], "set": {
    "skills.1.damage.formula": "100", "skills.1.damage.variance": 20, "skills.1.damage.elementId": 0,
    "enemies.1.hp": 1000, "enemies.1.traits": [{"code": 22, "dataId": 1, "value": 0.25}],
    "classes.1.traits": [{"code": 22, "dataId": 0, "value": 0.8}, {"code": 22, "dataId": 2, "value": 0.1}],
    "actors.1.traits": [], "skills.1.effects": [{"code": 21, "dataId": 4, "value1": 0.5, "value2": 0}],
    "enemies.1.luk": 1, "classes.1.params.7.1": 1}}'
battle=/v1/battles/$(field .id)
post "$battle/odds" '{"member": 0, "action": "attack", "target": 1}'
expect 200 '.damage_to == "hp" and (.targets | length == 1) and (.targets[0] | .target == {troop: 1} and
    ([.times, .hit, .miss, .evade, .critical, .kill] | map(. * 1000 | round)) == [1000, 600, 200, 200, 100, 0] and
    .damage == {least: 80, mean: 100, most: 120} and .critical_damage.most == 360 and .exact and
    (.states | map([.id, .chance])) == [[4, 0.5]])'
post "$battle/odds" '{"action": "attack"}'
expect 200 '[.targets[].times] == [0.5, 0.5]'
post "$battle/odds" '{"action": "attack", "target": 2}'
expect 422 '.pointer == "/target"'
post "$battle/odds" '{"action": "item", "id": 1}'
expect_problem 422 illegal_command 'the party has none'
get "$battle"
expect 200 '.seq == 0 and [.troop[].hp] == [1000, 1000]'
post /v1/battles "$heroes"
post "/v1/battles/$(field .id)/odds" '{"action": "attack"}'
expect_problem 422 unsupported

# Move by move, and across a fork and a restart, a policy plays the battle of a study's seed.
study=$("$FRAY" replay --game "$SOURCE_DIR/examples/rpgmaker" --setup <(echo '{"troop": 2}') --seed 5 \
    --policy random --json | jq -c '[.outcome, .turn, .draws]')
post /v1/battles "$party"
post "/v1/battles/$(field .id)/commands" '{"policy": "random", "finish": true}'
expect_equal "$(field '[.outcome, .turn, .draws]')" "$study"
post /v1/battles "$party"
post "/v1/battles/$(field .id)/commands" '{"policy": "random"}'
post "/v1/battles/$(field .id)/fork" '{}'
battle=/v1/battles/$(field .id)
kill_server
start_server --game "rpgmaker=$SOURCE_DIR/examples/rpgmaker" --game "duel=$SOURCE_DIR/examples/duel"
while holds '.status == "awaiting"'; do
    post "$battle/commands" '{"policy": "random"}'
done
expect_equal "$(field '[.outcome, .turn, .draws]')" "$study"
get "$battle/log"
expect_equal "$("$FRAY" replay --game "$SOURCE_DIR/examples/rpgmaker" --log <(echo "$BODY") --json |
    jq -c '[.outcome, .turn, .draws]')" "$study"

post "$battle/advice" '{"policy": "attack"}'
expect_problem 409 ended
post /v1/battles "$party"
post "/v1/battles/$(field .id)/advice" '{"policy": "nobody"}'
expect 422 '.pointer == "/policy"'
post /v1/battles '{"game": "duel", "hero": "Wren", "troop": "Bram"}'
post "/v1/battles/$(field .id)/advice" '{"policy": "reactive"}'
expect_problem 403 forbidden Seat-Token
