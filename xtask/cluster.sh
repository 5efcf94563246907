#!/bin/bash
# Rates a list through a real job array on a one-machine Slurm, kills a task on the way, and compares
# the merged shards with a single run. `cargo xtask cluster` runs it in a network namespace of its own.
set -euo pipefail

export TRUTHLINK=$1
list=$2
scratch=$3
script=$PWD/scripts/rate.sbatch
export SLURM_CONF=$scratch/slurm.conf
cd "$scratch"
mkdir state spool

cat >slurm.conf <<EOF
ClusterName=truthlink
SlurmctldHost=localhost
SlurmUser=root
# A requeued task waits for its old credential to expire.
AuthInfo=socket=$scratch/munge.sock,cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/controller.pid
SlurmdPidFile=$scratch/node.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost CPUs=2
PartitionName=all Nodes=ALL Default=YES
EOF

# Waits up to three minutes for a command to succeed.
await() {
    for _ in $(seq 1800); do
        if "$@"; then return; fi
        sleep 0.1
    done
    echo "gave up waiting for: $*" >&2
    return 1
}
is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }
is_drained() { queue=$(squeue --noheader) && [ -z "$queue" ]; }
has_saved_rows() { grep -qs '"bytes":[1-9]' shards/shard-1.out.run; }

daemons=()
stop() {
    scancel --user=root 2>/dev/null && await is_drained
    kill "${daemons[@]}"
    wait
}
trap stop EXIT

# Name lookups fail in a namespace whose only address is 127.0.0.1.
ip link set lo up
ip addr add 127.0.0.2/8 dev lo
mungekey --create --keyfile=munge.key
munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.sock" \
    --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" 2>munge.log &
daemons+=($!)
await test -S munge.sock
slurmctld -D >controller.log 2>&1 &
daemons+=($!)
slurmd -D -N localhost >node.log 2>&1 &
daemons+=($!)
await is_idle

sbatch --array=1-3 "$script" "$list" "$scratch/shards" --json
await has_saved_rows
pkill -KILL -f -- "-o $scratch/shards/shard-1.out"
echo "killed task 1 after $(wc -l <shards/shard-1.out) rows"
if "$TRUTHLINK" merge shards/shard-1.out >/dev/null 2>early.log || ! grep -q 'not finished' early.log; then
    echo "task 1 had finished before it was killed, so nothing was tested" >&2
    exit 1
fi
await is_drained

"$TRUTHLINK" merge shards/shard-*.out >merged
"$TRUTHLINK" rate "$list" --json >single
cmp merged single
echo "the $(wc -l <merged) merged rows equal a single run's"
