"""What a release wrote must open, whole, in every later one. The files in tests/data/format-N are never rewritten."""
import shutil

import pytest

from harness import DATA, JOBS

FORMAT_1 = DATA / "format-1"
FORMAT_2 = DATA / "format-2"
DIGEST = "a8651dead35fb40c0fffb4828fa1c042eafb35ebf53f807650a559b35938e678"
# The total and the lost of each finished file.
FINISHED = {"orderings": (180, 3), "whole-deals": (5, 0), "seeds": (20000, 41), "deals": (8, 1),
            "odds": (302400, 108134), "census": (228612, 210361)}
SIGNATURE = 53513850


@pytest.mark.parametrize("name", FINISHED)
def test_a_results_file_of_format_1_verifies_and_is_still_its_jobs(patience, name):
    shutil.copy(FORMAT_1 / f"{name}.h5", patience.folder / "out.h5")
    checked = patience.json("verify", "out.h5", "--strict")
    assert (checked["total"], checked["lost"], checked["unchecked"]) == (*FINISHED[name], 0)
    assert patience.json("query", "out.h5", "--list")["rows"]
    patience("run", FORMAT_1 / f"{name}.toml", "-o", "out.h5")
    assert (patience.folder / "out.h5").read_bytes() == (FORMAT_1 / f"{name}.h5").read_bytes()


@pytest.mark.parametrize("name", ["seeds", "odds", "census"])
def test_saved_progress_of_format_1_resumes(patience, name):
    shutil.copytree(FORMAT_1 / f"stopped-{name}.h5.parts", patience.folder / "out.h5.parts")
    assert patience.json("status", "out.h5")["saved"] > 0
    warnings = patience("run", FORMAT_1 / f"{name}.toml", "-o", "out.h5").stderr
    assert "resuming" in warnings and "damaged" not in warnings
    checked = patience.json("verify", "out.h5", "--strict")
    assert (checked["total"], checked["lost"]) == FINISHED[name]


def test_a_results_file_of_format_2_verifies_and_keeps_its_digest(patience):
    checked = patience.json("verify", FORMAT_2 / "extended.h5", "--strict")
    assert (checked["total"], checked["unchecked"], checked["digest"]) == (700, 0, DIGEST)


def test_saved_progress_of_format_2_resumes(patience):
    shutil.copytree(FORMAT_2 / "stopped.h5.parts", patience.folder / "out.h5.parts")
    done = patience("run", FORMAT_2 / "stopped.toml", "-o", "out.h5", "--extend", FORMAT_2 / "first.h5")
    assert "resuming" in done.stderr and "damaged" not in done.stderr
    checked = patience.json("verify", "out.h5", "--strict")
    assert (checked["total"], checked["lost"]) == (100000, 4)


@pytest.mark.heavy
def test_the_benchmarks_search_as_many_nodes_as_ever(patience):
    answer = patience.json("bench")
    # These depend on the version of CaDiCaL.
    (by_library,) = [workload["nodes"] for workload in answer["benchmarks"] if workload["name"] == "four-kings deals"]
    assert answer["signature"] - by_library == SIGNATURE


def test_every_example_job_is_sound(patience):
    for job in JOBS.glob("*.toml"):
        if job.stem == "indefatigable-hand-built":
            assert patience.json("solve", job)["verdict"] == "lost"
        else:
            assert "job_text=" in patience("submit", job, "-o", "out.h5", "--dry-run").stdout
