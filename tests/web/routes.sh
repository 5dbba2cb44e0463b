#!/bin/bash
# The server's side of the workbench: its pages, `fray open`, and parallel jobs.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/../api/lib.sh"

# Every server has the pages and answers them, but shows no folders.
start_server --game "demo=$SOURCE_DIR/examples/rpgmaker"
get /
expect 200
expect_match "$(header Content-Security-Policy)" "^default-src 'none'; script-src 'self';.*frame-ancestors 'none'"
get /app/app.js
expect_equal "$STATUS $(header Content-Type)" '200 text/javascript; charset=utf-8'
get /app/nothing.js
expect_problem 404 not_found
get /v1/about
expect 200 '.needs_token == false and .projects == false'
get /v1/workbench/folders
expect_problem 404 not_found 'only fray open'
post /v1/workbench/projects '{"folder": "."}'
expect_problem 404 not_found 'only fray open'

battle='{"game": "demo", "troop": 1}'
post /v1/battles "$battle" -H "Origin: $URL"
expect 201
post /v1/battles "$battle" -H 'Origin: http://127.0.0.1:1'
expect 403
post /v1/battles "$battle" -H "Origin: $URL" -H 'Sec-Fetch-Site: same-site'
expect 403
post /v1/battles "$battle" -H 'Origin: http://rebound.test' -H 'Host: rebound.test' -H 'Sec-Fetch-Site: same-origin'
expect 403
post /v1/battles '{"game": "demo", "troop": 10, "terms": "story"}'
expect 201 '.request.can_escape == false'
link=(-H 'Sec-Fetch-Site: cross-site' -H 'Sec-Fetch-Dest: document')
get / "${link[@]}"
expect 200
get /v1/games "${link[@]}"
expect 403
get / -H 'Sec-Fetch-Site: cross-site' -H 'Sec-Fetch-Dest: iframe'
expect 403

get /v1/games/demo
expect 200 '.events.hit == {sentence: "{target} takes {amount} damage", amount: "damage"} and .events.counter != null'
get /v1/games/demo/files/Enemies.json
expect 200 '. == $file[0]' --slurpfile file "$SOURCE_DIR/examples/rpgmaker/data/Enemies.json"
get /v1/games/demo/files/passwords
expect_problem 404 not_found

# A parallel job does not wait for its turn, shows its result so far, and ends with the usual one.
sim='"game": "demo", "study": "sim", "troop": 4, "details": true'
post /v1/jobs "{$sim, \"battles\": 1000000000}"
long=/v1/jobs/$(field .id)
post /v1/jobs "{$sim, \"battles\": 300, \"parallel\": true}"
quick=/v1/jobs/$(field .id)
eventually shows "$quick" '.status == "done"'
expect_same_json "$(field '.result | [.outcomes, .turns, .examples, .skills]')" \
    "$("$FRAY" sim --game "$SOURCE_DIR/examples/rpgmaker" --troop 4 --battles 300 --details --json |
        jq -c '[.outcomes, .turns, .examples, .skills]')"
request DELETE "$long"
get "$quick/result?format=blocks"
expect 200 'any(.answer[]; .chart.kind == "bars")'
get "$quick/result?format=blocks&command=fray%20sim%20%3Cb%3E"
expect 200 'any(.opening[]; .text == "Command: fray sim <b>")'
post /v1/jobs "{$sim, \"battles\": 1000000000, \"parallel\": true}"
endless=/v1/jobs/$(field .id)
eventually shows "$endless" '.status == "running" and .partial.win_rate.value >= 0 and .partial.battles > 0'
get "$endless/result"
expect_problem 409 conflict
get "$endless/result?format=blocks&partial"
expect 200 'any(.answer[]; .chart.kind == "bars")'
post /v1/jobs '{"game": "demo", "study": "check", "parallel": true}'
eventually shows "/v1/jobs/$(field .id)" '.status == "done"'
expect_equal "$(field .result)" "$("$FRAY" check --game "$SOURCE_DIR/examples/rpgmaker" --json | jq -c .)"
post /v1/jobs "{$sim, \"parallel\": 1}"
expect_problem 400 wrong_type
stop_server

export XDG_STATE_HOME=$SCRATCH/state BROWSER=$SCRATCH/browser
printf '#!/bin/sh\necho "$1" >"$0.new" && mv "$0.new" "$0.url"\n' >"$BROWSER"
chmod +x "$BROWSER"
game="$(realpath "$SCRATCH")/games/灯台 100%"
mkdir -p "${game%/*}/empty" "${game%/*}/.hidden"
cp -r --no-preserve=mode "$SOURCE_DIR/examples/rpgmaker" "$game"
echo 'RPGMV 1.6.2' >"$game/Game.rpgproject"

# start_workbench ARGUMENT...: also sets `token` to curl's flags.
start_workbench() {
    local output
    output=$(mktemp -p "$SCRATCH")
    "$FRAY" open "$@" >"$output" 2>>"$SERVER_LOG" &
    SERVER_PID=$!
    eventually grep -q Ctrl-C "$output"
    is_listening "$output"
    key=$(sed -n 's/.*key=\([0-9a-f]*\).*/\1/p' "$output")
    token=(-H "Authorization: Bearer $key")
}

take_ticket() {
    eventually test -f "$BROWSER.url"
    opened=$(<"$BROWSER.url")
    rm "$BROWSER.url"
    ticket=${opened#*key=}
    ticket=${ticket%%&*}
}

expect_match "$("$FRAY" open "$SCRATCH/nowhere" 2>&1 || true)" 'nowhere: no such file'
expect_match "$("$FRAY" open "${game%/*}/empty" 2>&1 || true)" 'no game here'

# The browser gets a ticket that works once.
start_workbench "$game/Game.rpgproject"
take_ticket
expect_match "$opened" "^$URL/#/\\?key=[0-9a-f]{32}&open=/.*/%E7%81%AF%E5%8F%B0%20100%25$"
[[ $ticket != "$key" ]] || fail 'the token is on a command line'
post /v1/workbench/token "{\"key\": \"$ticket\"}"
expect 200 '.token == $key' --arg key "$key"
post /v1/workbench/token "{\"key\": \"$ticket\"}"
expect_problem 403 forbidden
for path in /v1/games /v1/workbench/folders /v1/workbench/projects; do
    get $path
    expect_problem 401 unauthorized
done
expect_equal "$(find "$XDG_STATE_HOME/fray" -perm /077)" ''

# A second start leads to the first.
expect_match "$(timeout 60 "$FRAY" open)" "$URL/#/\\?key=$key"
take_ticket
post /v1/workbench/token "{\"key\": \"$ticket\"}"
expect 200

get /v1/workbench/folders "${token[@]}" -G --data-urlencode "path=${game%/*}"
expect 200 '[.folders[] | [.name, .game]] == [["empty", false], ["灯台 100%", true]] and .parent == $up' \
    --arg up "$(realpath "$SCRATCH")"
get '/v1/workbench/folders?path=/' "${token[@]}"
expect 200 '.parent == null and all(.folders[]; .path == "/" + .name)'
get "/v1/workbench/folders?path=$SCRATCH/nowhere" "${token[@]}"
expect_problem 404 not_found

post /v1/workbench/projects "{\"folder\": \"${game%/*}/empty\"}" "${token[@]}"
expect_problem 404 not_found 'no game here'
post /v1/workbench/projects "{\"folder\": \"$game/Game.rpgproject\"}" "${token[@]}"
expect 201 '.title == "The Saltmarsh Lantern" and .folder == $game' --arg game "$game"
name=$(field .name) revision=$(field .revision)
project=/v1/workbench/projects/$name

# A picture's path cannot leave the game.
mkdir -p "$game/img/faces"
printf face >"$game/img/faces/顔 1.png"
printf private | tee "$SCRATCH/outside.png" >"$game-beside.png"
ln -s "$SCRATCH/outside.png" "$game/img/faces/link.png"
picture() {
    get "$project/pictures?kind=$1&name=$(jq -rn --arg name "$2" '$name | @uri')" "${token[@]}"
    echo "$STATUS $BODY"
}
expect_equal "$(picture faces '顔 1')" '200 face'
expect_equal "$(picture faces missing)" '204 '
expect_equal "$(picture faces link)" '204 '
expect_equal "$(picture faces ../../../../outside)" '204 '
expect_equal "$(picture ../.. "${game##*/}-beside")" '204 '

# A save is loaded, and a broken one leaves the last good version.
post "$project/refresh" '' "${token[@]}"
expect 200 '.revision == $old' --arg old "$revision"
jq '.[1].name = "Renamed"' "$SOURCE_DIR/examples/rpgmaker/data/Troops.json" >"$game/data/Troops.json"
post "$project/refresh" '' "${token[@]}"
expect 200 '.revision != $old and .problem == null' --arg old "$revision"
revision=$(field .revision)
get "/v1/games/$name.before/troops" "${token[@]}"
expect 200 '.troops[0].name != "Renamed"'
cp -p "$game/data/States.json" "$SCRATCH"
echo '[null,' >"$game/data/States.json"
post "$project/refresh" '' "${token[@]}"
expect 200 '.revision == $old and .problem.file == "data/States.json"' --arg old "$revision"
get "/v1/games/$name/troops" "${token[@]}"
expect 200 '.troops[0].name == "Renamed"'
cp -p "$SCRATCH/States.json" "$game/data"

# Kept results outlast a restart, and the other jobs and the token do not.
run_job() {
    post /v1/jobs "{\"game\": \"$name\", \"study\": \"sim\", \"troop\": 1, \"battles\": 5, \"parallel\": true}" "${token[@]}"
    job=$(field .id)
    eventually shows "/v1/jobs/$job" '.status == "done"' "${token[@]}"
}
run_job
passing=$job
run_job
request PUT "$project/results/$job" -d '{"title": "Rats"}' "${token[@]}"
expect 204
stop_server
old=("${token[@]}")
start_workbench --no-browser
get /v1/games "${old[@]}"
expect 401
post "$project/refresh" '' "${token[@]}"
expect 200 '.revision == $old' --arg old "$revision"
get "$project/results" "${token[@]}"
expect 200 '.results == [{title: "Rats"}]'
get "/v1/jobs/$job" "${token[@]}"
expect 200 '.result.battles == 5'
get "/v1/jobs/$passing" "${token[@]}"
expect 404
request DELETE "$project/results/$job" "${token[@]}"
get "$project/results" "${token[@]}"
expect 200 '.results == []'
get /v1/workbench/projects "${token[@]}"
expect 200 '[.projects[].name] == [$name]' --arg name "$name"
request DELETE "$project" "${token[@]}"
get /v1/workbench/projects "${token[@]}"
expect 200 '.projects == []'
[[ ! -e $BROWSER.url ]] || fail 'a browser was started after --no-browser'

# On a full disk it still finds what it has stored.
post /v1/workbench/projects "{\"folder\": \"$game\"}" "${token[@]}"
post /v1/battles "$(field '{game: .name, troop: 1}')" "${token[@]}"
expect 201
post /v1/jobs "$(field '{game, study: "sim", troop: 1, battles: 5}')" "${token[@]}"
expect 202
stop_server
ulimit -S -f 4
start_workbench --no-browser
ulimit -S -f "$(ulimit -H -f)"
get /metrics "${token[@]}"
expect_match "$BODY" $'\nfray_battles_open 1\n'
kill_server
