"""Growing a sample, repeating a run, and the digest that says that two files agree."""
import hashlib
import itertools
import shutil
import signal

import h5py
import pytest

from harness import DATA, JOBS, ORDERINGS, STAR_DEALS, saved, seeds, wait_until

NO_REDEAL = "rules.redeals=0"


def digest(patience, name):
    return patience.json("query", name)["digest"]


def run(patience, ids, name, *options, **how):
    return patience.json("run", *seeds(ids, NO_REDEAL), "-o", name, *options, **how)


@pytest.mark.parametrize("keep", ["witnesses", "exceptions"])
def test_an_extended_file_a_merged_one_and_a_single_run_agree(patience, keep):
    option = f"--set=output.keep={keep}"
    whole = run(patience, "0-5999", "whole.h5")["digest"]
    run(patience, "1000-3332", "middle.h5", option)
    run(patience, "0-999, 3333-5999", "rest.h5", option)
    assert run(patience, "0-5999", "extended.h5", option, "--extend", "middle.h5", ranks=2)["digest"] == whole
    assert patience.json("merge", "rest.h5", "middle.h5", "-o", "merged.h5")["digest"] == whole
    for name in ("extended.h5", "merged.h5"):
        checked = patience.json("verify", name, "--strict")
        assert (checked["digest"], checked["total"], checked["unchecked"]) == (whole, 6000, 0)
    assert digest(patience, "middle.h5") != whole


def test_extending_solves_only_the_new_units(patience):
    run(patience, "0-2999", "old.h5")
    run(patience, "0-3099", "new.h5", "--extend", "old.h5")
    with h5py.File(patience.folder / "old.h5") as old, h5py.File(patience.folder / "new.h5") as new:
        assert set(old["timings/tasks/start"]) < set(new["timings/tasks/start"])
        assert len(new["timings/tasks/start"]) == len(new["chunks/index"])
        assert (old.attrs["format_version"], new.attrs["format_version"]) == (1, 2)


def test_a_file_is_extended_in_place(patience):
    run(patience, "0-999", "out.h5")
    run(patience, "0-1999", "out.h5", "--extend", "out.h5")
    assert digest(patience, "out.h5") == run(patience, "0-1999", "b.h5")["digest"]


def test_a_file_of_deals_is_extended_by_more_deals_at_its_end(patience):
    deals = list(STAR_DEALS)
    patience.write("job.toml", "game = 'delta-star'\ndeals.file = 'deals.txt'")
    patience.write("deals.txt", "\n".join(deals[:5]))
    patience("run", "job.toml", "-o", "few.h5")
    patience.write("deals.txt", "\n".join(deals))
    assert (patience.json("run", "job.toml", "-o", "more.h5", "--extend", "few.h5")["digest"] ==
            patience.json("run", "job.toml", "-o", "whole.h5")["digest"])
    again = ["run", "few.h5", "-o", "again.h5", "--extend", "few.h5"]
    assert "there is no file" in patience.refusal(*again, "--set=deals.file=absent.txt")
    assert patience.json(*again, "--set=deals.file=deals.txt")["total"] == len(deals)
    patience.write("deals.txt", "\n".join(deals[1:]))
    assert "not the first of this job's" in patience.refusal("run", "job.toml", "-o", "x.h5", "--extend", "few.h5")


def test_a_refined_file_counts_the_time_of_the_first_run_once(patience):
    def starts(name):
        with h5py.File(patience.folder / name) as file:
            return list(file["timings/tasks/start"])

    patience("run", *seeds("0-1999", "limits.nodes=30"), "-o", "rough.h5")
    refining = ["run", *seeds("0-1999"), "--refine", "rough.h5"]
    patience(*refining, "-o", "fine.h5")
    for index in (0, 1):
        patience(*refining, "-o", f"{index}.h5", "--shard", f"{index}/2")
    patience("merge", "0.h5", "1.h5", "-o", "merged.h5")
    for name in ("fine.h5", "merged.h5"):
        assert [start for start in starts(name) if start in starts("rough.h5")] == starts("rough.h5")
        patience("verify", name)


def test_files_that_do_not_fit_are_refused_with_the_cause(patience):
    run(patience, "0-99", "a.h5")
    run(patience, "90-199", "b.h5")
    patience("run", *seeds("200-299"), "-o", "other.h5")
    assert "overlap: both have seeds 90-99" in patience.refusal("merge", "a.h5", "b.h5", "-o", "x.h5")
    assert "rules.redeals" in patience.refusal("merge", "a.h5", "other.h5", "-o", "x.h5")
    assert "rules.redeals" in patience.refusal("run", *seeds("0-999"), "-o", "x.h5", "--extend", "a.h5")
    assert "has seed 0, which this job lacks" in patience.refusal("run", *seeds("1-999", NO_REDEAL), "-o", "x.h5",
                                                                  "--extend", "a.h5")
    assert not list(patience.folder.glob("x.h5*"))


@pytest.mark.heavy
def test_a_kill_in_an_extension_loses_nothing_and_what_is_saved_can_be_queried(patience):
    patience("run", *seeds("0-30000"), "-o", "old.h5")
    old = (patience.folder / "old.h5").read_bytes()
    command = ["run", *seeds("0-399999"), "-o", "out.h5", "--extend", "old.h5", "--threads", 1, "--save-ms", 10]
    running = patience.start(*command)
    wait_until(lambda: saved(patience) > 2 and patience.json("status", "out.h5")["done"] > 60000)
    running.send_signal(signal.SIGKILL)
    running.communicate()
    part = patience.json("query", "out.h5", "--verdict", "lost")
    assert part["complete"] is False and {row["id"] for row in part["rows"]} & {40196, 53972}
    assert "resuming" in patience(*command).stderr
    assert (patience.folder / "old.h5").read_bytes() == old
    patience("run", *seeds("0-399999"), "-o", "whole.h5")
    assert patience.json("verify", "out.h5")["digest"] == digest(patience, "whole.h5")


def test_precision_ends_a_sweep_at_one_place_whatever_the_ranks(patience):
    precise = ["--set=seeds.precision=0.4%"]
    alone = run(patience, "0-99_999_999", "alone.h5", *precise, "--threads", 1)
    assert alone["precision"]["reached"] and alone["interval"]["high"] - alone["interval"]["low"] <= 0.008
    assert run(patience, "0-99_999_999", "ranks.h5", *precise, ranks=3)["digest"] == alone["digest"]
    assert run(patience, f"0-{alone['total'] - 1}", "plain.h5")["digest"] == alone["digest"]
    with h5py.File(patience.folder / "alone.h5") as file:
        one_chunk_less = patience.json("query", "alone.h5", "--count", f"--range=0-{file['chunks/first_id'][-1] - 1}")
    assert one_chunk_less["interval"]["high"] - one_chunk_less["interval"]["low"] > 0.008
    assert patience.json("verify", "alone.h5")["verified"]

    run(patience, "0-999", "few.h5")
    assert run(patience, "0-99_999_999", "more.h5", *precise, "--extend", "few.h5")["digest"] == alone["digest"]
    needed = patience.json("estimate", *seeds("0-99_999_999", NO_REDEAL), *precise, "--seconds", 1)["seeds_needed"]
    assert needed == pytest.approx(1.96 ** 2 * 0.878 * 0.122 / 0.004 ** 2, rel=0.2)


def test_a_precision_that_the_range_does_not_reach_is_said(patience):
    assert "NOT reached" in patience("run", *seeds("0-99", NO_REDEAL, "seeds.precision=0.1%"), "-o", "out.h5").stdout


def test_the_digest_is_as_the_manual_defines_it(patience):
    answer = run(patience, "5-499, 600-700", "out.h5", "--set=limits.nodes=60")
    assert min(answer["won"], answer["lost"], answer["unknown"]) > 0
    with h5py.File(patience.folder / "out.h5") as file:
        rows = enumerate(zip(file["results/id"][:].tolist(), file["results/verdict"][:].tolist()))
    text = "seeds of the politaire shuffle\n"
    for (_, verdict), group in itertools.groupby(rows, lambda row: (row[1][0] - row[0], row[1][1])):
        ids = [unit for _, (unit, _) in group]
        text += f"{ids[0]} {ids[-1]} {('lost', 'won', 'unknown')[verdict]}\n"
    assert answer["digest"] == hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("job", [seeds("0-299"), [ORDERINGS, "--set=orderings.range=0-999"],
                                 [JOBS / "peg-triangle.toml"], [JOBS / "four-kings-odds-stipulated.toml"]])
def test_a_results_file_is_run_again(patience, job):
    first = patience.json("run", *job, "-o", "first.h5", "--threads", 1)
    assert patience.json("run", "first.h5", "-o", "again.h5")["digest"] == first["digest"]


def test_a_file_is_run_again_without_its_file_of_deals(patience):
    shutil.copy(DATA / "format-1" / "deals.h5", patience.folder)
    assert patience.json("run", "deals.h5", "-o", "again.h5")["digest"] == digest(patience, "deals.h5")


@pytest.mark.parametrize("grid", [[], ["--set=grid.rules.redeals=[0, 1]"]])
def test_an_extension_keeps_every_unit_though_fewer_would_give_its_precision(patience, grid):
    job = [*seeds("0-29999", job=JOBS / "delta-star.toml"), *grid]
    patience("run", *job, "-o", "out")
    patience("run", *job, "-o", "out", "--extend=out", "--set=seeds.precision=2%")
    for path in (patience.folder / "out").glob("*.h5") if grid else ["out"]:
        assert patience.json("verify", path)["total"] >= 30000


def test_orderings_under_a_small_budget_have_one_answer_whatever_was_run_before(patience):
    def orderings(ids, *options):
        job = [JOBS / "four-kings-omniscient.toml", "--set=limits.nodes=300", f"--set=orderings.range={ids}"]
        return patience.json("run", *job, *options)["digest"]

    orderings("0-9999", "-o", "first.h5")
    assert orderings("0-29999", "-o", "grown.h5", "--extend=first.h5") == orderings("0-29999", "-o", "fresh.h5")


def test_a_file_that_counts_cards_off_exactly_says_so_in_its_job(patience):
    first = patience.json("run", DATA / "release-2/exact-cards-off.toml", "-o", "out.h5")
    assert patience.json("verify", "out.h5", "--strict")["node_counts_not_repeated"] == 0
    assert patience.json("run", "out.h5", "-o", "again.h5")["histograms"] == first["histograms"]
