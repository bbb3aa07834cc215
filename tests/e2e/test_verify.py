"""`verify` must see any change to a file, and say where it is."""
import shutil

import h5py
import numpy
import pytest

from harness import Patience, seeds

KEEPS = ("witnesses", "verdicts", "exceptions")


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    program = Patience(tmp_path_factory.mktemp("originals"))
    for keep in KEEPS:
        program("run", *seeds("1000-1999", "rules.redeals=0", f"output.keep={keep}"), "-o", keep)
    return program.folder


@pytest.fixture
def copy(patience, originals):
    """Opens a copy of a sound file, as out.h5, for changing."""
    return lambda keep: h5py.File(shutil.copy(originals / keep, patience.folder / "out.h5"), "r+")


def faults(patience):
    done = patience("verify", "out.h5", expect=1)
    assert done.stdout == ""
    return done.stderr


def a_row(file, verdict):
    row = numpy.flatnonzero(file["results/verdict"][:] == verdict)[50]
    return row, f"seed {file['results/id'][row]}:"


def test_a_changed_witness_names_its_unit(patience, copy):
    with copy("witnesses") as file:
        row, unit = a_row(file, 1)
        chunk = numpy.searchsorted(file["chunks/first_row"][:], row, side="right") - 1
        file["witnesses/bytes"][int(file["chunks/witness_start"][chunk] + file["results/witness"][row]) + 2] ^= 1
    assert unit in faults(patience)


@pytest.mark.parametrize("keep, before, after", [("witnesses", 0, 1), ("witnesses", 1, 0), ("witnesses", 0, 2),
                                                 ("verdicts", 0, 1), ("verdicts", 1, 0), ("exceptions", 0, 2)])
def test_a_flipped_verdict_names_its_unit(patience, copy, keep, before, after):
    with copy(keep) as file:
        row, unit = a_row(file, before)
        file["results/verdict"][row] = after
    answer = patience.json("verify", "out.h5", expect=1)
    assert answer["verified"] is False and answer["faults"][0].startswith(unit)


@pytest.mark.parametrize("keep", KEEPS)
@pytest.mark.parametrize("times, cause", [(0, "its row is missing"), (2, "its row is repeated")])
@pytest.mark.parametrize("row", [50, -1])
def test_a_missing_or_repeated_row_names_its_unit(patience, copy, keep, times, cause, row):
    with copy(keep) as file:
        unit = f"seed {file['results/id'][row]}:"
        repeats = numpy.ones(len(file["results/id"]), int)
        repeats[row] = times
        for column in file["results"].values():
            values = numpy.repeat(column[:], repeats)
            column.resize(values.shape)
            column[:] = values
    assert f"{unit} {cause}" in faults(patience).splitlines()[0]


@pytest.mark.parametrize("keep", ["witnesses", "exceptions"])
def test_a_change_to_any_answer_is_seen(patience, copy, keep):
    copy(keep).close()
    for name in patience.answers("out.h5"):
        with copy(keep) as file:
            values = numpy.array(file[name][()])
            if values.size == 0:
                continue
            values.flat[values.size // 2] ^= values.dtype.type(1)
            file[name][...] = values
        assert "out.h5" in faults(patience), name


def test_a_changed_job_is_seen(patience, copy):
    with copy("verdicts") as file:
        file.attrs["job"] = file.attrs["job"].replace("redeals = 0", "redeals = 1")
    assert "the job or its deals have been changed" in faults(patience)


def test_strict_sees_what_a_checksum_cannot(patience, copy):
    """Every checksum is sound here: the answers are those of other rules."""
    patience("run", *seeds("1000-1999", "rules.redeals=0", "rules.build=down", "output.keep=verdicts"), "-o", "other")
    with copy("verdicts") as file, h5py.File(patience.folder / "other") as other:
        for group in ("results", "chunks", "totals"):
            del file[group]
            other.copy(group, file)
        for name in ("units_per_chunk", "job_units"):
            file.attrs[name] = other.attrs[name]
    patience("verify", "out.h5")
    assert "is marked lost, but solving it again gives won" in patience("verify", "out.h5", "--strict", expect=1).stderr


@pytest.mark.parametrize("command", ["verify", "query", "status"])
def test_a_file_that_is_not_a_sound_one_of_ours_gets_a_clear_error(patience, copy, originals, command):
    whole = (originals / "witnesses").read_bytes()
    patience.write("cut.h5", whole[:len(whole) // 2])
    patience.write("text.h5", "game = 'peg'\n")
    with h5py.File(patience.folder / "foreign.h5", "w") as file:
        file["results/id"] = [1, 2]
    with copy("witnesses") as file:
        file.attrs["format_version"] = 99
    for name, cause in [("cut.h5", "is truncated"), ("text.h5", "is not a patience results file"),
                        ("foreign.h5", "is not a patience results file"), ("out.h5", "has format version 99")]:
        assert f"{name} {cause}" in patience(command, name, expect=1).stderr
    assert "absent.h5: there is no such file" in patience.refusal(command, "absent.h5")
