"""Games that a rules file describes. The files tests/data/solvitaire-* hold deals and verdicts that Solvitaire gave."""
import json
import re
import subprocess
import tomllib

import h5py
import pytest

from harness import DATA, PROGRAM, ROOT, data_lines

FIRST_DEALS = json.loads((DATA / "solvitaire-seed-1.json").read_text())
VERDICTS = [line for line in data_lines("solvitaire-verdicts.tsv") if line.split("\t")[2]]
# Solvitaire calls these lost. Each is won by a card that goes to a cell, and then back onto the card that it uncovered.
MISSED_WINS = {4: [1], 9: [1, 21]}


def solvitaires_keys(game):
    """Those that turn a preset back into Solvitaire's game of that name."""
    path = ROOT / "rules" / f"{game}.toml"
    preset = tomllib.loads(path.read_text()) if path.exists() else {}
    inherited = solvitaires_keys(preset["like"]) if "like" in preset else []
    return inherited + [f"rules.{key}={str(value).lower()}" for key, value in preset.get("formerly", {}).items()]


def sweep(patience, game, ids, *settings, column="verdict"):
    job = f"game = '{game}'\nseeds.range = '{ids}'"
    patience("run", "-", "-o", "out.h5", "--force", "--threads=1", *[f"--set={key}" for key in settings], stdin=job)
    with h5py.File(patience.folder / "out.h5") as file:
        return dict(zip(file["results/id"][:].tolist(), file["results"][column][:].tolist()))


@pytest.mark.heavy
def test_each_preset_deals_as_solvitaire_does_and_reads_its_deals(patience):
    assert set(FIRST_DEALS) < {game["name"] for game in patience.json("games")["games"]}
    for name, deal in FIRST_DEALS.items():
        def cards(*source):
            keys = [f"--set={key}" for key in ["limits.nodes=1", *solvitaires_keys(name)]]
            answer = patience.json("solve", "--game", name, *keys, *source, stdin=json.dumps(deal))
            text = answer.get("position") or answer["piles"]
            return text.replace("Face down: none / ", "").replace("(", "").replace(")", "")

        assert cards("--seed=1", "--shuffle=solvitaire") == cards("-"), name


@pytest.mark.heavy
@pytest.mark.parametrize("line", VERDICTS, ids=lambda line: "-".join(line.split()[:2]))
def test_no_verdict_contradicts_solvitaires(patience, line):
    game, verdict, ids = line.split("\t")
    found = sweep(patience, game, ", ".join(ids.split()[:40]), "seeds.shuffle=solvitaire", "limits.nodes=30000",
                  *solvitaires_keys(game))
    assert set(found.values()) - {2} == {int(verdict == "won")}


def test_solvitaires_own_rules_files_give_its_verdicts(patience):
    for index, line in enumerate(data_lines("solvitaire-variants.jsonl")):
        variant = json.loads(line)
        patience.write("rules.json", json.dumps(variant["rules"], indent=2))
        found = sweep(patience, "custom", "1-24", "rules.file=rules.json", "limits.nodes=50000")
        assert all(found[seed] == 1 for seed in variant["won"])
        assert [seed for seed in variant["lost"] if found[seed] == 1] == MISSED_WINS.get(index, [])
        (patience.folder / "rules.json").unlink()
        patience("verify", "out.h5")


@pytest.mark.parametrize("game", ["indefatigable", "royal-family", "delta-star"])
def test_a_game_with_its_own_solver_agrees_with_its_rules_file(patience, game):
    ids = "0-150, 20342, 29404, 602357"
    described = ["custom", ids, f"rules.file={ROOT}/rules/{game}.toml", "seeds.shuffle=politaire",
                 "output.exact_cards_off=true"]
    with_bases = {seed: cards + 4 for seed, cards in sweep(patience, game, ids, column="cards_off").items()}
    assert sweep(patience, *described, column="cards_off") == with_bases


def test_freecell_is_numbered_as_microsoft_does(patience):
    found = sweep(patience, "freecell", "11970-11990")
    assert [seed for seed, verdict in found.items() if verdict != 1] == [11982] and found[11982] == 0
    assert "end at 8589934591" in patience.refusal("solve", "--game=freecell", "--seed", 2**33)


def test_a_solution_can_be_followed_and_a_printout_reads_back(patience):
    game = ["--game=klondike", "--set=rules.passes=5", "--set=limits.nodes=20000"]
    moves = patience.json("solve", *game, "--seed=2")["moves"]
    assert patience.json("solve", *game, "--seed=2", "--play", " ".join(moves))["cards_off"] == 52
    midway = [*game, "--seed=2", "--play", " ".join(moves[:30])]
    expected = patience.json("solve", *midway, "--hint")
    printout = patience("solve", *midway, "--diagrams").stdout
    again = patience.json("solve", "-", "--game=klondike", "--set=limits.nodes=1", stdin=printout)
    assert (again["position"], again["rules"]) == (expected["position"], expected["rules"])
    assert expected["hint"] == expected["moves"][0] and "sees every card" in printout


def test_a_loss_has_the_most_cards_that_can_come_off(patience):
    answer = patience.json("solve", "--game=golf", "--seed=1", "--set=rules.stock=2", "--set=rules.ranks=5")
    found = sweep(patience, "golf", "1", "rules.stock=2", "rules.ranks=5", "output.exact_cards_off=true",
                  column="cards_off")
    assert (answer["verdict"], answer["cards_off"], answer["cards_off_is_exact"]) == ("lost", found[1], True)


def test_freecell_solvers_text_is_read_in_mid_game(patience):
    text = "Foundations: H-J C-K D-Q S-0\nFreecells: - KD\n: KH QH\n: KS QS JS TS 9S\n: AS 8S 7S\n: 6S 5S 4S 3S 2S\n"
    answer = patience.json("solve", "-", "--game=freecell", stdin=text + ":\n" * 4)
    assert answer["verdict"] == "won" and "Cells: - KD - -" in answer["position"]
    assert "the deal lacks 2S" in patience.refusal("solve", "-", "--game=freecell",
                                                   stdin=text.replace(" 2S", "") + ":\n" * 4)


def test_play_gives_hints_and_a_saved_game_keeps_its_rules(patience):
    patience.write("mine.toml", "like = 'bakers-game'\nranks = 6\npiles = 4\n")
    played = patience("play", "--rules=mine.toml", "--seed=3", "--json", stdin="hint\nnext\nsave game.toml\n")
    hint, moved, _ = map(json.loads, played.stdout.splitlines())
    (patience.folder / "mine.toml").unlink()
    assert hint["advice"] == moved["moves"]
    assert json.loads(patience("play", "game.toml", "--json", stdin="show\n").stdout)["position"] == moved["position"]


def test_a_file_of_deals_is_swept_queried_and_reported(patience):
    deals = [patience("solve", "--game=trigon", "--seed", seed).stdout for seed in range(1, 9)]
    patience.write("deals.txt", "\n".join(deals))
    summary = patience.json("run", "-", "-o", "deals.h5", stdin="game = 'trigon'\ndeals.file = 'deals.txt'", ranks=2)
    assert summary["total"] == 8 and summary["won"] == sum("Verdict: won" in deal for deal in deals) > 0
    assert patience.json("verify", "deals.h5", "--strict")["losses_reproved"] == summary["lost"]
    won = patience.json("query", "deals.h5", "--verdict=won")["rows"][0]["id"]
    assert patience.json("query", "deals.h5", "--unit", won)["moves"]
    patience("report", "deals.h5")
    assert "52 is a win" in (patience.folder / "deals.html").read_text()


def test_an_explanation_follows_the_rules_and_every_game_has_a_summary(patience):
    assert "turned 3 at a time" in patience("games", "klondike").stdout
    assert "turned 2 at a time" in patience("games", "klondike", "--set=rules.draw=2").stdout
    assert "did you mean 'yukon'" in patience.refusal("games", "yukom")
    assert all(game["summary"].endswith(".") for game in patience.json("games")["games"])


def piles_of(patience, game):
    position = patience.json("solve", "--game", game, "--seed=1", "--set=limits.nodes=1")["position"]
    return [row.split(": ")[1] for row in position.split(" / ") if row[0] == "P" and row[1].isdigit()]


@pytest.mark.parametrize("game, sizes, hidden", [
    ("lucas", [3] * 13, 0), ("fan", [3] * 17 + [1], 0), ("scotch-patience", [3] * 17 + [1], 0),
    ("will-o-the-wisp", [3] * 7, 2)])
def test_a_preset_is_laid_out_as_people_play_it(patience, game, sizes, hidden):
    piles = piles_of(patience, game)
    assert [len(pile.split()) for pile in piles] == sizes
    assert {len(pile.rpartition(")")[0].split()) for pile in piles} == {hidden}


@pytest.mark.parametrize("game, key, value", [
    ("gargantua", "passes", 2), ("american-toad", "passes", 2), ("klondike", "draw", 3), ("chameleon", "reserve", 12),
    ("spider", "deal_over_spaces", False), ("spiderette", "deal_over_spaces", False),
    ("will-o-the-wisp", "deal_over_spaces", False), ("scotch-patience", "foundations_by", "alternate-colours")])
def test_a_preset_has_the_peoples_rule(patience, game, key, value):
    assert patience.json("games", game)["rules"][key] == value


@pytest.mark.parametrize("game, seed, row", [
    ("freecell", 1, "P1: JD KD 2S 4C 3S 6D 6S"), ("freecell", "ms146692", None),
    ("freecell", 146692, "P1: TC AD 2H 8D QC AS 7C"), ("freecell", 32001, "P1: 4C "),
    ("freecell", 10**19 + 7, "P1: AD "), ("golf", 4, "Hole: 3H / Cards off: 1 / Stock: 7H 2H JH"),
    ("simple-simon", 6, "P9: JC JH / P10: AH"), ("bakers-game", 7, "P8: 2C TC 5H AS 3H 7D"),
    ("klondike-deal-1", 32101, "P7: (6H 6D 4S 7D QC 3D) KC")])
def test_a_number_of_pysolfcs_gives_its_deal(patience, game, seed, row):
    def position(shuffle, number):
        return patience.json("solve", "--game", game, "--shuffle", shuffle, "--seed", number,
                             "--set=limits.nodes=1")["position"]

    assert (row or position("microsoft", seed[2:])) in position("pysolfc", seed)


def test_a_seed_says_whose_number_it_is(patience):
    def remarks(game, *flags):
        return patience("solve", "--game", game, "--seed=4", "--set=limits.nodes=1", *flags).stderr

    assert "solvitaire shuffle's numbering" in remarks("bakers-game") and "pysolfc" in remarks("bakers-game")
    assert "not the deals of this game" in remarks("golf", "--shuffle=microsoft")
    assert remarks("freecell", "--shuffle=microsoft") == remarks("golf", "--shuffle=pysolfc") == ""


def test_seeds_that_were_picked_give_counts_alone(patience):
    job = "game = 'freecell'\nseeds.range = '11982, 146692, 186216, 1'"
    assert "%" not in patience("run", "-", "-o", "out.h5", stdin=job).stdout
    summary = patience.json("query", "out.h5")
    assert (summary["won"], summary["lost"], "interval" in summary) == (1, 3, False)


@pytest.mark.heavy
def test_the_tuner_finds_far_better_weights_than_it_starts_with():
    report = subprocess.run([PROGRAM.parent / "tune_weights", "simple-simon", "--rounds=8", "--deals=2"],
                            capture_output=True, text=True, check=True).stdout
    equal, tuned = map(int, re.search(r"(\d+) with equal weights, (\d+) with these", report).groups())
    assert tuned < equal * 0.75 and "over_next_card" in report


def test_a_games_other_names_give_its_rules(patience):
    listed = {game["name"]: game["summary"] for game in patience.json("games")["games"]}
    others = {name: path.stem for path in (ROOT / "rules").glob("*.toml")
              for name in tomllib.loads(path.read_text()).get("also_called", [])}
    assert len(others) > 10 and others["freecell"] == "free-cell"
    for name, game in others.items():
        assert listed[name] == f"Another name for {game}."
        assert patience.json("games", name)["rules"] == patience.json("games", game)["rules"]
