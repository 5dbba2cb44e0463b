#!/usr/bin/env bash
# How late ticks run with many real-time duels on one loop, and how fast duels are simulated.
# Usage: tests/duel/bench.sh [DUELS [SECONDS]]
# Fails if the 99th percentile is a tick late, or if a command waits 50 ms on average.
# shellcheck source=tests/api/lib.sh
source "$(dirname "$0")/../api/lib.sh"

duels=${1:-1000}
seconds=${2:-20}
example=$SOURCE_DIR/examples/duel

for policy in random reactive; do
    "$FRAY" sim --game "$example" --setup "$example/setup.json" --policy "$policy" \
        --battles 20000 --seed 1 --threads 1 --json |
        jq -r --arg policy "$policy" '"duel, one thread, \($policy): "
            + "\(.turns.total / .seconds | round) ticks/s, \(.battles / .seconds | round) duels/s"'
done

# The example's fighters, too tough to fall while they are measured.
mkdir "$SCRATCH/game"
jq '.fighters[].hp = 1000000' "$example/game.json" >"$SCRATCH/game/game.json"
ulimit -n "$(ulimit -Hn)"
start_server --game "bench=$SCRATCH/game"
node "$SOURCE_DIR/tests/duel/bench.js" "$URL" "$duels" "$seconds"
passed=1
