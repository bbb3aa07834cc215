"""A table of cards has one reading, or is refused with the true cause and advice that works."""
import itertools
import json
import re

import pytest

QUICK = "--set=limits.nodes=1"


class Dealt:
    """A position, in parts from which other programs' forms of it can be put together."""

    def __init__(self, patience, game, seed, moves=0):
        self.patience, self.game = patience, game
        self.position = patience.position_after(game, seed, moves)
        rows = dict(row.split(": ") for row in self.position.split(" / "))
        self.piles = [rows.pop(name).replace("(", "").replace(")", "").replace("-", "").split()
                      for name in list(rows) if name[1:].isdigit()]
        self.places = rows
        self.above = "".join(f"{name}: {cards}\n" for name, cards in rows.items() if cards.strip("- "))
        self.heading = " ".join(f"P{pile + 1}" for pile in range(len(self.piles))) + "\n"

    def lines(self, spell=" ".join):
        return "".join(spell(pile) + "\n" for pile in self.piles)

    def screen(self, between=" ", gap="  "):
        return "".join(between.join(row).rstrip() + "\n" for row in itertools.zip_longest(*self.piles, fillvalue=gap))

    def is_read_from(self, text, *flags):
        answer = self.patience.json("solve", "-", "--game", self.game, QUICK, *flags, stdin=text)
        return answer["position"] == self.position

    def refusal(self, text):
        return self.patience.refusal("solve", "-", "--game", self.game, QUICK, stdin=text)


@pytest.mark.parametrize("game, seed, moves", [("freecell", 512118, 0), ("freecell", 7, 3), ("freecell", 8, 12),
                                               ("klondike", 3, 0), ("yukon", 2, 0), ("simple-simon", 1, 0),
                                               ("forty-thieves", 1, 0), ("golf", 1, 0)])
@pytest.mark.parametrize("between, gap", [(" ", "  "), ("\t", "")])
def test_a_screen_is_read_by_its_shape_or_its_heading(patience, game, seed, moves, between, gap):
    deal = Dealt(patience, game, seed, moves)
    text = deal.above + deal.screen(between, gap)
    if moves and sorted(deal.piles, key=len, reverse=True) == deal.piles:
        # With no gap to be seen, there may have been some that were lost.
        assert "--layout columns" in deal.refusal(text) and deal.is_read_from(text, "--layout=columns")
    else:
        assert deal.is_read_from(text)
    assert deal.is_read_from(deal.above + deal.heading.replace(" ", between) + deal.screen(between, gap))


@pytest.mark.parametrize("game", ["freecell", "klondike", "spider", "black-hole", "canfield"])
def test_plain_lines_are_piles_from_their_buried_cards(patience, game):
    deal = Dealt(patience, game, 5)
    for spell in (" ".join, ",".join, "".join, lambda pile: " ".join(pile).lower()):
        assert deal.is_read_from(deal.above + deal.lines(spell))


@pytest.mark.parametrize("spell, cause", [
    (lambda pile: " ".join([f"-{card}" for card in pile[:-1]] + pile[-1:]), "a '-' sets some cards apart"),
    (lambda pile: " ".join([pile[-1]] + [f"<{card}>" for card in pile[-2::-1]]), "ran from its top card"),
    (lambda pile: "".join(pile[:-1]) + "|" + pile[-1], "a bar or a slash"),
    (lambda pile: " ".join(["??"] * (len(pile) - 1) + pile[-1:]), "has not been seen")])
def test_a_mark_of_another_order_is_refused(patience, spell, cause):
    deal = Dealt(patience, "klondike", 9)
    assert cause in deal.refusal(deal.above + deal.lines(spell))


@pytest.mark.parametrize("words, cause", [("# top card first", "another order"), ("DrawCount: 3", "next card last"),
                                          ("Stock (next card last)", "another order")])
def test_words_that_point_another_way_are_not_passed_over(patience, words, cause):
    deal = Dealt(patience, "klondike", 9)
    assert cause in deal.refusal(f"{words}\n{deal.above}{deal.lines()}")


def test_a_refusal_never_says_that_cards_are_missing_when_they_are_there(patience):
    deal = Dealt(patience, "klondike", 4)
    stock = deal.places["Stock"]
    for text in (deal.lines() + stock, f"Stock: {stock[:35]}\n{stock[36:]}\n{deal.lines()}"):
        assert "8 rows of cards with no name" in deal.refusal(text)
    assert "a whole deck on one line" in deal.refusal(deal.lines().replace("\n", " ") + stock)


def test_the_hole_may_be_called_the_foundations(patience):
    deal = Dealt(patience, "golf", 4)
    assert deal.is_read_from(f"Talon: {deal.places['Stock']}\nFoundations: {deal.places['Hole']}\n{deal.lines()}")


def test_an_empty_pile_may_be_an_empty_line(patience):
    deal = next(deal for deal in (Dealt(patience, "freecell", 2, moves) for moves in range(20, 90, 5))
                if not all(deal.piles[1:-1]))
    assert deal.is_read_from(deal.above + deal.lines())


def test_json_may_have_an_empty_foundation_for_each_suit(patience):
    deal = Dealt(patience, "freecell", 1)
    assert deal.is_read_from(json.dumps({"tableau piles": deal.piles, "foundation": [[]] * 4}))


@pytest.mark.parametrize("printer, reader", [("delta-star", "alpha-star"), ("alpha-star", "delta-star")])
def test_games_with_one_layout_read_each_others_printouts(patience, printer, reader):
    def piles(game, *source, **options):
        answer = patience.json("solve", "--game", game, *source, **options)
        return answer.get("piles") or " / ".join(row.split(": ")[1] for row in answer["position"].split(" / ")[1:])

    start = ["--game", printer, "--seed=3"]
    line = ["--play", " ".join(patience.json("solve", *start)["moves"][:9])]
    printout = patience("solve", *start, *line, "--diagrams").stdout
    assert piles(reader, "-", stdin=printout) == piles(printer, "--seed=3", *line)


def test_indefatigable_gives_a_hint(patience):
    game = ["--game=indefatigable", "--seed=1"]
    first = patience.json("solve", *game)["moves"][0]
    assert patience.json("solve", *game, "--hint")["hint"] == first
    assert patience("solve", *game, "--hint").stdout.endswith(f" {first} keeps the win.\n")


@pytest.mark.parametrize("game, moves", [("klondike", 0), ("klondike", 20), ("yukon", 10), ("freecell", 30)])
def test_a_printed_position_may_lose_its_labels_or_have_bars_between_its_rows(patience, game, moves):
    deal = Dealt(patience, game, 2, moves)
    assert deal.is_read_from(deal.position.replace("/", "|"))
    assert deal.is_read_from(re.sub(r"P\d+: ", "", deal.position).replace(" / ", "\n"))


def test_a_screen_that_has_lost_its_gaps_is_still_refused(patience):
    deal = Dealt(patience, "freecell", 11)
    rows = ["6H 2H TC JC 3S TS KD KC", "9H 3H 7H 3C 4H AS TD 2D", "8S QH JS 6D 5H 7C 8C 2S", "9S 9D 4D QC 8H 9C 2C AD",
            "JH QS 4C KS 6C JD 7D", "5S QD TH KH 7S 8D", "4S 3D 6S 5C", "5D"]
    assert "rows of a screen" in deal.refusal("\n".join(["Foundations: AH AC", *rows]))


def test_twelve_piles_of_four_on_one_line_are_one_pile_after_another(patience):
    deal = Dealt(patience, "alpha-star", 3)
    assert deal.is_read_from(deal.lines().replace("\n", " "))


@pytest.mark.parametrize("game, settings", [
    ("la-belle-lucie", ["redeal_order=top-first"]),
    ("pyramid", ["stock=16", "shape=" + "/".join("." * (7 - row) + "o" + ".o" * row for row in range(8))]),
    ("fan", ["layout=" + "3 " * 17 + "1", "face_down=" + "1 " * 17 + "0"])])
def test_a_heading_with_changed_rules_reads_back(patience, game, settings):
    deal = ["solve", "--game", game, "--seed=1", QUICK, *[f"--set=rules.{setting}" for setting in settings]]
    again = patience.json("solve", "-", "--game", game, QUICK, stdin=patience(*deal).stdout)
    assert (again["position"], again["rules"]) == (patience.json(*deal)["position"], patience.json(*deal)["rules"])


def test_labels_on_one_line_must_be_in_order(patience):
    dealt = Dealt(patience, "freecell", 1)
    assert "pile 1 follows pile 2" in dealt.refusal(re.sub(r"(P1: [^/]*/ )(P2: [^/]*/ )", r"\2\1", dealt.position))


def test_layout_piles_is_never_read_from_the_top(patience):
    dealt = Dealt(patience, "klondike", 1)
    text = dealt.above + dealt.lines(lambda pile: " ".join(pile[:1] + [card.capitalize() for card in pile[1:]]))
    assert "lower case" in patience.refusal("solve", "-", "--game=klondike", "--layout=piles", stdin=text)


@pytest.mark.parametrize("text", ["AS 2S", " ".join(rank + suit for rank in "A23456789TJQK" for suit in "SHCD")])
def test_cards_for_a_game_with_no_piles_are_refused(patience, text):
    patience.write("rules.toml", 'piles = 0\nstock = 52\npasses = "unlimited"')
    assert "pile" in patience.refusal("solve", "-", "--rules=rules.toml", stdin=text)


def test_a_list_in_place_of_a_card_is_refused(patience):
    text = json.dumps({"tableau piles": [[["AS"]]] + [[]] * 6})
    assert "is not a card" in patience.refusal("solve", "-", "--game=klondike", stdin=text)
