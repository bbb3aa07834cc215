"""Pyramid, TriPeaks, Gaps, Accordion and the other games that are not only piles and foundations."""
import json
import tomllib

import pytest

from harness import ROOT, data_lines

DECKS = [line.split("\t") for line in data_lines("pyramid-tripeaks.tsv")]
SAMPLES = ["pyramid", "tripeaks", "giza", "aces-up", "gaps-basic-variant", "montana", "late-binding-solitaire",
           "spider-1-suit", "spider-2-suits", "la-belle-lucie", "cruel", "scorpion"]


def position(patience, game, *source, stdin=None):
    return patience.json("solve", "--game", game, "--set=limits.nodes=1", *source, stdin=stdin)["position"]


@pytest.mark.parametrize("game, column", [("pyramid", 1), ("tripeaks", 2)])
def test_decks_on_one_line_get_their_known_verdicts(patience, game, column):
    patience.write("decks.tsv", "".join("\t".join(row) + "\n" for row in DECKS))
    patience("run", "--game", game, "--set=deals.file=decks.tsv", "-o", "out.h5")
    rows = patience.json("query", "out.h5", "--list")["rows"]
    assert [row["verdict"] for row in rows] == [row[column] for row in DECKS]
    assert patience.json("verify", "out.h5")["losses_reproved"] == [row[column] for row in DECKS].count("lost") > 0
    patience("report", "out.h5")


@pytest.mark.parametrize("game, won", [("gaps-basic-variant", [1, 5]), ("late-binding-solitaire", [1, 2, 5, 6, 7, 8])])
def test_the_first_dozen_seeds_have_solvitaires_verdicts(patience, game, won):
    assert patience.json("run", "--game", game, "--set=seeds.range=1-12", "-o", "out.h5")["unknown"] == 0
    assert [row["id"] for row in patience.json("query", "out.h5", "--verdict=won")["rows"]] == won


@pytest.mark.parametrize("game", SAMPLES)
def test_a_win_can_be_followed_and_its_middle_reads_back(patience, game):
    answers = (patience.json("solve", "--game", game, "--seed", seed, "--set=limits.nodes=100000")
               for seed in range(1, 40))
    answer = next(answer for answer in answers if answer["verdict"] == "won")
    deal, moves = ["--game", game, "--seed", answer["seed"], "--set=limits.nodes=1"], answer["moves"]
    assert patience.json("solve", *deal, "--play", " ".join(moves))["verdict"] == "won"
    midway = [*deal, "--play", " ".join(moves[:len(moves) // 2])]
    printout = patience("solve", *midway).stdout
    assert position(patience, game, "-", stdin=printout) == patience.json("solve", *midway)["position"]


@pytest.mark.parametrize("game, part", [
    ("pyramid", "Row 2: 3S 5C"), ("tripeaks", "Row 2: JC 2S KC 8H 2H 3C"),
    ("montana", "Row 4: 2D JH 7D QD 6S 6H 7C 5S TS 3D 8C 7H JS"), ("accordion", "Row: 5D 3S 5C JC 2S KC"),
    ("bakers-dozen", "P2: KD QC 8D 7H"), ("cruel", "P11: QH 8S 9C 7H"),
    ("la-belle-lucie", "P17: 9D KS 7H"), ("scorpion", "P6: KC TD TH 4H KS JH TS"),
    ("spider-1-suit", "P9: (6C TC 4C 2C) JC"), ("spider-2-suits", "P9: (6C TH 4C 2H) JH")])
def test_a_number_of_pysolfcs_gives_its_deal(patience, game, part):
    assert part in position(patience, game, "--shuffle=pysolfc", "--seed=100002")


@pytest.mark.parametrize("game, part", [
    ("montana", "Row 4: 2D -- TD 4H 9D 3S 8D KH KD 4S JC TS 9H"), ("la-belle-lucie", "P17: TC KC QH")])
def test_a_redeal_is_pysolfcs(patience, game, part):
    assert part in position(patience, game, "--shuffle=pysolfc", "--seed=100002", "--play", "redeal redeal")


def test_a_shuffled_redeal_needs_its_seed_and_is_called_foresight(patience):
    printout = patience("solve", "--game=la-belle-lucie", "--seed=1", "--hint").stdout
    assert "foresees how each redeal will be shuffled" in printout
    typed = printout.replace("Redeal seed: 1\n", "")
    assert "cannot be foreseen" in patience.refusal("solve", "-", "--game=la-belle-lucie", stdin=typed)
    assert position(patience, "la-belle-lucie", "-", stdin=typed.replace("Redeals left: 2", "Redeals left: 0"))
    patience.write("table.txt", typed)
    played = patience("play", "table.txt", "--game=la-belle-lucie", "--effort=quick", "--json", stdin="redeal\n7H\n")
    redealt, named = map(json.loads, played.stdout.splitlines())
    assert redealt["awaits_card"] and redealt["position"].count("??") == 52 and "P1: 7H ??" in named["position"]


def test_a_real_game_of_tripeaks_gets_advice_and_is_asked_for_each_card(patience):
    patience.write("table.txt", "Waste: 7H\nStock: " + "?? " * 23 + "\n?? ?? ??\n" + "?? " * 6 + "\n" + "?? " * 9 +
                   "\n8C 9D KS KH KD QC QS 2H 2S 2D\n")
    assert patience.json("odds", "table.txt", "--game=tripeaks", "--effort=quick")["best"] == ["8C-hole", "9D-hole"]
    played = patience("play", "table.txt", "--game=tripeaks", "--effort=quick", stdin="next\n")
    assert "Which card turned up in row 3, at place 1?" in played.stdout


@pytest.mark.parametrize("game", ["pyramid", "tripeaks", "aces-up", "la-belle-lucie"])
def test_the_player_wins_no_deal_that_foresight_loses(patience, game):
    job = ["run", "--game", game, "--set=seeds.range=1-30"]
    patience(*job, "--set=solver=player", "--set=player.effort=quick", "-o", "blind.h5")
    patience(*job, "-o", "seen.h5")
    blind, seen = ({row["id"] for row in patience.json("query", name, "--verdict=won")["rows"]}
                   for name in ("blind.h5", "seen.h5"))
    assert set() < blind < seen
    patience("verify", "blind.h5")


def test_a_pack_of_fewer_suits_can_have_any(patience):
    hearts = position(patience, "spider-1-suit", "--seed=1").replace("S ", "H ").replace("S)", "H)")[:-1] + "H"
    assert position(patience, "spider-1-suit", "-", stdin=hearts) == hearts
    assert patience.json("solve", "-", "--game=spider", "--set=limits.nodes=1", stdin=hearts)["rules"]["suits"] == 1
    patience.write("deals.txt", hearts)
    assert "spider-1-suit" in patience.refusal("run", "--game=spider", "--set=deals.file=deals.txt", "-o", "out.h5")


@pytest.mark.parametrize("game, text, cause", [
    ("pyramid", DECKS[0][0][:-3], "this deck has 51 cards, and this game deals 52"),
    ("pyramid", "AS 2S 3S 4S 5S 6S 7S\n", "row 1 has 1 place in this game, and this has 7"),
    ("pyramid", "AS\n2S 3S\n", "the deal has 2 of its 7 rows"),
    ("gaps-one-deal", "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS\n", "with -- where there is no card"),
    ("accordion", "2S 3S 4S\n", "the row has 3 of its 52 cards"),
    ("accordion", "Row: 2S 3S 2S\n", "2S is there twice")])
def test_a_spread_that_is_not_the_games_is_refused(patience, game, text, cause):
    assert cause in patience.refusal("solve", "-", "--game", game, stdin=text)


def test_games_are_listed_by_family_and_found_by_a_part_of_a_name(patience):
    families = {game["name"]: game["family"] for game in patience.json("games")["games"]}
    assert families["wasp"] == families["scorpion"] != families["spider"] and "\nPyramid\n" in patience("games").stdout
    assert patience.json("games", "Lucie")["game"] == "la-belle-lucie"
    assert patience.json("games", "Baker's Dozen")["game"] == "bakers-dozen"
    assert {game["name"] for game in patience.json("games", "peaks")["games"]} == {"tripeaks", "three-peaks"}
    for typed, meant in [("piramid", "pyramid"), ("lucie", "la-belle-lucie"), ("spider-2-suit", "spider-2-suits")]:
        assert f"did you mean '{meant}'" in patience.refusal("solve", "--game", typed, "--seed=1")


def test_no_two_presets_have_the_same_rules(patience):
    paths = sorted((ROOT / "rules").glob("*.toml"))
    assert len(paths) >= 120 and all(tomllib.loads(path.read_text()) for path in paths)
    rules = [json.dumps(patience.json("games", "--rules", path)["rules"]) for path in paths]
    assert [path.stem for path, own in zip(paths, rules) if rules.count(own) > 1] == []


def test_a_shape_has_dots_for_room_and_may_be_indented_as_a_whole(patience):
    def rules(shape):
        patience.write("rules.toml", f'goal = "pairs"\nmatch = 13\nstock = 46\nshape = {shape}')
        return "games", "--rules=rules.toml"

    for shape in ('"""\n  ..o\n  .o.o\n  o.o.o\n"""', '"..o / .o.o / o.o.o"', '["..o", ".o.o", "o.o.o"]'):
        assert patience.json(*rules(shape))["rules"]["shape"] == "..o/.o.o/o.o.o"
    for shape in ('"""\n  o\n o.o\no.o.o\n"""', '"""\n..o\n.o o\no o o\n"""'):
        assert "not spaces" in patience.refusal(*rules(shape))


def test_fixed_suits_need_rows_that_are_built_up(patience):
    assert "build" in patience.refusal("games", "montana", "--set=rules.fixed_suits=true", "--set=rules.build=both")


def test_a_named_table_without_its_redeal_seed_still_hides_its_stock(patience):
    patience.write("rules.toml", 'like = "la-belle-lucie"\nstock = 10')
    table = patience.json("solve", "--rules=rules.toml", "--seed=1", "--set=limits.nodes=1")["position"]
    patience.write("table.txt", " / ".join(row for row in table.split(" / ") if not row.startswith("Redeal seed")))
    (shown,) = patience.play(["show"], "table.txt", "--rules=rules.toml", "--blind", "--effort=quick")
    assert shown["position"].count("??") == 10


def test_a_card_that_has_gone_cannot_be_unseen(patience):
    table = position(patience, "pyramid", "--seed=1")
    table = table.replace(table.split("Stock: ")[1][:3], "").replace("Discards: -", "Discards: ??")
    assert "name it" in patience.refusal("odds", "-", "--game=pyramid", stdin=table)
