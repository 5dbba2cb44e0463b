#!/usr/bin/env bash
# What `make install` gives is complete, and works away from the checkout.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

stage=$SCRATCH/stage

# A make of its own, without the job server and variables of the one that runs the tests.
staged() {
    MAKEFLAGS='' make --silent -C "$build" "$1" DESTDIR="$stage" >/dev/null
}

# installed_files [TEST OF FIND...]
installed_files() {
    find "$stage" ! -type d "$@" | grep -oE '[a-z]+/[^/]+$' | LC_ALL=C sort | xargs
}

global_names() {
    nm --defined-only --extern-only --format=just-symbols "$@" | sort | xargs
}

# compile PROGRAM SOURCE FLAG...
compile() {
    check cc -std=c11 -Wall -Wextra -Wpedantic -Werror ${SANITIZE:+"-fsanitize=$SANITIZE"} -o "$@"
}

build=$(dirname "$FRAY")
staged install
check test -f "$(find "$stage" -path '*/share/fray/examples/duel/game.json')"
expect_equal "$(installed_files ! -path '*/share/fray/examples/*')" "bin/fray include/fray-bot.h include/fray-json.h include/fray.h \
lib/libfray.a lib/libfray.so lib/libfray.so.0 pkgconfig/fray.pc"

cp -R --no-preserve=mode "$EXAMPLES" "$SCRATCH/copy"
cd "$SCRATCH/copy"
FRAY=$(find "$stage" -type f -name fray)
lib=$(dirname "$(find "$stage" -name libfray.a)")

# Both libraries define the functions of the headers, and no other name.
declared=$(find "$stage" -name '*.h' -exec grep -ohP '^\w.*\K\bfray_\w+(?=\()' {} + | sort | xargs)
expect_match "$declared" 'fray_battle_step .*fray_game_open'
expect_equal "$(global_names --dynamic "$lib/libfray.so")" "$declared"
expect_equal "$(global_names "$lib/libfray.a")" "$declared"
expect_match "$(objdump --private-headers "$lib/libfray.so")" 'SONAME +libfray\.so\.0'

# Programs link with either through nothing but pkg-config.
export PKG_CONFIG_SYSROOT_DIR=$stage PKG_CONFIG_PATH=$lib/pkgconfig LD_LIBRARY_PATH=$lib
read -ra shared < <(pkg-config --cflags --libs fray)
read -ra static < <(pkg-config --cflags --libs --static fray | sed 's/-lfray/-l:libfray.a/')
compile embed embed.c "${shared[@]}"
compile embed-static embed.c "${static[@]}"
expect_match "$(ldd embed)" "libfray\.so\.0 => $lib/"
expect_equal "$(ldd embed-static | grep -c libfray)" 0
for game in rpgmaker phase duel; do
    state=$(./embed $game "$(<$game/setup.json)")
    expect_equal "$(jq -r .status <<<"$state")" ended
    expect_equal "$(./embed-static $game "$(<$game/setup.json)")" "$state"
done
expect_match "$(./embed rpgmaker '{"troop": 999}' 2>&1 || true)" '/troop: .*999'

# The manual names every function, and its first example works.
manual=$SOURCE_DIR/docs/library.md
for name in $declared; do check grep -q "$name(" "$manual"; done
awk '/^```/ { fences++; next } fences == 1' "$manual" >first.c
compile first first.c "${shared[@]}"
expect_equal "$(./first)" won

compile neighbour "$SOURCE_DIR/tests/system/neighbour.c" "${static[@]}"
check ./neighbour rpgmaker

# The program, which plays the same battle as the library.
expect_equal "$("$FRAY" sim --game rpgmaker --policy attack --battles 1 --seed 42 --json | jq .draws)" \
    "$(./embed rpgmaker "$(<rpgmaker/setup.json)" | jq .draws)"
start_server --game demo=rpgmaker
get /openapi.json
expect 200 '.paths | has("/v1/battles")'
post /v1/battles '{"game": "demo", "troop": 1}'
expect 201

staged uninstall
expect_equal "$(installed_files)" ""
