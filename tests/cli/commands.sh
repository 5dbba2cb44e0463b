#!/bin/bash
# The command line as a user meets it: flags, files, errors, signals and the terminal.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

game=$SOURCE_DIR/examples/rpgmaker

timeless() {
    jq 'del(.seconds)' <<<"$BODY"
}

for command in $("$FRAY" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
    run "$command" --help
    expect_match "$STATUS $BODY" "^0 [Uu]sage: fray $command"
done

# The fields that benchmarks rely on. Battle i has the seed S + i.
boss=(--game "$game" --setup "$game/setup.json" --policy random)
run sim "${boss[@]}" --battles 2 --seed 41 --threads 1 --json
expect 0 '.battles == 2 and (.outcomes | add) == 2 and .seconds > 0 and (has("skills") | not)'
both=$(field '[.turns.total, .draws]')
expect_equal "$(for seed in 41 42; do "$FRAY" replay "${boss[@]}" --seed $seed --json; done |
    jq -cs '[(map(.turn) | add), (map(.draws) | add)]')" "$both"

# A set-up saved another way, and flags written another way, give the same result.
run sim "${boss[@]}" --battles 100 --json
clean=$(timeless)
{
    printf '\xEF\xBB\xBF'
    jq -S . "$game/setup.json" | sed 's/"troop": 10/"troop": 10.0/; s/$/\r/'
} >odd.json
run sim --game="$game/data" --setup=odd.json --policy=random --battles=1e2 --json
expect_equal "$(timeless)" "$clean"

refused 2 'unknown command "simm"; the nearest is sim' simm
refused 2 'unknown flag --trop; did you mean --troop' sim --game "$game" --trop 1
refused 2 '--level needs a value' sim --game "$game" --level --json
refused 2 '--battles: expected a number, not "1,000"' sim --game "$game" --battles 1,000
refused 2 '--win-rate: expected a share' solve --game "$game" --vary level --win-rate 70
refused 2 '"Pair" belongs to no flag' sim --game "$game" --troop Rat Pair
refused 1 'nowhere.json: No such file' sim --game "$game" --setup nowhere.json
refused 1 'nowhere: no such folder' sim --game nowhere
refused 1 '--troop: .*nearest are "Rat Pair"' sim --game "$game" --troop 'Rat Pear'
refused 1 '--set: enemies.1.hpp: .*"hp"' sim --game "$game" --set enemies.1.hpp=5
refused 1 '--set: enemies.1.hp: .*cannot be "\+5"' sim --game "$game" --set 'enemies.1.hp = +5'
refused 1 '--budget is for --policy search' sim --game "$game" --budget 5
refused 1 'no/report.html: No such file' sim --game "$game" --html no/report.html
echo '{"troop": 1, "party": [{"actor": 99}]}' >wrong.json
refused 1 'wrong.json: /party/0/actor: ' sim --game "$game" --setup wrong.json

echo '[{"skill": "Mend", "if": "b.hpp < 9"}]' >list.txt
refused 1 'list.txt: /rules/0/if: .*did you mean .hp' sim --game "$game" --rules list.txt
refused 1 'either a map or troops' campaign --game "$game" --map 1 --troop 1

run check --game "$game" --json
expect 0 '.playable and .counts.mistake == 0'
run check --game nowhere --json
expect 1 '.playable == false and .problem.code == "not_found"'

run sim "${boss[@]}" --rules "$game/rules.json" --battles 20 --json
expect 0 '.scenario.policy == "rules" and (.rules | map(.fired) | add) > 20'
run compare "${boss[@]}" --battles 5 --variant policy=search --and ban=Mend --budget 5 --json
expect 0 '.variants[1] | .name == "policy=search, ban=Mend" and .scenario.ban == ["Mend"]'
run sweep "${boss[@]}" --battles 5 --vary 'level=8..9' --vary enemies.10.traits.0.value=0.1:0.3:0.1 --csv
expect_equal "$(cut -d, -f1,2 <<<"$BODY" | xargs)" \
    "level,enemies.10.traits.0.value 8,0.1 8,0.2 8,0.3 9,0.1 9,0.2 9,0.3"
run sweep "${boss[@]}" --battles 2 --vary "policy=auto,$game/rules.json,search" --budget 5 --json
expect 0 '.axes[0].labels == ["auto", "rules", "search 5"]'
run campaign --game "$game" --map Saltmarsh --fights 4 --runs 20 --json
expect 0 '.runs == 20 and (.fights | length) == 4 and .scenario.encounters[0] == "Rat Pair"'

# What is not modelled is flagged ahead of the answer, and told after it.
run sim --game "$game" --troop 1 --battles 5 --set 'skills.Attack.formula=a.pluginPower()'
expect_match "$BODY" 'see the end.*Win rate.*Not modelled.*pluginPower'

# The other rulesets take the same commands.
press=(--game "$SOURCE_DIR/examples/phase" --policy random --battles 300 --json)
run sim "${press[@]}" --details
expect 0 '.outcomes.victory > 0 and .outcomes.defeat > 0 and any(.skills[]; .name == "Pip:nip")'
run sweep "${press[@]}" --vary 'enemies.The Cider Press.hp=10-50-20'
expect 0 '.cells | map(.win_rate.value) | length == 3 and .[0] > .[1] and .[1] > .[2]'
run solve "${press[@]}" --vary 'enemies.The Cider Press.hp' --win-rate 40%
expect 0 '.between | .[0].measure.value >= 0.4 and .[1].measure.value < 0.4 and .[0].value + 1 == .[1].value'
run matchups --game "$SOURCE_DIR/examples/duel" --battles 10
expect_match "$BODY" 'hero down, troop across.* Bram +Odile +Wren'

for shard in 0 1 2; do
    "$FRAY" sim "${boss[@]}" --battles 100 --shard $shard/3 >part$shard.json
done
run merge --html merged.html part*.json --json
expect_equal "$(timeless)" "$clean"
expect_match "$(<merged.html)" 'Win rate'
refused 1 'shard 3/3 is missing' merge part1.json part2.json
for damage in '.shard.sums.outcomes.victory.battles += 900' '.shard.sums.battles += 1' '.shard.sums.turns -= 1' \
    '.shard.sums.lengths[].battles = -1' '.shard.sums.draws = "many"' '.outcomes.tie = 1'; do
    jq "$damage" part2.json >damaged.json
    refused 1 'damaged.json: /' merge part0.json part1.json damaged.json
done

# A log from the server replays to the battle's own end.
start_server --game "demo=$game"
post /v1/battles '{"game": "demo", "troop": 2, "seed": 5}'
battle=/v1/battles/$(field .id)
post "$battle/commands" '{"policy": "random", "finish": true}'
ending=$(field '[.outcome, .turn, .draws]')
get "$battle/log"
echo "$BODY" >log.json
run replay --game "$game" --log log.json --json
expect_equal "$(field '[.outcome, .turn, .draws]')" "$ending"

# On a terminal there is a progress bar, and Ctrl-C prints the result so far.
press_ctrl_c() {
    eventually grep -qs '[1-9][0-9]* played; Ctrl-C stops' screen
    printf '\003'
    eventually grep -qs 'Win rate' screen
}
STATUS=0
press_ctrl_c | script -qefc "exec $(printf '%q ' "$FRAY" sim "${boss[@]}" --battles 1e9)" screen \
    >/dev/null || STATUS=$?
expect 130
expect_match "$(<screen)" 'Interrupted: this is the result so far'
