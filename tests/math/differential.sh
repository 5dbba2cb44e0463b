#!/usr/bin/env bash
# Math must give what Node.js gives.
set -euo pipefail
# V8 itself rounds otherwise where its compiler fuses operations, and its newer versions may.
node -e 'process.exit(Number(process.arch !== "x64" || parseInt(process.versions.node) > 20))' || exit 77
node "$SOURCE_DIR/tests/math/differential.js" "$(dirname "$FRAY")/tests/math/calculate"
