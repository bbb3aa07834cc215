#!/bin/bash
# Joins the shards that an array of run.sbatch wrote, and verifies the result. If any shard is missing or unfinished,
# it says which.
#
#   sbatch --dependency=afterany:ARRAY_JOB_ID merge.sbatch FILE.h5 SHARDS [MERGE_OPTION...]
#
# PATIENCE and PATIENCE_MODULES are as in run.sbatch.
#
#SBATCH --job-name=patience-merge
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --open-mode=append

child=
warned=
# shellcheck disable=SC2317  # The trap calls it.
pass_on() {
    warned=yes
    [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null
}
trap pass_on USR1

if (($# < 2)); then
    echo "usage: sbatch [SBATCH_OPTION...] merge.sbatch FILE.h5 SHARDS [MERGE_OPTION...]" >&2
    exit 2
fi
output=$1
count=$2
shift 2

# Under --export=NONE the job has none of the submitting shell's functions.
# shellcheck source=/dev/null
[[ -z ${PATIENCE_MODULES:-} ]] || command -v module >/dev/null || source /etc/profile
for name in ${PATIENCE_MODULES:-}; do
    module load "$name" || exit 1
done

# A job that was submitted from a step inherits that step's variables. PMIX_MCA_* are the site's settings.
for name in "${!PMIX_@}" "${!SLURM_STEP_@}" "${!SLURM_PTY_@}" "${!SLURM_CPU_BIND@}" PMI_{RANK,SIZE,FD,JOBID}; do
    [[ $name == PMIX_MCA_* ]] || unset "$name"
done

shards=()
for ((index = 0; index < count; index++)); do
    shards+=("${output%.h5}.shard-$index-of-$count.h5")
done

# Runs the program in the background, as only then can the trap run, and returns its exit code.
launch() {
    local code
    [[ -z $warned ]] || return 75
    "${PATIENCE:-patience}" "$@" &
    child=$!
    # A signal ends the wait, but not the child.
    while kill -0 "$child" 2>/dev/null; do wait "$child"; done
    wait "$child"
    code=$?
    child=
    return "$code"
}

progress_of_check() { cat -- "$output".verifying-* "$output"/*.verifying-* 2>/dev/null | cksum; }

# A later round must not merge again, as --force would, since the check of a new file starts afresh.
merged=$output.merged-$SLURM_JOB_ID
progress_before=
if [[ -e $merged ]]; then
    progress_before=$(progress_of_check)
    launch verify "$output"
else
    launch merge -o "$output" "$@" "${shards[@]}" >/dev/null && touch -- "$merged" && launch verify "$output"
fi
code=$?

# A stopped merge or check keeps what it has done, so each round gets further. A cancelled job stays cancelled.
if ((code == 75)) && [[ $(progress_of_check) == "$progress_before" ]]; then
    echo "patience: giving up after a round with no progress; submit again with a longer --time" >&2
    code=1
elif ((code == 75)) && scontrol show job "$SLURM_JOB_ID" | grep -Eq 'JobState=RUNNING|Reason=TimeLimit'; then
    echo "patience: not finished yet, so requeuing" >&2
    scontrol requeue "$SLURM_JOB_ID"
    exit 75
fi
rm -f -- "$merged"
exit "$code"
