#!/bin/bash
# rank, diff and rebalance find what is planted in the example game, and nothing else.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

examples=$SOURCE_DIR/examples
example=$examples/rpgmaker
cp -R --no-preserve=mode "$example" game

# edit FOLDER FILE FILTER: changes a data file, and keeps a row to a line as the editor does.
edit() {
    local file=$1/data/$2.json
    jq -c "$3 | .[]" "$file" | sed -e '$!s/$/,/' -e '1i[' -e '$a]' >edited
    mv edited "$file"
}

# planted FOLDER FILE FILTER
planted() {
    cp -R game "$1"
    edit "$@"
}

# diff: a game against itself, and against edits that only show.
run diff --game game --against "$example" --json
expect 0 '.edits == [] and .troops == [] and .battles == 0 and (.exceeded | not)'
planted renamed Enemies '.[1].name = "Big Rat" | .[1].battlerHue = 90 | .[1].note = "<fur>"'
run diff --game renamed --against game
expect_match "$BODY" 'No edit bears on battles'

# One edited enemy moves its troop, and no other is played.
planted boss Enemies '.[10].params[2] *= 2'
run diff --game boss --against game --battles 200 --json
expect 0 '[.edits[].text] == ["The Tide Widow (enemies 10): atk went from 46 to 92"]
    and [.troops[].id] == [10] and .fights_reached == 1 and .battles == 400
    and .troops[0].moved and .troops[0].difference.win_rate.high < -0.1'
run diff --game boss --against game --battles 200 --threshold 5% --json
expect 3 '.exceeded'
run diff --game boss --against game --battles 200 --threshold 99% --csv
expect 0
expect_match "$BODY" $'\n10,The Tide Widow,'

# A skill reaches the troops of the enemies that use it, and a new troop has nothing to compare with.
users=$(jq -c '[.[10].actions[].skillId] - [.[1:10][].actions[].skillId] | first' game/data/Enemies.json)
planted skill Skills ".[$users].successRate = 0"
run diff --game skill --against game --battles 50 --json
expect 0 '.edits[0].field == "success_rate" and .edits[0].after == 0 and (.troops | map(.id)) == [10]'
planted longer Troops '. + [.[1] | .id = 12]'
run diff --game longer --against game --battles 20 --json
expect 0 '.troops == [] and [.unplayed[].id] == [12] and (.edits[0].text | endswith("was added"))'

# A git revision, of a game that is not at the top of its repository.
mkdir repository
cp -R game 'repository/my game'
git -C repository init -q
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.com commit -qm first
cp boss/data/Enemies.json 'repository/my game/data'
run diff --game 'repository/my game/data' --against HEAD --battles 20 --json
expect 0 '[.edits[].id] == [10]'
expect_equal "$(git -C repository status --short)" ' M "my game/data/Enemies.json"'
refused 1 'is no folder, and git has no such revision' diff --game 'repository/my game' --against v9
refused 1 'name the older version' diff --game game
refused 1 'for RPG Maker games' rank --game "$examples/duel"

# rank: a weaker and dearer twin of Ember is named, and nothing else is.
ember=$(jq 'map(.name) | index("Ember")' game/data/Skills.json)
twin=$(jq length game/data/Skills.json)
planted twin Skills ". + [.[$ember] | .id = $twin | .name = \"Cinder\" | .mpCost += 2
    | .damage.formula = \"(\(.damage.formula)) / 2\"]"
edit twin Classes "map(if . and any(.learnings[]; .skillId == $ember)
    then .learnings += [{level: 1, skillId: $twin}] else . end)"
run rank --game twin --troops 8,10 --battles 60 --json
expect 0 '[.ranking[] | select(.verdict == "dominated") | [.name, .beaten_by]] == [["Cinder", "Ember"]]
    and (.ranking | map(.table) | unique) == ["actors", "armors", "items", "skills", "stats", "weapons"]
    and (.ranking | map(.clear) | . == (sort | reverse))'

# So is a weapon that is dearer and weaker than another in the same shop.
pike=$(jq 'map(.name) | index("Harbor Pike")' game/data/Weapons.json)
bow=$(jq 'map(.name) | index("Yew Bow")' game/data/Weapons.json)
planted shop Weapons ".[$bow] = (.[$pike] | .id = $bow | .name = \"Bent Pike\" | .price += 1 | .params[2] -= 1)"
run rank --game shop --troop 10 --battles 10 --json
expect 0 '[.ranking[] | select(.verdict == "dominated") | [.name, .beaten_by]] == [["Bent Pike", "Harbor Pike"]]'

# A skill that alone wins a fight carries it. A stat that no formula reads is never ranked.
run rank --game boss --troop 10 --level 3 --party story --set skills.Ember.formula=9999 \
    --battles 100 --json
expect 0 'any(.ranking[]; .name == "Ember" and .verdict == "carries")
    and all(.ranking[]; .name != "luk" or (.clear | not))'

# rebalance: without a target it eases the planted boss, and changes nothing else for that.
run rebalance --game game --battles 200 --json
usual=$(field '[.troops[].id]')
run rebalance --game boss --set enemies.10.atk=140 --battles 200 --json
expect 0 "[.troops[].id] - $usual == [10] and all(.troops[]; .reached)"

# Troops that share enemies all reach the target, in the written copy and on fresh seeds.
troops=(--party story --level 5 --policy auto)
run rebalance --game game --troops 1,2,4,5,6 "${troops[@]}" --win-rate 70% --out fitted --json
expect 0 'all(.troops[]; .reached) and (.others | length > 0) and .written.folder == "fitted"
    and (.patch | length) == 2 * (.changes | length)'
changed=$(field '[.changes[].id] | unique | length')
for troop in 1 2 4 5 6; do
    run sim --game fitted --troop $troop "${troops[@]}" --seed 900000 --battles 3000 --json
    expect 0 '.win_rate.value | . >= 0.65 and . <= 0.75'
done
expect_equal "$(diff -rq -x img -x fray-route.json game fitted)" 'Files game/data/Enemies.json and fitted/data/Enemies.json differ'
expect_equal "$(diff game/data/Enemies.json fitted/data/Enemies.json | grep -c '^>')" "$changed"
expect_equal "$(diff -r game "$example")" ''
refused 1 'fitted: something is there already' rebalance --game game --out fitted

# New stats would reorder a drafted route, so the copy keeps the one that the answer is for.
run rebalance --game game --troop 1 --level 20 --policy auto --win-rate 70% --battles 200 --out kept --json
expect 0 '.written.route == "kept/fray-route.json"'
cp kept/fray-route.json kept.json
run curve --game game --route drafted.json --json
expect_equal "$(jq -c .steps kept.json)" "$(jq -c .steps drafted.json)"
# curve would write over a draft.
run curve --game kept --json
expect 0 'has("study")'
expect_equal "$(cmp kept.json kept/fray-route.json)" ''
run rebalance --game game --troop 1 --party test --policy auto --turns 6 --battles 200 --out plain-copy --json
expect 0 '.written | has("folder") and (has("route") | not)'

# What it cannot reach is named and left alone, and so is what the designer keeps.
one=(rebalance --game game --troop 1 --policy auto --battles 200 --json)
run "${one[@]}" --win-rate 50% --max-factor 1.1
expect 0 '.troops[0].cause == "out_of_reach" and .changes == []'
run "${one[@]}" --win-rate 50% --keep 'Marsh Rat'
expect 0 '.troops[0].cause == "kept" and .changes == []'
run "${one[@]}" --turns 6
expect 0 '.troops[0].reached and [.changes[].stat] == ["hp"]'

# In place, each run keeps a backup of its own. solve writes its answer the same way.
cp -R game own
run solve --game own --troop 10 --level 7 --policy auto --vary enemies.10.hp --win-rate 50% \
    --battles 300 --in-place --json
expect_equal "$(jq '.[10].params[0]' own/data/Enemies.json)" "$(field .value)"
run rebalance --game own --troop 1 --policy auto --turns 6 --battles 200 --in-place --json
expect 0 '.written.backups == ["own/data/Enemies.json.2.bak"]'
expect_equal "$(cmp own/data/Enemies.json.1.bak game/data/Enemies.json)" ''

# A game without maps does not say at what level a troop is met.
cp -R game bare
rm bare/data/Map*
refused 1 'give a level or a save' rebalance --game bare --win-rate 70%
run rank --game bare --troop 10 --battles 20 --json
expect 0 '.fights[0].level > 1'

# By the scripts, the older version plays with its own plugins.
make_game plain
make_game double DoubleDamage
run diff --game double --against plain --troop 1 --level 3 --policy attack --battles 8 --json
expect 0 '.backend == "scripts" and (.edits[0].text | startswith("The plugins"))
    and .troops[0].difference.hp_left.high < 0'
# The data lies among the scripts, but an edit to it is no change of theirs.
cp -R double tougher
edit tougher Enemies '.[1].params[0] *= 4'
run diff --game tougher --against double --troops 1,10 --level 3 --policy attack --battles 8 --json
expect 0 '.backend == "scripts" and [.edits[].id] == [1] and [.troops[].id] == [1]
    and .troops[0].difference.turns.low > 0'
run rebalance --game double --troop 1 --level 3 --policy attack --turns 4 --battles 8 --json
expect 0 '.backend == "scripts" and .troops[0].reached'

# As jobs, where the older version is another served game.
start_server --game new=boss --game old=game
post /v1/jobs '{"study": "diff", "game": "new", "against": "old", "battles": 50}'
job=/v1/jobs/$(field .id)
eventually shows "$job" '.status == "done"'
get "$job/result"
expect 200 '[.troops[].id] == [10]'
post /v1/jobs '{"study": "diff", "game": "new", "against": "older"}'
expect_problem 404 not_found 'there is no game "older"'

# A link in the place of a game's route is replaced, and what it leads to is left alone.
cp drafted.json outside.json
for target in outside.json nowhere.json; do
    rm -rf linked copied
    cp -R --no-preserve=mode "$example" linked
    ln -s "$PWD/$target" linked/fray-route.json
    fit=(rebalance --game linked --troops 10 --win-rate 20% --policy attack --battles 50 --json)
    run "${fit[@]}" --out copied
    expect 0 '.written.route == "copied/fray-route.json"'
    run "${fit[@]}" --in-place
    expect 0 '.written | has("route")'
    expect_equal "$(find copied linked -type l)" ''
    expect_equal "$(cmp drafted.json outside.json; find . -name nowhere.json)" ''
done
