#!/bin/bash
# Runs a patience job to its end, requeuing itself at each time limit, and verifies the result.
#
#   sbatch --nodes=4 --exclusive --time=1:00:00 run.sbatch JOB.toml FILE.h5 [RUN_OPTION...]
#   sbatch --array=0-99 --time=1:00:00 run.sbatch JOB.toml FILE.h5 [RUN_OPTION...]      (then merge.sbatch)
#
# PATIENCE           the program (default: patience, from PATH)
# PATIENCE_MODULES   environment modules to load, separated by spaces
# PATIENCE_LAUNCHER  srun, mpirun, or a whole command such as "srun --mpi=cray_shasta" (default: srun if it suits)
# PATIENCE_TASKS     "all" for a task on each CPU, or "asked" for as many as sbatch was asked for (default: whichever
#                    the variables of SLURM suggest)
# PATIENCE_SHARDS    the number of shards, if the array is only some of them
#
#SBATCH --job-name=patience
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --open-mode=append

# SLURM warns only this shell, which must pass the warning on.
child=
warned=
# shellcheck disable=SC2317  # The trap calls it.
pass_on() {
    warned=yes
    [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null
}
trap pass_on USR1 TERM

if (($# < 2)); then
    echo "usage: sbatch [SBATCH_OPTION...] run.sbatch JOB.toml FILE.h5 [RUN_OPTION...]" >&2
    exit 2
fi
patience=${PATIENCE:-patience}
job=$1
output=$2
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
export SLURM_EXPORT_ENV=ALL

options=()
for option in "$@"; do
    # In a later round, --force would throw away a finished file that only waits to be verified.
    [[ $option == --force && ${SLURM_RESTART_COUNT:-0} -gt 0 ]] || options+=("$option")
done
if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
    shards=${PATIENCE_SHARDS:-$SLURM_ARRAY_TASK_COUNT}
    output=${output%.h5}.shard-$SLURM_ARRAY_TASK_ID-of-$shards.h5
    options+=(--shard "$SLURM_ARRAY_TASK_ID/$shards")
fi

# Adds up a list such as "16(x3),8", after dividing each node's number by $2.
over_nodes() {
    local group number nodes total=0
    for group in ${1//,/ }; do
        read -r number nodes <<<"${group//[^0-9]/ }"
        total=$((total + ${nodes:-1} * (number / ${2:-1})))
    done
    echo "$total"
}

# SLURM_NTASKS can be set though nobody counted the tasks: it is inherited inside salloc, and with a limit on the
# threads of a core it is the number of nodes.
tasks=$(over_nodes "$SLURM_TASKS_PER_NODE")
if [[ -z ${PATIENCE_TASKS:-} ]]; then
    PATIENCE_TASKS=asked
    [[ ${SLURM_NTASKS:-} == "$tasks" ]] || PATIENCE_TASKS=all
    [[ -z ${SLURM_THREADS_PER_CORE:-} || -n ${SLURM_NTASKS_PER_NODE:-} ]] || ((tasks > SLURM_JOB_NUM_NODES)) ||
        PATIENCE_TASKS=all
fi
if [[ $PATIENCE_TASKS == all ]]; then
    cpus=${SLURM_CPUS_PER_TASK:-1}
    if [[ -n ${SLURM_NTASKS_PER_CORE:-} && -z ${SLURM_THREADS_PER_CORE:-} ]]; then
        # That is a cap, so each task takes its share of a core's threads.
        threads=$(sinfo --noheader --Node --nodes="$SLURM_JOB_NODELIST" --format=%Z | sort -n | head -n 1)
        ((cpus * SLURM_NTASKS_PER_CORE >= threads)) || cpus=$((threads / SLURM_NTASKS_PER_CORE))
    fi
    tasks=$(over_nodes "$SLURM_JOB_CPUS_PER_NODE" "$cpus")
    unset SLURM_NTASKS SLURM_NPROCS SLURM_NTASKS_PER_NODE
    # mpirun takes its slots from this.
    ((cpus > 1)) || SLURM_TASKS_PER_NODE=$SLURM_JOB_CPUS_PER_NODE
fi

# MPICH and its relatives (Intel's, Cray's, MVAPICH) share one library version, and start by PMI2 rather than PMIx.
plugin=pmix
if ldd "$(command -v "$patience")" 2>/dev/null | grep -Eq 'libmpi[a-z_]*\.so\.12'; then plugin=pmi2; fi

read -ra launcher <<<"${PATIENCE_LAUNCHER:-srun}"
if [[ ${launcher[*]} == srun ]]; then
    if srun --mpi=list 2>&1 | grep -q "$plugin"; then launcher+=(--mpi="$plugin"); else launcher=(mpirun); fi
fi
if [[ ${launcher[*]} =~ ^mpi(run|exec)$ && $plugin == pmix ]]; then
    launcher+=(--oversubscribe --bind-to none)
    ((EUID != 0)) || launcher+=(--allow-run-as-root)
elif [[ ${launcher[0]##*/} == srun ]]; then
    launcher=("${launcher[0]}" --export=ALL --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" --input=0 --kill-on-bad-exit=1
        "${launcher[@]:1}")
fi
[[ " ${launcher[*]} " =~ \ (-np?[\ 0-9]|--ntasks[\ =]) ]] || launcher+=(-n "$tasks")
((tasks > 1)) || launcher=()

# Runs the program in the background, as only then can the trap run, and returns its exit code.
launch_once() {
    local code
    [[ -z $warned ]] || return 75
    "${launcher[@]}" "$patience" "$@" <<<"${job_text:-}" >"$answer" &
    child=$!
    # A signal ends the wait, but not the child.
    while kill -0 "$child" 2>/dev/null; do wait "$child"; done
    wait "$child"
    code=$?
    child=
    cat "$answer"
    return "$code"
}

# srun exits with 0 when it cannot start the tasks, as when the last round's step of the same number left a socket on a
# node. The program always ends with an answer, so silence calls for another step.
answer=$(mktemp) || exit 1
trap 'rm -f "$answer"' EXIT
launch() {
    for _ in 1 2 3; do
        launch_once "$@" || return
        [[ ! -s $answer ]] || return 0
        echo "patience: the ranks did not start" >&2
    done
    return 1
}

progress() {
    "$patience" status "$output" --json 2>/dev/null | grep -Eo '"saved":"?[0-9]+|"state":"finished"'
    # The check of a file, or of a grid's cells, can take several rounds too.
    cat -- "$output".verifying-* "$output"/*.verifying-* 2>/dev/null | cksum
}

progress_before=$(progress)
launch run "$job" -o "$output" "${options[@]}"
code=$?
if ((code == 0)) && [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    launch verify "$output"
    code=$?
fi

# Only a stop (75) or a killed rank (128 and more) is worth another round.
stalled=$output.stalled-$SLURM_JOB_ID
if ((code != 75 && code < 128)); then
    rm -f "$stalled"
    exit "$code"
fi

if [[ $(progress) != "$progress_before" ]]; then
    rm -f "$stalled"
elif [[ -e $stalled ]]; then
    rm -f "$stalled"
    echo "patience: giving up after two rounds with no progress; submit again with a longer --time" >&2
    exit 1
else
    touch "$stalled"
fi

# A job that its owner cancelled stays cancelled.
self=${SLURM_ARRAY_JOB_ID:+${SLURM_ARRAY_JOB_ID}_}${SLURM_ARRAY_TASK_ID:-$SLURM_JOB_ID}
if scontrol show job "$self" | grep -Eq 'JobState=RUNNING|Reason=TimeLimit'; then
    echo "patience: not finished yet, so requeuing" >&2
    scontrol requeue "$self"
else
    rm -f "$stalled"
fi
exit 75
