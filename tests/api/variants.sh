#!/bin/bash
# Battles with values or a troop of their own, and batches that fork, finish and delete.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

demo=$SOURCE_DIR/examples/rpgmaker
games=(--game "demo=$demo" --game "orchard=$SOURCE_DIR/examples/phase" --game "ring=$SOURCE_DIR/examples/duel")
finish='"policy": "attack", "finish": true'
start_server "${games[@]}"

post /v1/battles '{"game": "demo", "troop": ["Marsh Rat", 2, 1], "seed": 3,
    "set": {"enemies.1.hp": 77, "skills.1.damage.formula": "11", "skills.1.damage.variance": 0}}'
expect 201 '[.troop[].enemy] == [1, 2, 1] and .troop[0].hp == 77 and .backend == "native"'
varied=/v1/battles/$(field .id)
post /v1/battles '{"game": "demo", "troop": 1}'
expect 201 '.troop[0].hp != 77'

# The edits outlast a crash, and go along into forks and logs.
kill_server
start_server "${games[@]}"
post "$varied/fork" '{}'
fork=/v1/battles/$(field .id)
for battle in "$varied" "$fork"; do
    post "$battle/commands" "{$finish}"
    expect 200 '[.events[] | select(.type == "hit" and .id == 1 and .detail == null).damage] | max == 11'
    ending=$(field '[.outcome, .turn, .draws]')
    get "$battle/log"
    expect 200 '.format == 2 and .edits.set["enemies.1.hp"] == 77'
    echo "$BODY" >"$SCRATCH/log.json"
    expect_equal "$("$FRAY" replay --game "$demo" --log "$SCRATCH/log.json" --json | jq -c '[.outcome, .turn, .draws]')" "$ending"
done

post /v1/battles '{"game": "ring", "hero": "Wren", "troop": "Bram", "set": {"fighters.Bram.hp": 7}}'
expect 201 '.fighters[1].hp == 7'
post /v1/battles '{"game": "demo", "troop": 1, "ban": {"skills": ["Attack"]}}'
expect 201 '.request.slots | all(.options | all(.action != "attack"))'

post /v1/battles '{"game": "demo", "troop": 1, "set": {"enemies.1.hpp": 5}}'
expect 400 '.pointer == "/set/enemies.1.hpp" and (.detail | contains("\"hp\""))'
post /v1/battles '{"game": "demo", "troop": 1, "set": {"level": 5}}'
expect_problem 422 invalid 'paths into the game'
post /v1/battles '{"game": "demo", "troop": 1, "set": []}'
expect_problem 400 wrong_type 'set must be an object'
post /v1/battles '{"game": "demo", "troop": [1, "Nobody"]}'
expect 422 '.pointer == "/troop/1"'
post /v1/battles '{"game": "demo", "troop": []}'
expect_problem 422 invalid 'needs an enemy'
post /v1/parties '{"game": "demo", "set": {"enemies.1.hp": 5}}'
expect_problem 422 unsupported 'plays the game as it is'

post /v1/battles '{"game": "demo", "troop": 2, "seed": 9}'
id=$(field .id)
open=$(metric fray_battles_open)
post /v1/batch '{"fields": "id,status,outcome,draws,events", "requests": [
    {"create": {"game": "demo", "troop": 2, "seed": 9}, '"$finish"'},
    {"id": "'"$id"'", "fork": {}, '"$finish"'},
    {"id": "'"$id"'", "fork": {"seed": 10}},
    {"create": {"game": "demo", "troop": 2}, "policy": "nobody"},
    {"create": {"game": "demo", "troop": [1], "set": {"enemies.1.hpp": 5}}},
    {"create": {"game": "ring", "hero": "Wren", "troop": "Bram", "seats": [{}, {}]}, '"$finish"'},
    {"id": "'"$id"'", "delete": true},
    {"id": "'"$id"'", "delete": true}]}'
expect 200 '.results as [$made, $forked, $open, $refused, $misspelt, $duel, $deleted, $again] |
    $made.status == "ended" and [$made.outcome, $made.draws] == [$forked.outcome, $forked.draws] and
    $made.events[-1].type == "end" and $open.status == "awaiting" and
    $refused.problem.pointer == "/requests/3/policy" and
    $misspelt.problem.pointer == "/requests/4/create/set/enemies.1.hpp" and
    $duel.status == "ended" and $deleted == {deleted: true} and $again.problem.status == 404'
# One was deleted and one forked. The battle whose move was refused is not left behind.
expect_equal "$(metric fray_battles_open)" "$open"
