"""Shards, `merge` and `--refine`."""
import h5py
import pytest

from harness import seeds

JOB = seeds("0-2999", "rules.redeals=1")


def run_shards(patience, job, count, prefix="part"):
    names = [f"{prefix}{index}.h5" for index in range(count)]
    return names, [patience.json("run", *job, "-o", name, "--shard", f"{index}/{count}")
                   for index, name in enumerate(names)]


@pytest.mark.parametrize("keep", ["witnesses", "exceptions"])
def test_merged_shards_equal_one_run(patience, keep):
    job = JOB + [f"--set=output.keep={keep}"]
    whole = patience.json("run", *job, "-o", "whole.h5")
    names, summaries = run_shards(patience, job, 3)
    assert not any(summary["complete"] for summary in summaries)
    assert sum(summary["total"] for summary in summaries) == 3000
    patience("verify", names[1], "--strict")
    assert patience.json("merge", *reversed(names), "-o", "all.h5") == dict(whole, kind="merge", file="all.h5")
    assert patience.answers("all.h5") == patience.answers("whole.h5")
    patience("verify", "all.h5")


def test_status_adds_up_the_shards_of_an_array(patience):
    shards = [patience.json("run", *JOB, "-o", f"all.shard-{index}-of-3.h5", "--shard", f"{index}/3")
              for index in (0, 2)]
    status = patience.json("status", "all.h5")
    assert (status["total"], status["complete"], status["state"]) == (3000, False, "stopped")
    assert [status["done"], status["won"]] == [sum(shard[key] for shard in shards) for key in ("total", "won")]


def test_there_may_be_more_shards_than_units(patience):
    names, _ = run_shards(patience, seeds("5-6"), 4)
    assert patience.json("merge", *names, "-o", "all.h5")["total"] == 2


def test_merge_refuses_what_is_not_one_whole_job_and_says_what_to_run(patience):
    names, _ = run_shards(patience, JOB, 4)
    patience("run", *JOB, "-o", "half.h5", "--shard", "1/2")
    patience("run", *seeds("0-2999"), "-o", "other.h5", "--shard", "3/4")
    for shards, cause in [([names[0], names[2]], "missing shards: 1, 3 of 4"),
                          (names[:3] + ["absent.h5"], "--shard 3/4"),
                          (names + names[:1], "overlap"),
                          (names[:2] + ["half.h5"], "cut differently"),
                          (names[:3] + ["other.h5"], "different job from part0.h5 (rules.redeals is 1 there")]:
        assert cause in patience.refusal("merge", *shards, "-o", "all.h5")
    assert "--force" in patience.refusal("merge", *names, "-o", "other.h5")
    with h5py.File(patience.folder / names[2], "r+") as file:
        file["results/nodes"][3] += 1
    assert "Run shard 2/4 again" in patience("merge", *names, "-o", "all.h5", expect=1).stderr
    assert not list(patience.folder.glob("all.h5*"))


@pytest.mark.parametrize("shard, cause", [("4/4", "count from 0"), ("1", "not I/N"), ("0/0", "from 1 to")])
def test_a_shard_that_cannot_be_is_refused(patience, shard, cause):
    assert cause in patience.refusal("run", *JOB, "-o", "out.h5", "--shard", shard)


@pytest.mark.parametrize("keep", ["witnesses", "exceptions"])
def test_refining_settles_the_unknowns_and_keeps_the_rest(patience, keep):
    job = JOB + [f"--set=output.keep={keep}"]
    rough = patience.json("run", *job, "--set=limits.nodes=5", "-o", "rough.h5")
    assert rough["unknown"] > 0 and rough["win_rate"]["low"] < rough["win_rate"]["high"]
    assert patience.json("verify", "rough.h5", "--strict")["unknowns_solved_again"] == rough["unknown"]
    direct = patience.json("run", *job, "-o", "direct.h5")
    refined = patience.json("run", *job, "-o", "fine.h5", "--refine", "rough.h5", ranks=2)
    assert [refined[key] for key in ("won", "lost", "unknown")] == [direct["won"], direct["lost"], 0]
    assert patience.json("query", "fine.h5", "--diff", "direct.h5")["disagreements"] == 0
    patience("verify", "fine.h5", "--strict")

    assert refined["digest"] == direct["digest"]
    assert "a lower limit" in patience.refusal("run", *job, "--set=limits.nodes=1", "-o", "x.h5", "--refine=direct.h5")
    assert "rules.redeals" in patience.refusal("run", *seeds("0-2999", f"output.keep={keep}"), "-o", "x.h5",
                                               "--refine", "rough.h5")
