"""`run`: ranks, outputs, and what the file holds."""
import os
import re
import subprocess
import tomllib

import h5py
import pytest

from harness import ORDERINGS, PROGRAM, launcher, mend_chunks, seeds

SOME_ORDERINGS = [ORDERINGS, "--set", "orderings.starts=2 6"]


@pytest.mark.parametrize("job", [SOME_ORDERINGS, seeds("0-2999", "rules.redeals=1")], ids=["orderings", "seeds"])
def test_answers_do_not_depend_on_ranks_or_threads(patience, job):
    patience("run", *job, "-o", "alone.h5", "--threads", 3)
    for ranks in (1, 2, 5):
        patience("run", *job, "-o", f"{ranks}.h5", ranks=ranks)
        assert patience.answers(f"{ranks}.h5") == patience.answers("alone.h5")


def test_sixteen_ranks_print_one_answer_and_share_the_work(patience):
    summary = patience.json("run", *seeds("0-49999"), "-o", "out.h5", ranks=16)
    assert (summary["kind"], summary["schema_version"], summary["complete"]) == ("run", 1, True)
    assert (summary["total"], summary["won"], summary["lost"], summary["unknown"]) == (50000, 49997, 3, 0)
    assert len(patience.json("query", "out.h5", "--ranks")["rows"]) > 1
    assert patience.json("verify", "out.h5", ranks=3)["wins_replayed"] == 49997


@pytest.mark.parametrize("mode, rank", [("fail-task", 0), ("fail-task", 2), ("fail-setup", 1), ("fail-level", 0),
                                        ("fail-level", 2)])
def test_an_error_on_any_rank_ends_the_job_with_one_message(patience, mode, rank):
    done = subprocess.run(launcher(3) + [PROGRAM.parent / "farm_probe", mode, str(rank)], env=patience.environment,
                          capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert done.stderr.count("planted error") == 1
    assert f"rank {rank}: planted error" in done.stderr


def test_bad_input_under_mpirun_is_refused_once(patience):
    assert patience.refusal("run", *seeds("9-1"), "-o", "out.h5", ranks=3).count("is reversed") == 1
    assert patience.refusal("run", *seeds("1"), "-o", "out.h5", "--froce", ranks=3).count("mean '--force'") == 1
    assert not list(patience.folder.iterdir())


def test_tasks_that_each_believe_they_are_rank_0_are_refused(patience):
    patience.environment.update(SLURM_STEP_NUM_TASKS="4", SLURM_PROCID="0")
    assert "srun --mpi=pmix" in patience.refusal("run", *seeds("0-9"), "-o", "out.h5")


def test_a_finished_job_prints_its_summary_again(patience):
    first = patience.json("run", *seeds("0-99"), "-o", "out.h5")
    written = (patience.folder / "out.h5").stat().st_mtime_ns
    assert patience.json("run", *seeds("0-49, 50-99", "limits.memory=2G", "name=renamed"), "-o", "out.h5") == first
    assert (patience.folder / "out.h5").stat().st_mtime_ns == written
    assert os.listdir(patience.folder) == ["out.h5"]


def test_another_file_is_replaced_only_by_force(patience):
    patience("run", *seeds("0-99"), "-o", "out.h5")
    patience.write("notes.h5", "precious")
    assert 'seeds.range is "0-99" there and "0-9" here' in patience.refusal("run", *seeds("0-9"), "-o", "out.h5")
    assert "--force" in patience.refusal("run", *seeds("0-9"), "-o", "notes.h5")
    assert patience.json("query", "out.h5")["total"] == 100
    assert (patience.folder / "notes.h5").read_text() == "precious"
    assert patience.json("run", *seeds("0-9"), "-o", "out.h5", "--force")["total"] == 10


@pytest.mark.parametrize("output, cause", [("absent/out.h5", "there is no folder absent"), (".", "it is a folder"),
                                           ("/proc/out.h5", "/proc/out.h5"), ("pipe", "not a plain file")])
def test_an_output_that_cannot_be_written_is_refused(patience, output, cause):
    os.mkfifo(patience.folder / "pipe")
    assert cause in patience.refusal("run", *seeds("0-9"), "-o", output, "--force")


def test_each_way_of_keeping_gives_the_same_totals(patience):
    summaries = {keep: patience.json("run", *seeds("0-999", "rules.redeals=0", f"output.keep={keep}"), "-o", keep)
                 for keep in ("witnesses", "verdicts", "exceptions")}
    for keep, summary in summaries.items():
        assert dict(summary, file="") == dict(summaries["witnesses"], file="")
        with h5py.File(patience.folder / keep) as file:
            assert len(file["results/id"]) == (summary["lost"] if keep == "exceptions" else 1000)
            assert (len(file["witnesses/bytes"]) > 0) == (keep == "witnesses")
        checked = patience.json("verify", keep)
        assert checked["unchecked"] == 1000 - (summary["won"] if keep == "witnesses" else 0)
        checked = patience.json("verify", keep, "--strict")
        assert (checked["wins_replayed"], checked["losses_reproved"], checked["unchecked"]) == (
            summary["won"], summary["lost"], 0)


def test_the_file_is_plain_hdf5_as_the_manual_describes(patience):
    patience("run", *seeds("0-1999, 18446744073709551615", "rules.redeals=0"), "-o", "out.h5")
    with h5py.File(patience.folder / "out.h5") as file:
        assert file.attrs["format_version"] == 1 and file.attrs["complete"]
        assert tomllib.loads(file.attrs["job"])["rules"]["redeals"] == 0
        assert h5py.check_enum_dtype(file["results/verdict"].dtype) == {"lost": 0, "won": 1, "unknown": 2}
        assert file["results/id"][:].tolist() == list(range(2000)) + [2**64 - 1]
        for column in file["results"].values():
            assert (len(column), column.compression, column.shuffle) == (2001, "gzip", column.dtype.itemsize > 1)
    with h5py.File(patience.folder / "out.h5", "r+") as file:
        written = file["chunks/checksum"][:].tolist()
        mend_chunks(file)
        assert file["chunks/checksum"][:].tolist() == written and len(written) > 1
    assert subprocess.run(["h5dump", patience.folder / "out.h5"], stdout=subprocess.DEVNULL).returncode == 0
    assert patience.json("query", "out.h5", "--range", 2**64 - 1)["rows"][0]["id"] == str(2**64 - 1)


def test_an_estimate_of_a_job_that_it_samples_whole_is_near_the_real_file(patience):
    estimate = patience.json("estimate", *seeds("0-9999"), "--seconds", 1000)
    patience("run", *seeds("0-9999"), "-o", "out.h5")
    assert (estimate["sampled"], estimate["core_hours_error"]) == (10000, 0)
    assert estimate["core_hours"] > 0 and estimate["memory_bytes"] > 0
    assert 0.5 < estimate["file_bytes"] / (patience.folder / "out.h5").stat().st_size < 2


def test_every_command_has_help_with_examples(patience):
    listing = patience("--help").stdout.lower().split("subcommands:\n")[1].split("\n\n")[0]
    commands = re.findall(r"^  (\w+)", listing, re.MULTILINE)  # Newer versions of CLI11 wrap a long description.
    assert len(commands) == 15
    for name in commands:
        examples = patience(name, "--help").stdout.split("Examples:\n")[1]
        assert f"patience {name}" in examples
        assert all("patience " in line for line in examples.splitlines()), "an example is broken across lines"
    assert "did you mean 'verify'" in patience.refusal("verfy")
