#!/bin/bash
# Battles that a game's own scripts play, on the stand-in engine.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

make_game() {
    "$SOURCE_DIR/tests/scripts/make-game.sh" "$SCRATCH/$1" "${@:2}"
    games+=(--game "$1=$SCRATCH/$1")
}
games=(--game "plain=$SOURCE_DIR/examples/rpgmaker")
make_game double DoubleDamage
make_game parley Parley
make_game broken Throw
make_game tactics Tactics
start_server "${games[@]}" --limit script_workers=1

fight='"troop": 2, "seed": 7, "party": [{"actor": 1, "level": 8}]'
ending='[.outcome, .turn, .draws, .party, .troop]'
first_blow='[.events[] | select(.type == "hit" and .source.troop)][0].damage'
finish='{"policy": "attack", "finish": true}'

begin() {
    post /v1/battles "$1"
    expect 201
    battle=/v1/battles/$(field .id)
}

# expect_replay GAME: the log of the battle that has just ended gives the same end.
expect_replay() {
    local end
    end=$(field '["scripts", .outcome, .turn, .draws]')
    get "$battle/log"
    expect_equal "$("$FRAY" replay --game "$SCRATCH/$1" --log <(echo "$BODY") --json |
        jq -c '[.backend, .outcome, .turn, .draws]')" "$end"
}

# A game with a plugin is played by its scripts, unless the client asks otherwise.
begin "{\"game\": \"double\", \"backend\": \"native\", $fight}"
expect 201 '.backend == "native"'
post "$battle/commands" "$finish"
stock_blow=$(field "$first_blow")
begin "{\"game\": \"double\", $fight}"
expect 201 '.backend == "scripts" and .status == "awaiting" and .request.slots[0].options[0].action == "attack"'
post "$battle/commands" "$finish"
expect 200 "$first_blow == 2 * $stock_blow and .events[-1].type == \"end\""
whole=$(field "$ending")
post /v1/battles '{"game": "plain", "troop": 1, "backend": "scripts"}'
expect_problem 422 unsupported 'has no scripts'
post /v1/battles '{"game": "double", "troop": 99}'
expect 422 '.pointer == "/troop"'
post /v1/battles '{"game": "tactics", "troop": 1}'
expect_problem 422 unsupported '"backend": "native"'

# A log lists a party that the set-up only named.
begin '{"game": "double", "troop": 2, "seed": 7, "party": "test"}'
post "$battle/commands" "$finish"
expect_replay double

# A refusal changes nothing, and a retry acts once.
begin "{\"game\": \"double\", $fight}"
post "$battle/commands" '{"commands": [{"action": "skill", "id": 12}]}'
expect 422 '.code == "illegal_command" and (.pointer | startswith("/commands/0"))'
attack='{"seq": 0, "commands": [{"member": 0, "action": "attack", "target": 0}]}'
post "$battle/commands" "$attack"
expect 200 '.seq == 1 and (.events | any(.type == "hit"))'
answer=$BODY
post "$battle/commands" "$attack"
expect_equal "$BODY" "$answer"
get "$battle?fields=party.hp,turn"
expect 200 'keys == ["party", "turn"] and (.party[0] | keys == ["hp"])'

# With one worker, a fork and its parent take turns in it.
parent=$battle
post "$parent/fork" '{}'
battle=/v1/battles/$(field .id)
post "$battle/commands" '{"policy": "attack"}'
expect 200 '.chosen[0].action == "attack"'
post "$parent/commands" '{"policy": "attack"}'
post "$battle/commands" "$finish"
expect_equal "$(field "$ending")" "$whole"
expect_replay double
post "$parent/fork" '{"seed": 8}'
battle=/v1/battles/$(field .id)
post "$battle/commands" "$finish"
expect 200 "$ending != \$whole" --argjson whole "$whole"
expect_replay double

# It survives kill -9, with the scripts that it began with.
kill_server
echo 'Game_Action.prototype.makeDamageValue = () => 1;' >>"$SCRATCH/double/js/plugins/DoubleDamage.js"
start_server "${games[@]}"
post "$parent/commands" "$finish"
expect_equal "$(field "$ending")" "$whole"
begin "{\"game\": \"double\", $fight}"
post "$battle/commands" '{"policy": "attack"}'
expect 200 "$first_blow == 1"
"$SOURCE_DIR/tests/scripts/make-game.sh" "$SCRATCH/double" DoubleDamage
post /v1/games/double/reload '{}'

# At a pace, the same events come on timers.
begin "{\"game\": \"double\", $fight}"
post "$battle/commands" '{"policy": "attack"}'
round=$(field '[.events[] | del(.time)]')
begin "{\"game\": \"double\", \"pace\": 100, $fight}"
post "$battle/commands" "$finish"
expect_equal "$(field "$ending")" "$whole"
expect_replay double
begin "{\"game\": \"double\", \"pace\": 0.5, $fight}"
eventually shows "$battle" '.status == "awaiting"'
opening=$(field .last_event)
post "$battle/commands" '{"policy": "attack"}'
expect 202 '.status == "running" and (has("request") | not)'
kill_server
start_server "${games[@]}"
eventually shows "$battle?after=$opening" '.status == "awaiting"'
expect 200 '[.events[] | del(.time)] == $round' --argjson round "$round"

for policy in '"auto"' '"random"' '{"name": "search", "budget": 20}'; do
    begin "{\"game\": \"parley\", $fight}"
    expect 201 '.request == {type: "choice", options: ["Fight", "Taunt"]}'
    post "$battle/commands" '{"commands": [{"action": "choose", "index": 1}]}'
    post "$battle/commands" "{\"policy\": $policy, \"finish\": true}"
    expect 200 '.status == "ended" and .outcome != "error" and .variables["1"] == 2'
    expect_replay parley
done
begin "{\"game\": \"double\", $fight}"
post "$battle/advice" '{"policy": "random"}'
advice=$(field .commands)
post "$battle/commands" '{"policy": "random"}'
expect 200 '.chosen == $advice' --argjson advice "$advice"
post "$battle/odds" '{"action": "attack"}'
expect_problem 422 unsupported sampled

begin '{"game": "broken", "troop": 1, "switches": [2]}'
post "$battle/commands" "$finish"
expect 200 '.outcome == "error" and (.error | contains("Throw.js:5"))'

post /v1/batch '{"fields": "backend,status,troop.hp", "requests": [
    {"create": {"game": "double", "troop": [1], "set": {"enemies.1.hp": 77}}},
    {"create": {"game": "double", "troop": 1}, "policy": "auto", "finish": true},
    {"create": {"game": "double", "troop": 1}, "commands": [{"action": "choose", "index": 0}]}]}'
expect 200 '.results | .[0].troop == [{hp: 77}] and .[0].backend == "scripts" and .[1].status == "ended" and
    (.[2].problem.pointer | startswith("/requests/2/commands"))'
