"""Stopping, killing, damaging and resuming. PATIENCE_KILLS sets how many kills each random test makes."""
import fcntl
import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import JOBS, Patience, saved, seeds, wait_until

SWEEP = seeds("0-399999")
LONG_JOBS = {
    "sweep": SWEEP,
    "expectimax": [JOBS / "four-kings-odds.toml", "--set=position.goals=5 Q 3 8",
                   "--set=position.work=KAT62K/57A52QJ7J/JKQ6T75938A76", "--set=position.residue=348999TJQK"],
    "census": [JOBS / "peg-english.toml"],
}
KILLS = int(os.environ.get("PATIENCE_KILLS", 4))
OFTEN = ["--save-ms", 10]
pytestmark = pytest.mark.xdist_group("resume")


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    program = Patience(tmp_path_factory.mktemp("undisturbed"))

    def answers(kind):
        program("run", *LONG_JOBS[kind], "-o", kind)
        return program.answers(kind)

    return answers


def start_and_let_save(patience, job, *options, ranks=None, least=1):
    before = saved(patience)
    run = patience.start("run", *job, "-o", "out.h5", "--threads", 1, *OFTEN, *options, ranks=ranks)
    wait_until(lambda: saved(patience) >= before + least or run.poll() is not None)
    return run


def stop(run, how=signal.SIGTERM):
    run.send_signal(how)
    output, errors = run.communicate(timeout=120)
    assert (run.returncode, output) == (75, ""), errors


def rank_processes(mpirun):
    ranks = {}
    for children in Path(f"/proc/{mpirun.pid}/task").glob("*/children"):
        for child in children.read_text().split():
            for variable in Path(f"/proc/{child}/environ").read_bytes().split(b"\0"):
                if variable.startswith(b"OMPI_COMM_WORLD_RANK="):
                    ranks[int(variable.split(b"=")[1])] = int(child)
    return ranks


def holds_lock(patience, mpirun):
    """The lock's third word is its holder's parent."""
    try:
        return (patience.folder / "out.h5.parts" / "lock").read_text().split()[2:3] == [str(mpirun.pid)]
    except FileNotFoundError:
        return False


def test_each_signal_stops_a_run_that_then_carries_on(patience, undisturbed):
    done = 0
    for how, ranks in [(signal.SIGINT, None), (signal.SIGTERM, None), (signal.SIGUSR1, 3)]:
        stop(start_and_let_save(patience, SWEEP, ranks=ranks), how)
        status = patience.json("status", "out.h5")
        assert (status["state"], status["complete"], status["total"]) == ("stopped", False, 400000)
        assert done < status["done"] == status["won"] + status["lost"] < 400000
        done = status["done"]
    assert "is not finished" in patience("query", "out.h5").stdout
    assert "is not finished" in patience("verify", "out.h5", expect=1).stderr
    resumed = patience("run", *SWEEP, "--set=limits.memory=3G", "-o", "out.h5", ranks=2)
    assert f"resuming after {done:,} of" in resumed.stderr
    assert patience.answers("out.h5") == undisturbed("sweep")
    assert os.listdir(patience.folder) == ["out.h5"]
    assert patience.json("status", "out.h5")["state"] == "finished"


def test_a_signal_to_one_worker_stops_every_rank(patience):
    run = start_and_let_save(patience, seeds("0-99999999"), ranks=3)
    os.kill(rank_processes(run)[2], signal.SIGTERM)
    run.communicate(timeout=120)
    assert run.returncode == 75


@pytest.mark.heavy
@pytest.mark.parametrize("kind", ["expectimax", "census"])
def test_a_study_resumes_on_another_number_of_ranks(patience, undisturbed, kind):
    stop(start_and_let_save(patience, LONG_JOBS[kind], ranks=3), signal.SIGUSR1)
    assert patience.json("status", "out.h5")["state"] == "stopped"
    assert "resuming" in patience("run", *LONG_JOBS[kind], "-o", "out.h5", ranks=2).stderr
    assert patience.answers("out.h5") == undisturbed(kind)


@pytest.mark.heavy
@pytest.mark.parametrize("kind", ["sweep", "census"])
def test_damaged_parts_are_found_and_done_again(patience, undisturbed, kind):
    stop(start_and_let_save(patience, LONG_JOBS[kind], least=10))
    folder = patience.folder / "out.h5.parts"
    for part in [folder / "job"] + sorted(folder.glob("*.part"))[-2:]:
        content = bytearray(part.read_bytes())
        content[len(content) // 2] ^= 0x10
        part.write_bytes(content)
    assert "is damaged" in patience("run", *LONG_JOBS[kind], "-o", "out.h5").stderr
    assert patience.answers("out.h5") == undisturbed(kind)


@pytest.mark.heavy
@pytest.mark.parametrize("kind", LONG_JOBS)
def test_kills_at_random_moments_change_no_answer(patience, undisturbed, kind):
    chance = random.Random(f"kills {kind}")
    expected = undisturbed(kind)
    kills = 0
    while kills < (KILLS if kind == "sweep" else KILLS // 4):
        run = patience.start("run", *LONG_JOBS[kind], "-o", "out.h5", *OFTEN, ranks=chance.randint(2, 3))
        wait_until(lambda: (patience.folder / "out.h5.parts" / "lock").exists() or run.poll() is not None)
        delay, victim = chance.random() * 1.2, chance.choice(["launcher", 0, 1])
        if victim != "launcher":
            # OpenMPI's mpirun can hang if a rank dies in MPI_Init, and the lock may be the last run's.
            wait_until(lambda: holds_lock(patience, run) or run.poll() is not None)
        time.sleep(delay)
        try:
            os.kill(run.pid if victim == "launcher" else rank_processes(run)[victim], signal.SIGKILL)
        except (KeyError, ProcessLookupError, FileNotFoundError):
            pass  # It had already ended.
        errors = run.communicate(timeout=120)[1]
        assert run.returncode in (0, -signal.SIGKILL, 128 + signal.SIGKILL), errors
        kills += run.returncode != 0
        if (patience.folder / "out.h5").exists():
            assert patience.answers("out.h5") == expected
            (patience.folder / "out.h5").unlink()
    patience("run", *LONG_JOBS[kind], "-o", "out.h5")
    assert patience.answers("out.h5") == expected


def test_a_live_run_is_watched_but_not_joined_and_a_dead_one_does_not_block(patience):
    job = seeds("0-99999999", "output.keep=exceptions")
    run = start_and_let_save(patience, job, least=2)
    try:
        status = patience.json("status", "out.h5")
        assert status["state"] == "running" and status["rate"] > 0 and status["seconds_left"] > 0
        assert f"another run is writing it (process {run.pid}" in patience.refusal("run", *job, "-o", "out.h5",
                                                                                   "--force")
    finally:
        run.kill()
        run.communicate()
    assert "holds the progress of another job" in patience.refusal("run", *seeds("0-9"), "-o", "out.h5")
    stop(start_and_let_save(patience, job))
    assert patience.json("run", *seeds("0-9"), "-o", "out.h5", "--force")["total"] == 10


def test_a_forced_run_keeps_the_old_file_until_it_is_finished(patience, undisturbed):
    patience("run", *seeds("0-9"), "-o", "out.h5")
    stop(start_and_let_save(patience, SWEEP, "--force"))
    assert patience.json("query", "out.h5")["total"] == 10
    assert patience.json("status", "out.h5")["total"] == 400000
    patience("run", *SWEEP, "-o", "out.h5")
    assert patience.answers("out.h5") == undisturbed("sweep")


def test_a_run_that_is_stopped_while_it_writes_the_file_goes_on_with_that(patience, undisturbed):
    folder = patience.folder / "out.h5.parts"
    run = patience.start("run", *SWEEP, "-o", "out.h5")
    while not list(folder.glob("*.h5.tmp")):
        assert run.poll() is None
    stop(run)
    assert (folder / "paused.h5").exists()
    patience("run", *SWEEP, "-o", "out.h5")
    assert patience.answers("out.h5") == undisturbed("sweep")
    patience("verify", "out.h5")


def test_a_file_that_appears_at_the_output_during_a_run_is_kept(patience):
    patience("run", *seeds("0-9"), "-o", "other.h5")
    run = start_and_let_save(patience, seeds("0-199999"))
    (patience.folder / "other.h5").rename(patience.folder / "out.h5")
    errors = run.communicate(timeout=120)[1]
    assert run.returncode == 2 and "another job" in errors
    assert patience.json("query", "out.h5")["total"] == 10


def test_a_held_lock_with_a_heartbeat_a_day_old_does_not_block(patience):
    """NFS keeps the lock of a crashed node until that reboots."""
    stop(start_and_let_save(patience, SWEEP))
    with open(patience.folder / "out.h5.parts" / "lock", "w") as lock:
        print("crashed-node 4321 4320", time.time() - 86400, file=lock, flush=True)
        fcntl.lockf(lock, fcntl.LOCK_EX)
        assert patience.json("status", "out.h5")["state"] == "stopped"
        stop(start_and_let_save(patience, SWEEP))


def test_too_little_memory_for_the_node_budget_makes_another_job(patience):
    patience("run", *seeds("0-99"), "-o", "first.h5", "--shard=0/2")
    assert "limits.nodes" in patience("run", *seeds("0-99", "limits.memory=8M"), "-o", "next.h5", "--shard=1/2").stderr
    assert "limits.nodes" in patience.refusal("merge", "first.h5", "next.h5", "-o", "out.h5")


def test_an_unfinished_shard_is_not_merged(patience):
    patience("run", *SWEEP, "-o", "first.h5", "--shard", "0/2")
    stop(start_and_let_save(patience, SWEEP, "--shard", "1/2"))
    message = patience.refusal("merge", "first.h5", "out.h5", "-o", "all.h5")
    assert "out.h5 (shard 1/2) is unfinished" in message and "--shard 1/2" in message


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can mount a small file system to fill")
@pytest.mark.parametrize("size", ["300k", "1300k"], ids=["while saving", "while finishing"])
def test_a_full_disk_is_an_error_and_the_job_resumes_when_there_is_room(patience, size):
    job = seeds("0-19999")
    patience("run", *job, "-o", "roomy.h5")
    script = """mkdir disk && mount -t tmpfs -o size=$0 none disk || exit
        "$@"; echo "exit $?"; ls disk; mount -o remount,size=50m disk && "$@" >/dev/null && cp disk/out.h5 ."""
    done = subprocess.run(["unshare", "--mount", "bash", "-c", script, size,
                           *patience.command("run", *job, "-o", "disk/out.h5", ranks=2)],
                          cwd=patience.folder, env=patience.environment, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout) == (0, "exit 1\nout.h5.parts\n"), done.stderr
    assert done.stderr.count("No space left on device") == 1
    assert (".h5.tmp" in done.stderr) == (size == "1300k")
    assert patience.answers("out.h5") == patience.answers("roomy.h5")
