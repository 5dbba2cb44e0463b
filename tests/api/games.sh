#!/bin/bash
# Listing, checking, uploading and reloading games.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

cp -r "$SOURCE_DIR/examples/rpgmaker" "$SCRATCH/project"
chmod -R u+w "$SCRATCH/project"
enemies=$SCRATCH/project/data/Enemies.json
start_server --game "demo=$SCRATCH/project"

get /v1/games
expect 200 '.games | map([.name, .ruleset]) == [["demo", "rpgmaker"]]'
version=$(field '.games[0].version')
for table in actors troops skills items; do
    get /v1/games/demo/$table
    expect 200 '.[$table] == ($rows[0] | map(values | {id, name}))' --arg table $table \
        --slurpfile rows "$SCRATCH/project/data/${table^}.json"
done
get /v1/games/demo/spells
expect_problem 404 not_found spells
get /v1/games/demo/check
expect_equal "$(field .)" "$("$FRAY" check --game "$SCRATCH/project" --json | jq -c .)"

post /v1/battles '{"game": "demo", "troop": 1}'
old=$(field .id)
hp=$(field '.troop[0].hp')

# A broken folder is refused without its path, and the game stays as it was.
cp "$enemies" "$SCRATCH/enemies"
echo '[null, {' >"$enemies"
post /v1/games/demo/reload ''
expect 422 '.code == "bad_game" and (.file | test("^(data/)?Enemies.json$"))'
get /v1/games/demo
expect 200 '.version == $version' --arg version "$version"

jq '.[1:][].params[0] = 777' "$SCRATCH/enemies" >"$enemies"
post /v1/games/demo/reload ''
expect 200 '.version != $version' --arg version "$version"
post /v1/battles '{"game": "demo", "troop": 1}'
expect 201 '.troop[0].hp == 777'
post /v1/games/demo/reload '{"folder": "/"}'
expect_problem 400 unknown_field folder

"$FRAY" pack --game "$SOURCE_DIR/examples/duel" >"$SCRATCH/source"
request PUT /v1/games/ring --data-binary "@$SCRATCH/source"
expect 201 '.ruleset == "duel"'
request PUT /v1/games/ring --data-binary "@$SCRATCH/source"
expect 200
request PUT /v1/games/ring --data-binary '{"ruleset": "duel", "files": {}}'
expect_match "$STATUS $BODY" '^4.*game\.json'
request PUT /v1/games/..%2Fup --data-binary "@$SCRATCH/source"
expect_problem 422 invalid 'cannot name a game'
post /v1/games/ring/reload ''
expect_problem 409 conflict

# An upload outlives a restart, and a battle keeps the version that it began with.
stop_server
start_server --game "demo=$SCRATCH/project"
get "/v1/battles/$old"
expect 200 '.troop[0].params[0] == $hp' --argjson hp "$hp"
post /v1/battles '{"game": "ring", "hero": "Wren", "troop": "Bram", "seats": [{}, {"policy": "random"}]}'
expect 201
duel=$(field .id)
request DELETE /v1/games/ring
expect 204
stop_server
start_server
get /v1/games
expect 200 '.games == []'
post "/v1/battles/$duel/commands" '{"policy": "random", "finish": true}'
expect 200 '.status == "ended"'

# A reload does not bring back a game that is deleted while it loads.
stop_server
DB=:memory:
start_server --game "demo=$SCRATCH/project"
connect
reloading=$SOCKET
connect
printf 'POST /v1/games/demo/reload HTTP/1.0\r\n\r\n' >&"$reloading"
printf 'DELETE /v1/games/demo HTTP/1.0\r\n\r\n' >&"$SOCKET"
expect_match "$(cat <&"$SOCKET")" '^HTTP/1.1 204'
expect_match "$(cat <&"$reloading")" '^HTTP/1.1 (200|404)'
get /v1/games/demo
expect 404
