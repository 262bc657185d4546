#!/usr/bin/env bash
# Usage: gather.sh FOLDER SHARDS DATABASE [ARGUMENT OF REPLAY...]
# The last step of each recipe. Merges the shards' databases, replays the result so that each
# finding is shown once, and accounts for every shard. The exit status is also put in FOLDER/status.
set -u
folder=${1:?} shards=${2:?} database=${3:?}
shift 3
gridcheck=${GRIDCHECK:-gridcheck}

conclude() {
  printf '\n%s\n' "$2"
  echo "$1" >"$folder/status"
  exit "$1"
}

databases=() lines=() wrong=() lost=() refused=0
for ((shard = 1; shard <= shards; shard++)); do
  own=$folder/$shard
  status=$(cat "$own/status" 2>/dev/null)
  # The last error of gridcheck's own, else the last line.
  last_words=$(awk '/^gridcheck[a-z ]*: / { error = $0 } END { print error ? error : $0 }' \
    "$own/log" 2>/dev/null)
  # Even a shard that died has stored what it found until then.
  if [[ -s $own/shard.db ]]; then
    databases+=("$own/shard.db")
  elif [[ $status == 0 ]]; then
    status=3 last_words="its database is missing"
  fi
  case $status in
  0) lines+=("shard $shard: $last_words") ;;
  1) wrong+=("$shard") && lines+=("shard $shard: $last_words") ;;
  2 | 3) lost+=("$shard") && lines+=("shard $shard could not do its job: $last_words") ;;
  *) lost+=("$shard") && lines+=("shard $shard died or never ran${status:+ (exit $status)}") ;;
  esac
  [[ $status != 2 ]] || ((++refused))
done

merged=0 replayed=0
if ((${#databases[@]})); then
  "$gridcheck" corpus merge --db "$database" "${databases[@]}" | tail -n 1
  merged=${PIPESTATUS[0]}
fi
if ((refused < shards)); then
  "$gridcheck" replay --db "$database" "$@"
  replayed=$?
  echo
fi
printf '%s\n' "${lines[@]}"

unfinished=${lost[*]:+ Shards that did not finish: ${lost[*]} (see $folder/NUMBER/log).}
if ((${#wrong[@]})); then
  conclude 1 "Failed: ${#wrong[@]} of $shards shards found the solver wrong.$unfinished"
elif ((replayed == 1)); then
  conclude 1 "Failed: the solver is wrong on a known case.$unfinished"
elif ((refused == shards)); then
  conclude 2 "No result: every shard refused the arguments."
elif ((${#lost[@]})); then
  conclude 3 "No result: $((shards - ${#lost[@]})) of $shards shards passed.$unfinished"
elif ((merged || replayed)); then
  conclude 3 "No result: the shards' databases could not all be merged and replayed."
fi
conclude 0 "Passed: all $shards shards finished, and everything compared agreed."
