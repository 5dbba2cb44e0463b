#!/usr/bin/env bash
# Kills, power cuts and failed writes, syncs and allocations lose nothing that was acknowledged,
# apply nothing that was refused, and double nothing. FAULTS sets how many, and SEED which.
# shellcheck source=tests/faults/lib.sh
source "$(dirname "$0")/lib.sh"

with_injector syncs.js
with_injector crash.js "${FAULTS:-45}" "${SEED:-1}"
