#!/bin/bash
# Which back end plays a study, and why. The stand-in engine equals the native rules only in this fight.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

fight=(--troop 1 --policy attack --threads 2)
example=$SOURCE_DIR/examples/rpgmaker

without_node() {
    FRAY_NODE=$SCRATCH/no-node "$@"
}

# A game without plugins needs no Node.js, and leaves nothing in the cache.
without_node run sim --game "$example" "${fight[@]}" --battles 50 --json
expect 0 '.backend == "native" and (.backend_reason | test("no plugin"))'
[[ ! -e cache ]] || fail "a stock game was looked up in the cache"

# Plugins that leave the fight alone: it is played natively, and no warning is left.
make_game looks Cosmetic Armored
run sim --game looks "${fight[@]}" --json
expect 0 '.backend == "native" and .battles == 10000 and .notices == []'
expect 0 '.backend_reason | capture("^agreed with the game.s scripts in (?<n>\\d+) of \\k<n> battles$").n | tonumber >= 24'
agreed=$(figures)
run sim --game looks "${fight[@]}" --backend native --json
expect_equal "$(figures)" "$agreed"
expect 0 '(.backend_reason | test("as asked")) and any(.notices[]; .code == "battle_plugins")'

# The verdict is kept, until a script changes or the cache is spoiled.
without_node run sim --game looks "${fight[@]}" --battles 10 --json
expect 0 '.backend == "native" and (.backend_reason | test("agreed"))'
cp -r looks edited
echo '// Edited.' >>edited/js/plugins/Cosmetic.js
without_node refused 1 'Node.js.*--backend native' sim --game edited "${fight[@]}"
for file in cache/fray/verdicts/*; do
    echo '{"origin": [' >"$file"
done
without_node refused 1 'Node.js.*--backend native' sim --game looks "${fight[@]}" --battles 10

# However few battles are asked for, the whole quota is compared.
run sim --game looks "${fight[@]}" --battles 2 --json
expect 0 '.battles == 2 and (.backend_reason | test("in 24 of 24"))'

# A plugin that changes the rules: the scripts play the whole study, and the first difference is told.
make_game double Cosmetic DoubleDamage Armored
run sim --game double "${fight[@]}" --battles 8 --json
expect 0 '.backend == "scripts" and .battles == 8 and .notices == []'
expect 0 '.backend_reason | test("against Rat Pair with seed 1, after Marsh Rat uses .* HP is \\d+, not \\d+$")'
scripted=$(figures)
run sim --game double --troop 1 --policy attack --threads 1 --battles 8 --backend scripts --json
expect_equal "$(figures)" "$scripted"
run replay --game double --troop 1 --policy attack
expect_match "$BODY" 'Back end: scripts; they differ'
run sim --game double "${fight[@]}" --battles 1 --csv
expect_match "$ERROR" 'Back end: scripts'

# A set-up may name the back end, and a flag overrides it.
echo '{"troop": 1, "backend": "native"}' >setup.json
run sim --game double --setup setup.json --battles 1 --json
expect 0 '.backend == "native"'
run sim --game double --setup setup.json --battles 1 --backend scripts --json
expect 0 '.backend == "scripts"'
refused 1 '--backend: .*did you mean "scripts"' sim --game double --troop 1 --backend script

# A note tag means nothing to the native rules, so a what-if on it is compared anew.
run compare --game looks "${fight[@]}" --battles 4 --set setup.max_turns=5 \
    --variant enemies.1.note.armored=true --json
expect 0 '.backend == "scripts" and (.variants | map(.outcomes.victory)) == [4, 0]'

# A plugin that changes only a rare event is found, though no battle of the quota shows that event.
make_game rare Rare
cat >rare/js/plugins/Rare.js <<'JS'
const addState = Game_Actor.prototype.addState;
Game_Actor.prototype.addState = function (id) {
  addState.call(this, id);
  if (id !== this.deathStateId()) this.gainHp(-1);
};
JS
rare=(--game rare "${fight[@]}" --set skills.22.effects.0.value1=0.03 --json)
run sim "${rare[@]}" --battles 24
expect 0 '.backend == "native"'
run sim "${rare[@]}" --battles 150
expect 0 '.backend == "scripts"'

# One that shows in no event is found as a long study goes on. Ctrl-C keeps what the scripts played.
make_game sly Sly
cat >sly/js/plugins/Sly.js <<'JS'
const processVictory = BattleManager.processVictory;
BattleManager.processVictory = function () {
  if ($gameParty.members().reduce((sum, actor) => sum + actor.hp, 0) % 31 === 0) $gameParty.gainItem($dataItems[1], 5);
  processVictory.call(this);
};
JS
run sim --game sly "${fight[@]}" --battles 24 --json
expect 0 '.backend == "native"'
rm -r cache
press_ctrl_c() {
    eventually grep -rqs difference cache
    : >screen
    eventually grep -qs ' left, [1-9][0-9]* played' screen
    printf '\003'
    eventually grep -qs 'Win rate' screen
}
STATUS=0
press_ctrl_c | script -qefc "exec $(printf '%q ' "$FRAY" sim --game sly "${fight[@]}" --battles 1e7)" \
    /dev/null >>screen || STATUS=$?
expect 130
expect_match "$(<screen)" 'Back end: scripts; .*the party has [5-7] of Potion.*Interrupted'

# A formula that the native rules cannot follow goes to the scripts or, without them, gets a notice.
formula=(--set 'skills.1.formula=new Date(0).getTime() + 70' "${fight[@]}" --battles 3 --details --json)
run sim --game looks "${formula[@]}"
expect 0 '.backend == "scripts" and .notices == [] and .outcomes.victory == 3'
run sim --game "$example" "${formula[@]}"
expect 0 '.backend == "native" and .outcomes.victory == 0 and any(.notices[]; .code | startswith("script_"))'

# Where the scripts are needed and cannot run, there is no number.
make_game tactics Tactics
refused 1 'Tactics.*grid.*--backend native' sim --game tactics "${fight[@]}"
cp -r double bare
rm bare/index.html bare/js/main.js bare/js/standin_*
refused 1 'without its engine.*--backend native' sim --game bare "${fight[@]}"
refused 1 'without its engine' sim --game "$example" --backend scripts
run sim --game bare "${fight[@]}" --battles 1 --backend native --json
expect 0 '.battles == 1'

# check names the plugin behind a difference, and no other.
run check --game double --troop 1 --policy attack --json
expect 0 '.backend == "scripts" and (.culprits | map(.plugin)) == ["DoubleDamage"] and .counts.unmodelled == 0'
run check --game looks --troop 1 --policy attack --json
expect 0 '.backend == "native" and (has("culprits") | not) and .counts.unmodelled == 0'
run check --game looks --troop 10
expect_match "$BODY" 'The engine or a script in the data, with no plugin'
cp -r double nobody
jq '.partyMembers = [] | .testBattlers = []' double/data/System.json >nobody/data/System.json
run check --game nobody --json
expect 0 '.backend == "scripts"'
run check --game tactics --json
expect 0 '.backend_reason | test("cannot play.*Tactics")'
without_node run check --game double --backend native --json
expect 0 'any(.notices[]; .code == "battle_plugin")'
