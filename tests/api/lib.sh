# shellcheck shell=bash
# For tests that use curl against a real server. Source it, then:
#
#   start_server --game "demo=$SOURCE_DIR/examples/duel"
#   post /v1/battles '{"game": "demo"}'
#   expect 201 '.status == "awaiting"'
#
# The first failed expectation ends the test. At the end the server must drain and exit with 0.

set -euo pipefail

: "${SOURCE_DIR:=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}"
: "${FRAY:=$SOURCE_DIR/build/fray}"
: "${STOP_SIGNAL:=TERM}" # Under Wine it is INT, and FRAY_EXE is set.

SCRATCH=$(mktemp -d) # Removed at the end.
DB=$SCRATCH/fray.db  # Set it to :memory: or another file before start_server.
SERVER_LOG=$SCRATCH/server.log
export XDG_CACHE_HOME=$SCRATCH/cache
SERVER_PID=
URL=
STATUS=
BODY=
passed=0

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]} of $0: $*" >&2
    exit 1
}

finish() {
    local status=$? pid
    if ((status == 0)) && [[ $SERVER_PID ]] && ! stop_server; then
        status=1
    fi
    for pid in $(jobs -p); do
        { kill -KILL "$pid" && wait "$pid"; } 2>/dev/null || true
    done
    if ((status != 0)) && [[ -s $SERVER_LOG ]]; then
        tail -n 40 "$SERVER_LOG" >&2
    fi
    rm -rf "$SCRATCH"
    echo "$passed passed, $((status != 0 && status != 77)) failed"
    exit "$status"
}
trap finish EXIT

# eventually COMMAND...: repeats a command until it succeeds, for up to a minute.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never came true: $* (last answer: $STATUS ${BODY:0:600})"
        sleep 0.02
    done
}

is_listening() {
    URL=$(sed -n 's/^listening on //p' "$1")
    [[ $URL ]] || ! kill -0 "$SERVER_PID" 2>/dev/null
}

# start_server FLAG...: sets URL and SERVER_PID. MEMORY_CAP, in KiB, caps the server's data.
start_server() {
    local output
    output=$(mktemp -p "$SCRATCH")
    (
        [[ -z ${MEMORY_CAP:-} || ${SANITIZE:-} || ${FRAY_EXE:-} ]] || ulimit -d "$MEMORY_CAP"
        exec "$FRAY" serve --listen 127.0.0.1:0 --db "$DB" "$@"
    ) >"$output" 2>>"$SERVER_LOG" &
    SERVER_PID=$!
    eventually is_listening "$output"
    [[ $URL ]] || fail "the server did not start"
}

# Asks the server to stop, and fails unless it exits with 0.
stop_server() {
    local pid=$SERVER_PID status=0
    SERVER_PID=
    kill -"$STOP_SIGNAL" "$pid"
    wait "$pid" || status=$?
    ((status == 0)) || echo "the server exited with $status" >&2
    return "$status"
}

kill_server() {
    kill -KILL "$SERVER_PID"
    wait "$SERVER_PID" 2>/dev/null || true
    SERVER_PID=
}

# request METHOD PATH [CURL_FLAG...]: sets STATUS and BODY.
request() {
    local answer
    answer=$(curl -gsS --noproxy '*' --max-time 60 -X "$1" -D "$SCRATCH/headers" \
        -w '%{http_code}' "${@:3}" "$URL$2") || fail "curl failed on $1 $2"
    STATUS=${answer: -3}
    BODY=${answer:0:-3}
    BODY=${BODY%$'\n'}
    [[ -z ${RECORDING:-} ]] || record "$@"
}

# Adds the last exchange to the file RECORDING, for tests/openapi.
record() {
    local sent=
    [[ ${3:-} != --data-binary ]] || sent=$4
    printf '%s\0' "$1" "$2" "$sent" "$STATUS" "$(header Content-Type)" "$BODY" >>"$RECORDING"
}

# get PATH [CURL_FLAG...]
get() {
    request GET "$@"
}

# post PATH BODY [CURL_FLAG...]
post() {
    request POST "$1" --data-binary "$2" "${@:3}"
}

# field FILTER: a part of the last answer, as text. From version 1.7, jq would keep 1.0 apart from 1.
field() {
    jq -cr "($1) | walk(if type == \"number\" then . + 0 else . end)" <<<"$BODY"
}

# header NAME: a header of the last answer.
header() {
    sed -n "s/^$1: \(.*\)\r$/\1/Ip" "$SCRATCH/headers"
}

# holds FILTER [JQ_FLAG...]: whether a jq filter is true of the last answer.
holds() {
    [[ $(jq "${@:2}" "$1" <<<"$BODY") == true ]]
}

# shows PATH FILTER [CURL_FLAG...]: whether a filter is true of a resource now; for `eventually`.
shows() {
    get "$1" "${@:3}"
    holds "$2"
}

# expect STATUS [FILTER [JQ_FLAG...]]
expect() {
    [[ $STATUS == "$1" ]] || fail "wanted $1, got $STATUS ${BODY:0:1500}"
    (($# == 1)) || holds "${@:2}" || fail "not true: $2 in ${BODY:0:3000}"
    passed=$((passed + 1))
}

# expect_problem STATUS CODE [TEXT]: the detail must contain the text.
expect_problem() {
    # shellcheck disable=SC2016 # These are jq's variables.
    expect "$1" '.code == $code and (.detail | contains($text))' --arg code "$2" --arg text "${3:-}"
}

# expect_equal GOT WANTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "wanted ${2:0:1500}"$'\n'"got ${1:0:1500}"
    passed=$((passed + 1))
}

# expect_same_json GOT WANTED: by value, since newer versions of jq print 1.0 as it was written.
expect_same_json() {
    jq -es 'length == 2 and .[0] == .[1]' <<<"$1 $2" >/dev/null || fail "wanted ${2:0:1500}"$'\n'"got ${1:0:1500}"
    passed=$((passed + 1))
}

# expect_match TEXT PATTERN: an extended regular expression.
expect_match() {
    [[ $1 =~ $2 ]] || fail "no match for $2 in ${1:0:1500}"
    passed=$((passed + 1))
}

# events PATH [CURL_FLAG...]: the data of a stream, one event a line, until it ends.
events() {
    curl -gsSN --noproxy '*' --max-time 60 "${@:2}" "$URL$1" | sed -un 's/^data: //p'
}

# metric NAME: its value, labels included in the name.
metric() {
    curl -sS --noproxy '*' "$URL/metrics" | awk -v name="$1" '$1 == name { print $2 }'
}

# metric_is NAME VALUE: for `eventually`.
metric_is() {
    [[ $(metric "$1") == "$2" ]]
}

# connect: opens a socket to the server, whose descriptor is SOCKET.
connect() {
    # shellcheck disable=SC2034 # For the caller.
    exec {SOCKET}<>"/dev/tcp/127.0.0.1/${URL##*:}"
}

# raw TEXT: sends text with printf's escapes, and prints all that comes back until the server closes.
raw() (
    connect
    printf %b "$1" >&"$SOCKET"
    timeout 60 cat <&"$SOCKET" | tr -d '\r'
)

# expect_refusal TEXT FLAG...: fray serve must fail with these flags, and say so.
expect_refusal() {
    local said
    if said=$(timeout 60 "$FRAY" serve --listen 127.0.0.1:0 --db :memory: "${@:2}" 2>&1); then
        fail "the server ran with ${*:2}"
    fi
    expect_match "$said" "$1"
}
