"""The includes of src/ follow the arrows of docs/development.md."""

import re
from collections import Counter
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src"
FILES = sorted(SOURCE.rglob("*.[ch]pp"))
BELOW = {"core": [], "job": ["core"], "work": ["job"], "sweep": ["work"], "store": ["sweep"], "cluster": ["sweep"],
         "run": ["store", "cluster"], "games": ["work"], "cli": ["run", "games"]}


def included(path):
    return [Path(name) for name in re.findall(r'#include "(.*)"', path.read_text())]


def reach(start, arrows):
    return {start}.union(*(reach(lower, arrows) for lower in arrows.get(start, [])))


def library(folder):
    return "_".join(part for part in folder.parts if part != "games")


def test_each_layer_includes_only_those_below_it():
    assert {path.relative_to(SOURCE).parts[0] for path in FILES} == set(BELOW)
    for path in FILES:
        allowed = reach(path.relative_to(SOURCE).parts[0], BELOW)
        assert [name for name in included(path) if name.parts[0] not in allowed] == [], path


def test_no_file_outside_a_game_includes_it():
    for path in FILES:
        games = {name.parts[:2] for name in included(path) if name.parts[0] == "games"}
        own = path.relative_to(SOURCE).parts[:2]
        assert games <= ({own, ("games", "tabletop"), ("games", "learning")} if own[0] == "games" else set()), path


def test_a_games_folders_include_only_what_they_link():
    for game in (SOURCE / "games").iterdir():
        links = dict(BELOW, tabletop=["work"], learning=["core"], learning_text=["learning", "work"])
        for folder, words in re.findall(r"patience_library\((\S+) (.*)\)", (game / "CMakeLists.txt").read_text()):
            links[library(Path(game.name, folder))] = words.split()
        for path in game.rglob("*.[ch]pp"):
            allowed = reach(library(path.parent.relative_to(SOURCE)), links)
            assert [name for name in included(path) if library(name.parent) not in allowed] == [], path


def test_rules_and_checkers_include_no_solver_and_no_job():
    for path in FILES:
        if path.parent.name in ("rules", "check"):
            assert {name.parent.name for name in included(path)} <= {"core", "rules", "check", "sat"}, path


def test_the_described_games_search_knows_no_engine_and_their_prover_no_search():
    for folder, others in {"search": set(), "check": set(), "text": {"check"}}.items():
        for path in (SOURCE / "games/described" / folder).glob("*.[ch]pp"):
            used = {name.parts[2] for name in included(path) if name.parts[1] == "described"}
            assert used <= {"rules", folder} | others, path


def test_printing_includes_no_command_and_nothing_else_writes_to_the_terminal():
    for path in FILES:
        if path.parent.name == "printing":
            assert not [name for name in included(path) if name.parent.name == "commands"], path
        else:
            assert not re.search(r"fmt::print|std::c(out|err)|fwrite\(.*std(out|err)", path.read_text()), path


def test_every_game_has_a_folder_for_text_and_no_folder_is_a_heap():
    assert {game.name for game in (SOURCE / "games").iterdir() if not (game / "text").is_dir()} == {"tabletop"}
    assert max(Counter(path.parent for path in FILES).values()) <= 36
