"""Asks the program itself for what only the rules of a game can tell: a seed's deal, or the moves of a witness."""
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from .errors import ResultsError


class NoProgram(ResultsError):
    """The program is not installed, or not where it was looked for."""


def find_program() -> str:
    """PATIENCE; or the one that this package was installed or built with; or the one on PATH."""
    here = Path(__file__).resolve()
    beside = [here.parents[2] / "build" / "patience", *(folder / "bin" / "patience" for folder in here.parents[4:5])]
    for name in [os.environ["PATIENCE"]] if os.environ.get("PATIENCE") else [*map(str, beside), "patience"]:
        if found := shutil.which(name):
            return found
    raise NoProgram("this needs the program 'patience': put it on PATH, or name it in the variable PATIENCE")


def ask(command: str, paths: list[Path], *options: str) -> dict[str, Any]:
    """The JSON answer of a command."""
    done = subprocess.run([find_program(), command, "--json", *options, "--", *paths], capture_output=True,
                          encoding="utf-8", errors="replace", stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        raise ResultsError(done.stderr.strip().removeprefix("patience: "))
    return dict(json.loads(done.stdout))
