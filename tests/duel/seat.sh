# shellcheck shell=bash
# What the curl tests of duels share. Source it in place of tests/api/lib.sh.

# shellcheck source=tests/api/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../api/lib.sh"

# open_duel SETUP: sets DUEL to its path, TOKENS to those of its seats, and OWNER.
open_duel() {
    post /v1/battles "$1"
    expect 201
    DUEL=/v1/battles/$(field .id)
    mapfile -t TOKENS < <(field '.tokens.seats[]')
    # shellcheck disable=SC2034 # For the tests.
    OWNER=$(field .tokens.owner)
}

# as SEAT COMMAND...: runs get, post, request or events with that seat's token.
as() {
    "${@:2}" -H "Seat-Token: ${TOKENS[$1]}"
}

# send SEAT COMMANDS [SEQ]: the commands go without their brackets.
send() {
    as "$1" post "$DUEL/commands" "{\"seq\": ${3:-null}, \"commands\": [$2]}"
}

hold() {
    echo "{\"action\": \"hold\", \"map\": \"$1\"}"
}

slot() {
    echo "{\"action\": \"slot\", \"slot\": $1}"
}

ticks() {
    echo "{\"action\": \"wait\", \"ticks\": $1}"
}
