#!/bin/bash
# A party through a fight, a potion, a change of gear and a second fight.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

game=$SOURCE_DIR/examples/rpgmaker
games=(--game "demo=$game" --game "duel=$SOURCE_DIR/examples/duel")
start_server "${games[@]}"
carried='[(.party | map({hp, mp, level, exp, equips})), .gold, .items]'

post /v1/parties '{"game": "duel"}'
expect_problem 422 unsupported
post /v1/parties '{"game": "demo", "seed": 1, "items": {"1": 3}, "weapons": {"5": 1},
    "party": [{"actor": 1, "level": 5, "hp": 100}, {"actor": 2, "level": 5}]}'
expect 201 '.seq == 0 and .items == {"1": 3}'
id=$(field .id)
party=$(header Location)
fresh=$(field "$carried")
get "/v1/battles/$id"
expect 404
get "$party/options"
expect 200 '.items == [{id: 1, targets: [0]}] and .party[0].slots[0].ids == [5]'

# The reference lists the actions that there are.
post "$party/commands" '{"commands": [{"action": "dance the night away"}]}'
expect_problem 422 invalid "$(jq -r '.components.schemas.PartyCommand.properties.action.enum | join(", ")' \
    "$SOURCE_DIR/proto/openapi.json")"

fight() {
    post /v1/battles "{\"party_id\": \"$id\", \"troop\": 1, \"seed\": $1}"
    expect 201 '.party_id == $id' --arg id "$id"
    battle=$(header Location)
}

# A party is in one battle at a time, and frozen meanwhile.
fight 1
get "$party"
expect 200 '"/v1/battles/" + .battle_id == $battle' --arg battle "$battle"
post /v1/battles "{\"party_id\": \"$id\", \"troop\": 2}"
expect_problem 409 conflict 'in a battle'
post "$party/commands" '{"commands": [{"action": "recover_all", "member": 0}]}'
expect_problem 409 conflict
request DELETE "$party"
expect_problem 409 conflict

# Nothing flows back from a fork, or from a battle that is deleted.
post "$battle/fork" ''
expect 201 'has("party_id") | not'
post "$(header Location)/commands" '{"policy": "attack", "finish": true}'
expect 200 '.outcome == "victory"'
post "$battle/commands" '{"policy": "attack"}'
request DELETE "$battle"
get "$party"
expect 200 "$carried == \$fresh and .battle_id == null" --argjson fresh "$fresh"

# The spoils of a fight do, even across a crash.
fight 1
kill_server
start_server "${games[@]}"
post "$battle/commands" '{"policy": "attack", "finish": true}'
expect 200 '.outcome == "victory"'
spoils=$(field "$carried")
get "$party"
expect 200 "$carried == \$spoils and .gold > 0 and .battle_id == null" --argjson spoils "$spoils"
hp=$(field '.party[0].hp')
potions=$(field '.items["1"]')
old_weapon=$(field '.party[0].equips[0]')

post "$party/commands" '{"seq": 0, "commands": [{"action": "use_item", "id": 1, "target": 0}]}'
expect 200 '.party[0].hp > $hp and .items["1"] == $potions - 1' --argjson hp "$hp" \
    --argjson potions "$potions"

# A list of commands applies whole or not at all.
equip='{"action": "equip", "member": 0, "slot": 0, "id": 5}'
post "$party/commands" "{\"commands\": [$equip, {\"action\": \"use_item\", \"id\": 4, \"target\": 0}]}"
expect 422 '.pointer | startswith("/commands/1")'
post "$party/commands" "{\"seq\": 1, \"commands\": [$equip]}"
expect 200 '.party[0].equips[0] == 5 and .weapons == {($old): 1}' --arg old "$old_weapon"
equipped=$BODY

fight 2
expect 201 '.party | map({hp, params}) == ($was.party | map({hp, params}))' --argjson was "$equipped"
post "$battle/commands" '{"policy": "attack", "finish": true}'
ending=$(field '[.outcome, .turn, .draws]')
get "$party"
expect 200 '.party[0].exp > $was.party[0].exp and .gold > $was.gold' --argjson was "$equipped"

# The last command's retry still gets its own answer, and the fight replays without the server.
post "$party/commands" "{\"seq\": 1, \"commands\": [$equip]}"
expect_equal "$BODY" "$equipped"
get "$battle/log"
expect_equal "$("$FRAY" replay --game "$game" --log <(echo "$BODY") --json |
    jq -c '[.outcome, .turn, .draws]')" "$ending"

post "$party/fork" ''
expect 201 '.id != $id and .party[0].equips[0] == 5' --arg id "$id"
request DELETE "$party"
expect 204
