"""Jobs with a [grid]."""
import json
import signal

import pytest

from harness import JOBS, seeds, wait_until

STUDY = JOBS / "redeals-and-building.toml"
SMALL = seeds("0-199", "grid.rules.redeals=[0, 1]", job=STUDY)


def digests(answer):
    return {file["label"]: file["digest"] for file in answer["files"]}


def test_each_cell_is_the_ordinary_job_with_its_keys(patience):
    cells = digests(patience.json("run", *SMALL, "-o", "study", ranks=2))
    assert len(cells) == len(set(cells.values())) == 6
    alone = patience.json("run", *seeds("0-199", "rules.build=up", "rules.redeals=1"), "-o", "alone.h5")
    assert cells["build = up, redeals = 1"] == alone["digest"]
    assert patience.json("query", "study/build-up_redeals-1.h5")["digest"] == alone["digest"]
    status = patience.json("status", "study")
    assert (status["state"], status["done"], status["total"]) == ("finished", 6, 6)
    assert patience.json("verify", "study")["verified"]
    assert patience.json("estimate", *SMALL, "--seconds", 1)["total"] == 1200


def test_a_damaged_or_missing_cell_is_named(patience):
    patience("run", *SMALL, "-o", "study")
    cell = patience.folder / "study" / "build-down_redeals-1.h5"
    cell.write_bytes(cell.read_bytes()[:5000])
    assert cell.name in patience("verify", "study", expect=1).stderr
    cell.unlink()
    for command in ("verify", "compare"):
        assert "rules.build = down, rules.redeals = 1" in patience(command, "study", expect=1).stderr
    patience("run", *SMALL, "-o", "study")
    patience("verify", "study")


@pytest.mark.heavy
def test_a_kill_loses_no_cell(patience):
    job = seeds("0-29999", "grid.rules.build=[both]", job=STUDY)
    running = patience.start("run", *job, "-o", "study", "--threads", 1, "--save-ms", 10)
    first = patience.folder / "study" / "build-both_redeals-0.h5"
    wait_until(lambda: (patience.folder / "study" / "build-both_redeals-1.h5.parts" / "status.json").exists())
    running.send_signal(signal.SIGKILL)
    running.communicate()
    before = first.read_bytes()
    assert patience.json("status", "study")["state"] == "stopped"
    assert digests(patience.json("run", *job, "-o", "study")) == digests(patience.json("run", *job, "-o", "whole"))
    assert first.read_bytes() == before


def test_a_grid_is_sharded_extended_and_given_more_values(patience):
    whole = digests(patience.json("run", *SMALL, "-o", "whole"))
    for shard in range(2):
        patience("run", *SMALL, "-o", f"part{shard}", "--shard", f"{shard}/2")
    assert digests(patience.json("merge", "part1", "part0", "-o", "merged")) == whole
    patience("run", *seeds("0-99", "grid.rules.redeals=[0]", job=STUDY), "-o", "few")
    assert digests(patience.json("run", *SMALL, "-o", "more", "--extend", "few")) == whole


def test_another_jobs_cells_are_replaced_only_by_force(patience):
    patience("run", *SMALL, "-o", "study")
    other = [*SMALL, "--set=seeds.range=0-9", "-o", "study"]
    assert "seeds.range" in patience.refusal("run", *other)
    assert patience.json("compare", "study")["files"][0]["total"] == 200
    assert patience.json("run", *other, "--force")["files"][0]["total"] == 10


@pytest.mark.parametrize("grid, cause", [
    (f"'limits.nodes' = {list(range(1000, 1200))}\n'rules.redeals' = {list(range(51))}", "more than 10,000 cells"),
    ("'seeds.range' = ['0-9', '10-19']", "same units"),
    ("'rules.redeals' = []", "has no value"),
    ("'rules.redeal' = [0, 1]", "rules.redeals"),
    ("'rules.build' = ['up', 'sideways']", "sideways"),
    ("'rules.redeals' = [1, 1]", "the same job"),
])
def test_a_bad_grid_is_refused_before_any_work(patience, grid, cause):
    patience.write("job.toml", f"game = 'indefatigable'\nseeds.range = '0-9'\n[grid]\n{grid}")
    message = patience.refusal("run", "job.toml", "-o", "study")
    assert cause in message and "job.toml" in message
    assert not (patience.folder / "study").exists()


def test_a_list_of_cells_cannot_point_outside_its_folder(patience):
    patience("run", *seeds("0-9"), "-o", "outside.h5")
    (patience.folder / "study").mkdir()
    patience.write("study/grid.json", json.dumps({"cells": [{"file": "../outside.h5", "label": "", "job": ""}]}))
    assert "grid.json is damaged" in patience("compare", "study", expect=1).stderr
