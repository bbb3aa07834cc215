"""Several results files side by side, as `patience compare` gives them."""
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from .program import ask


@dataclass(frozen=True)
class Comparison:
    keys: list[str]  # The job keys that tell the files apart; each is a column of `files`.
    files: pd.DataFrame
    pairs: pd.DataFrame
    notes: list[str]


def _ends(name: str, span: dict[str, float] | None) -> dict[str, float]:
    return {f"{name}_{end}": span[end] if span else float("nan") for end in ("low", "high")}


def _file_row(file: dict[str, Any]) -> dict[str, Any]:
    keys = {key: ", ".join(map(str, value)) if isinstance(value, list) else value
            for key, value in file["keys"].items()}
    return {**keys, **{name: file[name] for name in ("file", "label", "name", "digest", "complete")},
            "is_played": "player" in file, **{name: int(file[name]) for name in ("total", "won", "lost", "unknown")},
            **_ends("win_rate", file["win_rate"]), **_ends("interval", file["interval"])}


def _pair_row(pair: dict[str, Any]) -> dict[str, Any]:
    counts = ("compared", "both", "only_first", "only_second", "neither", "undecided")
    return {"first": pair["first"], "second": pair["second"], **{name: int(pair[name]) for name in counts},
            "difference": pair["difference"], **_ends("difference", pair["difference_bounds"]),
            **_ends("interval", pair["interval"])}


def compare(*paths: str | os.PathLike[str]) -> Comparison:
    """Takes results files, or the folder of a grid. It needs the program."""
    answer = ask("compare", list(map(Path, paths)))
    files = pd.DataFrame(map(_file_row, answer["files"]), dtype=object).infer_objects()
    return Comparison(answer["keys"], files, pd.DataFrame(map(_pair_row, answer["pairs"])), answer["notes"])
