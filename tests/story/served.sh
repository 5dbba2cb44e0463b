#!/bin/bash
# Saves and the story on the command line, and over HTTP for a served, an uploaded and a stored game.
# shellcheck source=tests/api/lib.sh
source "$(dirname "$0")/../api/lib.sh"

game=$SOURCE_DIR/examples/rpgmaker
save=$game/save/file1.rpgsave
tally='[.outcomes, .turns.total, .draws]'

sim() {
    "$FRAY" sim --troop 10 --battles 20 --policy attack --threads 1 --json "$@" | jq -c "$tally"
}

# job BODY: leaves the job's result in BODY.
job() {
    post /v1/jobs "$1"
    expect 202
    local path
    path=$(header Location)
    eventually shows "$path" '.status == "done"'
    get "$path/result"
}

from_save=$(sim --game "$game" --save "$save")
expect_equal "$(sim --game "$game/data" --save 1)" "$from_save"
expect_equal "$(sim --game "$game" --save latest --setup "$game/setup.json")" "$from_save"
mkdir "$SCRATCH/deployed"
cp -r "$game" "$SCRATCH/deployed/www"
chmod -R u+w "$SCRATCH/deployed"
expect_equal "$(sim --game "$SCRATCH/deployed" --save 1)" "$from_save"
head -c 999 "$save" >"$SCRATCH/deployed/www/save/file2.rpgsave"
expect_match "$(sim --game "$SCRATCH/deployed" --save 2 2>&1 || true)" 'file2.rpgsave: the save is damaged'
# The list of saves says which is the latest, even with half of an emoji in a name.
node -p 'zlib.deflateSync(process.argv[1]).toString("latin1")' \
    '[null, {"timestamp": 2, "title": "\ud83d"}, {"timestamp": 1}]' >"$SCRATCH/deployed/www/save/global.rpgsave"
expect_equal "$(sim --game "$SCRATCH/deployed" --save latest)" "$from_save"
expect_match "$(sim --game "$game" --save "$game/save/global.rpgsave" 2>&1 || true)" 'holds no party'
expect_match "$("$FRAY" story --game "$SCRATCH/deployed")" 'the story goes on after a loss.*ends too early'
expect_match "$("$FRAY" story --game "$game" --csv)" 'joins,5,Brannock'

# A curve writes its draft beside the game, drafts it anew until it is edited, and then keeps it.
copy=$SCRATCH/deployed
route=$copy/www/fray-route.json
curve() {
    BODY=$("$FRAY" curve --runs 3 --json "$@")
    STATUS=0
}
curve --game "$copy" --threads 1
expect 0 '.drafted and (.stops | length) == 6 and (.saves[1].error | contains("damaged"))'
stops=$(field .stops)
expect_equal "$(field .route_file)" "$route"
curve --game "$copy/www/data" --threads 2
expect_equal "$(field '[.drafted, .stops]')" "[true,$stops]"
sed -i '/"fight": 11/d' "$route"
edited=$(<"$route")
curve --game "$copy"
expect 0 '(.drafted | not) and (.stops | length) == 5'
expect_equal "$(<"$route")" "$edited"
curve --game "$game" --route "$route"
expect 0 '(.stops | length) == 5'
sed -i 's/"fight": 10/"fight": 99/' "$route"
expect_match "$("$FRAY" curve --game "$game" --route "$route" 2>&1 || true)" 'fray-route.json: /steps/[0-9]+/fight'

start_server --game "served=$game" --game "duel=$SOURCE_DIR/examples/duel"
"$FRAY" pack --game "$game" >"$SCRATCH/pack.json"
request PUT /v1/games/stored -T "$SCRATCH/pack.json"
expect 201
stop_server
start_server --game "served=$game" --game "duel=$SOURCE_DIR/examples/duel"

for name in served stored; do
    get "/v1/games/$name/story"
    expect 200 '(.maps | length) == 5 and (.fights[] | select(.troop == 11).can_lose)'
    get "/v1/games/$name/fights"
    expect 200 '.fights[-1] | .troop == 10 and .setup.can_escape == false'
    get "/v1/games/$name/parties"
    expect 200 '.saves[0].place == "Lighthouse" and .saves[0].party[3].name == "Brannock" and (.test | length) == 4'
    get "/v1/games/$name/parties/latest"
    expect 200 '.gold == 310 and .switches == [2]'
    post /v1/battles "{\"game\": \"$name\", \"troop\": 10, \"save\": 1}"
    expect 201 '[.party[].actor] == [1, 3, 4, 5] and .gold == 310'
    job "{\"game\": \"$name\", \"study\": \"sim\", \"troop\": 10, \"save\": 1, \"battles\": 20, \"policy\": \"attack\"}"
    expect_equal "$(field "$tally")" "$from_save"
    job "{\"game\": \"$name\", \"study\": \"campaign\", \"map\": \"Causeway\", \"runs\": 2}"
    expect 200 '(.scenario.encounters | length) == 4'
    job "{\"game\": \"$name\", \"study\": \"curve\", \"runs\": 3}"
    expect_equal "$(field .stops)" "$stops"
done

post /v1/games/served/saves "@$save"
expect 200 '.items == {"1": 2, "3": 1, "8": 1}'
post /v1/games/served/saves 'Not a save.'
expect_problem 400 malformed 'not a save'
get /v1/games/served/parties/9
expect_problem 404 not_found 'its slots: 1'
get /v1/games/duel/story
expect 200 '.fights == []'
post /v1/battles '{"game": "duel", "save": 1}'
expect_problem 422 unsupported

post /v1/batch '{"requests": [{"create": {"game": "served", "troop": 1, "party": "Edda:9"}},
    {"create": {"game": "served", "troop": 1, "save": 9}}, {"create": {"game": "served", "troop": 1, "party": "test"}}]}'
expect 200 '.results | .[0].party[0].level == 9 and .[1].problem.code == "not_found" and (.[2].party | length) == 4'

# A stored party fights in a study as its save would, and survives a battle that it may lose.
post /v1/parties '{"game": "served", "save": "latest"}'
party=$(field .id)
job "{\"party_id\": \"$party\", \"study\": \"sim\", \"troop\": 10, \"battles\": 20, \"policy\": \"attack\"}"
expect_equal "$(field "$tally")" "$from_save"
post /v1/battles "{\"party_id\": \"$party\", \"troop\": 10, \"can_lose\": true, \"seed\": 1}"
battle=$(field .id)
stop_server
start_server --game "served=$game"
post "/v1/battles/$battle/commands" '{"policy": "attack", "finish": true}'
expect 200 '.outcome == "defeat"'
get "/v1/parties/$party"
expect 200 '[.party[].hp] == [1, 1, 1, 1] and .outcome == null'
