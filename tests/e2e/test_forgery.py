"""A file that passes `verify --strict` gives the right answers, even if its checksums were mended after an edit."""
import random
import shutil
import subprocess

import h5py
import numpy
import pytest

from harness import JOBS, Patience, mend_chunks, seeds

SMALL_JOBS = {"sweep": seeds("0-99", "rules.redeals=0"), "exceptions": seeds("0-99", "output.keep=exceptions"),
              "odds": ["odds.toml"], "census": [JOBS / "peg-triangle.toml"]}
pytestmark = pytest.mark.xdist_group("forgery")


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    program = Patience(tmp_path_factory.mktemp("originals"))
    program.write("odds.toml", "game = 'four-kings'\nsolver = 'expectimax'\noutput.depth = 2\n"
                               "position = {goals = '4 A 5 7', work = 'KKQT9/9K4J753/KTAA27698J'}")
    for kind, job in SMALL_JOBS.items():
        program("run", *job, "-o", kind)
    return program.folder


@pytest.fixture
def copy(patience, originals):
    return lambda kind: h5py.File(shutil.copy(originals / kind, patience.folder / "out.h5"), "r+")


def shown(patience):
    return patience("query", "out.h5").stdout + patience("query", "out.h5", "--list", "--csv").stdout


def passes(patience):
    done = subprocess.run(patience.command("verify", "out.h5", "--strict", "--threads=1"), cwd=patience.folder,
                          capture_output=True, text=True, timeout=120)
    assert done.returncode in (0, 1), done.stderr
    return done.returncode == 0


@pytest.mark.parametrize("kind", ["sweep", "exceptions"])
def test_an_edited_value_with_its_checksum_mended_fails_or_changes_no_answer(patience, copy, kind):
    with copy(kind) as file:
        mend_chunks(file)
    assert passes(patience), "the documented checksum is the real one"
    expected = shown(patience)
    chance = random.Random(kind)
    for name in [name for name, (_, content) in patience.answers("out.h5").items() if content] * 2:
        with copy(kind) as file:
            values = numpy.array(file[name][()])
            values.flat[chance.randrange(values.size)] ^= values.dtype.type(1 << chance.randrange(2))
            file[name][...] = values
            mend_chunks(file)
        assert not passes(patience) or shown(patience) == expected, name


@pytest.mark.parametrize("flag", ["refined", "solver_version"])
def test_no_flag_turns_the_check_of_a_histogram_off(patience, copy, flag):
    with copy("exceptions") as file:
        counts = file["chunks/redeals_used"][0]
        counts[0], counts[1] = counts[0] + counts[1], 0
        file["chunks/redeals_used"][0] = counts
        file["chunks"][flag][0] += 1
        mend_chunks(file)
    assert patience.json("verify", "out.h5", "--strict", expect=1)["outcome"] == "wrong"


@pytest.mark.heavy
@pytest.mark.parametrize("kind", SMALL_JOBS)
def test_a_flipped_bit_fails_or_leaves_a_readable_file_with_the_same_answers(patience, originals, kind):
    whole = (originals / kind).read_bytes()
    patience.write("out.h5", whole)
    expected = patience.answers("out.h5"), shown(patience)
    chance = random.Random(kind)
    for place in chance.sample([place for place, byte in enumerate(whole) if byte], 50):
        patience.write("out.h5", whole[:place] + bytes([whole[place] ^ 1 << chance.randrange(8)]) + whole[place + 1:])
        if passes(patience):
            assert (patience.answers("out.h5"), shown(patience)) == expected, place
            with h5py.File(patience.folder / "out.h5") as file:
                assert all(numpy.isfinite(column[:]).all() for column in file["timings/tasks"].values())


@pytest.mark.parametrize("kind", SMALL_JOBS)
@pytest.mark.parametrize("name", ["notes", "unit"])
def test_a_changed_attribute_is_seen(patience, copy, kind, name):
    with copy(kind) as file:
        file.attrs[name] = "Settles the conjecture."
    assert f"'{name}' is wrong" in patience("verify", "out.h5", expect=1).stderr


def test_a_row_added_to_the_chunks_is_seen(patience, copy):
    with copy("sweep") as file:
        won = numpy.append(file["chunks/won"][:], numpy.uint64(5))
        del file["chunks/won"]
        file["chunks/won"] = won
    assert "/chunks/won" in patience("verify", "out.h5", expect=1).stderr


def test_what_was_not_checked_is_named(patience, copy):
    copy("sweep").close()
    assert {name.split()[0] for name in patience.json("verify", "out.h5")["not_checked"]} >= {"verdict", "nodes"}
    strict = patience.json("verify", "out.h5", "--strict")["not_checked"]
    assert set(strict) == {"commit", "created", "solver_version", "timings", "version"}


def test_a_check_that_cannot_finish_says_which_limit_to_raise(patience):
    patience("run", "-", "-o", "out.h5", stdin="game = 'peg'\nposition = {board = 'english', play = 'd2-d4 f3-d3 "
                                               "e1-e3 e4-e2 c1-e1 e1-e3 e6-e4 g5-e5 d5-f5 g3-g5'}")
    answer = patience.json("verify", "out.h5", "--strict", "--set=limits.memory=1M", expect=1)
    assert (answer["outcome"], answer["faults"]) == ("unfinished", [])
    patience("verify", "out.h5", "--strict", *[f"--set={limit}" for limit in answer["limits_to_try"]])


def test_a_failing_verify_fails_though_nobody_reads_its_output(patience, copy):
    with copy("sweep") as file:
        file.attrs["notes"] = "Changed."
    run = patience.start("verify", "out.h5", "--json")
    run.stdout.close()
    assert run.wait(timeout=120) == 1
