"""The Python package and the report, on files that the program writes."""
import html
import itertools
import re
import shlex
import shutil
import subprocess

import h5py
import pandas
import pytest

from harness import JOBS, ORDERINGS, PROGRAM, Patience, data_lines, seeds
from patience_analysis import Orderings, ResultsError, compare, open_results, win_rate_interval
from patience_analysis.command import main

HOSTILE = "<script>alert(1)</script> $x^$"
FILES = {
    "orderings.h5": [ORDERINGS, "--set=orderings.starts=6 J 9"],
    "seeds.h5": seeds("0-1999", "rules.redeals=1", f"name={HOSTILE}"),
    "exceptions.h5": seeds("0-99", "output.keep=exceptions"),
    "odds.h5": [JOBS / "four-kings-omniscient.toml", "--set=solver=expectimax"],
    "census.h5": [JOBS / "peg-triangle.toml"],
    "player.h5": seeds("0-129", "player.effort=quick", job=JOBS / "four-kings-player.toml"),
}
pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("analysis")]


@pytest.fixture(autouse=True)
def program_to_ask(monkeypatch):
    monkeypatch.setenv("PATIENCE", str(PROGRAM))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    program = Patience(tmp_path_factory.mktemp("files"))
    for name, job in FILES.items():
        program("run", *job, "-o", name)
    return program


@pytest.mark.parametrize("name", FILES)
def test_totals_are_those_of_the_program(files, name):
    summary = files.json("query", name)
    with open_results(files.folder / name) as results:
        assert results.totals() == {key: summary[key] for key in ("total", "won", "lost", "unknown")}
        expected = summary.get("interval")
        assert results.interval() == (expected and pytest.approx((expected["low"], expected["high"])))


def test_the_report_of_a_player_gives_its_rate_and_where_it_loses(files):
    player = files.json("query", "player.h5")["player"]
    with open_results(files.folder / "player.h5") as results:
        assert results.player_interval() == pytest.approx((player["interval"]["low"], player["interval"]["high"]))
    files("report", "player.h5")
    page = (files.folder / "player.html").read_text()
    assert f"the player won {player['won']} of 130" in page and "unknown" not in page


def test_slices_add_up_to_the_rows(files):
    with open_results(files.folder / "seeds.h5") as results:
        rows = results.rows()
        assert list(rows.columns) == ["id", "verdict", "nodes", "cards_off", "redeals_used"]
        assert pandas.concat(results.slices(size=300)).equals(rows)
        assert rows["id"][rows["verdict"] == "lost"].tolist() == [
            row["id"] for row in files.json("query", "seeds.h5", "--verdict", "lost")["rows"]]
        assert results.histogram("redeals_used")[1] == (rows["redeals_used"] == 1).sum()


def test_wins_and_only_wins_have_a_witness(files):
    with open_results(files.folder / "seeds.h5") as results:
        rows = results.rows()
        for verdict, has_witness in (("won", True), ("lost", False)):
            assert bool(results.witness(rows["id"][rows["verdict"] == verdict].iloc[-1])) == has_witness
        assert results.witness(5000) is None


def test_columns_can_be_subtracted(files):
    with open_results(files.folder / "seeds.h5") as results:
        rows = results.rows()
        assert (rows["redeals_used"] - rows["cards_off"]).max() < 3 and (rows["id"] - 1).min() == -1


@pytest.mark.parametrize("name", ["seeds.h5", "exceptions.h5"])
def test_a_seed_gives_its_deal_and_its_moves(files, name):
    shown = files.json("query", name, "--unit", 7)
    with open_results(files.folder / name) as results:
        assert results.cards([7, 3])[0] == shown["cards"]
        assert results.moves(7) == shown["moves"] != []
        assert results.move_counts([3, 7])[7] == len(shown["moves"])
        with pytest.raises(ResultsError, match="has no seed 5000"):
            results.moves(5000)


def test_several_files_make_one_table_and_one_report(patience):
    answer = patience.json("run", *seeds("0-299", "grid.rules.redeals=[0, 1]", f"name={HOSTILE}"), "-o", "study")
    comparison = compare(patience.folder / "study")
    assert comparison.files["rules.redeals"].tolist() == [0, 1]
    assert comparison.files["won"].tolist() == [file["won"] for file in answer["files"]]
    assert comparison.pairs["only_second"][0] == answer["files"][1]["won"] - answer["files"][0]["won"]
    patience("report", "study")
    page = (patience.folder / "study.html").read_text()
    assert re.findall(r'<figure id="([^"]+)"', page) == ["win-rates", "differences"] and "<script" not in page


def test_ids_turn_into_the_lost_orderings(files):
    with open_results(files.folder / "orderings.h5") as results:
        rows = results.rows()
        assert set(results.cards(rows["id"][rows["verdict"] == "lost"])) == {
            line for line in data_lines("four-kings-neighbour-lost.txt") if line.startswith("6 J 9")}


def test_cards_that_a_job_plays_first_are_not_in_its_orderings(patience):
    patience("run", ORDERINGS, "--set=position.play=2-W3 6-W3 Q-G3", "--set=orderings.range=777", "-o", "out.h5")
    with open_results(patience.folder / "out.h5") as results:
        assert results.cards([777]) == [patience.json("query", "out.h5", "--unit", 777)["cards"]]


def test_orderings_are_numbered_in_lexicographic_order():
    ranks = "A23456789TJQK"
    listed = sorted(set(itertools.permutations("A22TKK")), key=lambda cards: [ranks.index(card) for card in cards])
    orderings = Orderings("k, 10, 2, 1, K, 2")
    assert [orderings.at(index) for index in range(orderings.count)] == [" ".join(cards) for cards in listed]
    assert [orderings.id_of(cards) for cards in listed] == list(range(len(listed)))
    assert list(orderings.ids_starting("2 K")) == [index for index, cards in enumerate(listed)
                                                   if cards[:2] == ("2", "K")]
    with pytest.raises(ValueError, match="not an ordering"):
        orderings.id_of("A 2")


def test_the_interval_is_wilsons():
    assert win_rate_interval(81, 0, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)


def test_a_file_that_is_not_a_sound_one_of_ours_gets_a_clear_error(files, patience):
    whole = (files.folder / "seeds.h5").read_bytes()
    with h5py.File(patience.write("new.h5", whole), "r+") as file:
        file.attrs["format_version"] = 99
    with h5py.File(patience.folder / "foreign.h5", "w") as file:
        file["results/id"] = [1]
    patience.write("cut.h5", whole[:len(whole) // 2])
    patience.write("text.h5", "game = 'peg'\n")
    for name, cause in [("new.h5", "format version 99"), ("foreign.h5", "not a patience results file"),
                        ("cut.h5", "is truncated"), ("text.h5", "not HDF5"), ("absent.h5", "no such file")]:
        with pytest.raises(ResultsError, match=cause):
            open_results(patience.folder / name)
    assert "is truncated" in patience("report", "cut.h5", expect=1).stderr


@pytest.mark.parametrize("name, plots", [
    ("orderings.h5", ["losses", "search-cost", "ranks"]),
    ("seeds.h5", ["win-rate", "cards-off", "redeals-used", "search-cost", "ranks"]),
    ("exceptions.h5", ["win-rate", "cards-off", "redeals-used", "ranks"]),
    ("odds.h5", ["losses", "ranks"]),
    ("census.h5", ["census", "ranks"]),
    ("player.h5", ["win-rate", "cards-placed", "search-cost", "ranks"]),
])
def test_a_report_stands_alone_and_has_the_plots_that_suit_it(files, tmp_path, name, plots):
    assert main([str(files.folder / name), "-o", str(tmp_path / "page.html")]) == 0
    page = (tmp_path / "page.html").read_text()
    assert re.findall(r'<figure id="([^"]+)"', page) == plots
    assert set(re.findall(r'(?:src|href)="(.{5})', page)) == {"data:"}
    assert page.count('<p class="note">') == len(files.json("query", name)["notes"])


def test_a_users_text_stays_text_and_the_plots_are_saved(files, patience):
    shutil.copy(files.folder / "seeds.h5", patience.folder / "<script>.h5")
    patience("report", "<script>.h5", "--png", "plots", "--svg", "plots")
    page = (patience.folder / "<script>.html").read_text()
    assert "<script" not in page and "<h1>&lt;script&gt;alert(1)&lt;/script&gt; $x^$</h1>" in page
    assert (patience.folder / "plots" / "win-rate.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in (patience.folder / "plots" / "win-rate.svg").read_text()


def test_a_report_never_replaces_a_results_file(files):
    assert "would be lost" in files.refusal("report", "census.h5", "-o", "seeds.h5")
    files("verify", "seeds.h5")


def test_a_page_that_does_not_fit_names_its_file_and_leaves_the_old_one(files, patience):
    patience.write("page.html", "old")
    done = subprocess.run(["bash", "-c", 'trap "" XFSZ; ulimit -f 8; "$@"', "-",
                           *patience.command("report", files.folder / "census.h5", "-o", "page.html", "--force")],
                          cwd=patience.folder, capture_output=True, text=True)
    assert done.returncode == 1 and "cannot write page.html: File too large" in done.stderr
    assert [(path.name, path.read_text()) for path in patience.folder.iterdir()] == [("page.html", "old")]


def test_the_report_has_all_that_a_referee_needs_and_its_command_repeats_the_digest(patience):
    name = "it's $(here).h5"
    summary = patience.json("run", "--game=klondike", "--set=seeds.range=1-60", "--set=limits.nodes=300", "-o", name)
    patience("report", name, "-o", "page.html")
    page = (patience.folder / "page.html").read_text()
    facts = {name: html.unescape(text) for name, text in re.findall(r"<tr><td>([\w ]+)</td><td>(.*?)</td></tr>", page)}
    assert facts["Rules"] == " ".join(patience.json("games", "klondike")["explanation"])
    assert facts["Hidden cards"].startswith("Seen") and "solvitaire shuffle, with the seeds 1-60" in facts["Shuffle"]
    assert "Wilson" in facts["Interval"] and facts["Unknowns"].startswith(f"{summary['unknown']} of 60")
    assert "blocking set: " in facts["Proofs"] and facts["Version"].startswith("patience 3")
    check, repeat = html.unescape(re.search("<pre>(patience verify.*?)</pre>", page, re.S)[1]).splitlines()
    patience(*shlex.split(check)[1:])
    assert patience.json(*shlex.split(repeat)[1:])["digest"] == facts["Digest"] == summary["digest"]
