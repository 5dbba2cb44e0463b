#!/usr/bin/env bash
# The command line refuses a log of another game, and keeps a report that it cannot replace.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

cp -r "$SOURCE_DIR/examples/rpgmaker" game
chmod -R u+w game
edit() {
    jq "$2" "game/data/$1" >edited && mv edited "game/data/$1"
}

# A log fits the folder that its upload was packed from, whatever becomes of the maps and saves.
start_server
"$FRAY" pack --game game >source
request PUT /v1/games/demo --data-binary @source
post /v1/battles '{"game": "demo", "troop": 1, "seed": 3}'
battle=$(header Location)
post "$battle/commands" '{"policy": "attack", "finish": true}'
get "$battle/log"
echo "$BODY" >log
rm -r game/save
edit Map001.json '.encounterStep += 1'
run replay --game game --log log
expect 0
edit Enemies.json '.[1].params[0] += 1'
refused 1 'log: /data: .*another version of the game' replay --game game --log log
jq 'del(.version, .data)' log >anyway
run replay --game game --log anyway
expect 0

# A log of the first release names its game by the hash of the whole source.
stop_server
install -m 600 "$SOURCE_DIR/tests/api/released/1.db" "$DB"
start_server --limit keep_seconds=4000000000
get "$(jq -r .phase.path "$SOURCE_DIR/tests/api/released/1.json")/log"
echo "$BODY" >log
stop_server
mkdir old
sqlite3 "$DB" "SELECT source -> '$.files.\"game.json\"' FROM games WHERE version = '$(field .version)'" >old/game.json
run replay --game old --log log
expect 0
sed -i 's/"title":"/&X/' old/game.json
refused 1 'log: /version: .*another version of the game' replay --game old --log log

for format in html csv; do
    echo earlier >"report.$format"
    said=$(trap '' XFSZ && ulimit -f 0 &&
        "$FRAY" sim --game game --battles 1 --policy attack "--$format" "report.$format" 2>&1) && fail 'it was written'
    expect_match "$said" "report.$format: File too large"
    expect_equal "$(cat report.*)" earlier
    rm report.*
done
ln -s real.html link.html
install -m 640 /dev/null real.html
run sim --game game --battles 1 --policy attack --html link.html
expect_equal "$(readlink link.html) $(stat -c %a real.html) $(head -c 9 real.html)" 'real.html 640 <!doctype'
