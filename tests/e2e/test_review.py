"""Where a game went wrong, in each family of games."""
import pytest

from harness import JOBS

LOST_BY_A_MOVE = [
    (["--game=freecell", "--seed=1"], "6S-cell 9C-cell 2H-cell 6H-cell"),
    (["--game=golf", "--seed=1"], "draw " * 16),
    (["--game=pyramid", "--seed=1"], "draw " * 74),
    (["--game=indefatigable", "--seed=4"], "redeal redeal"),
    (["--game=four-kings", "--stock=K K K K A 2 3 4 5 6 7 8 9 T J Q 2 4 6 8 T Q A 3 5 7 9 J 3 6 9 Q 2 5 8 J A 4 7 T "
      "4 8 Q 3 7 J 2 6 T A 5 9"], "K-W1 K-W1 K-W1 K-W1 A-W2 2-W2 3-W2 4-W2 5-W2 6-W2 7-W2 8-W2 9-W2 T-W2 J-W2 Q-W2 "
     "2-W1 4-W1 6-W1 8-W1 T-W1 Q-W1 A-W1 3-W1 5-W1 7-W1 9-W1 J-W1 3-W1 6-W1 9-W1 Q-W1 2-W1 5-W1 8-W1 J-W1 A-W1 4-W1 "
     "7-W1 T-W1 4-W1 8-W1 Q-W1 3-W1 7-W1 J-W1 2-W1 6-W1 T-W1"),
    (["--board=english", "--finish=d4"], "d2-d4 d5-d3 d7-d5 b4-d4 d4-d6 f4-d4 c6-c4")]


@pytest.mark.parametrize("deal, line", LOST_BY_A_MOVE)
def test_the_first_mistake_is_the_first_move_to_a_lost_position(patience, deal, line):
    def after(moves):
        return patience.json("solve", *deal, *(["--play", " ".join(moves)] if moves else []))

    moves = line.split()
    review = patience.json("solve", *deal, "--play", line, "--review")["review"]
    good = moves[:review["number"] - 1]
    assert (review["outcome"], review["move"]) == ("mistake", moves[len(good)])
    assert after(good + [review["move"]])["verdict"] == "lost"
    end = after(good + review["instead"])
    assert (end["verdict"], end["moves"]) == ("won", [])

    printed = patience("solve", *deal, "--play", line, "--review").stdout
    words = " ".join(printed.split())
    assert f"mistake was move {review['number']}, {review['move']}. In its place, {review['instead'][0]}" in words
    assert f"Why it is lost after move {review['number']}" in words
    game = "--game=peg" if "board" in deal[0] else deal[0]
    again = patience.json("solve", "-", game, stdin=printed)
    assert again.get("position", again.get("piles")) == after(moves).get("position", after(moves).get("piles"))


def test_a_review_says_what_it_could_not_decide_and_what_was_never_there(patience):
    def review(seed, *flags):
        return patience.json("solve", "--game=klondike", f"--seed={seed}", "--play=draw draw", "--review",
                             *flags)["review"]

    assert review(2)["outcome"] == "no-mistake"
    assert review(15)["outcome"] == "lost-from-the-start" and "JS" in review(15)["proof"]["cards"]
    assert review(2, "--set=limits.nodes=1") == {"outcome": "undecided", "won_after": None, "lost_after": None}
    assert "--play" in patience.refusal("solve", "--game=klondike", "--seed=2", "--review")
    assert "--review" in patience.refusal("odds", JOBS / "four-kings-odds.toml", "--review")


def test_a_saved_game_and_a_standard_line_are_reviewed_by_their_own_numbers(patience):
    deal, line = LOST_BY_A_MOVE[0]
    number = patience.json("solve", *deal, "--play", line, "--review")["review"]["number"]
    patience("play", *deal, stdin=f"{line}\nsave game.toml\n")
    assert patience.json("solve", "game.toml", "--review")["review"]["number"] == number
    standard = "1a 2b 3c 4d"
    review = patience.json("solve", *deal, "--play", standard, "--review")["review"]
    assert (review["number"], review["move"]) == (number, standard.split()[number - 1])
