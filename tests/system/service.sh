#!/usr/bin/env bash
# The systemd unit is valid and hardened, and its command line starts a server.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

unit=$SCRATCH/fray.service
ln -s "$FRAY" "$SCRATCH/program"
sed "s|/usr/local/bin/fray|$SCRATCH/program|" "$SOURCE_DIR/deploy/fray.service" >"$unit"

# It only warns of a misspelt setting, and also of other units on the machine.
complaints=$(systemd-analyze verify "$unit" 2>&1) || fail "$complaints"
expect_equal "$(grep fray <<<"$complaints" || true)" ""
# An exposure of 2.0 or less, on a scale up to 10.
check systemd-analyze security --offline=true --threshold=20 --no-pager "$unit"

mkdir "$SCRATCH/fray"
echo a-token-that-is-long-enough >"$SCRATCH/tokens"
read -ra flags < <(sed -n "s|%[Sd]|$SCRATCH|g; s|^ExecStart=.* serve ||p" "$unit" |
    sed 's/.{FRAY_LISTEN}/127.0.0.1:0/; s/.FRAY_OPTIONS//')
start_server "${flags[@]}"
get /v1/games
expect 401
get /v1/games -H "Authorization: Bearer $(<"$SCRATCH/tokens")"
expect 200
check test -s "$SCRATCH/fray/fray.db"
