#!/bin/bash
# Stored parties on a game's own scripts, and whose scripts a server runs.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

"$SOURCE_DIR/tests/scripts/make-game.sh" "$SCRATCH/game" DoubleDamage Moody Hang
# It plays otherwise in each process, and so cannot play a battle again.
cat >"$SCRATCH/game/js/plugins/Moody.js" <<'EOF'
let battles = 0;
const setup = BattleManager.setup;
BattleManager.setup = function (...args) {
  setup.apply(this, args);
  if ($gameSwitches.value(3)) $gameTroop.members()[0].gainHp(-++battles);
};
EOF
cat >"$SCRATCH/game/js/plugins/Hang.js" <<'EOF'
const apply = Game_Action.prototype.apply;
Game_Action.prototype.apply = function (target) {
  while ($gameSwitches.value(2));
  apply.call(this, target);
};
EOF
game=(--game "demo=$SCRATCH/game")
finish='{"policy": "attack", "finish": true}'
start_server "${game[@]}"

post /v1/parties '{"game": "demo", "items": {"1": 3}, "party": [{"actor": 1, "level": 8}]}'
expect 201 '.backend == "scripts" and .items == {"1": 3}'
id=$(field .id)
party=/v1/parties/$id
post "$party/commands" '{"commands": [{"action": "gain_gold", "amount": 5}, {"action": "use_item", "id": 2}]}'
expect_problem 422 illegal_command
post "$party/commands" '{"commands": [{"action": "gain_gold", "amount": 7}]}'
expect 200 '.gold == 7'
post /v1/battles "{\"party_id\": \"$id\", \"troop\": 2, \"backend\": \"native\"}"
expect_problem 422 invalid 'the party is on the scripts back end'
post /v1/battles "{\"party_id\": \"$id\", \"troop\": 2, \"gold\": 1}"
expect_problem 422 invalid 'brings its own'
post /v1/battles "{\"party_id\": \"$id\", \"troop\": 2, \"seed\": 1}"
expect 201 '.backend == "scripts" and .gold == 7 and .party[0].level == 8'
battle=/v1/battles/$(field .id)

kill_server
start_server "${game[@]}"
post "$battle/commands" "$finish"
expect 200 '.outcome == "victory" and .party[0].hp < .party[0].params[0] and .gold > 7'
after=$(field '[.gold, .party[0].hp, .party[0].exp]')
get "$party"
expect_equal "$(field '[.gold, .party[0].hp, .party[0].exp]')" "$after"
post /v1/jobs "{\"party_id\": \"$id\", \"study\": \"replay\", \"troop\": 2, \"seed\": 4, \"policy\": \"attack\",
    \"setup\": {\"advantage\": \"none\"}}"
eventually shows "/v1/jobs/$(field .id)" '.status == "failed" or .status == "done"'
studied=$(field '.result | [.backend, .outcome, .draws, .units[0].hp]')
post "$party/fork" '{}'
post /v1/battles "{\"party_id\": \"$(field .id)\", \"troop\": 2, \"seed\": 4}"
post "/v1/battles/$(field .id)/commands" "$finish"
expect_equal "$(field '[.backend, .outcome, .draws, .party[0].hp]')" "$studied"
get "$party/options"
expect 200 '.items | any(.id == 1)'
get "$battle/log"
expect_equal "$("$FRAY" replay --game "$SCRATCH/game" --log <(echo "$BODY") --json | jq -r .outcome)" victory
post "$party/fork" '{}'
potions=$(field '.items["1"]')
saved=$(field .id)
post "$party/commands" '{"commands": [{"action": "use_item", "id": 1, "target": 0}]}'
expect 200 ".items[\"1\"] == $potions - 1"
get "/v1/parties/$saved"
expect 200 ".items[\"1\"] == $potions"
post /v1/battles "{\"party_id\": \"$saved\", \"troop\": [1, 1]}"
expect_problem 422 unsupported
post /v1/parties '{"game": "demo", "party": [{"actor": 1, "hp": 1}]}'
id=$(field .id)
post /v1/battles "{\"party_id\": \"$id\", \"troop\": 4, \"seed\": 1}"
post "/v1/battles/$(field .id)/commands" "$finish"
get "/v1/parties/$id"
expect 200 '.outcome == "defeat"'

# A battle that the scripts do not repeat stays readable, and never goes on as another.
post /v1/battles '{"game": "demo", "troop": 2, "switches": [3], "seed": 1}'
battle=/v1/battles/$(field .id)
post "$battle/fork" '{"seed": 2}'
post "/v1/battles/$(field .id)/commands" "$finish"
expect_problem 409 conflict 'no longer play'

# What a client wrote runs only if the operator allows it.
"$FRAY" pack --game "$SCRATCH/game" >"$SCRATCH/packed.json"
request PUT /v1/games/sent --data-binary "@$SCRATCH/packed.json"
expect 201
formula='"set": {"skills.1.damage.formula": "Math.max(3, 4)"}'
for asked in '"game": "sent"' '"game": "sent", "backend": "scripts"' "\"game\": \"demo\", $formula"; do
    post /v1/battles "{$asked, \"troop\": 1}"
    expect_problem 403 forbidden --run-uploaded-scripts
    post /v1/jobs "{$asked, \"study\": \"sim\", \"troop\": 1, \"battles\": 2, \"policy\": \"attack\"}"
    eventually shows "/v1/jobs/$(field .id)" '.status == "failed" or .status == "done"'
    expect 200 '.problem.code == "forbidden" and (.problem.detail | contains("--run-uploaded-scripts"))'
done
post /v1/parties '{"game": "sent"}'
expect_problem 403 forbidden --run-uploaded-scripts
post /v1/battles '{"game": "sent", "troop": 1, "backend": "native"}'
expect 201 '.backend == "native"'
post /v1/jobs '{"game": "sent", "study": "sim", "troop": 1, "battles": 2, "backend": "native"}'
eventually shows "/v1/jobs/$(field .id)" '.status == "failed" or .status == "done"'
expect 200 '.result.backend == "native"'

stop_server
start_server --run-uploaded-scripts --limit scripted_battles=1 --limit drain_seconds=1
post /v1/battles "{\"game\": \"sent\", \"troop\": 1, $formula}"
expect 201 '.backend == "scripts"'
battle=/v1/battles/$(field .id)
post /v1/jobs '{"game": "sent", "study": "sim", "troop": 2, "battles": 2, "policy": "attack"}'
eventually shows "/v1/jobs/$(field .id)" '.status == "failed" or .status == "done"'
expect 200 '.result.backend == "scripts"'

# A plugin that hangs takes up its place in the queue, and nothing else.
post /v1/battles '{"game": "sent", "troop": 1, "switches": [2]}'
hung=/v1/battles/$(field .id)
curl -s --noproxy '*' "$URL$hung/commands" -d "$finish" >/dev/null &
eventually metric_is fray_battles_scripted 1
post "$battle/commands" "$finish"
expect_problem 503 busy 'scripted battles'
stop_server
start_server --run-uploaded-scripts --limit policy_seconds=1
post "$hung/commands" "$finish"
expect_problem 503 busy policy_seconds
get "$hung"
expect 200 '.status == "awaiting" and .seq == 0'

stop_server
start_server
post "$battle/commands" "$finish"
expect_problem 403 forbidden --run-uploaded-scripts
get "$battle"
expect 200 '.status == "awaiting"'
