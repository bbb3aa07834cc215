"""`submit` and the batch scripts, against a real SLURM."""
import json
import os
import subprocess
import time

import h5py
import pytest

from harness import LOST_SEEDS, PROGRAM, ROOT, SEEDS, STAR_DEALS, seeds, wait_until
from slurm_cluster import SlurmCluster

AWKWARD_NAME = "it's \"a\" $(touch oops) `x`; %j.h5"
pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("slurm")]


@pytest.fixture(scope="module")
def slurm():
    if os.geteuid() != 0:
        pytest.skip("only root can run slurmd and make a network namespace")
    cluster = SlurmCluster()
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.stop()


def submit(slurm, patience, *arguments):
    return json.loads(slurm.run(PROGRAM, "submit", "--json", *arguments, cwd=patience.folder))


def logs(patience):
    return "".join(path.read_text() for path in sorted(patience.folder.glob("slurm-*.out")))


def first_line(patience):
    """Of the log, but for srun's own remarks."""
    return next(line for line in logs(patience).splitlines() if not line.startswith("srun:"))


def wait_for_end(slurm, patience, job, state="COMPLETED"):
    wait_until(lambda: slurm.job(job)["JobState"] not in ("PENDING", "RUNNING", "COMPLETING"))
    assert slurm.job(job)["JobState"] == state, logs(patience) + (slurm.state / "log").read_text()[-3000:]


def end_the_round(slurm, job):
    """Sends the warning that comes before a time limit, and skips the wait that follows a requeue."""
    restarts = int(slurm.job(job)["Restarts"])
    slurm.run("scancel", "--batch", "--signal=USR1", job)
    wait_until(lambda: slurm.job(job)["JobState"] not in ("RUNNING", "COMPLETING"))
    if slurm.job(job)["JobState"] == "PENDING":
        assert int(slurm.job(job)["Restarts"]) == restarts + 1
        # A node refuses a launch in the same second in which it revoked the job's last credential.
        time.sleep(2)
        slurm.run("scontrol", "update", f"jobid={job}", "StartTime=now")


def is_running(patience, output):
    return (patience.folder / f"{output}.parts" / "status.json").exists()


def test_a_job_over_three_nodes_runs_its_snapshot_and_is_verified(slurm, patience):
    patience.write("deals.txt", "\n".join(STAR_DEALS))
    patience.write("job.toml", "game = 'delta-star'\ndeals.file = 'deals.txt'")
    patience("run", "job.toml", "-o", "alone.h5")
    job = submit(slurm, patience, "job.toml", "-o", AWKWARD_NAME, "--nodes", 3, "--time", 10, "--", "--hold")["job_id"]
    patience.write("deals.txt", "changed")
    patience.write("job.toml", "changed")
    slurm.run("scontrol", "release", job)
    wait_for_end(slurm, patience, job)
    assert (slurm.job(job)["NumNodes"], slurm.job(job)["TimeLimit"]) == ("3", "00:10:00")
    assert patience.answers(AWKWARD_NAME) == patience.answers("alone.h5")
    assert "is verified" in logs(patience) and not (patience.folder / "oops").exists()


def test_an_array_is_merged_and_verified(slurm, patience):
    patience("run", *seeds("0-2999"), "-o", "alone.h5")
    jobs = submit(slurm, patience, *seeds("0-2999"), "-o", AWKWARD_NAME, "--array", 3)
    wait_for_end(slurm, patience, jobs["merge_job_id"])
    assert patience.answers(AWKWARD_NAME) == patience.answers("alone.h5")
    assert "is verified" in logs(patience)


@pytest.mark.parametrize("form", ["--nodes=2", "--array=2"])
def test_a_grid_is_one_job(slurm, patience, form):
    grid = seeds("0-299", "grid.rules.redeals=[0, 1]")
    jobs = submit(slurm, patience, *grid, "-o", "study", form)
    wait_for_end(slurm, patience, jobs.get("merge_job_id") or jobs["job_id"])
    assert "2 of 2 cells verified" in logs(patience)
    assert [file["digest"] for file in patience.json("compare", "study")["files"]] == [
        file["digest"] for file in patience.json("run", *grid, "-o", "alone")["files"]]


def test_a_queued_grid_keeps_the_pattern_that_was_drawn(slurm, patience):
    patience.write("goal.txt", "    *\n   . .\n  . . .\n . . . .\n* . . . *\n")
    patience.write("job.toml", "game = 'peg'\nsolver = 'census'\nposition.board = 'triangle'\n"
                               "grid.position.finish = ['goal.txt', 'a1']")
    alone = patience.json("run", "job.toml", "-o", "alone")["files"]
    job = submit(slurm, patience, "job.toml", "-o", "study", "--", "--hold")["job_id"]
    patience.write("goal.txt", "changed")
    slurm.run("scontrol", "release", job)
    wait_for_end(slurm, patience, job)
    assert [file["digest"] for file in patience.json("compare", "study")["files"]] == [file["digest"] for file in alone]
    assert all((patience.folder / file["file"].replace("alone", "study")).exists() for file in alone)


def test_a_signalled_job_is_requeued_and_finishes(slurm, patience):
    job = submit(slurm, patience, *seeds("0-999999"), "-o", "out.h5", "--nodes", 3)["job_id"]
    wait_until(lambda: is_running(patience, "out.h5"))
    time.sleep(0.3)
    end_the_round(slurm, job)
    wait_for_end(slurm, patience, job)
    assert slurm.job(job)["Restarts"] == "1" and "is verified" in logs(patience)
    lost = [row["id"] for row in patience.json("query", "out.h5", "--verdict", "lost")["rows"]]
    assert lost == LOST_SEEDS
    with h5py.File(patience.folder / "out.h5") as file:
        assert set(file["timings/tasks/rank"]) == set(range(6))


def test_a_step_that_cannot_start_is_launched_again(slurm, patience):
    job = submit(slurm, patience, *seeds("0-999"), "-o", "out.h5", "--nodes", 1, "--", "--hold", "-w", "n1")["job_id"]
    for step in (0, 2):  # The first tries at the run and at its check.
        (slurm.state / "spool-n1" / f"stepd.slurm.pmix.{job}.{step}").touch()
    slurm.run("scontrol", "release", job)
    wait_for_end(slurm, patience, job)
    assert logs(patience).count("the ranks did not start") == 2 and "is verified" in logs(patience)


def test_plain_sbatch_works_and_so_does_mpirun(slurm, patience):
    job = slurm.run("sbatch", "--parsable", "--nodes=2", "--ntasks=2",
                    f"--export=ALL,PATIENCE={PROGRAM},PATIENCE_LAUNCHER=mpirun", ROOT / "slurm" / "run.sbatch", SEEDS,
                    "out.h5", "--set", "seeds.range=0-999", cwd=patience.folder)
    wait_for_end(slurm, patience, job)
    assert patience.json("verify", "out.h5")["wins_replayed"] == 1000


def ranks_that_worked(patience):
    with h5py.File(patience.folder / "out.h5") as file:
        return len(set(file["timings/tasks/rank"]))


@pytest.mark.parametrize("prefix, options, layout", [
    ([], ["--hint=nomultithread"], "4 ranks of 1 thread on 2 nodes"),
    ([], ["--ntasks-per-core=1"], "4 ranks of 1 thread on 2 nodes"),
    (["salloc", "--ntasks=1"], [], "8 ranks of 1 thread on 2 nodes"),
    (["env", "SLURM_HINT=nomultithread", "srun", "--mpi=pmix"], [], "4 ranks of 1 thread on 2 nodes"),
    ([], ["--ntasks-per-node=1", "--cpus-per-task=4"], "2 ranks of 4 threads on 2 nodes"),
])
def test_every_allocated_core_is_used(slurm, patience, prefix, options, layout):
    job = json.loads(slurm.run(*prefix, PROGRAM, "submit", "--json", *seeds("0-59999"), "-o", "out.h5", "--nodes=2",
                               "--partition=smt", "--", *options, cwd=patience.folder))["job_id"]
    wait_for_end(slurm, patience, job)
    assert first_line(patience) == f"patience: {layout}" and "warning" not in logs(patience)
    assert ranks_that_worked(patience) == int(layout[0])
    assert (slurm.job(job).get("MinMemoryNode") == "0") == ("--cpus-per-task=4" not in options)


@pytest.mark.parametrize("prefix, options", [([], ["--threads-per-core=1"]), (["salloc", "-n1"], ["-c2"])])
def test_plain_sbatch_is_not_misled_by_a_task_count_that_nobody_gave(slurm, patience, prefix, options):
    job = slurm.run(*prefix, "sbatch", "--parsable", "--nodes=2", "--exclusive", "--partition=smt", *options,
                    f"--export=ALL,PATIENCE={PROGRAM}", ROOT / "slurm" / "run.sbatch", SEEDS, "out.h5",
                    "--set=seeds.range=0-999", cwd=patience.folder)
    wait_for_end(slurm, patience, job)
    assert first_line(patience).startswith("patience: 4 ranks of")


def test_a_job_warns_if_it_uses_little_of_what_it_was_given(slurm, patience):
    answer = submit(slurm, patience, *seeds("0"), "-o", "out.h5", "--nodes=2", "--partition=smt", "--", "--ntasks=3",
                    "--exclusive")
    wait_for_end(slurm, patience, answer["job_id"])
    assert answer["chunks"] == 1 and "has 1 chunk" in logs(patience) and "only 3 of the 8 CPUs" in logs(patience)


def test_modules_and_the_launcher_reach_the_ranks_though_nothing_is_exported(slurm, patience):
    spy = patience.write("spy", '#!/bin/sh\necho "$LOADED" >>loaded\nexec "$@"\n')
    spy.chmod(0o755)
    answer = slurm.run("env", "SBATCH_EXPORT=NONE", f"PATIENCE_LAUNCHER=srun --mpi=pmix -n 2 {spy}", PROGRAM, "submit",
                       "--json", *seeds("0-999"), "-o", "out.h5", "--nodes=1", "--module=gcc", "--module=mpi/5",
                       cwd=patience.folder)
    wait_for_end(slurm, patience, json.loads(answer)["job_id"])
    assert (patience.folder / "loaded").read_text().split() == ["gcc;mpi/5;"] * 4


@pytest.mark.parametrize("tasks", [1, 2])
def test_two_commands_in_a_row_work_in_an_interactive_step(slurm, patience, tasks):
    patience.write("typed", f"""
        [ $SLURM_PROCID = 0 ] || exit 0  # Only the first task has the terminal.
        {PROGRAM} run {SEEDS} --set seeds.range=0-99 -o out.h5 && {PROGRAM} verify out.h5 &&
            srun --overlap --mpi=pmix -n {tasks} {PROGRAM} run {SEEDS} --set seeds.range=0-99 -o step.h5""")
    screen = slurm.run("script", "-qec", f"srun --mpi=pmix --ntasks={tasks} --pty bash typed", "/dev/null",
                       cwd=patience.folder)
    assert "out.h5 is verified" in screen and screen.count("2 ranks of") == tasks - 1
    assert patience.answers("step.h5") == patience.answers("out.h5")


def test_a_merge_that_is_warned_of_its_time_limit_is_requeued(slurm, patience):
    stuck = patience.write("stuck", "#!/bin/bash\n[[ ! -e begun ]] || exit 0\ntrap 'exit 75' USR1\ntouch begun\n"
                                    "while :; do sleep 0.1; done\n")
    stuck.chmod(0o755)
    job = slurm.run("sbatch", "--parsable", f"--export=ALL,PATIENCE={stuck}", ROOT / "slurm" / "merge.sbatch", "out.h5",
                    2, cwd=patience.folder)
    wait_until((patience.folder / "begun").exists)
    end_the_round(slurm, job)
    wait_for_end(slurm, patience, job)
    assert slurm.job(job)["Restarts"] == "1"


@pytest.mark.parametrize("script, arguments", [("run", [SEEDS, "out.h5"]), ("merge", ["out.h5", 2, "--force"])])
def test_a_check_is_requeued_for_as_long_as_it_gets_further(slurm, patience, script, arguments):
    slow = patience.write("slow", """#!/bin/bash
        [[ $1 != status ]] || exit 2
        [[ $1 == verify ]] || { echo "$1" | tee -a others; exit 0; }
        trap 'exit 75' USR1
        ((SLURM_RESTART_COUNT > 1)) || echo >>out.h5.verifying-0
        echo >>rounds
        while :; do sleep 0.1; done""")
    slow.chmod(0o755)
    rounds = patience.write("rounds", "")
    job = slurm.run("sbatch", "--parsable", f"--export=ALL,PATIENCE={slow}", ROOT / "slurm" / f"{script}.sbatch",
                    *arguments, cwd=patience.folder)
    for count in range(1, 5 if script == "run" else 4):
        wait_until(lambda: len(rounds.read_text()) == count)
        end_the_round(slurm, job)
    wait_for_end(slurm, patience, job, "FAILED")
    assert "giving up" in logs(patience) and (patience.folder / "others").read_text().count("merge") <= 1
    assert not list(patience.folder.glob(f"out.h5.*-{job}"))


@pytest.mark.slow
def test_a_real_time_limit_ends_a_round_and_the_next_goes_on(slurm, patience):
    job = submit(slurm, patience, *seeds("0-999999999", "output.keep=exceptions"), "-o", "out.h5", "--time=3")["job_id"]
    wait_until(lambda: time.sleep(1) or slurm.job(job)["JobState"] == "PENDING" and slurm.job(job)["Restarts"] == "1",
               300)
    done = patience.json("status", "out.h5")["done"]
    time.sleep(2)
    slurm.run("scontrol", "update", f"jobid={job}", "StartTime=now")
    wait_until(lambda: f"resuming after {done:,} of" in logs(patience))
    slurm.run("scancel", job)
    wait_for_end(slurm, patience, job, "CANCELLED")
    assert done > 0


def test_a_job_gives_up_after_two_rounds_with_no_progress(slurm, patience):
    stuck = patience.write("stuck", "#!/bin/bash\n[[ $1 == run ]] || exit 2\ntrap 'exit 75' USR1\necho >>rounds\n"
                                    "while :; do sleep 0.1; done\n")
    stuck.chmod(0o755)
    rounds = patience.write("rounds", "")
    job = slurm.run("sbatch", "--parsable", f"--export=ALL,PATIENCE={stuck}", ROOT / "slurm" / "run.sbatch", SEEDS,
                    "out.h5", cwd=patience.folder)
    for count in (1, 2):
        wait_until(lambda: len(rounds.read_text()) == count)
        end_the_round(slurm, job)
    wait_for_end(slurm, patience, job, "FAILED")
    assert "giving up after two rounds" in logs(patience)


def test_a_cancelled_job_stays_cancelled(slurm, patience):
    job = submit(slurm, patience, *seeds("0-99999999"), "-o", "out.h5")["job_id"]
    wait_until(lambda: is_running(patience, "out.h5"))
    slurm.run("scancel", job)
    wait_for_end(slurm, patience, job, "CANCELLED")
    assert patience.json("status", "out.h5")["state"] == "stopped"


def test_srun_without_pmix_is_refused_with_the_fix(slurm, patience):
    slurm.run("srun", "--mpi=none", "--ntasks=3", "--output=slurm-0.out", PROGRAM, "run", *seeds("0-9"), "-o", "out.h5",
              cwd=patience.folder, check=False)
    assert "srun --mpi=pmix" in logs(patience) and not list(patience.folder.glob("out.h5*"))


def test_a_dry_run_prints_a_script_and_writes_nothing(patience):
    script = patience("submit", *seeds("0-9"), "-o", AWKWARD_NAME, "--nodes", 2, "--account", "games", "--module",
                      "openmpi/4", "--dry-run", "--", "--qos=low").stdout
    for line in ("#SBATCH --nodes=2", "sbatch --account=games --qos=low", "PATIENCE_MODULES=openmpi/4"):
        assert line + "\n" in script
    assert subprocess.run(["bash", "-n"], input=script, text=True).returncode == 0
    assert not list(patience.folder.iterdir())


def test_sbatchs_own_options_are_understood_in_each_spelling(patience):
    def scripts(*options):
        job = seeds("0-99999", "limits.memory=8G")
        return json.loads(patience("submit", *job, "-o", "out.h5", "--dry-run", "--json", *options).stdout)

    assert "#SBATCH --exclusive" in scripts("--nodes=4", "--", "--ntasks-per-core=1")["script"]
    for sharing in ("-s", "--oversubscribe", "--overs"):
        assert "#SBATCH --exclusive" not in scripts("--nodes=4", "--", sharing)["script"]
    for array in (["-a", "0-3%2"], ["-a0-3%2"], ["--array", "0-3%2"], ["--array=0-3%2"]):
        both = scripts("--array=4", "--", *array)
        assert "0-3%2" in both["script"] and "0-3%2" not in both["merge_script"]
    assert "#SBATCH --mem-per-cpu=8449M" in scripts("--array=100", "--")["script"]
    assert "#SBATCH --mem" not in scripts("--array=100", "--", "--mem=9G")["script"]


def test_estimate_and_submit_say_how_many_cores_a_job_can_use(patience):
    job = ROOT / "jobs" / "four-kings-omniscient.toml"
    assert "at most 305 cores" in patience("estimate", job, "--seconds=0").stdout
    assert "at most 305 cores" in patience("submit", job, "-o", "out.h5", "--nodes=50", "--dry-run").stderr


def test_a_job_that_outgrows_the_limit_when_written_out_is_refused_at_once(patience):
    patience.write("long.toml", f"game = 'delta-star'\nseeds.range = {list(range(10**9, 10**9 + 190_000, 2))}"
                   .replace(", ", ","))
    patience("estimate", "long.toml", "--seconds=0")
    assert "longer than the limit" in patience.refusal("submit", "long.toml", "-o", "out.h5", "--dry-run")


def test_submit_refuses_at_once_what_would_fail_in_the_queue(patience):
    patience("run", *seeds("0-9"), "-o", "taken.h5")
    assert "holds another job" in patience.refusal("submit", *seeds("0-99"), "-o", "taken.h5", "--dry-run")
    (patience.folder / "taken.h5").rename(patience.folder / "all.shard-1-of-2.h5")
    assert "another job" in patience.refusal("submit", *seeds("0-99"), "-o", "all.h5", "--array=2", "--dry-run")
    assert "needs the same job" in patience.refusal("submit", *seeds("0-99"), "-o", "out.h5", "--dry-run",
                                                    "--refine=all.shard-1-of-2.h5")
    assert "is reversed" in patience.refusal("submit", *seeds("9-0"), "-o", "out.h5", "--dry-run")
    assert "is for sweeps" in patience.refusal("submit", ROOT / "jobs" / "peg-triangle.toml", "-o", "out.h5",
                                               "--array", 2, "--dry-run")
