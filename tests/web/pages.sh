#!/bin/bash
# Works with the pages in Chromium, against real servers. Usage: pages.sh [PATTERN]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export SOURCE_DIR=${SOURCE_DIR:-$here/../..}
export FRAY=${FRAY:-$SOURCE_DIR/build/fray}

# routes.sh takes the sanitizers through the same C.
[[ -z ${SANITIZE:-} ]] || exit 77

tools=$(dirname "$FRAY")/tests/web/tools
mkdir -p "$tools"
cp -f "$here"/package.json "$here"/package-lock.json "$tools"
bash "$SOURCE_DIR/deploy/npm.sh" "$tools"
NODE_PATH=$tools/node_modules exec node "$here/main.js" "$@"
