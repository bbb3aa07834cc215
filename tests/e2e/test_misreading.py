"""Input as people really write it has its one meaning, or is refused with advice that works."""
import re

import pytest

from harness import ORDERINGS, STAR_DEALS, data_lines

FRENCH = ["  ***", " *****", "*******", "***.***", "*******", " *****", "  ***"]
CROSS = ["__...__", "__.*.__", "..***..", "...*...", "...*...", "__...__", "__...__"]
DEALS = list(STAR_DEALS[:4])
STOCKS = [line.split("\t")[2] for line in data_lines("four-kings-deals.tsv")[1:5]]


def drawn(rows, symbols, between="", row="{}"):
    """The rows in other symbols: those for a peg, an empty hole and a place off the board."""
    legend = dict(zip("*._ ", list(symbols) + [symbols[2]]))
    return "".join(row.format(between.join(legend[cell] for cell in cells.ljust(7))) + "\n" for cells in rows)


def peg(patience, diagram, *options):
    return patience("solve", "-", "--game=peg", *options, stdin=diagram)


@pytest.mark.parametrize("diagram, caption, verdict", [
    (drawn(FRENCH, "·o ", " "), "french board, with 36 pegs", "lost"),
    (drawn(FRENCH, "210", ",", "{{{}}},"), "french board, with 36 pegs", "lost"),
    ("ooooo", "5 holes, with 5 pegs", "lost"),
    (drawn(CROSS, ["1", "0", "-1"], " "), "english board, with 6 pegs", "won"),
    (drawn(CROSS, ["1", "0", "-1"], ", ", "[{}],"), "english board, with 6 pegs", "won"),
    ("+---------------+\n" + drawn(CROSS, "Xo ", " ", "| {} |") + "+---------------+\n", "with 6 pegs", "won"),
    (drawn(CROSS, "@.#", " "), "english board, with 6 pegs", "won"),
    (drawn(CROSS, "+.#"), "english board, with 6 pegs", "won"),
    ("[[0],[1,1],[1,1,1],[1,1,1,1],[1,1,1,1,1]]", "triangle board, with 14 pegs", "won"),
    ("  1 2 3 4\n1 * * . *\n2 * * * *\n3 * * * *\n4 * * * *\n", "16 holes, with 15 pegs", "won"),
    ("4 4\n**.*\n****\n****\n****\n", "16 holes, with 15 pegs", "won"),
    ("4x4:PPHPPPPPPPPPPPPP", "16 holes, with 15 pegs", "won"),
])
def test_a_diagram_is_read_as_it_was_meant(patience, diagram, caption, verdict):
    answer = peg(patience, diagram).stdout
    assert caption in answer and f"Verdict: {verdict}" in answer


def test_a_triangle_may_point_down(patience):
    assert "Verdict: won" in peg(patience, "* * . *\n* * *\n* *\n*\n", "--lattice=triangular").stdout


def test_a_named_board_in_a_square_of_zeros_is_pointed_out(patience):
    diagram = drawn(CROSS, "100")
    assert "--board english" in peg(patience, diagram).stderr
    assert "english board, with 6 pegs" in peg(patience, diagram, "--board=english").stdout


def test_several_boards_are_counted(patience):
    assert "holds 3 boards" in patience.refusal("solve", "-", "--game=peg", stdin=drawn(CROSS * 3, "X0-"))


@pytest.mark.parametrize("board, vacate, typed, meant", [
    ("triangle", "1", "6-1 8-3 10-8", "a1 c3-a1 b4-b2 d4-b4"),
    ("european", "44", "24-44", "d4 b4-d4"),
    ("english", "44", "64-44 52-54", "d4 f4-d4 e2-e4"),
    ("english", "17", "f4–d4 e2—e4", "d4 f4-d4 e2-e4"),
])
def test_holes_are_read_by_their_published_numbers(patience, board, vacate, typed, meant):
    def position(hole, moves):
        return patience.json("solve", "--board", board, "--vacate", hole, "--play", moves, "--set=limits.nodes=1000")

    assert position(vacate, typed)["position"] == position(*meant.split(" ", 1))["position"]


def test_a_position_that_the_usual_start_cannot_reach_may_be_a_slip(patience):
    answer = patience.json("solve", "-", "--game=peg", stdin=drawn(CROSS, "*._").replace("__...__", "__*..__"))
    assert (answer["verdict"], answer["follows_usual_start"]) == ("lost", False)


def test_card_layouts_with_an_empty_pile_are_read(patience):
    moves = patience.json("solve", "-", "--game=delta-star", stdin=DEALS[0])["moves"]
    midway = (patience.json("solve", "-", "--game=delta-star", "--play", " ".join(moves[:count]), stdin=DEALS[0])
              for count in range(len(moves) - 15, 0, -1))
    expected = next(answer["piles"] for answer in midway if answer["piles"].count("-") == 1)
    piles = [pile.replace("-", "").split() for pile in expected.split("/")]
    rows = ["\t".join(pile[row] if row < len(pile) else "" if row else "[]" for pile in piles)
            for row in range(max(map(len, piles)))]
    for text in ("\n".join(rows), "--- Tableau Piles ---\n" + "\n".join(rows) + "\n=====\n"):
        assert patience.json("solve", "-", "--game=delta-star", stdin=text)["piles"] == expected


def test_a_deck_may_be_numbers_from_1_to_13(patience):
    numbers = " ".join(str("A23456789TJQK".index(rank) + 1) for rank in STOCKS[0].split())
    assert (patience.json("solve", "-", "--game=four-kings", stdin=numbers)["position"]
            == patience.json("solve", "-", "--game=four-kings", stdin=STOCKS[0])["position"])


@pytest.mark.parametrize("game, lines", [
    ("delta-star", [re.sub("[ /]", "", deal).replace("KD", "KK", index == 0) for index, deal in enumerate(DEALS)]),
    ("four-kings", [STOCKS[0] + "  note: easy"] + STOCKS[1:]),
])
def test_a_faulty_first_deal_is_not_taken_for_a_title(patience, game, lines):
    patience.write("deals.txt", "\n".join(lines))
    assert "deals.txt:1: " in patience.refusal("run", "-", "-o", "out.h5", stdin=f"game={game}\ndeals.file=deals.txt")


def test_titles_are_reported_and_paths_are_used_as_typed(patience):
    (patience.folder / "Month’s deals – new").mkdir()
    patience.write("Month’s deals – new/deals.txt", "\n".join(["My deals"] + DEALS))
    done = patience("run", "-", "-o", "out.h5", stdin="game='delta-star'\ndeals.file=\"Month’s deals – new/deals.txt\"")
    assert "deals.txt:1: passed over 'My deals'" in done.stderr and done.stdout.count("4 deals") == 1


@pytest.mark.parametrize("job, cause", [
    ("solver: greedy-redeal\ngame='indefatigable'\nseeds.range='0-9'", ":1: .* job key 'solver'"),
    ("game='indefatigable'\nseeds.range='0-9'\nlimits.nodes=250.000", ":3: limits.nodes: '250.000' is ambiguous"),
    ("game='indefatigable'\nseeds.range=9.8765432109876543e17", ":2: seeds.range: .* rounded"),
    ("game='indefatigable'\nseeds.range='0-99 999'", ":2: seeds.range: .* ambiguous"),
    (ORDERINGS.read_text() + "[orderings]\ncontains='QQQ, 553'", "a choice of several"),
    (ORDERINGS.read_text() + "[orderings]\nstarts=['5 6', '9 9']", "a choice of several"),
])
def test_a_job_with_two_meanings_is_refused(patience, job, cause):
    assert re.search(cause, patience.refusal("run", "-", "-o", "out.h5", stdin=job))


def test_a_job_key_above_a_diagram_is_not_a_title(patience):
    assert "job key" in patience.refusal("solve", "-", "--game=peg", stdin="finish: d1\n" + drawn(CROSS, "*._"))


@pytest.mark.parametrize("ranges, total", [
    (", ".join(f"{first}..{first + 1}" for first in range(0, 3000, 10)), 600),
    ("[\n  0-9,\n  2026-2030,\n]", 15),
])
def test_long_lists_of_ranges_are_read(patience, ranges, total):
    job = f"game = 'delta-star'\n[seeds]\nrange = {ranges}\n"
    assert patience.json("run", "-", "-o", "out.h5", stdin=job)["total"] == total
