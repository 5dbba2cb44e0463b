#!/bin/bash
# The examples in docs/server/api.md work, one after the other.
# shellcheck source=tests/api/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

start_server --game "demo=$SOURCE_DIR/examples/rpgmaker"
ln -s "$SOURCE_DIR/examples" "$SCRATCH/examples"
sed -n '/^```sh$/,/^```$/{/^```/!p}' "$SOURCE_DIR/docs/server/api.md" >"$SCRATCH/examples.sh"
said=$(cd "$SCRATCH" && PATH=$(dirname "$FRAY"):$PATH url=$URL bash -eo pipefail examples.sh) ||
    fail "an example failed after: ${said: -1500}"
expect_match "$said" 'event: snapshot.*"outcome":"victory".*"orchard"'
expect_equal "$(cat "$SERVER_LOG")" ''
