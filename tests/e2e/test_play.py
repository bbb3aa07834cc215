"""`patience play`, driven through its JSON lines."""
import signal
import subprocess
from pathlib import Path

import pytest

from harness import JOBS, seeds, wait_until

PLAYER = JOBS / "four-kings-player.toml"
ENDING = ["--goals", "4 A 5 7", "--work", "KKQT9/9K4J753/KTAA27698J"]
QUICK = ["--effort", "quick"]


def moves_of(answers):
    return [move for answer in answers for move in answer["moves"]]


@pytest.mark.parametrize("settings", [
    pytest.param([], marks=pytest.mark.heavy),
    pytest.param(["game=calculation", "rules.work_piles=3", "player.effort=quick"], marks=pytest.mark.heavy),
    ["position.goals=4 A 5 7", "position.work=KKQT9/9K4J753/KTAA27698J"]])
def test_fed_a_card_at_a_time_it_makes_the_moves_of_the_sweep(patience, settings):
    job = seeds("0-1", *settings, job=PLAYER)
    patience("run", *job, "-o", "out.h5")
    for seed in (0, 1):
        game = patience.json("query", "out.h5", "--unit", seed)
        line = game["moves"] or game["played"]
        cards = [move.split("-")[0] for move in line if not move.startswith("W")]
        answers = patience.play(cards, *job)
        assert moves_of(answers) == line
        assert [answer["state"] for answer in answers[-2:]] == ["playing", "won" if game["moves"] else "lost"]
    assert moves_of(patience.play([""] * (len(cards) + 1), *job, "--seed", 1))[:len(line)] == line


def test_a_slip_is_refused_with_the_reason_and_play_goes_on(patience):
    slips = {"K": "no King is left", "Q-W9": "there is no W9", "W1-W2": "never move between", "qq": "not one card",
             "5-G3": "G3 needs", "": "type the card", "undo": "nothing to take back", "save": "where",
             "\x00\x07": "zero byte"}
    cards = ["K"] * 4
    answers = patience.play(["undo"] + cards + [slip for slip in slips if slip != "undo"] + ["q"], *QUICK)
    errors = [answer["error"] for answer in answers if "error" in answer]
    assert len(errors) == len(slips) and all(any(words in error for error in errors) for words in slips.values())
    assert moves_of(answers) == moves_of(patience.play(cards + ["Q"], *QUICK))


def test_an_own_move_is_told_its_cost_and_can_be_taken_back(patience):
    hint, own, undone, advised = patience.play(["hint K", "K-W2", "undo", "K"], "--play", "K-W1 5-W2", *QUICK)
    assert hint["moves"] == [] and hint["advice"] == own["advised"] == advised["moves"] != ["K-W2"]
    assert own["cost"] == pytest.approx(advised["chance"] - own["chance"]) and own["cost"] > 0.01
    assert undone["position"] == hint["position"]


def test_a_small_position_has_the_exact_chance_of_odds(patience):
    (shown,) = patience.play(["show"], *ENDING)
    assert shown["exact"] and shown["chance"] == pytest.approx(1 - 40 / 10_080)


def test_a_claim_is_announced_with_its_plan(patience):
    answers = patience.play([""] * 52, "--work-piles", 6, "--seed", 1)
    first = next(index for index, answer in enumerate(answers) if answer["claim"])
    assert len(answers[first]["claim"]["residue"]) == 51 - first > 5
    assert (answers[first]["chance"], answers[first]["exact"]) == (1, True) and answers[-1]["state"] == "won"


def test_a_saved_game_goes_on_as_if_it_had_not_stopped(patience):
    lines = ["9", "Q", "5-W3", "K", "7", "7", "J", "T"]
    whole = patience.play(lines, *QUICK)
    patience.play(lines[:5] + ["save Week’s game.toml"], *QUICK)
    assert patience.play(["undo"] + lines[4:], "Week’s game.toml")[1:] == whole[4:]

    patience.write("notes.txt", "mine")
    assert "not a saved game" in patience.play(["save notes.txt"], *QUICK)[0]["error"]
    assert (patience.folder / "notes.txt").read_text() == "mine"


def test_an_interruption_prints_how_to_go_on(patience):
    with subprocess.Popen(patience.command("play", *QUICK), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as process:
        process.stdin.write("K-W1\n")
        process.stdin.flush()
        assert "K-W1\n" in process.stdout
        process.send_signal(signal.SIGINT)
        process.stdin.close()
        assert "--play K-W1" in process.stdout.read()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP])
def test_an_interruption_ends_the_thinking_at_once(patience, stop):
    command = patience.command("play", "--game=spider", "--seed=1", "--play=draw", "--set=limits.nodes=1e9")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write("draw\nhint\n")
        process.stdin.flush()
        wait_until(lambda: sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15])) > 50)
        process.send_signal(stop)
        assert process.wait(timeout=20) == 0


@pytest.mark.parametrize("game", [["--game", "peg", "--board", "triangle"], ["--game", "royal-family", "--seed", 2]])
def test_an_open_game_steps_through_a_solution_and_can_be_saved(patience, game):
    answers = patience.play(["hint", "next", "nonsense", "save game.toml"] + [""] * 150, *game)
    assert answers[0]["advice"] == answers[1]["moves"] and "error" in answers[2] and answers[-1]["state"] == "won"
    assert patience.json("solve", *game, "--play", " ".join(moves_of(answers)))["moves"] == []
    assert patience.play(["show"], "game.toml")[0] == answers[1] | {"moves": []}


def test_a_move_that_throws_the_win_away_is_pointed_out(patience):
    game = ["--game", "peg", "--board", "triangle"]
    line = patience.json("solve", *game)["moves"][:3]
    hint = patience.json("solve", *game, "--play", " ".join(line), "--hint")["hint"]
    bad, undone, good = patience.play([hint["lost"][0], "undo", hint["won"][-1]], *game, "--play", " ".join(line))
    assert (bad["threw_win_away"], bad["state"], undone["state"]) == (True, "lost", "playing")
    assert not good["threw_win_away"]
