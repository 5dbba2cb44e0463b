#!/usr/bin/env bash
# A failed allocation refuses a request or does no harm. EVERY_ALLOCATION=1 leaves none out.
# shellcheck source=tests/faults/lib.sh
source "$(dirname "$0")/lib.sh"

with_injector allocations.js "$([[ ${EVERY_ALLOCATION:-} ]] && echo 0 || echo 0.3)"
