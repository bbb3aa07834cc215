"""No command replaces a file that is not of the kind that it writes, unless it is forced to."""
import re
import subprocess

import pytest

from harness import DATA, Patience, seeds

JOB = seeds("0-99")
GRID = JOB + ["--set=grid.rules.redeals=[0, 1]"]
# For each command, the arguments of each way in which it writes, with OUT for the output.
WRITERS = {
    "run": [[*JOB, "-o", "OUT"], [*JOB, "-o", "OUT", "--shard=0/2"], [*JOB, "-o", "OUT", "--refine=old.h5"],
            [*seeds("0-199"), "-o", "OUT", "--extend=old.h5"], [*GRID, "-o", "OUT"]],
    "merge": [["old.h5", "-o", "OUT"]],
    "submit": [[*JOB, "-o", "OUT"], [*JOB, "-o", "OUT", "--array=2"]],
    "report": [["old.h5", "-o", "OUT"], ["old.h5", "--png", "OUT"], ["old.h5", "--svg", "OUT"]],
    "train": [["--games=1", "-o", "OUT"]],
}
KINDS = {"job": b"game = 'klondike'\n", "page": b"<!DOCTYPE html><title>Mine</title>",
         "results": (DATA / "release-2/fan.h5").read_bytes(), "saved": (DATA / "release-2/saved-peg.toml").read_bytes()}
pytestmark = pytest.mark.xdist_group("outputs")


@pytest.fixture(scope="module")
def old_file(tmp_path_factory):
    program = Patience(tmp_path_factory.mktemp("old"))
    program("run", *JOB, "-o", "old.h5")
    return (program.folder / "old.h5").read_bytes()


def attempt(patience, command, arguments, output):
    words = [output if word == "OUT" else word for word in arguments]
    return subprocess.run(patience.command(command, *words), cwd=patience.folder, env=patience.environment,
                          stdin=subprocess.DEVNULL, capture_output=True, text=True)


def test_every_flag_that_names_an_output_is_tried(patience):
    for command in re.findall(r"^  ([a-z]+) ", patience("--help").stdout.partition("Examples")[0], re.MULTILINE):
        flags = set(re.findall(r"^  (-o|--[a-z]+(?= FOLDER))", patience(command, "--help").stdout, re.MULTILINE))
        assert flags == {words[words.index("OUT") - 1] for words in WRITERS.get(command, [])}, command


@pytest.mark.heavy
@pytest.mark.parametrize("command, arguments", [(name, words) for name in WRITERS for words in WRITERS[name]])
def test_a_file_of_another_kind_is_refused_and_kept(patience, old_file, command, arguments):
    patience.write("old.h5", old_file)
    # Each report takes seconds, and a folder for plots is refused whatever the file holds.
    for name, content in list(KINDS.items())[:1 if arguments[1] in ("--png", "--svg") else None]:
        path = patience.write(name, content)
        done = attempt(patience, command, arguments, name)
        assert (done.returncode, path.read_bytes()) == (2, content) and name in done.stderr, done.stderr


@pytest.mark.heavy
@pytest.mark.parametrize("command, arguments", [("run", [*JOB, "-o", "OUT"]), ("run", [*GRID, "-o", "OUT"]),
                                                ("merge", ["old.h5", "-o", "OUT"]),
                                                ("report", ["old.h5", "-o", "OUT"])])
def test_files_beside_an_output_are_kept(patience, old_file, command, arguments):
    patience.write("old.h5", old_file)
    (patience.folder / "out.parts").mkdir()
    paths = [patience.write(name, "mine") for name in ("out.tmp", "out.draft", ".out.tmp", "out.parts/notes.txt")]
    done = attempt(patience, command, arguments, "out")
    assert done.returncode == 0, done.stderr
    assert [path.read_text() for path in paths] == ["mine"] * len(paths)


@pytest.mark.heavy
def test_a_report_keeps_a_strangers_file_that_has_the_name_of_its_page_or_of_a_plot(patience, old_file):
    patience.write("old.h5", old_file)
    patience("report", "old.h5", "--svg=plots")
    for path in (patience.folder / "old.html", next((patience.folder / "plots").iterdir())):
        path.write_text("mine")
        assert "--force" in patience.refusal("report", "old.h5", "--svg=plots") and path.read_text() == "mine"
        path.unlink()
    patience("report", "old.h5", "--svg=plots")


def test_a_grid_keeps_a_strangers_list(patience):
    (patience.folder / "out").mkdir()
    path = patience.write("out/grid.json", '{"mine": 1}')
    assert "grid.json" in patience.refusal("run", *GRID, "-o", "out") and path.read_text() == '{"mine": 1}'


def test_saving_a_game_replaces_only_a_saved_game(patience):
    paths = {patience.write(name, content): content for name, content in {**KINDS, "s.tmp": b"mine"}.items()}
    patience("play", "--board=triangle", stdin="next\n" + "".join(f"save {name}\n" for name in [*KINDS, "s"]))
    assert [path.name for path, content in paths.items() if path.read_bytes() != content] == ["saved"]
    assert (patience.folder / "s").read_bytes() == (patience.folder / "saved").read_bytes()
