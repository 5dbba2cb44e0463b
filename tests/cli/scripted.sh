#!/bin/bash
# Every study and every policy, played by a game's scripts.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

make_game plain
make_game double DoubleDamage Throw
fight=(--troop 1 --policy attack)
scripts=(--backend scripts --threads 2 --json)

# both ARGUMENT...: the two back ends give the same figures in a game whose rules are the same.
both() {
    run "$@" --game plain --backend native --json
    local native
    native=$(figures | jq 'del(.log[]?.time)')
    run "$@" --game plain --backend scripts --json
    expect 0 '.backend == "scripts"'
    expect_equal "$(figures | jq 'del(.log[]?.time)')" "$native"
}

both sim "${fight[@]}" --battles 20 --details
both replay "${fight[@]}" --seed 3
both compare "${fight[@]}" --battles 6 --variant enemies.1.hp=200
both sweep "${fight[@]}" --battles 4 --vary enemies.1.atk=20,30

# The usual counts are small, and the interval says so.
run sim --game double "${fight[@]}" "${scripts[@]}"
expect 0 '.battles == 200 and .win_rate.low < 0.99'

# Shards join to the whole, but not across back ends or edits to the scripts.
run sim --game double "${fight[@]}" --battles 6 --details "${scripts[@]}"
whole=$(figures)
shard=(sim --game double "${fight[@]}" --battles 6 --details --shard)
"$FRAY" "${shard[@]}" 1/2 >part1.json
"$FRAY" "${shard[@]}" 2/2 --backend scripts >part2.json
run merge part1.json part2.json --json
expect_equal "$(figures)" "$whole"
"$FRAY" "${shard[@]}" 2/2 --backend native >native.json
refused 1 'native.json: .*played natively.*--backend scripts' merge part1.json native.json
jq '.scripts_hash = "0"' part2.json >other.json
refused 1 'different scripts' merge part1.json other.json

# Each policy picks among the game's own options, and a ban takes one away.
uses() {
    field "[.skills[] | select(.side == \"party\" and .name == \"$1\").uses] | add // 0 | . > 0"
}
echo '[{"skill": "Ember"}]' >rules.json
played=(sim --game double --troop 1 --battles 4 --details "${scripts[@]}")
run "${played[@]}" --rules rules.json
expect 0 '.rules[0].fired > 0 and .outcomes.victory == 4'
expect_equal "$(uses Ember)" true
run "${played[@]}" --rules rules.json --ban Ember
expect_equal "$(uses Ember)" false
run "${played[@]}" --policy random
expect 0 '.outcomes.error == 0 and ([.skills[] | select(.side == "party")] | length > 3)'
run "${played[@]}" --policy search --budget 20
expect 0 '.outcomes.victory == 4'
run "${played[@]}"
expect 0 '.outcomes.victory == 4'

# A battle that crashes counts as an error, with the plugin's file and line.
run sim --game double "${fight[@]}" --battles 3 --set 'setup.switches=[2]' "${scripts[@]}"
expect 0 '.outcomes.error == 3 and (.errors[0] | .battles == 3 and (.cause | test("Throw.js:5")))'

# solve starts from the native answer, and ends with the game's, which here is half of it.
solve=(solve --game double "${fight[@]}" --vary enemies.1.atk=10:400:10 --win-rate 50% --battles 30)
run "${solve[@]}" --backend native --json
native=$(field .nearest.value)
run "${solve[@]}" "${scripts[@]}"
expect 0 ".nearest.value < 0.7 * $native and (.probes | length) < 9 and .battles < 300"

# So does audit: its levels are those of a sweep by the scripts.
strong=(--game double --set enemies.1.atk=120 --battles 8 "${scripts[@]}")
run audit "${strong[@]}" --troop 1 --strong attack
level=$(field '.troops[0].weak.level_50')
run sweep "${strong[@]}" "${fight[@]}" --vary "level=$((level - 1)),$level"
expect 0 '.cells[0].win_rate.value < 0.5 and .cells[1].win_rate.value >= 0.5'

# In a campaign, wounds and the bag carry over.
run campaign --game double --troops 1,1,1 --policy attack --runs 4 --heal-with nothing "${scripts[@]}"
expect 0 '.runs == 4 and .fights[0].hp > .fights[1].hp and .fights[1].hp > .fights[2].hp'
run campaign --game double --troops 1,1,1 --policy attack --runs 4 --heal-with items \
    --heal-below 99% --set setup.items.1=3 "${scripts[@]}"
expect 0 '.supplies[0].start == 3 and .supplies[0].left < 3'

# The default player keeps its MP while fights lie ahead, whoever plays the battles.
for backend in native scripts; do
    walk=(campaign --game plain --troops 1 --runs 3 --set enemies.1.atk=5 --backend "$backend" --json)
    run "${walk[@]}"
    alone=$(field '.fights[0].mp')
    run "${walk[@]}" --fights 5
    expect 0 ".fights[0].mp > $alone"
done
