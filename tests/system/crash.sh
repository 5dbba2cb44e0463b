#!/usr/bin/env bash
# kill -9 under load loses no acknowledged command and applies none twice. KILLS sets how often.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

check node "$SOURCE_DIR/tests/system/crash.js" "$DB" "${KILLS:-20}"
