#!/usr/bin/env bash
# A test for tests/cross/run.sh: another system's fray plays the conformance cases of some games,
# and gives this one's figures for each of their troops. GAMES='*' takes them all.
set -euo pipefail
cases=$(cd "$(dirname "$0")/../../shared/conformance" && pwd)

cd "$cases/games"
# shellcheck disable=SC2206 # The patterns are meant to be expanded.
games=(${GAMES:-mv-default mz-default})
node "$cases/check.js" --fray "$FRAY" "${games[@]}"
bash "$SOURCE_DIR/tests/cross/same.sh" "${games[@]/#/$PWD/}"
