"""Peg solitaire at the desk, and its census."""
import h5py
import pytest

from harness import JOBS, data_lines

ENGLISH = "  ***\n  ***\n*******\n***.***\n*******\n  ***\n  ***\n"
CENTRAL = ["solve", "--game", "peg", "--board", "english", "--vacate", "d4", "--finish", "d4"]
TRIANGLE = JOBS / "peg-triangle.toml"
PUBLISHED = [[int(cell) for cell in line.split()] for line in data_lines("peg-census.tsv")[1:]]


def pegs_left(diagram, moves):
    """Replays moves on a square board, without the program's help."""
    holes = {(column, row): cell == "*" for row, line in enumerate(diagram.splitlines(), 1)
             for column, cell in enumerate(line) if cell != " "}
    for move in moves:
        path = [(ord(name[0]) - ord("a"), int(name[1:])) for name in move.split("-")]
        for start, end in zip(path, path[1:]):
            over = ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
            assert sorted(abs(a - b) for a, b in zip(start, end)) == [0, 2]
            assert holes[start] and holes[over] and not holes[end]
            holes.update({start: False, over: False, end: True})
    return [chr(ord("a") + column) + str(row) for (column, row), has_peg in holes.items() if has_peg]


def test_a_solution_replays_here_and_through_play(patience):
    answer = patience.json(*CENTRAL)
    assert answer["verdict"] == "won"
    assert pegs_left(ENGLISH, answer["moves"]) == ["d4"]
    finished = patience.json(*CENTRAL, "--play", " ".join(answer["moves"]))
    assert (finished["verdict"], finished["moves"]) == ("won", [])


def test_the_central_game_takes_18_moves(patience):
    answer = patience.json(*CENTRAL, "--fewest-moves")
    assert answer["fewest_moves"] == {"count": 18, "proved": True}
    assert len(answer["moves"]) == 18
    assert pegs_left(ENGLISH, answer["moves"]) == ["d4"]


def test_a_bare_diagram_is_read_and_the_legend_is_stated(patience):
    patience.write("board.txt", ENGLISH.replace("*", "X").replace(".", "O").replace("\n", "\r\n").encode("utf-16"))
    text = patience("solve", "board.txt", "--game", "peg", "--finish", "d1", "--diagrams").stdout
    assert "Assuming that 'X' is a peg and 'O' is an empty hole" in text
    assert "ending in d1" in text and " 1. " in text and "@ x O" in text


def test_an_ambiguous_legend_is_refused_until_it_is_given(patience):
    patience.write("board.txt", "XO.\nXO.\nXO.\n")
    assert "board.txt: the legend is ambiguous" in patience.refusal("solve", "board.txt", "--game", "peg")
    assert patience.json("solve", "board.txt", "--legend", "XO.")["position"]["diagram"] == "*.\n*.\n*.\n"


@pytest.mark.parametrize("diagram, verdict, reason", [
    ("...\n...\n", "lost", "no-pegs"),
    ("***\n***\n", "lost", "no-jump"),
    ("*.*\n", "lost", "no-jump"),
    (".*.\n", "won", None),
])
def test_a_board_without_a_jump_gets_a_plain_answer(patience, diagram, verdict, reason):
    answer = patience.json("solve", "-", "--legend=*.", "--hint", "--fewest-pegs", "--fewest-moves", stdin=diagram)
    assert (answer["verdict"], answer.get("reason"), answer["moves"]) == (verdict, reason, [])
    assert answer["fewest_pegs"]["count"] == diagram.count("*")


def test_the_french_centre_is_lost_by_class_and_two_pegs_are_best(patience):
    answer = patience.json("solve", "--board", "french", "--vacate", "d4", "--fewest-pegs")
    assert (answer["verdict"], answer["reason"], answer["nodes"]) == ("lost", "position-class", 0)
    assert (answer["fewest_pegs"]["count"], answer["fewest_pegs"]["proved"]) == (2, True)


def test_a_pagoda_function_can_be_checked_by_hand(patience):
    answer = patience.json("solve", "-", "--game", "peg", "--finish", "a1", stdin="....**.\n")
    assert answer["reason"] == "pagoda"
    weights = list(answer["pagodas"][0]["weights"].values())
    assert all(a + b >= c and c + b >= a for a, b, c in zip(weights, weights[1:], weights[2:]))
    assert weights[4] + weights[5] < weights[0]


def test_the_first_mistake_is_found_and_a_hint_would_have_warned_of_it(patience):
    good = "d2-d4 d5-d3 d7-d5 b4-d4 d4-d6"
    mistake = patience.json(*CENTRAL, "--play", good + " f4-d4 c6-c4")["first_mistake"]
    assert (mistake["number"], mistake["move"], mistake["proved"]) == (6, "f4-d4", True)
    assert pegs_left(ENGLISH, good.split() + mistake["instead"]) == ["d4"]
    hint = patience.json(*CENTRAL, "--play", good, "--hint")["hint"]
    assert "f4-d4" in hint["lost"] and mistake["instead"][0][:5] in hint["won"] and hint["unknown"] == []


@pytest.mark.parametrize("arguments, cause", [
    (["--board", "inglish"], "did you mean 'english'"),
    (["--board", "english", "--vacate", "a1"], "'a1' is not a hole"),
    (["--board", "english", "--play", "d2-d4 d2-d4"], "move 2, d2-d4, is illegal"),
    (["--game", "peg"], "needs a board"),
    (["--game", "peg", "--set", "position.diagram=" + "*" * 64 + "."], "65 holes"),
])
def test_bad_input_is_refused_with_the_cause(patience, arguments, cause):
    assert cause in patience.refusal("solve", *arguments)


def test_the_english_census_gives_the_published_figures_on_two_even_ranks(patience):
    census = patience.json("run", JOBS / "peg-english.toml", "-o", "english.h5", ranks=2)
    columns = ["jumps", "reachable_up_to_symmetry", "reachable", "winning_up_to_symmetry", "winning"]
    assert [[level[key] for key in columns] for level in census["levels"]] == [row[:5] for row in PUBLISHED[:32]]
    assert [census[key] for key in columns[1:]] == [23_475_688, 187_636_299, 1_679_072, 13_428_122]
    assert (census["solutions"], census["games"]) == ("40861647040079968", "577116156815309849672")
    assert next(level["jumps"] for level in census["levels"] if level["dead_ends"]) == 6
    with h5py.File(patience.folder / "english.h5") as file:
        shares = file["timings/census/positions"][()]
    assert shares.sum() == 23_475_688 and shares.max() < 0.53 * shares.sum()


def test_the_census_is_the_same_on_any_number_of_ranks(patience):
    census = patience.json("run", TRIANGLE, "-o", "alone.h5")
    assert (census["solutions"], census["games"]) == (29_760, 568_630)
    for ranks in (1, 2, 5):
        patience("run", TRIANGLE, "-o", f"{ranks}.h5", ranks=ranks)
        assert patience.answers(f"{ranks}.h5") == patience.answers("alone.h5")


def test_a_census_stops_at_its_memory_limit_and_goes_on_with_more(patience):
    command = ["run", JOBS / "peg-english.toml", "-o", "english.h5", "--set", "census.games=false"]
    stopped = patience(*command, "--set", "limits.memory=14M", expect=1)
    assert "would pass limits.memory" in stopped.stderr and "levels are saved" in stopped.stderr
    census = patience.json(*command, ranks=2)
    assert (census["reachable"], census["solutions"], census["games"]) == (187_636_299, "40861647040079968", None)


def test_a_census_of_a_diagram_verifies_until_a_count_is_changed(patience):
    patience.write("job.toml", 'game = "peg"\n[position]\ndiagram = """\n*.**\n****\n** *\n****\n"""\n')
    patience("run", "job.toml", "-o", "small.h5")
    assert patience.json("verify", "small.h5", "--strict")["unchecked"] == 0
    with h5py.File(patience.folder / "small.h5", "r+") as file:
        file["census/reachable"][3] += 1
    patience("verify", "small.h5", expect=1)


def test_a_pattern_is_given_by_its_holes_or_drawn_in_a_file(patience):
    drawn = "  ...\n  ...\n..***..\n..*.*..\n..***..\n  ...\n  ...\n"
    holes = ["c3", "d3", "e3", "c4", "e4", "c5", "d5", "e5"]
    patience.write("goal.txt", drawn)
    start = ["solve", "--board=english", "--vacate=d4"]
    answer = patience.json(*start, "--finish=goal.txt")
    assert sorted(pegs_left(ENGLISH, answer["moves"])) == sorted(holes)
    assert patience.json(*start, "--finish", " + ".join(holes))["position"] == answer["position"]
    patience.write("letters.txt", drawn.replace("*", "a").replace(".", "b"))
    assert patience.json(*start, "--finish=letters.txt", "--legend=ab")["position"] == answer["position"]
    printed = patience(*start, "--finish=goal.txt").stdout
    assert patience.json("solve", "-", "--game=peg", stdin=printed)["position"] == answer["position"]
    assert patience.json(*start, "--finish=d4+d1")["reason"] == "position-class"
    assert "shape of the triangle board" in patience.refusal("solve", "--board=triangle", "--finish=goal.txt")


@pytest.mark.parametrize("peg, empty", ["XO", "o.", "*.", "10"])
def test_a_drawn_finish_of_one_peg_is_not_read_as_its_opposite(patience, peg, empty):
    drawn = "  ...\n  ...\n.......\n...*...\n.......\n  ...\n  ...\n"
    patience.write("goal.txt", drawn.replace(".", empty).replace("*", peg))
    answer = patience.json("solve", "--board=english", "--finish=goal.txt")
    assert list(pegs_left(ENGLISH, answer["moves"])) == ["d4"]


def test_a_finish_with_no_peg_or_with_two_readings_is_refused(patience):
    drawn = "  ...\n  ...\n.......\n...*...\n.......\n  ...\n  ...\n"
    start = ["solve", "--board=english"]
    for text, words in [(drawn.replace("*", "."), "no peg"), (drawn.replace(".", "1").replace("*", "2"), "ambiguous")]:
        patience.write("goal.txt", text)
        assert words in patience.refusal(*start, "--finish=goal.txt")
    assert "one pattern" in patience.refusal(*start, "--finish=c3+e3, c5+e5")
    assert "one pattern" in patience.refusal(*start, "--finish=c3+e3", "--finish=c5+e5")


def test_a_census_of_a_square_that_may_hide_several_named_boards_verifies(patience):
    rows = ["......."] * 3 + ["..**..."] + ["......."] * 3
    patience.write("job.toml", f"game = 'peg'\nposition.diagram = {rows}")
    assert "english or french or triangle" in patience("run", "job.toml", "-o", "out.h5").stderr
    patience("verify", "out.h5")


def test_holes_with_nothing_between_them_are_still_a_choice(patience):
    done = patience("solve", "--board=english", "--finish=d4 d1")
    assert "to finish in d1 or d4" in done.stdout and "Verdict: won" in done.stdout and "d1+d4" in done.stderr


def test_a_census_counts_the_ways_to_a_pattern(patience):
    job = ["run", "--game=peg", "--board=triangle", "--vacate=a1"]
    assert patience.json(*job, "--finish=a1+a2+a3+a4+a5+b2+b3+b4+b5+c4+c5+d4+d5+e5", "-o", "none.h5")["won"] == 0
    line = patience.json("solve", *job[1:])["moves"][:5]
    left = patience.json("solve", *job[1:], "--play", " ".join(line))["position"]["vacate"].split()
    pattern = "+".join(hole for row in range(1, 6) for hole in (f"{'abcde'[at]}{row}" for at in range(row))
                       if hole not in left)
    assert patience.json(*job, "--finish", pattern, "-o", "some.h5")["solutions"] > 0
    assert patience.json("verify", "some.h5")["verified"]
