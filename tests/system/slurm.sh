#!/usr/bin/env bash
# Studies sharded through a real one-host Slurm merge to exactly the unsharded results. Needs root.
# The cluster has a network, a host name and processes of its own, and ends with the test.
if (($# == 0)); then
    unshare=(unshare --net --uts --pid --fork --kill-child --mount-proc)
    "${unshare[@]}" true || exit 77 # Only root can make such a cluster.
    exec "${unshare[@]}" bash "$0" unshared
fi
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm resolves no name while 127.0.0.1 is the only address.
cd "$SCRATCH"
chmod 755 .
mkdir state spool

mungekey --create --keyfile=munge.key
munged --foreground --force --socket="$PWD/munge.socket" --key-file=munge.key \
    --pid-file=munge.pid --seed-file=munge.seed 2>>"$SERVER_LOG" &

export SLURM_CONF=$PWD/slurm.conf
cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
EOF
echo CgroupPlugin=cgroup/v1 >cgroup.conf # Unused; the plugin for v2 would ask systemd for a scope.
eventually test -S munge.socket
slurmctld -D 2>>"$SERVER_LOG" &
slurmd -D 2>>"$SERVER_LOG" &

cluster_is_idle() {
    [[ $(sinfo --noheader --format=%t) == idle && -z $(squeue --noheader) ]]
}

expect_same_result_in_shards() {
    expect_match "$("$SOURCE_DIR/deploy/slurm.sh" 3 "$1" "$@")" '^[0-9]+$'
    eventually cluster_is_idle
    [[ -f $1/result.json ]] || fail "no result: $(cat "$1"/*.log)"
    expect_equal "$(jq -cS 'del(.seconds)' "$1/result.json")" \
        "$("$FRAY" "$@" --json | jq -cS 'del(.seconds)')"
}

eventually cluster_is_idle
expect_same_result_in_shards sim --game "$EXAMPLES/rpgmaker" --policy random --battles 5000
expect_same_result_in_shards sweep --game "$EXAMPLES/rpgmaker" --vary level=8:11 --battles 100
expect_same_result_in_shards audit --game "$EXAMPLES/phase" --battles 100 --strong skilled

# A shard that fails leaves no result, and no job that waits for ever.
check "$SOURCE_DIR/deploy/slurm.sh" 2 broken sim --game nowhere >/dev/null
eventually cluster_is_idle
check test ! -e broken/result.json
check grep -q 'no such folder' broken/part-1.log
