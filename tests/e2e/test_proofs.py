"""Each loss of a described game has a proof, and plain `verify` checks it."""
import json
import shutil
import signal
import subprocess
import time

import h5py
import pytest

from harness import DATA, Patience, mend_chunks
from patience_analysis import open_results

KLONDIKE = 'game = "klondike"\nseeds.range = "1-320"\nlimits.nodes = 200000'
pytestmark = pytest.mark.xdist_group("proofs")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    program = Patience(tmp_path_factory.mktemp("proofs"))
    program("run", "-", "-o", "k.h5", stdin=KLONDIKE)
    return program.folder / "k.h5"


@pytest.fixture
def sweep(patience, original):
    return shutil.copy(original, patience.folder / "k.h5")


def test_plain_verify_proves_every_loss(patience, sweep):
    checked = patience.json("verify", sweep)
    assert checked["losses_reproved"] == checked["lost"] > 40
    assert (checked["unproved"], checked["partial"], checked["unchecked"]) == ([], False, checked["unknown"])
    assert f"{checked['lost']} losses proved" in patience("verify", sweep, ranks=2).stdout
    assert not list(patience.folder.glob("*.verifying*"))


def test_proofs_are_few_bytes_and_the_report_counts_their_kinds(patience, sweep):
    with open_results(sweep) as results:
        rows = results.rows()
        lost = rows["id"][rows["verdict"] == "lost"]
        proofs = [results.proof(seed) for seed in lost]
        assert sum(len(proof) + 2 for proof in proofs) < 10 * len(lost)
        assert (results.witness(lost.iloc[0]), results.proof(4)) == (None, None)
        assert results.attributes["format_version"] == 3
        kinds = results.proof_kinds()
    assert list(kinds) == [sum(proof[0] == kind for proof in proofs) for kind in range(4)]
    assert kinds["blocking set"] > 0.4 * len(lost) and kinds["easier game"] > 0
    patience("report", sweep, "-o", "k.html")
    assert f"blocking set: {kinds['blocking set']} (" in (patience.folder / "k.html").read_text()


@pytest.mark.parametrize("keep", ["verdicts", "exceptions"])
def test_proofs_stay_when_witnesses_are_dropped(patience, sweep, keep):
    patience("run", "-", "--set=seeds.range=1-64", f"--set=output.keep={keep}", "-o", "few.h5", stdin=KLONDIKE)
    with open_results(patience.folder / "few.h5") as few, open_results(sweep) as whole:
        assert [few.proof(seed) for seed in range(1, 65)] == [whole.proof(seed) for seed in range(1, 65)]
    checked = patience.json("verify", "few.h5")
    assert (checked["losses_reproved"], checked["wins_replayed"]) == (checked["lost"], 0)


def test_solve_play_and_query_say_why(patience, sweep):
    solved = patience.json("solve", "--game=klondike", "--seed=15")["proof"]
    assert solved["kind"] == "blocking set" and solved["reason"].startswith("The JS can never move")
    assert patience.json("query", sweep, "--unit=15")["proof"] == solved
    played = patience("play", "--game=klondike", "--seed=15", "--json", stdin="show\n").stdout
    assert json.loads(played.splitlines()[0])["proof"] == solved
    assert "Proof: a blocking set. The JS can never move" in patience("query", sweep, "--unit=15").stdout

    searched = patience.json("solve", "--game=klondike", "--seed=107499")["proof"]
    assert (searched["kind"], searched["checked"], "reason" in searched) == ("easier game", True, False)
    assert searched["positions"] > 100 and "loose cards" in searched["lemmas"]
    assert "proof" not in patience.json("solve", "--game=klondike", "--seed=4")


def test_a_loss_that_was_printed_with_its_reason_reads_back(patience):
    printed = patience("solve", "--game=klondike", "--seed=701").stdout
    assert patience.json("solve", "--game=klondike", patience.write("lost.txt", printed))["proof"]["reason"]


def call_lost(path, seed, proof):
    """Turns a win into a loss with that proof, and mends the totals and checksums."""
    with h5py.File(path, "r+") as file:
        row, chunk = seed - 1, (seed - 1) // int(file.attrs["units_per_chunk"])
        assert file["results/verdict"][row] == 1
        at = int(file["chunks/witness_start"][chunk]) + int(file["results/witness"][row])
        if proof is None:
            file["results/witness"][row] = 0xFFFFFFFF
        else:
            file["witnesses/bytes"][at:at + 2 + len(proof)] = [len(proof), 0, *proof]
        file["results/verdict"][row] = 0
        file["results/cards_off"][row] = 9
        file["chunks/won"][chunk] -= 1
        file["chunks/lost"][chunk] += 1
        file["chunks/cards_off"][chunk, 52] -= 1
        file["chunks/cards_off"][chunk, 9] += 1
        mend_chunks(file)


@pytest.mark.parametrize("proof, cause", [
    ([0, 12], "its proof is false: a card of its blocking set"), ([1, 0x98, 0, 0, 1], "its proof is false"),
    ([2, 0x98, 0], "its proof is false"), ([2, 0, 0], "its proof is false"), ([9, 9], "its proof is damaged"),
    (None, "solving it again gives won")])
def test_a_win_that_is_called_lost_is_wrong(patience, sweep, proof, cause):
    call_lost(sweep, 4, proof)
    checked = patience.json("verify", sweep, "--range=1-9", expect=1)
    assert checked["outcome"] == "wrong"
    (fault,) = checked["faults"]
    assert fault.startswith("seed 4: it is marked lost, but " + cause)


def test_a_part_is_checked_and_called_a_part(patience, sweep):
    call_lost(sweep, 4, [0, 12])  # Outside each part.
    ranged = patience.json("verify", sweep, "--range=5-40, 300-999")
    counts = patience.json("query", sweep, "--count", "--range=5-40, 300-999")
    assert (ranged["wins_replayed"], ranged["losses_reproved"]) == (counts["won"], counts["lost"])
    assert (ranged["partial"], ranged["unchecked"]) == (True, 320 - counts["won"] - counts["lost"])
    said = patience("verify", sweep, "--range=10-320", "--sample=20", "--strict", ranks=2).stdout
    assert "Only a part was checked: 20 of the 320 seeds" in said and "That part of" in said
    assert "no seed in that range" in patience("verify", sweep, "--range=400-500", expect=2).stderr
    assert "only a sweep" in patience("verify", DATA / "format-1/odds.h5", "--sample=5", expect=2).stderr


def test_a_loss_that_is_too_hard_for_the_limits_is_named_and_fails_only_strictly(patience):
    job = 'game = "beleaguered-castle"\nseeds.range = "56"\nlimits.nodes = 400000\nlimits.memory = "48M"'
    patience("run", "-", "-o", "c.h5", stdin=job)
    with h5py.File(patience.folder / "c.h5", "r+") as file:
        file["witnesses/bytes"][5:9] = 13  # Every card keeps its suit, which is true but far more work.
        mend_chunks(file)
    plain = patience("verify", "c.h5").stdout
    assert "1 loss could not be proved within the limits: seed 56. Try --set limits.memory=" in plain
    checked = patience.json("verify", "c.h5", "--strict", expect=1)
    assert (checked["outcome"], checked["unproved"], checked["losses_reproved"]) == ("unfinished", [56], 0)


@pytest.mark.heavy
def test_a_stopped_check_carries_on_but_not_for_another_file(patience):
    patience("run", "-", "-o", "g.h5", stdin='game = "golf"\nseeds.range = "1-960"\nlimits.nodes = 100000')

    def stop_once_it_has_begun():
        for wait in (0.5, 1, 2, 4, 8):
            check = subprocess.Popen(patience.command("verify", "g.h5", "--threads=1", "--strict"), cwd=patience.folder)
            time.sleep(wait)
            check.send_signal(signal.SIGTERM)
            if check.wait() == 75:
                return
        pytest.fail("it was never stopped")

    stop_once_it_has_begun()
    (saved,) = patience.folder.glob("g.h5.verifying-*")
    shutil.copy(patience.folder / "g.h5", patience.folder / "other.h5")
    shutil.copy(saved, str(saved).replace("g.h5.", "other.h5."))
    afresh = patience("verify", "other.h5", "--strict", "--json")
    resumed = patience("verify", "g.h5", "--strict", "--json")
    assert "resuming" in resumed.stderr and "resuming" not in afresh.stderr
    assert json.loads(resumed.stdout) == json.loads(afresh.stdout) | {"file": "g.h5"}
    assert not saved.exists()


def test_a_dead_end_that_needs_every_suit_is_proved_at_once(patience):
    deal = ("7D 9S 3H / TC 6H 5D / 2C 9C QC / 2D 7S QS / 4C 4S 3D / AS KC 4D / 9D JH 7C / JC 6C 6S /"
            " 2H 9H JS / AC KD KH / AH 8S 7H / JD KS TH / AD TD QH / 5S 4H 5C / 3C 8D 3S / 8H QD 8C / 2S TS 6D / 5H")
    proof = patience.json("solve", "-", "--game=scotch-patience", stdin=deal)["proof"]
    assert (proof["checked"], proof["positions"]) == (True, 1)
