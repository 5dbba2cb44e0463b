#!/usr/bin/env bash
# After every kind of load, a server ends with no handle open. Given SOAK_SECONDS=120 or more, its
# memory must also stay flat.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

check node "$SOURCE_DIR/tests/system/soak.js" "$DB" "${SOAK_SECONDS:-3}"
