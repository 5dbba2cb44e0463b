#!/usr/bin/env bash
# Installs what is missing, builds, runs the tests and prints their count.
# Usage: tests/run.sh [all] [default|strict|asan|tsan] [TEST...]
#   tests/run.sh                         the quick tests
#   tests/run.sh all                     also those that are slow or need Chromium, HAProxy and the like
#   tests/run.sh asan tests/duel/unit    one program, in another flavour of the build
set -euo pipefail
shopt -s nullglob globstar
cd "$(dirname "$0")/.."

tier=QUICK_TESTS flavour=default
while (($#)); do
    case $1 in
    all) tier=TESTS ;;
    default | strict | asan | tsan) flavour=$1 ;;
    tests/*) break ;;
    *) echo "Usage: tests/run.sh [all] [default|strict|asan|tsan] [TEST...]" >&2 && exit 2 ;;
    esac
    shift
done

folder=$PWD/build-$flavour
case $flavour in
default) folder=$PWD/build ;;
asan) export SANITIZE=address,undefined ;;
tsan) export SANITIZE=thread ;;
esac

deploy/install.sh build test
deploy/build.sh "$flavour"

chosen=${*:-$(deploy/build.sh "$flavour" print-$tier)}
for test in $(deploy/build.sh "$flavour" print-UPPER_TESTS); do
    if [[ " $chosen " == *" $test "* ]]; then
        deploy/install.sh test-all
        break
    fi
done

# Reports go to files, since a test may not watch the output of a server that it started.
export ASAN_OPTIONS="log_path='$folder/sanitizer-report'"
export TSAN_OPTIONS="$ASAN_OPTIONS:suppressions='$PWD/tests/tsan.supp'"
export UBSAN_OPTIONS=$ASAN_OPTIONS:print_stacktrace=1
rm -f "$folder"/sanitizer-report.* "$folder"/tests/**/*.trs

status=0
deploy/build.sh "$flavour" check-chosen CHOSEN="$chosen" || status=1

# Prints how many tests passed and failed in one program, going by its closing line.
count_in_log() {
    sed -En -e 's/^[0-9]+%: Checks: ([0-9]+), Failures: ([0-9]+), Errors: ([0-9]+)$/\1 \2 \3/p' "$1" |
        awk '{ print $1 - $2 - $3, $2 + $3 }'
    sed -En 's/^([0-9]+) passed, ([0-9]+) failed.*/\1 \2/p' "$1"
}

passed=0 failed=0 skipped=0
for result in "$folder"/tests/**/*.trs; do
    log=${result%.trs}.log
    read -r good bad < <(count_in_log "$log" | tail -n 1) || good=0 bad=0
    case $(sed -n 's/^:global-test-result: //p' "$result") in
    PASS) ((good)) || good=1 ;;
    SKIP) skipped=$((skipped + 1)) bad=0 ;;
    *)
        ((bad)) || bad=1
        echo "--- $log"
        tail -n 60 "$log"
        ;;
    esac
    passed=$((passed + good)) failed=$((failed + bad))
done
for report in "$folder"/sanitizer-report.*; do
    echo "--- $report"
    head -n 80 "$report"
    failed=$((failed + 1))
done
if ((status && !failed)); then
    echo "The tests did not build."
    failed=1
fi

summary="$passed passed, $failed failed"
((skipped == 0)) || summary+=", $skipped skipped"
echo "$summary"
((passed && !failed))
