#!/usr/bin/env bash
#SBATCH --job-name=fray-shard
#SBATCH --requeue
# One task of the job array that slurm.sh submits. Arguments: FOLDER COMMAND FLAG...
set -euo pipefail

"$FRAY" "${@:2}" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --threads "$SLURM_CPUS_PER_TASK" >"$1/part-$SLURM_ARRAY_TASK_ID.json"
