"""The player over seeds and deals, its weights, and the estimates of `odds`."""
import shutil
import subprocess

import h5py
import pytest

from harness import JOBS, PROGRAM, ROOT, seeds

PLAYER = JOBS / "four-kings-player.toml"
QUICK = "player.effort=quick"
MID_GAME = ["position.goals=4 A 5 7", "position.work=KKQT9/9K4J/KTAA27698"]


def test_a_sweep_says_what_the_player_won_and_never_unknown(patience):
    text = patience("run", *seeds("0-59", QUICK, job=PLAYER), "-o", "out.h5").stdout
    summary = patience.json("query", "out.h5")
    player = summary["player"]
    assert 35 <= player["won"] < 60 and f"the player won {player['won']} of 60" in text
    assert (summary["won"], summary["lost"], summary["unknown"]) == (player["won"], 0, player["not_won"])
    assert player["interval"]["low"] < player["rate"] < player["interval"]["high"] < 0.99
    assert player["weights"] in text and summary["histograms"]["cards_placed"]["52"] == player["won"]

    lost = patience.json("query", "out.h5", "--verdict", "not-won")["rows"]
    assert len(lost) == player["not_won"] and all(row["cards_placed"] < 52 for row in lost)
    for question in (["--list"], ["--count"], ["--group-by", "cards_placed"], ["--unit", lost[0]["id"]]):
        text += patience("query", "out.h5", *question).stdout
    text += patience("verify", "out.h5", "--strict").stdout + patience("status", "out.h5").stdout
    assert "unknown" not in text and "played again" in text


@pytest.mark.heavy
def test_rows_are_the_same_for_any_ranks_shards_and_instructions(patience):
    job = seeds("0-9", job=PLAYER)
    patience("run", *job, "-o", "one.h5", "--threads", 1)
    for ranks in (2, 5):
        patience("run", *job, "-o", f"{ranks}.h5", ranks=ranks)
    patience.environment["PATIENCE_PLAIN"] = "1"
    for shard in (0, 1):
        patience("run", *job, "-o", f"shard{shard}.h5", "--shard", f"{shard}/2")
    patience("merge", "shard0.h5", "shard1.h5", "-o", "plain.h5")
    assert patience.answers("one.h5") == patience.answers("2.h5") == patience.answers("5.h5")
    assert patience.answers("one.h5") == patience.answers("plain.h5")


def test_deals_that_start_alike_get_the_same_moves_until_they_differ(patience):
    first = list("9Q5K77JT26583A4KQJ29T8634A5KQJ729T8634A5KQJ729T8634A")
    second = first[:30] + first[:29:-1]
    patience.write("deals.txt", "".join(first) + "\n" + "".join(second) + "\n")
    patience.write("job.toml", 'game = "four-kings"\nsolver = "player"\n[deals]\nfile = "deals.txt"\n')
    patience("run", "job.toml", "--set", QUICK, "-o", "out.h5")
    games = [patience.json("query", "out.h5", "--unit", deal) for deal in (0, 1)]
    lines = [game["moves"] or game["played"] for game in games]
    turns = [index for index, move in enumerate(lines[0]) if not move.startswith("W")]
    assert lines[0][:turns[30]] == lines[1][:turns[30]] and lines[0] != lines[1]


def test_with_a_position_each_seed_shuffles_its_residue(patience):
    patience("run", *seeds("0-19", QUICK, *MID_GAME, job=PLAYER), "-o", "out.h5")
    stocks = [row["cards"].split() for row in patience.json("query", "out.h5", "--list")["rows"]]
    assert len(set(map(tuple, stocks))) == 20 and len({tuple(sorted(stock)) for stock in stocks}) == 1
    assert len(stocks[0]) == 12 and patience.json("verify", "out.h5", "--strict")["verified"]


def test_strict_finds_games_that_this_player_would_not_play(patience):
    patience("run", *seeds("0-1", QUICK, job=PLAYER), "-o", "out.h5")
    with h5py.File(patience.folder / "out.h5", "r+") as file:
        file["results/nodes"][1] += 1
    assert "seed 1: its node count" in patience("verify", "out.h5", "--strict", expect=1).stderr


@pytest.mark.parametrize("setting, words", [
    ("limits.nodes=5", "player.effort"), ("player.effort=hard", "quick"), ("player.weights=none", "there is no file")])
def test_a_bad_key_is_refused(patience, setting, words):
    assert words in patience.refusal("run", *seeds("0-1", setting, job=PLAYER), "-o", "out.h5")


def test_damaged_or_unsuitable_weights_get_a_clear_error(patience):
    whole = (ROOT / "weights" / "four-kings-3.weights").read_bytes()
    for content, words in [(whole[:-9], "is damaged"), (b"", "does not hold"), (b"text", "does not hold"),
                           ((ROOT / "weights" / "four-kings-4.weights").read_bytes(), "trained for 4")]:
        patience.write("own", content)
        error = patience("run", *seeds("0-1", "player.weights=own", job=PLAYER), "-o", "out.h5", expect=1).stderr
        assert words in error and "own" in error


def test_without_weights_a_file_still_opens_and_exact_odds_still_work(patience):
    patience("run", *seeds("0-3", QUICK, job=PLAYER), "-o", "out.h5")
    shutil.copy(PROGRAM, patience.folder / "alone")

    def alone(*args):
        return subprocess.run(["./alone", *args], cwd=patience.folder, input="", capture_output=True, text=True)

    assert alone("verify", "out.h5").returncode == 0
    assert alone("odds", "--goals", "4 A 5 7", "--work", "KKQT9/9K4J753/KTAA27698J").returncode == 0
    for done in (alone("play"), alone("verify", "out.h5", "--strict")):
        assert done.returncode == 1 and "four-kings-3.weights" in done.stderr


@pytest.mark.heavy
def test_trained_weights_play_and_are_named_in_the_results(patience):
    training = ["train", "--work-piles", 4, "--games", 2500, "--seed", 5, "-o", "own"]
    trained = patience.json(*training)
    assert "--force" in patience.refusal(*training)
    job = seeds("0-39", QUICK, "rules.work_piles=4", "player.weights=own", job=PLAYER)
    player = patience.json("run", *job, "-o", "out.h5")["player"]
    assert player["weights"] == trained["fingerprint"] and player["won"] >= 20

    shutil.copy(ROOT / "weights" / "four-kings-4.weights", patience.folder / "own")
    assert trained["fingerprint"] in patience("verify", "out.h5", "--strict", expect=1).stderr


@pytest.mark.heavy
def test_odds_estimates_what_it_cannot_prove_and_calls_no_guess_best(patience):
    question = ["odds", "--play", "K-W1 7-W2", "--set", "limits.nodes=1000"]
    answer = patience.json(*question, "--turned", "K")
    estimate = answer["estimate"]
    assert answer["best"] == estimate["moves"] == ["K-W1"] and not answer["best_is_proved"]
    assert 0.7 < estimate["interval"]["low"] < estimate["chance"] < estimate["interval"]["high"] < 0.95
    text = patience(*question, "--seconds", "0.5").stdout
    assert "Estimate" in text and "best" not in text.lower()


def test_odds_stops_at_its_time_limit_with_sound_bounds(patience):
    answer = patience.json("odds", *(f"--set={key}" for key in MID_GAME), "--seconds", "0.05")
    assert not answer["exact"] and answer["lost"] <= 153_380 <= answer["lost"] + answer["unknown"]
    assert "seconds" in patience.refusal("odds", "--seconds", "soon")


def test_groups_keep_the_players_interval_when_the_wins_have_no_rows(patience):
    player = patience.json("run", *seeds("0-59", QUICK, "output.keep=exceptions", job=PLAYER), "-o", "out.h5")["player"]
    assert patience.json("query", "out.h5", "--group-by", "cards_placed")["player"]["interval"] == player["interval"]
