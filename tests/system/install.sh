#!/usr/bin/env bash
# What `make install` gives is complete, and works away from the checkout.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

stage=$SCRATCH/stage
# A make of its own, without the job server and variables of the one that runs the tests.
MAKEFLAGS='' make --silent -C "$(dirname "$FRAY")" install DESTDIR="$stage" >/dev/null
expect_equal "$(find "$stage" -type f -printf '%P\n' | grep -oE '[a-z]+/[^/]+$' | LC_ALL=C sort | xargs)" \
    "bin/fray include/fray-json.h include/fray.h lib/libfray-json.a lib/libfray.a \
pkgconfig/fray-json.pc pkgconfig/fray.pc"

cp -R --no-preserve=mode "$EXAMPLES" "$SCRATCH/copy"
cd "$SCRATCH/copy"
FRAY=$(find "$stage" -type f -name fray)

# The libraries, through nothing but pkg-config.
read -ra flags < <(PKG_CONFIG_SYSROOT_DIR=$stage \
    PKG_CONFIG_PATH=$(find "$stage" -name pkgconfig) pkg-config --cflags --libs fray-json)
check cc -std=c11 -Wall -Wextra -Wpedantic -Werror ${SANITIZE:+"-fsanitize=$SANITIZE"} \
    embed.c "${flags[@]}" -o embed
for game in rpgmaker phase duel; do
    expect_equal "$(./embed $game "$(<$game/setup.json)" | jq -r .status)" ended
done
expect_match "$(./embed rpgmaker '{"troop": 999}' 2>&1 || true)" '/troop: .*999'

# The program, which plays the same battle as the library.
expect_equal "$("$FRAY" sim --game rpgmaker --policy attack --battles 1 --seed 42 --json | jq .draws)" \
    "$(./embed rpgmaker "$(<rpgmaker/setup.json)" | jq .draws)"
start_server --game demo=rpgmaker
get /openapi.json
expect 200 '.paths | has("/v1/battles")'
post /v1/battles '{"game": "demo", "troop": 1}'
expect 201
