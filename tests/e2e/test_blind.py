"""The described games without foresight: sweeps, `??`, `odds`, `play --blind` and `train`."""
import json
import re
import shutil
import signal
import subprocess

import h5py
import pytest

from harness import JOBS, PROGRAM, ROOT, mend_chunks, seeds, wait_until

KLONDIKE = JOBS / "klondike-player.toml"
QUICK = "player.effort=quick"
SMALL = 'like = "canfield"\nranks = 6\npiles = 2\nreserve = 7\nstock = 14\n'
TABLE = """Foundations: AH
Stock: """ + "?? " * 20 + """
Waste: 7D 5S 9C
P1: 9D
P2: (??) JC
P3: (?? ??) 4H
P4: (?? ?? ??) KS
P5: (?? ?? ?? ??) 8C
P6: (?? ?? ?? ?? ??) 2D
P7: (?? ?? ?? ?? ?? ??) QH
"""


def test_a_sweep_says_what_the_player_knows_and_never_lost(patience):
    text = patience("run", *seeds("1-60", QUICK, job=KLONDIKE), "-o", "out.h5").stdout
    summary = patience.json("query", "out.h5")
    player = summary["player"]
    assert 20 <= player["won"] < 45 and (summary["lost"], player["method"]) == (0, "learned")
    assert player["weights"] in text and "does not see the face-down cards" in text and "knows the stock" in text
    failed = patience.json("query", "out.h5", "--verdict", "not-won")["rows"][0]["id"]
    assert patience.json("query", "out.h5", "--unit", failed)["played"]
    text += patience("query", "out.h5", "--unit", failed).stdout + patience("verify", "out.h5", "--strict").stdout
    assert "lost" not in text and "unknown" not in text and "played again" in text

    patience("run", "--game", "klondike", "--set", "seeds.range=1-60", "-o", "foresight.h5")
    assert "not proved lost" in patience("compare", "foresight.h5", "out.h5").stdout
    with h5py.File(patience.folder / "foresight.h5") as seen, h5py.File(patience.folder / "out.h5") as blind:
        won = h5py.check_enum_dtype(blind["results/verdict"].dtype)["won"]
        assert all(seen["results/verdict"][:][blind["results/verdict"][:] == won] == won)


def test_another_version_of_the_player_has_its_wins_replayed_and_needs_no_weights(patience):
    won = patience.json("run", *seeds("1-20", QUICK, job=KLONDIKE), "-o", "out.h5")["won"]
    with h5py.File(patience.folder / "out.h5", "r+") as file:
        file.attrs.modify("solver_version", file.attrs["solver_version"] + 1)
        file["chunks/solver_version"][...] += 1
        mend_chunks(file)
    shutil.copy(PROGRAM, patience.folder / "alone")
    done = subprocess.run(["./alone", "verify", "out.h5", "--strict", "--json"], cwd=patience.folder,
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    checked = json.loads(done.stdout)
    assert checked["wins_replayed"] == won > 0 and "the choice of moves (20 seeds)" in checked["not_checked"]


@pytest.mark.heavy
@pytest.mark.parametrize("game", ["klondike", "klondike-deal-1", "canfield", "golf"])
def test_rows_are_the_same_for_any_ranks_and_instructions(patience, game):
    job = seeds("1-9", f"game={game}", job=KLONDIKE)
    patience("run", *job, "-o", "one.h5", "--threads", 1)
    patience.environment["PATIENCE_PLAIN"] = "1"
    patience("run", *job, "-o", "three.h5", ranks=3)
    assert patience.answers("one.h5") == patience.answers("three.h5")


@pytest.mark.heavy
def test_sampling_beats_the_greedy_player_and_its_file_has_a_report(patience):
    won = {}
    for method in ("greedy", "sampling"):
        job = seeds("1-60", "game=canfield", QUICK, f"player.method={method}", job=KLONDIKE)
        player = patience.json("run", *job, "-o", f"{method}.h5")["player"]
        assert (player["method"], player["weights"]) == (method, None)
        won[method] = player["won"]
    assert won["sampling"] > won["greedy"]
    patience("report", "sampling.h5", "-o", "page.html")
    assert "sampling player" in (patience.folder / "page.html").read_text()


@pytest.mark.parametrize("settings, words", [
    (["limits.nodes=5"], "player.effort"), (["game=freecell"], "knows every card"),
    (["game=yukon", "player.method=learned"], "runs that move freely"),
    (["rules.draw=2", "player.method=learned"], "patience train"), (["solver=omniscient"], 'solver = "player"'),
    (["player.method=sampling", f"player.weights={ROOT}/weights/klondike.weights"], "only the learned player")])
def test_a_bad_key_is_refused(patience, settings, words):
    assert words in patience.refusal("run", *seeds("1-2", *settings, job=KLONDIKE), "-o", "out.h5")


@pytest.mark.parametrize("name, words", [("klondike-deal-1", "other rules"), ("four-kings-3", "another game's")])
def test_weights_for_another_game_are_refused(patience, name, words):
    job = seeds("1-2", f"player.weights={ROOT}/weights/{name}.weights", job=KLONDIKE)
    assert words in patience("run", *job, "-o", "out.h5", expect=1).stderr


def test_odds_gives_a_move_and_a_chance_however_the_table_is_written(patience):
    patience.write("table.txt", TABLE)
    answer = patience.json("odds", "table.txt", "--game", "klondike", "--effort", "quick")
    assert answer["best"] == ["draw"] and 0.3 < answer["estimated_chance"] < 0.8 and answer["unseen"] == 41
    chances = [option["estimated_chance"] for option in answer["alternatives"]]
    assert len(chances) > 1 and chances == sorted(chances, reverse=True) and not answer["exact"]
    printed = patience("odds", "table.txt", "--game", "klondike", "--effort", "quick").stdout
    for text in (printed, re.sub("[()]", "", TABLE), TABLE.replace("?? ", "??").lower(),
                 b"\xff\xfe" + TABLE.replace("\n", "\r\n").encode("utf-16-le")):
        patience.write("other.txt", text)
        assert patience.json("odds", "other.txt", "--game", "klondike", "--effort", "quick") == answer


@pytest.mark.parametrize("old, new, words", [
    ("(?? ??) 4H", "(??) 4H", "40 ??, but 41 cards"), ("(?? ??) 4H", "(?? ?? ??) 4H", "42 ??, but 41 cards"),
    ("(??) JC", "JC ??", "top card lies face up"), ("(??) JC", "(?) JC", "write ?? for each"),
    ("5S 9C", "9C ??", "lies face up"), ("9D", "9C", "9C is there twice")])
def test_a_table_that_cannot_be_is_refused(patience, old, new, words):
    patience.write("table.txt", TABLE.replace(old, new))
    assert words in patience.refusal("odds", "table.txt", "--game", "klondike")


def test_solve_and_run_point_to_odds(patience):
    patience.write("table.txt", TABLE)
    assert "patience odds" in patience.refusal("solve", "table.txt", "--game", "klondike")
    assert "patience odds" in patience.refusal("run", "--game", "klondike", "--set=deals.file=table.txt", "-o", "o.h5")


def test_a_sampling_players_chance_is_from_games_that_it_plays_on(patience):
    patience.write("small.toml", SMALL)
    answer = patience.json("odds", "--rules", "small.toml", "--seed", 2, "--effort", "quick")
    estimate = answer["estimate"]
    assert estimate["method"] == "sampling" and answer["estimated_chance"] == estimate["won"] / estimate["games"]
    assert estimate["interval"]["low"] <= estimate["chance"] <= estimate["interval"]["high"]


def test_play_asks_for_each_card_refuses_one_that_cannot_be_there_and_is_saved(patience):
    patience.write("table.txt", TABLE)
    table = ["table.txt", "--game", "klondike", "--effort", "quick"]
    moved, early, seen, named, drawn, part, rest, _ = patience.play(
        ["8C-9D", "QH-KS", "KS", "3c", "draw", "2S 6H", "=TD", "save game.toml"], *table)
    assert moved["awaits_card"] and "on P5" in early["error"] and "KS cannot be there" in seen["error"]
    assert "P5: (?? ?? ??) 3C" in named["position"] and 0 < named["chance"] < 1 and not named["awaits_card"]
    assert drawn["awaits_card"] and part["awaits_card"] and "Waste: 7D 5S 9C 2S 6H TD" in rest["position"]
    again, undone = patience.play(["show", "undo"], "game.toml")
    assert (again["position"], again["chance"]) == (rest["position"], rest["chance"]) and undone["awaits_card"]
    assert patience.json("odds", "game.toml")["estimated_chance"] == rest["chance"]


@pytest.mark.parametrize("game", ["klondike", "golf"])
def test_blind_play_of_a_seed_hides_the_cards_and_makes_the_moves_of_a_sweep(patience, game):
    patience("run", *seeds("2", f"game={game}", QUICK, job=KLONDIKE), "-o", "out.h5")
    unit = patience.json("query", "out.h5", "--unit", 2)
    flags = ["--game", game, "--seed", 2, "--blind", "--effort", "quick"]
    first, *others = patience.play(["show"] + ["next"] * 23, *flags)
    assert first["position"].count("??") == {"klondike": 21, "golf": 16}[game]
    assert [move for reply in others for move in reply["moves"]] == (unit["moves"] or unit["played"])
    assert (others[-1]["state"] == "won") == bool(unit["moves"])


def test_a_refusal_in_blind_play_does_not_tell_where_a_card_is(patience):
    deal = patience.json("solve", "--game", "spiderette", "--seed", 1, "--set", "limits.nodes=1")["position"]
    face_down, in_stock = re.search(r"\((\w\w)", deal)[1], re.search(r"Stock: (\w\w)", deal)[1]
    flags = ["--game", "spiderette", "--seed", 1, "--blind", "--effort", "quick"]
    one, other = patience.play([f"{face_down}-P1", f"{in_stock}-P1"], *flags)
    assert one["error"].replace(face_down, in_stock) == other["error"]


@pytest.mark.heavy
def test_a_stopped_training_carries_on_and_its_weights_play(patience):
    patience.write("small.toml", SMALL)
    training = ["train", "--rules", "small.toml", "--games", 12000, "--threads", 1]
    running = patience.start(*training, "-o", "stopped")
    status = f"/proc/{running.pid}/status"
    wait_until(lambda: int(re.search(r"SigCgt:\s*(\w+)", open(status).read())[1], 16) >> (signal.SIGTERM - 1) & 1)
    running.terminate()
    assert "repeat the command" in running.communicate()[1] and running.returncode == 75
    assert "another training" in patience.refusal(*training, "--seed", 2, "-o", "stopped")
    assert "carrying on" in patience(*training, "-o", "stopped").stderr
    trained = patience.json(*training, "-o", "whole")
    assert (patience.folder / "stopped").read_bytes() == (patience.folder / "whole").read_bytes()
    assert not list(patience.folder.glob("*.training"))

    job = ["run", "--rules", "small.toml", "--set=solver=player", "--set=seeds.range=1-400", f"--set={QUICK}"]
    learned = patience.json(*job, "--set=player.weights=whole", "-o", "learned.h5")["player"]
    greedy = patience.json(*job, "--set=player.method=greedy", "-o", "greedy.h5")["player"]
    assert learned["weights"] == trained["fingerprint"] and learned["won"] > greedy["won"]


def test_train_says_why_a_game_has_no_learned_player(patience):
    assert "sampling player" in patience.refusal("train", "--game", "yukon", "-o", "own")
