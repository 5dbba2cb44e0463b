# shellcheck shell=bash
# For tests that run the command line, in a scratch folder and with a cache of their own.
# shellcheck source=tests/api/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../api/lib.sh"

cd "$SCRATCH" || exit
export XDG_CACHE_HOME=$SCRATCH/cache

# run ARGUMENT...: sets STATUS, BODY (standard output) and ERROR.
run() {
    STATUS=0
    BODY=$("$FRAY" "$@" 2>error) || STATUS=$?
    ERROR=$(<error)
}

# refused STATUS PATTERN ARGUMENT...
refused() {
    run "${@:3}"
    expect "$1"
    expect_equal "$BODY" ""
    expect_match "$ERROR" "$2"
}

# make_game FOLDER PLUGIN...: the example game on the stand-in engine. Without maps, no fight opens
# with the roll for a surprise, which the stand-in lacks.
make_game() {
    bash "$SOURCE_DIR/tests/scripts/make-game.sh" "$@"
    rm "$1"/data/Map*.json
}

# The result in BODY, less what tells how it was played.
figures() {
    jq 'del(.seconds, .backend, .backend_reason, .scripts_hash, .notices)
        | del(.. | objects | select(.narrowed == null).narrowed)' <<<"$BODY"
}
