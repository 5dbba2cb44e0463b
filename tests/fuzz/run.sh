#!/usr/bin/env bash
# Fuzzes one target after another under ASan and UBSan, each for RUNS inputs or for that many seconds,
# whichever comes first. The default is every target, a million inputs and twenty minutes.
# Usage: [RUNS=N] tests/fuzz/run.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-1200}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(ls tests/fuzz/inputs)

deploy/install.sh build test fuzz
deploy/build.sh fuzz tests/fuzz/fuzzer

# A stack for each allocation would take most of the time. To see one, run the fuzzer on the input.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=8:detect_stack_use_after_return=0
ASAN_OPTIONS+=:allocator_release_to_os_interval_ms=-1
export UBSAN_OPTIONS=print_stacktrace=1

fuzz() {
    local work=build-fuzz/work/$1 dictionary=tests/fuzz/$1.dict
    mkdir -p "$work/corpus"
    [[ -f $dictionary ]] || dictionary=tests/fuzz/json.dict
    # The server's log of refused requests would bury the fuzzer's. Leaks are looked for at the end.
    # Under the usual threshold, libFuzzer's own list of rare features takes up to half of the time.
    if FUZZ_TARGET=$1 build-fuzz/tests/fuzz/fuzzer -dict="$dictionary" -runs="${RUNS:-1000000}" \
        -max_total_time="$seconds" -max_len=20000 -timeout=60 -detect_leaks=0 -reload=0 -close_fd_mask=2 \
        -entropic_scale_per_exec_time=1 -entropic_feature_frequency_threshold=3 -print_funcs=0 \
        -artifact_prefix="$work/" \
        "$work/corpus" "tests/fuzz/inputs/$1" >"$work/log" 2>&1; then
        echo "$1: clean, $(grep ^Done "$work/log"), $(grep -o 'cov: [0-9]*' "$work/log" | tail -n 1)"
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
