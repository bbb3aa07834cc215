"""From one command to a figure that can be published, with no work lost on the way."""
import csv
import io
import os
import random
import signal
import subprocess
import time

import h5py
import pytest

from harness import JOBS, PROGRAM, ROOT, STAR_DEALS, saved, wait_until

# Its first budget leaves a third of the deals unknown.
RISING = ["--game=trigon", "--set=seeds.precision=2%", "--set=limits.nodes=10", "--set=limits.most_nodes=1e6"]


def sweep(game, ids, *settings):
    return [f"--game={game}", f"--set=seeds.range={ids}", *[f"--set={setting}" for setting in settings]]


def test_a_precision_needs_no_range_and_no_limits(patience):
    done = patience("run", "--game=trigon", "--set=seeds.precision=1%", "-o", "out.h5")
    assert "Win rate: 16.4 ± 1.0%" in done.stdout
    checked = patience.json("verify", "out.h5", "--strict")
    assert checked["precision"]["reached"] and checked["losses_reproved"] == checked["lost"] > 0
    plain = patience.json("run", *sweep("trigon", f"1-{checked['total']}"), "-o", "plain.h5")
    assert plain["digest"] == checked["digest"]


def test_the_budget_rises_only_as_far_as_the_precision_needs(patience):
    done = patience("run", *RISING, "-o", "out.h5")
    assert "raising limits.nodes to 40" in done.stderr
    checked = patience.json("verify", "out.h5", "--strict")
    assert checked["precision"]["reached"]
    with h5py.File(patience.folder / "out.h5") as file:
        assert "most_nodes = 1000000" in file.attrs["job"] and "\nnodes = 1000000" not in file.attrs["job"]
    before = (patience.folder / "out.h5").read_bytes()
    assert "raising" not in patience("run", *RISING, "-o", "out.h5").stderr
    assert (patience.folder / "out.h5").read_bytes() == before
    assert patience.json("run", "out.h5", "-o", "again.h5")["digest"] == checked["digest"]


@pytest.mark.heavy
def test_kills_and_ranks_do_not_change_the_answer_for_a_precision(patience):
    job = ["--game=canfield", "--set=seeds.precision=4%", "--set=limits.nodes=200", "--set=limits.most_nodes=1e6",
           "--set=seeds.range=1-20000", "--save-ms=10"]
    whole = patience.json("run", *job, "-o", "whole.h5")
    chance = random.Random(1)
    for threads in (1, 2, 3, 1, 2, 3):
        run = patience.start("run", *job, "-o", "out.h5", f"--threads={threads}")
        time.sleep(chance.uniform(0.1, 0.5))
        run.kill()
        run.communicate()
    assert patience.json("run", *job, "-o", "out.h5", ranks=2)["digest"] == whole["digest"]
    assert patience.json("verify", "out.h5")["verified"]


def test_a_precision_out_of_reach_ends_early_and_is_then_refined(patience):
    job = ["--game=trigon", "--set=seeds.precision=1%"]
    done = patience("run", *job, "--set=limits.nodes=10", "-o", "low.h5")
    low = patience.json("verify", "low.h5")
    assert "can be reached" in done.stdout and low["total"] <= 256 and not low["precision"]["reached"]
    reachable = f"--set=seeds.precision={100 * low['precision']['reachable']:g}%"
    assert patience.json("run", "--game=trigon", reachable, "--set=limits.nodes=10",
                         "-o", "wide.h5")["precision"]["reached"]

    fine = patience.json("run", *job, "--set=limits.nodes=1e6", "--refine=low.h5", "-o", "fine.h5")
    assert fine["precision"]["reached"]
    assert patience.json("run", *job, "--set=limits.nodes=1e6", "-o", "fresh.h5")["digest"] == fine["digest"]
    patience("verify", "fine.h5", "--strict")


def test_a_file_with_a_rising_budget_is_extended_to_a_finer_precision(patience):
    first = patience.json("run", *RISING, "-o", "out.h5")
    finer = patience.json("run", *RISING[:1], "--set=seeds.precision=0.5%", "--set=limits.most_nodes=1e6",
                          "--extend=out.h5", "-o", "out.h5")
    assert finer["precision"]["reached"] and finer["total"] > first["total"]
    patience("verify", "out.h5", "--strict")


def test_each_cell_of_a_grid_raises_its_own_budget(patience):
    grid = [*RISING, "--set=grid.rules.draw=[1, 3]", "-o", "out"]
    cells = patience.json("run", *grid)["files"]
    assert [cell["precision"]["reached"] for cell in cells] == [True, True]
    assert patience.json("status", "out")["state"] == "finished"
    again = patience("run", *grid)
    assert "raising" not in again.stderr and "cell 1" not in again.stderr


@pytest.mark.heavy
def test_part_of_a_slow_chunk_is_saved_and_is_not_solved_again(patience):
    job = [*sweep("yukon", "1-100_000_000", "limits.nodes=100_000"), "-o", "out.h5", "--threads=1"]
    run = patience.start("run", *job)
    wait_until(lambda: saved(patience))
    run.send_signal(signal.SIGKILL)
    run.communicate()
    so_far = patience.json("query", "out.h5")
    assert 0 < so_far["total"] < 4096 and so_far["won"] > 0

    before = saved(patience)
    run = patience.start("run", *job)
    wait_until(lambda: saved(patience) > before)
    run.send_signal(signal.SIGTERM)
    assert f"{so_far['total']:,} of 100,000,000" in run.communicate()[1] and run.returncode == 75


@pytest.mark.heavy
def test_a_slow_chunk_has_the_same_answers_on_several_ranks(patience):
    job = sweep("yukon", "1-32", "limits.nodes=200_000")
    patience("run", *job, "-o", "alone.h5", "--threads=1")
    patience("run", *job, "-o", "shared.h5", "--save-ms=10", ranks=3)
    assert patience.answers("shared.h5") == patience.answers("alone.h5")


def test_an_estimate_says_how_far_the_hard_deals_may_put_it_out(patience):
    estimate = patience.json("estimate", *sweep("klondike", "1-100_000_000"), "--seconds=1")
    assert estimate["sampled"] < 4096 and estimate["core_hours_at_worst"] > 2 * estimate["core_hours"] > 0


def test_a_precision_is_submitted_from_flags_alone(patience):
    script = patience("submit", *RISING, "-o", "out.h5", "--dry-run", "--", "--qos=low", "--mail-type=END").stdout
    assert "most_nodes = 1000000" in script and "sbatch --qos=low --mail-type=END" in script
    assert "a job is required" in patience.refusal("submit", "-o", "out.h5")


def test_a_rate_is_set_beside_the_published_one_for_its_rules(patience):
    patience("run", *sweep("custom", "1-2000"), "--rules", ROOT / "rules/trigon.toml", "-o", "own.h5")
    patience("run", *sweep("trigon", "1-100", "rules.passes=2", "name=R&D_2"), "-o", "other.h5")
    own, other = patience.json("compare", "own.h5", "other.h5", "--published")["files"]
    assert (own["published"]["figure"], own["agrees"]) == ("15.996 ± 0.023%", True)
    assert own["losses_with_proofs"] == own["lost"] > 0 and own["cpu_seconds_per_deal"] > 0
    assert (other["published"], other["agrees"]) == (None, None)
    rows = list(csv.DictReader(io.StringIO(patience("compare", "own.h5", "other.h5", "--published", "--csv").stdout)))
    assert [row["published_won"] for row in rows] == ["1599605", ""] and rows[0]["figure"] == own["figure"]
    latex = patience("compare", "own.h5", "other.h5", "--published", "--latex").stdout
    assert r"15.996 $\pm$ 0.023\%" in latex and r"R\&D\_2" in latex and "Blake and Gent" in latex


def test_a_rate_that_is_far_from_the_published_one_does_not_agree(patience):
    # Small seeds are a fair sample, but a stretch of them can be chosen that is not.
    patience("run", *sweep("trigon", "1-20000"), "-o", "all.h5")
    with h5py.File(patience.folder / "all.h5") as file:
        wins = file["results/verdict"][:].reshape(-1, 50).sum(axis=1)
    ranges = ",".join(f"{50 * block + 1}-{50 * block + 50}" for block in sorted(wins.argsort()[-20:]))
    patience("run", *sweep("trigon", ranges), "-o", "lucky.h5")
    assert patience.json("compare", "lucky.h5", "--published")["files"][0]["agrees"] is False
    patience("run", *sweep("trigon", "1, 5"), "-o", "picked.h5")
    assert "range of seeds" in patience.refusal("compare", "picked.h5", "--published")


@pytest.mark.heavy
@pytest.mark.parametrize("job", ["blake-gent.toml", "blake-gent-full.toml"])
def test_the_job_for_the_published_table_has_each_of_its_rows(patience, job):
    patience("run", JOBS / job, "--set=seeds.range=1-30", "--set=limits.nodes=20", "-o", "table")
    rows = patience.json("compare", "table", "--published")["files"]
    table = (ROOT / "published/blake-gent-2026.tsv").read_text().splitlines()
    names = [line.split("\t")[0] for line in table if "game=" in line]
    assert [row["name"] for row in rows] == [row["published"]["name"] for row in rows] == names
    assert {row["total"] for row in rows} == {30}


def test_listed_cells_have_their_own_keys_unless_a_flag_sets_them(patience):
    patience.write("job.toml", """game = "trigon"
        seeds.range = "1-40"
        grid.cells = [{ name = "As usual" }, { name = "Two passes, 50 seeds", rules.passes = 2, seeds.range = "1-50" }]
        """)
    assert [cell["total"] for cell in patience.json("run", "job.toml", "-o", "out")["files"]] == [40, 50]
    assert patience.json("query", "out/two-passes-50-seeds.h5")["rules"]["passes"] == 2
    script = patience("submit", "job.toml", "--set=seeds.range=1-60", "-o", "more", "--dry-run").stdout
    assert "1-60" in script and "1-50" not in script
    patience.write("job.toml", 'game = "trigon"\nseeds.range = "1-40"\ngrid.cells = [{ rules.passes = 2 }]')
    assert "job.toml:3: cells: each must be a table with a name" in patience.refusal("run", "job.toml", "-o", "no")


def long_file_of_deals(megabytes):
    deals = "".join(deal + "\n" for deal in STAR_DEALS)
    return deals * (megabytes * 2 ** 20 // len(deals))


@pytest.mark.heavy
def test_a_file_of_deals_is_read_within_the_memory_limit(patience):
    def peak_megabytes(text):
        patience.write("deals.txt", text)
        run = subprocess.Popen([PROGRAM, "run", "--game=delta-star", "--set=deals.file=deals.txt", "--force",
                                "-o", "out.h5", "--set=limits.memory=16M", "--set=limits.nodes=1000"],
                               cwd=patience.folder)
        _, status, usage = os.wait4(run.pid, 0)
        assert status == 0
        return usage.ru_maxrss / 1024

    text = long_file_of_deals(18)
    assert peak_megabytes(text) - peak_megabytes(text[:text.index("\n")]) < 24


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_slip_far_into_a_file_of_deals_is_named_by_its_line(patience, encoding):
    text = long_file_of_deals(1)
    patience.write("deals.txt", (text + "7♥ 7♥ / 3♠\n").replace("\n", "\r\n").encode(encoding))
    refusal = patience.refusal("run", "--game=delta-star", "--set=deals.file=deals.txt", "-o", "out.h5")
    assert f"deals.txt:{text.count(chr(10)) + 1}: " in refusal


def test_a_file_with_many_deals_is_sent_to_the_ranks_and_extended(patience):
    text = long_file_of_deals(1)
    patience.write("deals.txt", text)
    job = ["--game=delta-star", "--set=deals.file=deals.txt", "-o", "out.h5"]
    first = patience.json("run", *job, ranks=2)
    assert first["total"] == text.count("\n") > 1000
    patience.write("deals.txt", text * 2)
    assert patience.json("run", *job, "--extend=out.h5")["won"] == 2 * first["won"]
    patience("verify", "out.h5")
