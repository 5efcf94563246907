#!/bin/bash
# Rates a list as a Slurm job array, one shard a task:
#
#   sbatch --array=1-100 scripts/rate.sbatch LIST FOLDER [FLAGS FOR RATE]
#   truthlink merge FOLDER/shard-*.out > ratings
#
# With the word `generate` in the place of LIST, it makes puzzles. The flags must then have --seed.
#
# The first array must run from 1 to the number of shards. After that, any of its tasks can be submitted
# again with the same arguments, as in --array=2,7. A task that is killed, preempted or near its time limit
# goes back into the queue and resumes. Each task uses the CPUs that Slurm gives it, unless the flags have
# --threads. Set TRUTHLINK if the program is not on the PATH.
#
#SBATCH --job-name=truthlink
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -u

usage='usage: sbatch --array=1-N rate.sbatch LIST FOLDER [FLAGS FOR RATE]'
list=${1:?$usage}
folder=${2:?$usage}
task=${SLURM_ARRAY_TASK_ID:?$usage}
last=${SLURM_ARRAY_TASK_MAX:?$usage}
shift 2
# Something that kills every attempt must not fill the queue for ever.
most_restarts=${MOST_RESTARTS:-100}

# The array may be only a part of the run, so the number of shards is taken from a record if there is one.
shards=$(grep -hos '"of":[0-9]*' "$folder"/shard-*.out.run | head -n 1 | cut -d : -f 2)
if [ -z "$shards" ] && [ "${SLURM_ARRAY_TASK_COUNT:-$last}" != "$last" ]; then
    echo "$folder has no shard yet, so the array must run from 1 to the number of shards" >&2
    exit 2
fi

# SLURM_CPUS_PER_TASK is set only by -c. Without it a task may still have a whole node.
threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-}}
for flag in "$@"; do
    case $flag in --threads | --threads=*) threads= ;; esac
done

mkdir -p "$folder" || exit
job=(rate "$list")
if [ "$list" = generate ] && [ ! -f "$list" ]; then
    job=(generate)
fi
"${TRUTHLINK:-truthlink}" "${job[@]}" --shard "$task/${shards:-$last}" ${threads:+--threads "$threads"} \
    -o "$folder/shard-$task.out" --resume "$@" &
worker=$!
# The worker must have let go of its file before the task starts again.
trap 'kill "$worker"; wait "$worker"' USR1
wait "$worker"
status=$?

# Above 128 it was a signal. Anything else is the program's own answer, and would only come again.
if [ "$status" -gt 128 ] && [ "${SLURM_RESTART_COUNT:-0}" -lt "$most_restarts" ]; then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$task"
fi
exit "$status"
