#!/bin/bash
# Flags, tokens and web pages.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

game=(--game "duel=$SOURCE_DIR/examples/duel")
setup='{"game": "duel", "hero": "Wren", "troop": "Bram"}'

expect_refusal 'nowhere: no such folder' --game "demo=$SCRATCH/nowhere"
cp -r "$SOURCE_DIR/examples/duel" "$SCRATCH/broken"
chmod -R u+w "$SCRATCH/broken"
echo , >>"$SCRATCH/broken/game.json"
expect_refusal 'game.json: not valid JSON at line' --game "demo=$SCRATCH/broken"
# Two rulesets could claim this game, so only its own word decides.
jq '.heroes = {} | del(.ruleset)' "$SOURCE_DIR/examples/duel/game.json" >"$SCRATCH/broken/game.json"
expect_refusal 'ruleset is missing.*duel or of phase' --game "demo=$SCRATCH/broken"
jq '.fighters = {}' "$SOURCE_DIR/examples/phase/game.json" >"$SCRATCH/broken/game.json"
expect_refusal 'unknown field "fighters"' --game "demo=$SCRATCH/broken"
expect_refusal 'takes NAME=DIR' --game demo
expect_refusal 'two games are named' "${game[@]}" "${game[@]}"
expect_refusal 'unknown flag --port' --port 80
expect_refusal 'needs a value' --db
expect_refusal 'takes HOST:PORT' --listen 8080
expect_refusal 'did you mean "jobs"' --limit job=1
expect_refusal 'whole number' --limit jobs=-1
expect_refusal 'with no path' --allow-origin https://example.org/
expect_refusal 'give --tokens FILE, or --no-auth' --listen 0.0.0.0:0
echo '# Nobody yet.' >"$SCRATCH/tokens"
expect_refusal 'holds no token' --tokens "$SCRATCH/tokens"
echo short >>"$SCRATCH/tokens"
expect_refusal 'line 2' --tokens "$SCRATCH/tokens"

# Without tokens, programs on this machine are served, and web pages are not.
start_server "${game[@]}" --node east
expect_refusal 'address already in use' --listen "${URL#http://}"
post /v1/battles "$setup"
expect 201 '.id | test("^east-[0-9a-f]{32}$")'
post /v1/battles "$setup" -H 'Origin: https://example.org'
expect_problem 403 forbidden --allow-origin
expect_equal "$(header Access-Control-Allow-Origin)" ''
get /v1/games -H 'Sec-Fetch-Site: cross-site'
expect_problem 403 forbidden
get /v1/games -A Mozilla/5.0 -H 'Host: rebound.example.org'
expect_problem 403 forbidden
get /v1/games -A Mozilla/5.0 -H 'Host: localhost:8080' -H 'Sec-Fetch-Site: none'
expect 200
stop_server

printf '\xEF\xBB\xBFfirst-token-0123456789\r\n\r\n# A comment.\r\n  second-token-0123456789 ' \
    >"$SCRATCH/tokens"
first=(-H 'Authorization: Bearer first-token-0123456789')
second=(-H 'Authorization: bearer second-token-0123456789')
page=(-H 'Origin: https://example.org')
start_server "${game[@]}" --tokens "$SCRATCH/tokens" --allow-origin https://example.org

get /healthz
expect 200
for path in /v1/games /metrics /nowhere; do
    get $path
    expect_problem 401 unauthorized
done
expect_equal "$(header WWW-Authenticate)" Bearer
get /v1/games -H 'Authorization: Bearer first-token-012345678'
expect_problem 401 unauthorized
get '/v1/games?access_token=first-token-0123456789'
expect_problem 400 unknown_field

# One client's idempotency key is not another's.
post /v1/battles "$setup" "${first[@]}" -H 'Idempotency-Key: k'
expect 201
id=$(field .id)
owner=$(field .tokens.owner)
post /v1/battles "$setup" "${second[@]}" -H 'Idempotency-Key: k'
expect 201 '.id != $id' --arg id "$id"

post "/v1/battles/$id/commands" '{"policy": "random", "finish": true}' "${first[@]}" \
    -H "Seat-Token: $owner"
expect_match "$(events "/v1/battles/$id/events?access_token=first-token-0123456789")" '"end"'

request OPTIONS /v1/battles "${page[@]}" -H 'Access-Control-Request-Method: POST'
expect 204
expect_equal "$(header Access-Control-Allow-Origin)" https://example.org
expect_match "$(header Access-Control-Allow-Headers)" 'Authorization.*Fray-Node.*Idempotency-Key'
get /v1/games "${page[@]}"
expect 401
expect_equal "$(header Access-Control-Allow-Origin)" https://example.org
get /v1/games "${page[@]}" "${first[@]}" -H 'Sec-Fetch-Site: cross-site'
expect 200
get /v1/games -H 'Origin: https://example.org.evil.test' "${first[@]}"
expect 403
expect_equal "$(grep -c -e token-0123 -e "$id" "$SERVER_LOG" || true)" 0
