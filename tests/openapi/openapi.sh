#!/bin/bash
# The API reference describes the traffic of the other tests, and a client made from it works.
# shellcheck source=tests/api/lib.sh
source "$(dirname "$0")/../api/lib.sh"

[[ -z ${SANITIZE:-} ]] || exit 77
reference=$SOURCE_DIR/proto/openapi.json
tools=$PWD/tests/openapi/tools # The source tree may be read-only.
mkdir -p "$tools"
install -m 644 "$SOURCE_DIR"/tests/openapi/{package.json,package-lock.json,traffic.js,client.mts} "$tools"
"$SOURCE_DIR/deploy/npm.sh" "$tools"

for test in api/{advice,battles,games,jobs,parties,scripts,time_progress,variants} duel/lock_step phase/boss; do
    RECORDING=$SCRATCH/${test//\//-}.traffic bash "$SOURCE_DIR/tests/$test.sh" >/dev/null
done
node "$tools/traffic.js" "$reference" "$SCRATCH"/*.traffic

# A field that the reference lacks must not go unnoticed.
jq 'del(.components.schemas.Enemy.properties.buffs)' "$reference" >"$SCRATCH/lacking.json"
expect_match "$(node "$tools/traffic.js" "$SCRATCH/lacking.json" "$SCRATCH/api-variants.traffic" 2>&1)" \
    '"additionalProperty":"buffs"'

start_server --game "rpgmaker=$SOURCE_DIR/examples/rpgmaker" --game "phase=$SOURCE_DIR/examples/phase" \
    --game "duel=$SOURCE_DIR/examples/duel"
cd "$tools"
node_modules/.bin/openapi-typescript "$reference" --output api.ts
# This generator writes code, with a variable for each parameter, and not only types.
node_modules/.bin/openapi --input "$reference" --output generated
node_modules/.bin/tsc --strict --target es2022 --module nodenext --types node --skipLibCheck \
    client.mts generated/index.ts
node client.mjs "$URL"
