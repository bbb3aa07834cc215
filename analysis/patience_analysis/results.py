"""A results file as DataFrames."""
import os
import tomllib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd

from .errors import ResultsError as ResultsError
from .intervals import win_rate_interval
from .orderings import Orderings
from .program import ask

FORMAT_VERSION = 3
VERDICTS = ("lost", "won", "unknown")
NO_WITNESS = 0xFFFFFFFF
PROOF_KINDS = ("blocking set", "easier game", "real game", "none stored")
CHUNKS_AT_A_TIME = 64
IDS_IN_A_COMMAND = 2000


def _signed(values: Any) -> Any:
    """So that a difference of two columns cannot wrap round. Only ids and counts from 2**63 on stay unsigned."""
    fits = values.dtype.kind == "u" and not np.any(values > np.uint64(2**63 - 1))
    return values.astype(np.int64) if fits else values


def _open_hdf5(path: Path) -> h5py.File:
    if (path / "grid.json").is_file():
        raise ResultsError(f"{path} is the folder of a grid: open one of its files, or compare() them")
    if not path.is_file():
        is_unfinished = Path(f"{path}.parts").is_dir()
        raise ResultsError(f"{path} is not finished: see 'patience status'" if is_unfinished
                           else f"{path}: there is no such file")
    try:
        # File locks fail on many cluster file systems, and a results file never changes.
        return h5py.File(path, "r", locking=False)
    except OSError as error:
        if "truncated" in str(error):
            raise ResultsError(f"{path} is truncated: its end is missing") from None
        if "signature not found" in str(error):
            raise ResultsError(f"{path} is not a patience results file: it is not HDF5") from None
        raise ResultsError(f"cannot read {path}: {error}") from None


class Results:
    """An open results file. `attributes` are its root attributes, and `job` is its job, parsed."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._file = _open_hdf5(self.path)
        try:
            self.attributes: dict[str, Any] = dict(self._file.attrs)
            self.job = self._checked_job()
        except (OSError, RuntimeError, tomllib.TOMLDecodeError) as error:
            self.close()
            raise ResultsError(f"{self.path} is damaged: {error}") from None
        except ResultsError:
            self.close()
            raise

    def _checked_job(self) -> dict[str, Any]:
        version, text = self.attributes.get("format_version"), self.attributes.get("job")
        if not isinstance(version, np.integer) or not isinstance(text, str):
            raise ResultsError(f"{self.path} is not a patience results file: it has no job")
        if version > FORMAT_VERSION:
            raise ResultsError(f"{self.path} has format version {version}, and this package reads up to version "
                               f"{FORMAT_VERSION}: it needs a newer release")
        job = tomllib.loads(text)
        if "game" not in job or "solver" not in job:
            raise ResultsError(f"{self.path} is not a patience results file: its job has no game")
        return job

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> "Results":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __contains__(self, group: str) -> bool:
        return group in self._file

    def _item(self, name: str) -> Any:
        if name not in self._file:
            raise ResultsError(f"{self.path} has no /{name}")
        return self._file[name]

    def _read(self, name: str, rows: slice | int | tuple[()] = ()) -> Any:
        dataset = self._item(name)
        try:
            return (dataset.asstr() if dataset.dtype.kind == "S" else dataset)[rows]
        except OSError as error:
            raise ResultsError(f"{self.path} is damaged: cannot read /{name} ({error})") from None

    def table(self, group: str) -> pd.DataFrame:
        """The lists of a group side by side: "census", "expectimax", "chunks", "deals" or "timings/tasks"."""
        names = [name for name, item in self._item(group).items() if getattr(item, "ndim", 0) == 1]
        return pd.DataFrame({name: _signed(self._read(f"{group}/{name}")) for name in names})

    @property
    def is_sweep(self) -> bool:
        return "results" in self

    @property
    def notes(self) -> list[str]:
        """Sentences that must go with any result from this file."""
        return str(self.attributes.get("notes", "")).splitlines()

    def totals(self) -> dict[str, int]:
        """`total`, `won`, `lost` and `unknown`, exact whatever rows the file keeps."""
        if self.is_sweep:
            return {name: int(self._read(f"totals/{name}")) for name in ("total", "won", "lost", "unknown")}
        if "census" in self:
            total, won = (sum(map(int, self._read(f"census/{name}"))) for name in ("reachable", "winning"))
            return {"total": total, "won": won, "lost": total - won, "unknown": 0}
        total, lost, unknown = (int(self._read(f"expectimax/{name}", 0)) for name in ("total", "lost", "unknown"))
        return {"total": total, "won": total - lost - unknown, "lost": lost, "unknown": unknown}

    @property
    def is_sample(self) -> bool:
        """Whether the units are ranges of seeds. A lone seed, or a short range among several, was picked."""
        if "seeds" not in self.job:
            return False
        ranges = [list(map(int, ends.split("-"))) for ends in self.job["seeds"]["range"].split(",")]
        return all(ends[-1] - ends[0] + 1 >= (30 if len(ranges) > 1 else 2) for ends in ranges)

    def interval(self) -> tuple[float, float] | None:
        """The win rate's 95% interval if the units are a sample of seeds; otherwise None."""
        totals = self.totals()
        return win_rate_interval(totals["won"], totals["unknown"], totals["total"]) if self.is_sample else None

    @property
    def is_played(self) -> bool:
        """Whether a player without foresight played the units. Those that it did not win are `unknown`."""
        return bool(self.job["solver"] == "player")

    def player_interval(self) -> tuple[float, float] | None:
        """The 95% interval of the player's own rate; None if there is no player, or the units are no sample."""
        totals = self.totals()
        return win_rate_interval(totals["won"], 0, totals["total"]) if self.is_played and self.is_sample else None

    def histogram(self, column: str) -> pd.Series:
        """How many units have each value of one of the game's columns, whatever rows the file keeps."""
        return pd.Series(_signed(self._read(f"totals/{column}")), name="units").rename_axis(column)

    @property
    def columns(self) -> list[str]:
        first = ["id", "verdict", "nodes"]
        return first + [name for name in self._item("results") if name not in first and name != "witness"]

    @property
    def row_count(self) -> int:
        return len(self._item("results/id"))

    def rows(self, start: int = 0, stop: int | None = None, columns: Sequence[str] | None = None) -> pd.DataFrame:
        """A sweep's rows from `start` to before `stop`, indexed by row number."""
        index = pd.RangeIndex(self.row_count)[start:stop]
        data = {name: self._read(f"results/{name}", slice(index.start, index.stop)) for name in columns or self.columns}
        if any(len(values) != len(index) for values in data.values()) or np.any(data.get("verdict", 0) > 2):
            raise ResultsError(f"{self.path} is damaged: see 'patience verify'")
        # The ids of one file have one type, whichever of them are read.
        has_huge_ids = self.row_count > 0 and int(self._read("results/id", self.row_count - 1)) >= 2**63
        data = {name: values if name == "verdict" or (name == "id" and has_huge_ids) else _signed(values)
                for name, values in data.items()}
        if "verdict" in data:
            data["verdict"] = pd.Categorical.from_codes(data["verdict"].astype(np.int8), VERDICTS)
        return pd.DataFrame(data, index=index)

    def slices(self, size: int = 1 << 20, columns: Sequence[str] | None = None) -> Iterator[pd.DataFrame]:
        """All the rows, `size` at a time, for a file that is larger than memory."""
        for start in range(0, self.row_count, size):
            yield self.rows(start, start + size, columns)

    def witness(self, unit_id: int) -> bytes | None:
        """A unit's witness, in its game's encoding; None if the file keeps none for it."""
        return self._evidence(unit_id, "won")

    def proof(self, unit_id: int) -> bytes | None:
        """The proof of a described game's loss; None if the file keeps none for it."""
        return self._evidence(unit_id, "lost")

    def proof_kinds(self) -> pd.Series:
        """How many losses have each kind of proof. It is `patience verify` that checks them."""
        counts = np.zeros(len(PROOF_KINDS), np.int64)
        chunks = self.table("chunks")
        for first in range(0, len(chunks), CHUNKS_AT_A_TIME):
            some = chunks[first:first + CHUNKS_AT_A_TIME]
            last = some.iloc[-1]
            rows = slice(int(some["first_row"].iloc[0]), int(last["first_row"] + last["rows"]))
            start = int(some["witness_start"].iloc[0])
            stored = self._read("witnesses/bytes", slice(start, int(last["witness_start"] + last["witness_bytes"])))
            offsets = self._read("results/witness", rows).astype(np.int64)
            is_lost = self._read("results/verdict", rows) == VERDICTS.index("lost")
            try:
                places = np.repeat(some["witness_start"].to_numpy() - start, some["rows"]) + offsets + 2
                kinds = stored[places[is_lost & (offsets != NO_WITNESS)]]
                counts[:-1] += np.bincount(kinds, minlength=len(counts) - 1)
            except (IndexError, ValueError):
                raise ResultsError(f"{self.path} is damaged: see 'patience verify'") from None
            counts[-1] += np.count_nonzero(is_lost & (offsets == NO_WITNESS))
        return pd.Series(counts, PROOF_KINDS, name="losses").rename_axis("proof")

    def _evidence(self, unit_id: int, verdict: str) -> bytes | None:
        row = bisect_left(self._item("results/id"), int(unit_id), key=int)
        if row == self.row_count or int(self._read("results/id", row)) != int(unit_id):
            return None
        offset = int(self._read("results/witness", row))
        if offset == NO_WITNESS or self._read("results/verdict", row) != VERDICTS.index(verdict):
            return None
        chunk = bisect_right(self._item("chunks/first_row"), row) - 1
        start = int(self._read("chunks/witness_start", chunk)) + offset + 2
        length = int.from_bytes(self._read("witnesses/bytes", slice(start - 2, start)), "little")
        return bytes(self._read("witnesses/bytes", slice(start, start + length)))

    @property
    def orderings(self) -> Orderings:
        if self.attributes.get("unit") != "ordering":
            raise ResultsError(f"{self.path} is not a sweep of orderings")
        return Orderings.of_position(self.job["position"])

    def cards(self, ids: Iterable[int]) -> list[str]:
        """The orderings or deals that have these ids. For seeds, it needs the program."""
        if "seeds" in self.job:
            return [row["cards"] for row in self._listed(ids, "--list")]
        if "deals" in self:
            return [self._read("deals/text", int(deal)) for deal in ids]
        return list(map(self.orderings.at, ids))

    def moves(self, unit_id: int) -> list[str] | None:
        """The moves that win a unit, in its game's notation; None if it is not won. It needs the program."""
        row = next(self._listed([unit_id], "--moves"))
        return list(row["moves"]) if row["verdict"] == "won" else None

    def move_counts(self, ids: Iterable[int]) -> pd.Series:
        """How many moves win each of these units, by id; missing where it is not won. It needs the program."""
        counts = [(int(row["id"]), row["move_count"]) for row in self._listed(ids, "--moves")]
        return pd.Series([count for _, count in counts], [unit for unit, _ in counts], dtype="Int64",
                         name="moves").rename_axis("id")

    def _listed(self, ids: Iterable[int], flag: str) -> Iterator[dict[str, Any]]:
        wanted = map(int, ids)
        while batch := list(islice(wanted, IDS_IN_A_COMMAND)):
            # Ranges, since a list such as "1, 234" could be one number.
            answer = ask("query", [self.path], flag, "--range=" + ", ".join(f"{unit}-{unit}" for unit in batch))
            rows = {int(row["id"]): row for row in answer["rows"]}
            if absent := [unit for unit in batch if unit not in rows]:
                raise ResultsError(f"{self.path} has no {self.attributes['unit']} {absent[0]}")
            yield from (rows[unit] for unit in batch)


def open_results(path: str | os.PathLike[str]) -> Results:
    """Opens a results file; use it in a `with` statement. Raises ResultsError if it cannot be read."""
    return Results(path)
