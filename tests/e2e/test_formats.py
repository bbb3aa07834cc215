"""Tables and lines as other programs write them, and as Windows and spreadsheets then save them."""
import csv
import io
import itertools
import json
import re

import pytest

QUICK = "--set=limits.nodes=1"
SYMBOLS = str.maketrans("SHCD", "♠♥♣♦")


class Table:
    """A position's rows. Each pile is its face-down cards and its face-up ones."""

    def __init__(self, patience, game, seed, moves=0):
        self.position = patience.position_after(game, seed, moves)
        rows = dict(row.split(": ") for row in self.position.split(" / "))
        self.piles = [[re.findall(r"\w\w", part) for part in cards.rpartition(")")[::2]]
                      for name, cards in rows.items() if name[1:].isdigit()]
        self.stock, self.waste, self.tops = (re.findall(r"\w\w", rows.get(name, ""))
                                             for name in ("Stock", "Waste", "Foundations"))
        self.above = [f"{name}: {rows[name]}" for name in ("Foundations", "Cells", "Stock", "Waste")
                      if rows.get(name, "").strip("- ")]

    def rows(self, down="{}", up="{}"):
        columns = [[*map(down.format, hidden), *map(up.format, shown)] for hidden, shown in self.piles]
        return list(itertools.zip_longest(*columns, fillvalue=""))

    def deck(self):
        return [card for row in self.rows() for card in row if card] + self.stock


def screen(table):
    return table.above + [" ".join(f"{card:2}" for card in row).rstrip() for row in table.rows()]


def minimal_klondike(table):
    def wrapped(cards, mark):
        return ["".join(mark + card for card in cards[at:at + 7]) for at in range(0, len(cards), 7)]

    tops = "".join(f" {next((card for card in table.tops if card[1] == suit), ''):2}" for suit in "CDSH")
    return ["  A        B  C  D  E", f" {''.join(table.waste[-1:]):8}{tops}", "  F  G  H  I  J  K  L",
            *("".join(f"{cell:3}" for cell in row) for row in table.rows(" {}", "+{}")), "",
            *wrapped(table.stock, " "), *wrapped(table.waste[-2::-1], "+")]


def with_dashes(pile):
    return "".join(f"{card} " for card in reversed(pile[1])) + "".join(f"-{card}" for card in reversed(pile[0]))


def klondike_solver(table):
    homes = [[rank + top[1] for rank in "A23456789TJQK".partition(top[0])[0] + top[0]] for top in table.tops]
    piles = [([], table.waste), *table.piles, ([], table.stock[::-1]), *(([], home) for home in homes)]
    piles += [([], [])] * (13 - len(piles))
    return [f"{number:2}: {with_dashes(pile)}" for number, pile in enumerate(piles)] + ["Minimum Moves Needed: 87"]


def dashes(table):
    return [f" {number}: {with_dashes(pile)}" for number, pile in enumerate(table.piles, 1)] + table.above


def lower_case(table):
    return table.above + [" ".join(up[::-1] + [card[0] + card[1].lower() for card in down[::-1]])
                          for down, up in table.piles]


def bars(table):
    rows = [("Stock", table.stock[::-1]), ("Waste", table.waste),
            *((f"Foundation{number}", [top]) for number, top in enumerate(table.tops, 1)),
            *((f"Tableau{number}", down + ["|"] + up) for number, (down, up) in enumerate(table.piles, 1) if up)]
    return [f"{name}: {''.join(cards).translate(SYMBOLS)}" for name, cards in rows if cards] + ["DrawCount: 3"]


def wrapped_stock(table):
    return [" ".join(down + up) for down, up in table.piles] + [
        "Stock: " + " ".join(table.stock[:12]), "       " + " ".join(table.stock[12:])]


def digits(table):
    return ["".join(f"{'A23456789TJQK'.index(rank) + 1:02}{'CDHS'.index(suit) + 1}" for rank, suit in table.deck())]


def deck(table):
    return [" ".join(table.deck()).replace("T", "10")]


def blank_lines(table):
    return table.above + [" ".join(up) for _, up in table.piles]


def as_spreadsheet(rows, delimiter, quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    width = max(2, *map(len, rows))
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(row + [""] * (width - len(row)) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def cells_of(lines, form):
    """As each line would be cut by a person who wanted a card in each cell."""
    if form is screen:
        return [line.split() if ":" in line else [line[at:at + 2].strip() for at in range(0, len(line), 3)]
                for line in lines]
    return [re.split(" +", line) if form is wrapped_stock else line.split() for line in lines]


def ways_to_save(lines, form):
    yield "\n".join(lines).encode()
    yield "".join(f"{line} \r\n" for line in lines).encode("utf-16")
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
        yield as_spreadsheet([[line] for line in lines], ",", quoting)
    if form is not minimal_klondike:
        yield as_spreadsheet(cells_of(lines, form), ",", csv.QUOTE_ALL)
        for delimiter in ",;\t":
            yield as_spreadsheet(cells_of(lines, form), delimiter)


@pytest.mark.parametrize("form, game, seed, moves, told", [
    (screen, "freecell", 21, 0, "columns of a screen"), (screen, "freecell", 22, 20, "columns of a screen"),
    (screen, "freecell", 23, 45, "columns of a screen"), (screen, "klondike", 24, 0, "columns of a screen"),
    (minimal_klondike, "klondike", 2, 0, "MinimalKlondike"), (minimal_klondike, "klondike", 2, 40, "MinimalKlondike"),
    (klondike_solver, "klondike", 3, 0, "Klondike-Solver"), (klondike_solver, "klondike", 3, 50, "Klondike-Solver"),
    (dashes, "klondike", 25, 0, "top cards"), (lower_case, "klondike", 26, 0, "top cards"),
    (bars, "klondike", 27, 0, "sigoden"), (bars, "klondike", 2, 60, "sigoden"),
    (wrapped_stock, "klondike", 28, 0, "buried card"), (digits, "klondike", 29, 0, "ShootMe"),
    (deck, "freecell", 30, 0, "by rows"), (blank_lines, "freecell", 23, 45, "buried card")])
def test_a_format_is_read_and_named_however_it_was_saved(patience, form, game, seed, moves, told):
    table = Table(patience, game, seed, moves)
    for content in ways_to_save(form(table), form):
        patience.write("table.txt", content)
        done = patience("solve", "table.txt", "--game", game, QUICK, "--json")
        assert json.loads(done.stdout)["position"] == table.position and told in done.stderr, content


@pytest.mark.parametrize("form, game", [(screen, "freecell"), (screen, "klondike"), (minimal_klondike, "klondike"),
                                        (klondike_solver, "klondike"), (dashes, "klondike"), (lower_case, "klondike"),
                                        (bars, "klondike"), (digits, "klondike"), (deck, "freecell")])
def test_a_sweep_takes_many_deals_in_a_format(patience, form, game):
    tables = [Table(patience, game, seed) for seed in (1, 2, 3)]
    patience.write("deals.txt", "\n\n".join("\n".join(form(table)) for table in tables))
    patience("run", "--game", game, "--set=deals.file=deals.txt", QUICK, "-o", "out.h5")
    rows = patience.json("query", "out.h5", "--list")["rows"]
    assert [row["cards"] for row in rows] == [table.position for table in tables]


@pytest.mark.parametrize("layout, form", [
    ("columns", lambda table: [line.strip() for line in screen(table)]),
    ("deck", deck),
    ("piles", lambda table: [" ".join([card for down, up in table.piles for card in down + up] + table.stock)]),
    ("top-first", lambda table: ["# top card first", *table.above,
                                 *(" ".join((down + up)[::-1]) for down, up in table.piles)]),
    ("stock-last", lambda table: [line.replace("|", "") for line in bars(table)[:-1]])])
def test_what_could_be_read_in_two_ways_is_refused_with_a_layout_that_works(patience, layout, form):
    table = Table(patience, "klondike", 31)
    patience.write("table.txt", "\n".join(form(table)))
    command = ["table.txt", "--game=klondike", QUICK]
    assert f"--layout {layout}" in patience.refusal("solve", *command)
    assert patience.json("solve", *command, "--layout", layout)["position"] == table.position
    patience("run", "--game=klondike", "--set=deals.file=table.txt", QUICK, "--layout", layout, "-o", "out.h5")
    patience("verify", "out.h5")
    assert patience.json("query", "out.h5", "--list")["rows"][0]["cards"] == table.position


@pytest.mark.parametrize("form, old, new, cause", [
    (bars, "DrawCount: 3", "DrawCount: 1", "--set rules.draw=1"),
    (digits, "131", "141", "no rank from 01 to 13"), (digits, "131", "31", "155 digits"),
    (lambda table: ["1.04011E+155"], "", "", "a spreadsheet has rounded"),
    (screen, "QS", "QX", "'QX' is not a card"),
    (lambda table: dashes(table) + ["Waste: AS 2S"], "", "", "--layout top-first")])
def test_a_fault_in_another_format_is_named(patience, form, old, new, cause):
    text = "\n".join(form(Table(patience, "klondike", 31))).replace(old, new)
    assert cause in patience.refusal("solve", "-", "--game=klondike", stdin=text)


@pytest.mark.parametrize("text", ["7H " * 200_000, "1" * 500_000, "7H 8S\n" * 100_000, "Tableau1: |7H\n" * 50_000,
                                  "?? " * 7 + "\n" + "?? ?? ?? ?? ?? ?? ??\n" * 30_000, "Stock: 7H\n" * 50_000],
                         ids=["line", "digits", "rows", "bars", "unseen", "stocks"])
def test_a_huge_table_is_refused_with_its_line(patience, text):
    assert "standard input:" in patience.refusal("solve", "-", "--game=klondike", stdin=text)


def follow_standard_line(position, words, plays_home):
    """FreeCell, without the program's help. A word that moves several cards must have the room for them."""
    rows = dict(row.split(": ") for row in position.split(" / "))
    places = {name[1]: cards.split() for name, cards in rows.items() if name[0] == "P"} | {cell: [] for cell in "abcd"}
    home = dict.fromkeys("SHCD", 0)

    def value(card):
        return "A23456789TJQK".index(card[0]) + 1

    def fits(card, under):
        return value(card) + 1 == value(under) and (card[1] in "HD") != (under[1] in "HD")

    def is_automatic(card):
        others = "SC" if card[1] in "HD" else "HD"
        return home[card[1]] + 1 == value(card) and (value(card) <= 2 or min(map(home.get, others)) >= value(card) - 1)

    def send_home(cards):
        assert home[cards[-1][1]] + 1 == value(cards[-1])
        home[cards.pop()[1]] += 1

    for word in words:
        source, target = places[word[0]], places.get(word[1])
        if target is None:
            send_home(source)
        else:
            free = [name for name, cards in places.items() if not cards and name != word[1]]
            room = (1 + sum(map(str.isalpha, free))) << sum(map(str.isdigit, free)) if word[1].isdigit() else 1
            counts = [count for count in range(1, min(room, len(source)) + 1)
                      if all(fits(*source[-at:-at - 2:-1]) for at in range(1, count))
                      and (not target or word[1].isdigit() and fits(source[-count], target[-1]))]
            count = counts[counts.index(int(word[3], 16)) if word[2:] else -1]
            target += source[-count:]
            del source[-count:]
        while plays_home and (ready := [cards for cards in places.values() if cards and is_automatic(cards[-1])]):
            send_home(ready[0])
    return sum(home.values())


@pytest.mark.parametrize("seed", [1, 617, 1941, 4321, 10692])
def test_lines_in_the_standard_notation_can_be_followed_and_read_back(patience, seed):
    deal = ["solve", "--game=freecell", f"--seed={seed}"]
    lengths = {}
    for notation in ("cards", "short", "standard", "standard-full"):
        answer = patience.json(*deal, "--notation", notation)
        lengths[notation] = len(answer["moves"])
        assert "Foundations: KS KH KC KD" in patience.json(*deal, "--play", " ".join(answer["moves"]))["position"]
        if notation.startswith("standard"):
            assert follow_standard_line(answer["position"], answer["moves"], notation == "standard") == 52
    assert lengths["standard"] < lengths["standard-full"] and lengths["short"] < lengths["cards"]


ENDING = "Foundations: 9S 9H 9C 9D\nKS QH JS TH\nKC\nKH QS JH TS\nKD QC JD TC\nQD JC TD\n-\n-\n-\n"


def test_a_run_moves_in_one_step_if_there_is_room(patience):
    table = ["solve", "-", "--game=freecell", "--play"]
    assert "P1: KS / P2: KC QH JS TH" in patience.json(*table, "QH-KC", stdin=ENDING)["position"]
    cramped = ["--set=rules.cells=1", "--set=rules.spaces=none"]
    assert "let 2 go, not 3" in patience.refusal(*table, "QH-KC", *cramped, stdin=ENDING)
    assert patience.json(*table, "finish", stdin=ENDING)["moves"] == []


def test_play_follows_a_standard_line_a_move_at_a_time(patience):
    deal = ["--game=freecell", "--seed=1", "--notation=standard"]
    assert patience.play(patience.json("solve", *deal)["moves"], *deal)[-1]["state"] == "won"


def test_a_standard_line_may_have_its_automatic_moves_and_a_bad_one_is_refused(patience):
    deal = ["solve", "--game=freecell", "--seed=617", QUICK, "--play", "7a 7b 7c 1d 71 7h"]
    assert "Foundations: AS" in patience.json(*deal, "--notation=standard-full")["position"]
    assert "move 2, '7a', cannot be made: that is not a free cell" in patience.refusal(*deal[:-1], "7a 7a")
    assert "for FreeCell and its kin" in patience.refusal("solve", "--game=klondike", "--seed=1", "--notation=standard")


@pytest.mark.parametrize("game", ["klondike", "indefatigable"])
def test_the_last_moves_fold_into_one_word(patience, game):
    deal = ["solve", "--game", game, "--seed=2"]
    moves = patience.json(*deal, "--notation=short")["moves"]
    assert moves[-1] == "finish" and patience.json(*deal, "--play", " ".join(moves))["moves"] == []
    assert "cannot all go straight" in patience.refusal(*deal, "--play=finish")
