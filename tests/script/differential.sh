#!/usr/bin/env bash
# Random scripts must give what Node.js gives.
set -euo pipefail
node "$SOURCE_DIR/tests/script/differential.js" "$(dirname "$FRAY")/tests/script/evaluate"
