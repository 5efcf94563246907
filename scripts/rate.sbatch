#!/bin/bash
# Rates a list as a Slurm job array, one shard a task:
#
#   sbatch --array=1-100 scripts/rate.sbatch LIST FOLDER [FLAGS FOR RATE]
#   truthlink merge FOLDER/shard-*.out > ratings
#
# The array must run from 1. A task that is killed, preempted or near its time limit goes back into
# the queue and resumes. Set TRUTHLINK if the program is not on the PATH.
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
shift 2
# Something that kills every attempt must not fill the queue for ever.
most_restarts=${MOST_RESTARTS:-100}

mkdir -p "$folder" || exit
"${TRUTHLINK:-truthlink}" rate "$list" --shard "$task/$SLURM_ARRAY_TASK_MAX" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" -o "$folder/shard-$task.out" --resume "$@" &
worker=$!
trap 'kill "$worker"' USR1
wait "$worker"
status=$?

# Above 128 it was a signal. Anything else is the program's own answer, and would only come again.
if [ "$status" -gt 128 ] && [ "${SLURM_RESTART_COUNT:-0}" -lt "$most_restarts" ]; then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$task"
fi
exit "$status"
