#!/usr/bin/env bash
# Runs a study as a Slurm job array, then merges its parts into FOLDER/result.json.
# Prints the id of the job that merges. sbatch takes more settings from SBATCH_* variables.
# Usage: deploy/slurm.sh SHARDS FOLDER sim|sweep|audit FLAG...
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS FOLDER sim|sweep|audit FLAG..." >&2
    exit 2
fi
shards=$1 folder=$(realpath --canonicalize-missing "$2")
shift 2
if ! FRAY=$(realpath --quiet "$(command -v "${FRAY:-fray}")"); then
    echo "slurm.sh: install fray, or set FRAY to its path" >&2
    exit 1
fi
export FRAY
mkdir "$folder" # A new one, so that no part of an earlier study gets into the result.

array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${THREADS:-1}" \
    --output="$folder/part-%a.log" "$(dirname "$0")/shard.sbatch" "$folder" "$@")
sbatch --parsable --job-name=fray-merge --dependency="afterok:${array%;*}" \
    --kill-on-invalid-dep=yes --chdir="$folder" --output=merge.log \
    --wrap="\"\$FRAY\" merge part-*.json --json >merged && mv merged result.json"
