"""Four Kings without foresight: `odds` at the desk, and expectimax as a job."""
import math

import h5py
import pytest

from harness import JOBS, data_lines

REFERENCE = JOBS / "four-kings-odds.toml"
STIPULATED = JOBS / "four-kings-odds-stipulated.toml"
NEIGHBOUR = JOBS / "four-kings-odds-neighbour.toml"
SMALL = ["--goals", "A 6 Q 3", "--work", "K9AKJT9KJ7T/583TA26J/K77Q4T57A843852"]
MIDDLING = """game = "four-kings"
solver = "expectimax"
[position]
goals = "2 8 Q J"
work = ["KT4AKQK9", "K9JAJ665T43", "783A285"]
"""


def losses(answer):
    return {card: row["lost"] for card, row in answer["next"].items() if row["lost"]}


@pytest.mark.parametrize("play, total, lost, by_card", [
    ("2-W3 6-W3", 151200, 241, {"3": 63, "9": 2, "J": 31, "Q": 145}),
    ("2-W3 6-W3 Q-W3", 45360, 145, {"3": 32, "J": 24, "Q": 89}),
    ("2-W3 6-W3 Q-G3", 45360, 163, None),
    ("2-W3 6-W3 Q-G4", 45360, 154, None),
    ("2-W3 6-W3 Q-W3 J-W1 W3-G4", 5040, 24, {"3": 4, "9": 2, "Q": 18}),
    ("2-W3 6-W3 Q-W3 J-W1 W3-G4 Q-G3", 1260, 18, {"3": 3, "9": 2, "Q": 13}),
    ("9-W1 2-W3 6-W3", 30240, 2, {"J": 2}),
    ("J-W1 2-W3", 151200, 57, {"6": 31, "9": 2, "Q": 24}),
    ("J-W2 2-W3", 151200, 882, {"5": 126, "6": 63, "9": 101, "Q": 592}),
    ("J-W1 9-W1", 302400, 0, {}),
])
def test_the_articles_lines_lose_the_documented_counts(patience, play, total, lost, by_card):
    answer = patience.json("odds", STIPULATED, "--play", play)
    assert (answer["total"], answer["won"], answer["lost"], answer["unknown"]) == (total, total - lost, lost, 0)
    assert by_card is None or losses(answer) == by_card


@pytest.mark.parametrize("play, turned, total, lost", [
    ("2-W3 6-W3 Q-W3 J-W1 W3-G4 Q-G3 9-W1 Q-W2", "A", 12, 2),
    ("J-W2 9-W1", "Q", 90720, 648),
])
def test_a_turned_card_narrows_the_count(patience, play, turned, total, lost):
    answer = patience.json("odds", STIPULATED, "--play", play, "--turned", turned)
    assert (answer["total"], answer["lost"], list(answer["next"])) == (total, lost, [turned])


def test_the_reference_loses_36_and_is_called_a_reconstruction(patience):
    answer = patience.json("odds", REFERENCE)
    assert (answer["lost"], losses(answer), answer["fraction"]) == (36, {"2": 6, "6": 30}, "554399/554400")
    assert "reconstruction" in answer["notes"][0]


def test_the_neighbour_loses_3623(patience):
    assert losses(patience.json("odds", NEIGHBOUR)) == {"2": 357, "6": 2848, "9": 44, "J": 374}


def test_holding_the_card_gives_the_listed_loss(patience):
    goals, *work, _, total, _, lost_holding, _ = data_lines("four-kings.tsv")[28].split("\t")
    answer = patience.json("odds", "--goals", goals, "--work", "/".join(work), "--set", "rules.hold_turned_card=true")
    assert (answer["total"], answer["lost"]) == (int(total), int(lost_holding))


def test_advice_can_be_played_card_after_card_and_loses_only_the_listed_orderings(patience):
    first = patience.json("odds", *SMALL, "--lost")
    assert len(set(first["lost_orderings"])) == first["lost"] == 150 and first["lost_orderings_complete"]
    assert "2 5 6 9 J Q" not in first["lost_orderings"]
    for ordering, lost in (("2 5 6 9 J Q", 0), (first["lost_orderings"][-1], 1)):
        moves = first["best"]
        for card in ordering.split():
            moves = moves + patience.json("odds", *SMALL, "--play", " ".join(moves), "--turned", card)["best"]
        last = patience.json("odds", *SMALL, "--play", " ".join(moves))
        assert (last["total"], last["lost"], last["best"]) == (1, lost, [])


def test_alternatives_come_with_their_cost(patience):
    answer = patience.json("odds", STIPULATED, "--play", "2-W3 6-W3", "--turned", "Q", "--alternatives")
    costs = {row["moves"][0]: row["cost"] for row in answer["alternatives"]}
    assert (answer["best"], costs["Q-W3"], costs["Q-G4"], costs["Q-G3"]) == (["Q-W3"], 0, 9, 18)


def test_a_claim_is_printed_with_its_check(patience):
    text = patience("odds", STIPULATED, "--play", "J-W1 9-W1").stdout
    assert "Every ordering wins" in text and "One plan wins them all" in text and "through every ordering" in text


def test_a_whole_deck_gets_bounds_in_counts_that_add_up(patience):
    answer = patience.json("odds", "--game", "calculation", "--set", "limits.nodes=50000")
    assert int(answer["total"]) == math.factorial(48) // (6 ** 4 * 24 ** 9)
    assert sum(int(answer[key]) for key in ("won", "lost", "unknown")) == int(answer["total"])
    assert not answer["exact"] and not answer["best_is_proved"] and len(answer["next"]) == 13


@pytest.mark.parametrize("args, words", [
    (["--play", "2-W3 J-G3"], "move 2, J-G3, is illegal"),
    (["--turned", "K"], "the residue holds no King"),
    (["--most-lost", "0"], "--most-lost"),
])
def test_bad_input_is_named(patience, args, words):
    assert words in patience.refusal("odds", REFERENCE, *args)


def test_the_tables_are_the_same_for_any_ranks_and_memory(patience):
    job = patience.write("job.toml", MIDDLING)
    assert patience.json("run", job, "-o", "one.h5", "--threads", 1)["lost"] == 27078
    patience("run", job, "-o", "two.h5", "--set", "limits.memory=16M", ranks=2)
    patience("run", job, "-o", "five.h5", ranks=5)
    assert patience.answers("one.h5") == patience.answers("two.h5") == patience.answers("five.h5")


@pytest.fixture
def small_file(patience):
    patience("run", STIPULATED, "-o", "small.h5", "--set", "position.play=2-W3 6-W3")
    return patience.folder / "small.h5"


def test_query_says_what_is_best_after_some_cards(patience, small_file):
    lines = patience("query", small_file, "--after", "Q J", "--csv").stdout.splitlines()
    assert len(lines) == 2 and lines[1].startswith("Q J,Q-W3,J-W1,5040,5016,24,0,")
    assert "only best play" in patience.refusal("query", small_file, "--after", "Q-G3")
    assert "only 2 cards deep" in patience.refusal("query", small_file, "--after", "Q J 3")


@pytest.mark.parametrize("dataset, value, words", [
    ("lost", 7, "the rows after it lose"),
    ("best", "A-G1", "is illegal"),
    ("total", 7, "orderings, not 7"),
])
def test_verify_finds_a_changed_row(patience, small_file, dataset, value, words):
    assert patience.json("verify", small_file, "--strict")["unchecked"] == 0
    with h5py.File(small_file, "r+") as file:
        file["expectimax"][dataset][1] = value
    done = patience("verify", small_file, expect=1)
    assert words in done.stdout + done.stderr


def test_a_job_that_runs_out_of_budget_keeps_sound_bounds_and_verifies(patience):
    job = patience.write("job.toml", MIDDLING)
    answer = patience.json("run", job, "-o", "cut.h5", "--set", "limits.nodes=60000")
    assert answer["unknown"] > 0 and answer["lost"] <= 27078 <= answer["lost"] + answer["unknown"]
    patience("verify", "cut.h5")


def test_a_tolerance_gives_close_bounds_at_the_desk_and_as_a_job(patience):
    job = patience.write("job.toml", MIDDLING)
    desk = patience.json("odds", job, "--tolerance", "2%")
    stored = patience.json("run", job, "-o", "near.h5", "--set", "limits.tolerance=2%", "--threads", "2")
    for answer in (desk, stored):
        assert answer["within_tolerance"] and not answer["exact"] and "estimate" not in answer
        assert answer["lost"] <= 27078 <= answer["lost"] + answer["unknown"]
        assert all(row["unknown"] <= 0.02 * row["total"] for row in [answer, *answer["next"].values()])
    patience("verify", "near.h5")
    assert "exact odds" in patience.refusal("odds", job, "--tolerance", "2%", "--lost")
    assert "expectimax" in patience.refusal("run", *SMALL, "-o", "out.h5", "--set", "limits.tolerance=2%")


def test_a_strict_check_says_how_far_the_plain_search_reached(patience):
    patience("run", *SMALL, "--set", "solver=expectimax", "-o", "out.h5")
    assert "among them all with up to 6 cards to come" in patience("verify", "out.h5", "--strict").stdout


@pytest.mark.parametrize("play, words", [("Q-W1", "Queen (number 2 from the top) in W1"), ("9-W1 9-W1", "Queen in W1")])
def test_a_printout_reads_back_with_the_stipulations_that_still_hold(patience, play, words):
    printed = patience("odds", STIPULATED, "--play", f"2-W3 6-W3 {play}").stdout
    assert words in printed and ("a turned Nine" in printed) == ("9" not in play)
    assert patience("odds", "-", stdin=printed).stdout == printed
