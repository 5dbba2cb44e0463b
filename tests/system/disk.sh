#!/usr/bin/env bash
# A database on a small disk of its own: a second server is refused, and so are commands while the
# disk is full.
if (($# == 0)); then
    unshare=(unshare --mount)
    ((EUID == 0)) || unshare+=(--map-root-user)
    "${unshare[@]}" true || exit 77 # This machine lets no test mount a disk.
    disk=$(mktemp -d)
    trap 'rmdir "$disk"' EXIT
    "${unshare[@]}" bash "$0" "$disk"
    exit
fi
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

mount -t tmpfs -o size=8m tmpfs "$1"
cd "$1"
DB=$1/fray.db
start_server --game "demo=$EXAMPLES/rpgmaker"
post /v1/parties '{"game": "demo"}'
party=/v1/parties/$(field .id)
exp=$(field '.party[0].exp')
seq=0

refusal=$(timeout 60 "$FRAY" serve --listen 127.0.0.1:0 --db "$DB" 2>&1) && fail "a second server ran"
expect_match "$refusal" 'in use'

gain_exp() {
    post "$party/commands" '{"seq": '$seq', "commands": [{"action": "gain_exp", "member": 0, "amount": 1}]}'
    [[ $STATUS == 200 ]] && seq=$((seq + 1))
}

expect_only_acknowledged_commands() {
    get "$party"
    expect 200 ".seq == $seq and .party[0].exp == $((exp + seq))"
}

check gain_exp
cat /dev/zero >filler 2>/dev/null || true
while gain_exp; do
    ((seq < 1000)) || fail "a full disk took every command"
done
expect_problem 503 storage_failed full
expect_only_acknowledged_commands

rm filler
eventually gain_exp
expect_only_acknowledged_commands
post /v1/battles '{"game": "demo", "troop": 1}'
expect 201

kill_server
start_server --game "demo=$EXAMPLES/rpgmaker"
expect_only_acknowledged_commands
