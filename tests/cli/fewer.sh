#!/bin/bash
# Studies reach the same verdicts from fewer battles, and native battles narrow scripted intervals.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

example=$SOURCE_DIR/examples/rpgmaker

# same USUAL FILTER ARGUMENT...: without a count, a study plays less than with its usual one, and
# the filter gives the same of both. Leaves the shorter result in BODY.
same() {
    local answer battles
    run "${@:3}" --battles "$1" --json
    answer=$(field "$2") battles=$(field .battles)
    run "${@:3}" --json
    expect_equal "$(field "$2")" "$answer"
    expect 0 ".battles < $battles and (.troops | length) > 0"
}

same 100 .troops audit --game "$example" --troops 1,2,10 --strong auto
same 3000 '[.troops, .changes]' rebalance --game "$example" --policy attack --troops 1,2,3,4,10

# diff leaves a fight once its change is known to be large, or to be slight.
cp -R --no-preserve=mode "$example" edited
jq '.[10].params[2] *= 2 | .[1].params[0] += 9' "$example/data/Enemies.json" >edited/data/Enemies.json
diff=(diff --game edited --against "$example" --troops "1,10" --level 9 --policy auto)
same 5000 '[.troops[] | [.id, .moved]]' "${diff[@]}"
expect 0 '[.troops[].moved] == [true, false] and all(.troops[]; .after.battles < 2500)'
whole=$(figures)
run "${diff[@]}" --threads 3 --json
expect_equal "$(figures)" "$whole"
# It plays on while a change may lie on either side of the threshold.
early=$(field '.troops[0].after.battles')
run "${diff[@]}" --threshold "$(field '.troops[0].difference.win_rate.value | fabs')" --json
expect_equal "$(field ".troops[0].after.battles > $early")" true

# A plugin that changes little leaves most seeds with the same winner.
make_game fierce Fierce
fight=(--game fierce --troop 1 --policy attack --backend scripts)
sim=(sim "${fight[@]}" --set enemies.1.atk=105 --battles 60)
run "${sim[@]}" --threads 1 --json
expect 0 '.win_rate.value == .outcomes.victory / 60 and .battles == 60
    and .win_rate.high - .win_rate.low < 0.9 * (.narrowed.from | .high - .low)
    and (.narrowed | .alike > 45 and .alike < 60 and .native_battles == 1200 and .worth > 70)'
whole=$(figures)
for part in 1 2 3; do
    "$FRAY" "${sim[@]}" --threads 2 --shard $part/3 >part$part.json
done
run merge part{1,2,3}.json --json
expect_equal "$(figures)" "$whole"
run merge part{1,2,3}.json
expect_match "$BODY" 'The stock rules agreed on win or loss in [0-9]+ of these battles'
jq '.shard.sums.twins.won.wins -= 1' part1.json >damaged.json
refused 1 'the shard is damaged' merge damaged.json part{2,3}.json

# Only a cell that is both won and lost can gain.
run sweep "${fight[@]}" --vary enemies.1.atk=10,105 --battles 60 --json
expect 0 ".cells[0].narrowed == null and .cells[1].win_rate == $(jq -c .win_rate <<<"$whole")"
