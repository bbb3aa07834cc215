"""Indefatigable, Royal Family and Delta Star, through the real program."""
import collections
import json

import h5py
import pytest

from harness import DATA, JOBS, LOST_SEEDS, STAR_DEALS, STAR_VERDICTS, data_lines

LOST, WON, UNKNOWN = 0, 1, 2
DEAL = STAR_DEALS[0]
PILES = [pile.split() for pile in DEAL.split(" / ")]


def sweep(patience, job, *settings, name="out.h5"):
    """Runs a job, and returns its summary and its columns."""
    summary = patience.json("run", job, "-o", name, *(word for setting in settings for word in ("--set", setting)))
    with h5py.File(patience.folder / name) as file:
        return summary, {key: file["results"][key][:] for key in ("id", "verdict", "cards_off", "redeals_used")}


def ids_with(columns, verdict):
    return columns["id"][columns["verdict"] == verdict].tolist()


def test_a_solution_is_short_and_plays_out_to_a_win(patience):
    seed = ("solve", "--game", "indefatigable", "--seed", 68696)
    answer = patience.json(*seed)
    assert (answer["verdict"], answer["redeals_used"], answer["moves"].count("redeal")) == ("won", 1, 1)
    assert len(answer["moves"]) < 48 + 35
    end = patience.json(*seed, "--play", " ".join(answer["moves"]))
    assert (end["verdict"], end["moves"], end["redeals_left"]) == ("won", [], 1)


def test_seed_68696_gives_14_cards_without_a_redeal(patience):
    answer = patience.json("solve", "--game", "indefatigable", "--seed", 68696, "--redeals", 0)
    assert (answer["verdict"], answer["cards_off"], answer["moves"]) == ("lost", 14, [])


@pytest.mark.parametrize("source", [[JOBS / "indefatigable-hand-built.toml"],
                                    [JOBS / "indefatigable.toml", "--seed", 602357]])
def test_wolters_stuck_deals_have_no_move(patience, source):
    assert "Lost: no card can move, in any of the 3 layouts." in patience("solve", *source).stdout


def test_diagrams_follow_the_line_on_request(patience):
    seed = ("solve", "--game", "royal-family", "--seed", 3)
    assert patience(*seed).stdout.count("Foundations: ") == 1
    assert patience(*seed, "--diagrams").stdout.count("Foundations: ") > 10


def test_either_shuffle_takes_any_64_bit_seed(patience):
    answers = [patience.json("solve", "--game", "delta-star", "--seed", 2**64 - 1, "--shuffle", shuffle)
               for shuffle in ("politaire", "splitmix-v1")]
    assert [answer["seed"] for answer in answers] == [str(2**64 - 1)] * 2
    assert answers[0]["piles"] != answers[1]["piles"]


def solvitaire(piles, **more):
    return json.dumps({"tableau piles": [[card.replace("T", "10") for card in pile] for pile in piles], **more},
                      indent=2)


@pytest.mark.parametrize("content", [
    ("My deal\r\n" + DEAL.replace(" / ", "\r\n").lower()).encode("utf-16"),
    solvitaire(PILES, foundations=[["AC"], ["AH"], ["AS"], ["AD"]]),
    "```json\n[\n" + solvitaire(PILES, foundations=["1C", "1H", "1S", "1D"]).replace('"Q', '"12') + "\n]\n```\n",
    f'game = "delta-star"\n[position]\npiles = {json.dumps(PILES)}',
    f'game = "delta-star"\n[position]\npiles = "{DEAL}"',
], ids=["utf-16", "solvitaire", "fenced-json", "toml-arrays", "toml-text"])
def test_a_deal_is_the_same_however_it_is_written(patience, content):
    assert patience.json("solve", patience.write("deal", content), "--game", "delta-star")["piles"] == DEAL


@pytest.mark.parametrize("content, message", [
    (f"{DEAL}\n{DEAL.replace('JS', 'KD')}", "deal:2: KD is repeated"),
    (f"# one\n{DEAL.replace(' JS', '')}", "deal:2: JS is missing"),
    (f"{DEAL}\n{DEAL}", "holds 2 deals"),
    ("A title alone", "holds no deal"),
    (solvitaire(PILES) + "\n" + solvitaire(PILES[1:]), "deal:77: the deal has 11 piles"),
    (solvitaire(PILES, stock=["AS"]), "has no stock"),
    ('{\n"tableau piles":\n[,]}', "deal:3: this is not valid JSON"),
    ('{"tableau piles": ' + "[" * 100_000, "nest at most 8 deep"),
], ids=["repeated", "missing", "several", "none", "short-json", "stock", "syntax", "deep"])
def test_a_bad_file_is_refused_with_its_line(patience, content, message):
    assert message in patience.refusal("solve", patience.write("deal", content), "--game", "delta-star")


@pytest.mark.parametrize("flags, message", [
    ([], "give a FILE, --seed or --piles"),
    (["--seed", 1, "--piles", DEAL], "not both"),
    (["--seed", 1, "--redeals", 10], "from 0 to 9"),
    (["--seed", 0, "--play", "7H-F"], "--play: move 1, '7H-F', cannot be made: 7H lies under 7D"),
])
def test_a_bad_question_is_refused(patience, flags, message):
    assert message in patience.refusal("solve", "--game", "indefatigable", *flags)


def test_a_small_budget_gives_unknown(patience):
    answer = patience.json("solve", "--game", "indefatigable", "--seed", 68696, "--set", "limits.nodes=50")
    assert (answer["verdict"], answer["nodes"]) == ("unknown", 50)


def test_wolters_lost_seeds_are_found_and_verify(patience):
    seeds = "0-29999, " + ", ".join(map(str, LOST_SEEDS[2:]))
    summary, columns = sweep(patience, JOBS / "indefatigable.toml", f"seeds.range={seeds}")
    assert (ids_with(columns, LOST), summary["unknown"]) == (LOST_SEEDS, 0)
    audit = patience.json("verify", "out.h5", "--strict")
    assert (audit["wins_replayed"], audit["losses_reproved"]) == (summary["won"], 23)


def test_royal_family_loses_the_listed_seeds(patience):
    summary, columns = sweep(patience, JOBS / "royal-family.toml", "seeds.range=0-99999")
    assert (ids_with(columns, LOST), summary["unknown"]) == (list(map(int, data_lines("royal-family-lost.txt"))), 0)


def test_one_sweep_answers_for_fewer_redeals(patience):
    _, full = sweep(patience, JOBS / "indefatigable.toml", "seeds.range=18000-20999")
    assert sorted(collections.Counter(full["redeals_used"].tolist())) == [0, 1, 2, 3]
    for redeals in (0, 1):
        _, fewer = sweep(patience, JOBS / "indefatigable.toml", "seeds.range=18000-20999", f"rules.redeals={redeals}",
                         name=f"{redeals}.h5")
        assert ids_with(fewer, WON) == full["id"][full["redeals_used"] <= redeals].tolist()


@pytest.mark.parametrize("game, fewest, most", [("royal-family", 650, 850), ("indefatigable", 25, 65)])
def test_greedy_redeal_fails_about_as_often_as_wolters(patience, game, fewest, most):
    summary, _ = sweep(patience, JOBS / f"{game}-greedy.toml")
    assert summary["lost"] == 0 and fewest <= summary["unknown"] <= most


def test_delta_star_agrees_with_solvitaire(patience):
    job = patience.write("job.toml", f'game = "delta-star"\n[deals]\nfile = "{DATA / "delta-star.tsv"}"\n')
    _, columns = sweep(patience, job)
    assert columns["verdict"].tolist() == [WON if verdict == "won" else LOST for verdict in STAR_VERDICTS]
    assert patience.json("verify", "out.h5", "--strict")["unchecked"] == 0


def test_a_sweep_refuses_a_single_position(patience):
    assert "patience solve" in patience.refusal("run", JOBS / "indefatigable-hand-built.toml", "-o", "out.h5")
