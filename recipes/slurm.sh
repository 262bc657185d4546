#!/usr/bin/env bash
# Usage: slurm.sh [--detach] SHARDS fuzz|verify [ARGUMENT...]
# Submits a gridcheck command as a Slurm job array, and a job that merges the shards when all have
# ended. Waits for the result, unless --detach is given. The nodes must share the current folder.
# --time and --jobs (default: 1) hold for each shard. $GRIDCHECK names the program.
#
# Example:
#   SBATCH_PARTITION=long SBATCH_TIMELIMIT=70 slurm.sh 64 verify --time 3600
set -euo pipefail
# shellcheck source=recipes/plan.sh
. "$(dirname "$(readlink -f "$0")")/plan.sh"

wait=(--wait)
if [[ ${1-} == --detach ]]; then wait=() && shift; fi
read_arguments "$@"
need sbatch "run this where Slurm takes jobs"
make_folder

array=$(sbatch --parsable --job-name gridcheck --array "1-$shards" --cpus-per-task "$jobs" \
  --output "$folder/slurm-%a.log" --wrap "bash $folder/shard.sh \$SLURM_ARRAY_TASK_ID") ||
  stop 3 "Slurm refused the job array"
array=${array%%;*}
echo "The shards are job $array. The result will be in $folder/result" >&2

# afterany, since afterok would never merge anything once one shard has died.
merge=$(sbatch --parsable "${wait[@]}" --job-name gridcheck-merge --dependency "afterany:$array" \
  --output "$folder/result" --wrap "bash $folder/gather.sh") || true
[[ $merge ]] || stop 3 "Slurm refused the merge job; when job $array has ended, run $folder/gather.sh"
((${#wait[@]})) || exit 0

# sbatch exits with 1 for a job that was killed too, which must not read as a wrong solver.
[[ -s $folder/status ]] || stop 3 "the merge job died; run $folder/gather.sh"
cat "$folder/result"
exit "$(<"$folder/status")"
