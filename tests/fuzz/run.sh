#!/usr/bin/env bash
# Fuzzes one target after another under ASan and UBSan. The default is every target for 600 s.
# Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(ls tests/fuzz/inputs)

deploy/install.sh build test fuzz
deploy/build.sh fuzz tests/fuzz/fuzzer

fuzz() {
    local work=build-fuzz/work/$1 options=()
    mkdir -p "$work/corpus"
    [[ ! -f tests/fuzz/$1.dict ]] || options=(-dict="tests/fuzz/$1.dict")
    # The server's log of refused requests would bury the fuzzer's.
    if FUZZ_TARGET=$1 UBSAN_OPTIONS=print_stacktrace=1 build-fuzz/tests/fuzz/fuzzer "${options[@]}" \
        -max_total_time="$seconds" -max_len=20000 -timeout=60 -artifact_prefix="$work/" \
        "$work/corpus" "tests/fuzz/inputs/$1" 2>&1 | sed '/^{"time":/d' >"$work/log"; then
        echo "$1: clean, $(tail -n 1 "$work/log"), $(grep -o 'cov: [0-9]*' "$work/log" | tail -n 1)"
    else
        echo "$1: FAILED, see $work/log"
        grep -E '^(SUMMARY|broken rule)|runtime error|Test unit written' "$work/log"
        return 1
    fi
}

status=0
for target in "${targets[@]}"; do
    fuzz "$target" || status=1
done
exit $status
