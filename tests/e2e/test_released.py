"""What a release wrote must open, whole, in every later one. The files in tests/data/format-N and
release-N are never rewritten."""
import json
import lzma
import shutil

import h5py
import pytest

from harness import DATA, JOBS, saved, wait_until

FORMAT_1 = DATA / "format-1"
FORMAT_2 = DATA / "format-2"
FORMAT_3 = DATA / "format-3"
RELEASE_2 = DATA / "release-2"
DIGEST = "a8651dead35fb40c0fffb4828fa1c042eafb35ebf53f807650a559b35938e678"
# The total and the lost of each finished file.
FINISHED = {"orderings": (180, 3), "whole-deals": (5, 0), "seeds": (20000, 41), "deals": (8, 1),
            "odds": (302400, 108134), "census": (228612, 210361)}
SIGNATURE = 54149475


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


def test_a_results_file_of_format_3_has_its_proofs_and_is_still_its_jobs(patience):
    shutil.copy(FORMAT_3 / "precise.h5", patience.folder / "out.h5")
    checked = patience.json("verify", "out.h5")
    assert (checked["total"], checked["losses_reproved"], checked["precision"]["reached"]) == (128, 33, True)
    patience("run", FORMAT_3 / "precise.toml", "-o", "out.h5")
    assert (patience.folder / "out.h5").read_bytes() == (FORMAT_3 / "precise.h5").read_bytes()


def test_the_saved_slices_of_format_3_are_kept_when_it_resumes(patience):
    shutil.copytree(FORMAT_3 / "stopped.h5.parts", patience.folder / "out.h5.parts")
    before = saved(patience)
    run = patience.start("run", FORMAT_3 / "stopped.toml", "-o", "out.h5", "--threads=1", "--save-ms=10")
    wait_until(lambda: saved(patience) > before)
    run.terminate()
    assert "resuming after 626 of" in run.communicate()[1]
    assert patience.json("query", "out.h5")["total"] > 626


def test_the_saved_progress_of_format_3_has_its_deals(patience):
    shutil.copytree(FORMAT_3 / "stopped-deals.h5.parts", patience.folder / "out.h5.parts")
    assert patience.json("status", "out.h5")["total"] == 260
    assert patience.json("query", "out.h5", "--unit=0")["moves"]


@pytest.mark.parametrize("name, flags, total", [("fan", [], 40), ("player", ["--strict"], 8)])
def test_a_results_file_of_release_2_verifies(patience, name, flags, total):
    checked = patience.json("verify", RELEASE_2 / f"{name}.h5", *flags)
    assert (checked["total"], checked["verified"]) == (total, True)


def test_the_losses_of_release_2_have_no_proofs_and_are_proved_all_the_same(patience):
    assert patience.json("verify", RELEASE_2 / "fan.h5", "--strict")["losses_reproved"] == 19
    seed = patience.json("query", RELEASE_2 / "fan.h5", "--list", "--verdict=lost")["rows"][0]["id"]
    assert patience.json("query", RELEASE_2 / "fan.h5", f"--unit={seed}")["proof"]["checked"]


def test_counts_that_another_version_of_the_solver_gave_are_listed_as_not_checked(patience):
    checked = patience.json("verify", RELEASE_2 / "exact-cards-off.h5", "--strict")
    assert checked["node_counts_not_repeated"] > 0 and "nodes" in " ".join(checked["not_checked"])
    assert checked["losses_reproved"] == checked["lost"] > 0


def test_a_note_may_have_been_worded_otherwise_by_another_version(patience):
    with h5py.File(shutil.copy(RELEASE_2 / "fan.h5", patience.folder / "out.h5"), "r+") as file:
        file.attrs.modify("notes", file.attrs["notes"].replace("the", "The"))
    assert patience.json("verify", "out.h5")["verified"]


def test_a_finished_file_or_grid_keeps_the_rules_that_its_preset_had(patience):
    shutil.copy(RELEASE_2 / "fan.h5", patience.folder / "out.h5")
    assert "begun with" in patience("run", RELEASE_2 / "fan.toml", "-o", "out.h5").stderr
    assert (patience.folder / "out.h5").read_bytes() == (RELEASE_2 / "fan.h5").read_bytes()
    again = patience.json("run", RELEASE_2 / "fan.h5", "-o", "again.h5")
    assert (again["rules"]["layout"], again["won"], again["lost"]) == ("rows", 21, 19)
    assert patience.json("run", RELEASE_2 / "fan.toml", "-o", "new.h5")["rules"]["layout"] == "fans"

    shutil.copytree(RELEASE_2 / "grid", patience.folder / "grid")
    assert patience.json("status", "grid")["state"] == "finished"
    patience("run", RELEASE_2 / "grid.toml", "-o", "grid")
    assert (patience.folder / "grid/cells-1.h5").read_bytes() == (RELEASE_2 / "grid/cells-1.h5").read_bytes()
    patience("verify", "grid")


def test_saved_progress_of_release_2_resumes_under_its_own_rules(patience):
    shutil.copytree(RELEASE_2 / "stopped-fan.h5.parts", patience.folder / "out.h5.parts")
    done = patience("run", RELEASE_2 / "stopped-fan.toml", "-o", "out.h5", "--json")
    assert "resuming" in done.stderr and "damaged" not in done.stderr
    assert [json.loads(done.stdout)[key] for key in ("won", "lost")] == [308, 292]


def test_a_file_of_release_2_is_refined_and_extended(patience):
    old = RELEASE_2 / "fan.h5"
    assert patience.json("run", old, "--set=limits.nodes=2e6", "--refine", old, "-o", "fine.h5")["lost"] == 19
    assert patience.json("run", old, "--set=seeds.range=1-50", "--extend", old, "-o", "more.h5")["total"] == 50
    patience("verify", "more.h5")


def test_an_extension_keeps_the_default_budget_of_release_2_and_no_other(patience):
    job = 'game = "trigon"'
    patience("run", "-", "--set=seeds.range=1-40", "--set=limits.nodes=2e6", "-o", "old.h5", stdin=job)
    for _ in range(2):
        done = patience("run", "-", "--set=seeds.range=1-80", "--extend=old.h5", "-o", "more.h5", "--json", stdin=job)
        assert "limits.nodes is 2000000" in done.stderr and json.loads(done.stdout)["total"] == 80
    patience("run", "-", "--set=seeds.range=1-40", "--set=limits.nodes=1e6", "-o", "low.h5", stdin=job)
    refused = patience("run", "-", "--set=seeds.range=1-80", "--extend=low.h5", "-o", "no.h5", stdin=job, expect=2)
    assert "holds another job" in refused.stderr


def test_a_false_loss_of_release_2_fails_and_is_mended_by_running_again(patience):
    shutil.copy(RELEASE_2 / "carrier.h5", patience.folder / "out.h5")
    for flags in ([], ["--strict"]):
        (fault,) = patience.json("verify", "out.h5", *flags, expect=1)["faults"]
        assert fault.startswith("seed 499: it is marked lost")
    assert "may be false" in patience("query", "out.h5").stdout
    patience("run", RELEASE_2 / "carrier.toml", "-o", "out.h5")
    assert patience.json("query", "out.h5", "--unit=499")["moves"]
    patience("verify", "out.h5", "--strict")


@pytest.mark.parametrize("game, part", [("will-o-the-wisp", "P1: 5D / P2: 3C 5H 2C AH / P3: 8H 8S 9H 8C"),
                                        ("indefatigable", "4S QH 5D / KS 2S JH 8S / TH QS 6D 4D / 8D 5C 4H 7S 6S"),
                                        ("calculation", '"work":["T 5","J","-","-"]'),
                                        ("peg", '"vacate":"a2 b3 d4 e5"')])
def test_a_saved_game_of_release_2_goes_on(patience, game, part):
    played = patience("play", RELEASE_2 / f"saved-{game}.toml", "--json", stdin="show\nundo\n")
    shown, undone = played.stdout.splitlines()
    assert part in shown and shown != undone and "error" not in undone


@pytest.mark.parametrize("name, key, value", [("like-fan", "piles", 13), ("like-spider", "goal", "whole-suits")])
def test_a_rules_file_of_release_2_is_read(patience, name, key, value):
    assert patience.json("games", "--rules", RELEASE_2 / f"{name}-rules.toml")["rules"][key] == value


def test_weights_and_saved_games_of_the_described_games_players_go_on(patience):
    patience.write("small.weights", lzma.decompress((FORMAT_3 / "small-canfield.weights.xz").read_bytes()))
    keys = ["solver=player", "player.weights=small.weights", "player.effort=quick", "seeds.range=1-20"]
    job = ["--rules", FORMAT_3 / "small-canfield.toml", *[f"--set={key}" for key in keys]]
    assert patience.json("run", *job, "-o", "out.h5")["player"]["weights"] == "ae2a8c3daf751b07"
    for game, part in [("blind-klondike", "??"), ("montana", "Redeal seed: 1 +")]:
        shown, undone = patience("play", FORMAT_3 / f"saved-{game}.toml", "--json",
                                 stdin="show\nundo\n").stdout.splitlines()
        assert part in shown and shown != undone and "error" not in undone


def test_a_saved_training_goes_on(patience):
    """Most of its network has been set to zero, which makes the file small."""
    patience.write("own.training", lzma.decompress((FORMAT_3 / "two-piles.training.xz").read_bytes()))
    assert "carrying on" in patience("train", "--work-piles=2", "--games=4", "-o", "own").stderr
    assert patience.json("odds", "--set=rules.work_piles=2", "--weights=own", "--effort=quick")["estimated_chance"] < 1


def test_a_results_file_with_pairs_and_proofs_verifies(patience):
    checked = patience.json("verify", FORMAT_3 / "pyramid.h5")
    assert (checked["total"], checked["losses_reproved"]) == (20, checked["lost"]) and 0 < checked["lost"] < 20


def test_weights_of_release_2_play(patience):
    patience.write("two.weights", lzma.decompress((RELEASE_2 / "two-piles.weights.xz").read_bytes()))
    keys = ["rules.work_piles=2", "player.weights=two.weights", "player.fingerprint=97f12f3a761ff6b4"]
    played = patience.json("run", RELEASE_2 / "player.toml", *[f"--set={key}" for key in keys], "-o", "out.h5")
    assert played["total"] == 8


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
