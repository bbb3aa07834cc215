"""The figures and the page for several results files."""
from collections.abc import Sequence
from html import escape
from math import floor, isnan, log10
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from .comparison import Comparison
from .method import method_html
from .page import Figures, figure, notes, page, span, table
from .plots import COLOURS, Plot, new_axes
from .results import open_results

MOST_ROWS_DRAWN = 60
MOST_LINES = 8
MOST_STEPS = 30
LONGEST_LABEL = 60
INTERVALS = ("Where units are unknown, the rate is a range, from all of them lost to all won. A thin bar is a 95% "
             "interval round that; only a sample of seeds has one.")


def _plain(label: object) -> str:
    """matplotlib would read dollar signs as mathematics."""
    text = str(label)
    return (text if len(text) <= LONGEST_LABEL else "…" + text[-LONGEST_LABEL:]).replace("$", r"\$")


def _dots(axes: Axes, labels: Sequence[str], rows: pd.DataFrame, value: str, scale: float = 1) -> None:
    places = range(len(rows))
    axes.hlines(places, scale * rows["interval_low"], scale * rows["interval_high"], color=COLOURS["won"])
    axes.hlines(places, scale * rows[f"{value}_low"], scale * rows[f"{value}_high"], color=COLOURS["won"], linewidth=5)
    for end in ("low", "high"):
        axes.plot(scale * rows[f"{value}_{end}"], places, "o", color=COLOURS["won"], markersize=5)
    axes.set_yticks(places, list(map(_plain, labels)))
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.grid(axis="y", color="#e6eaee")
    axes.set_axisbelow(True)


def _rates_as_lines(comparison: Comparison) -> Axes | None:
    """If the files differ in one number, and in a few values of the other keys, each of which gets a line."""
    files = comparison.files
    numbers = [key for key in comparison.keys if files[key].dtype.kind == "i" and not key.startswith("limits.")]
    if not numbers or files.duplicated(comparison.keys).any():
        return None
    across = max(numbers, key=lambda key: int(files[key].nunique()))
    others = [key for key in comparison.keys if key != across]
    names = [", ".join(f"{key.split('.')[-1]} = {row[key]}" for key in others if pd.notna(row[key]))
             for _, row in files.iterrows()]
    if len(set(names)) > min(MOST_LINES, len(files) / 2):
        return None
    axes = new_axes("The win rate", across.split(".")[-1].replace("_", " "), "won")
    for (name, line), marker in zip(files.groupby(pd.Series(names), sort=False), "os^vD<>p"):
        line = line.sort_values(across)
        style: dict[str, Any] = {"marker": marker, "fillstyle": "none", "linewidth": 1}
        drawn, = axes.plot(line[across], line["win_rate_low"], label=_plain(name), **style)
        colour = drawn.get_color()
        if (line["win_rate_high"] > line["win_rate_low"]).any():
            axes.plot(line[across], line["win_rate_high"], color=colour, **style)
            axes.fill_between(line[across], line["win_rate_low"], line["win_rate_high"], color=colour, alpha=0.2,
                              linewidth=0)
        axes.vlines(line[across], line["interval_low"], line["interval_high"], color=colour)
    if files[across].nunique() <= MOST_STEPS:
        axes.set_xticks(files[across].unique())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if others:
        axes.legend(frameon=False)
    return axes


def win_rates(comparison: Comparison) -> Plot:
    if (axes := _rates_as_lines(comparison)) is not None:
        return Plot("win-rates", INTERVALS, axes.figure)
    files = comparison.files.head(MOST_ROWS_DRAWN)
    axes = new_axes("The win rate", "won", "", height=1.3 + 0.3 * len(files))
    _dots(axes, files["label"], files, "win_rate")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    cut = f" Only the first {len(files)} files are drawn." if len(files) < len(comparison.files) else ""
    return Plot("win-rates", INTERVALS + cut, axes.figure)


def _against_the_first(comparison: Comparison) -> pd.DataFrame:
    """The pairs of the first file, turned round: the other's rate less the first's."""
    if comparison.pairs.empty:
        return comparison.pairs
    pairs = comparison.pairs[comparison.pairs["first"] == comparison.files["file"][0]]
    labels = dict(zip(comparison.files["file"], comparison.files["label"]))
    turned = {f"{name}_{end}": 0 - pairs[f"{name}_{other}"] for name in ("difference", "interval")
              for end, other in (("low", "high"), ("high", "low"))}
    return pairs.assign(label=pairs["second"].map(labels), **turned)


def differences(comparison: Comparison) -> Plot | None:
    pairs = _against_the_first(comparison).head(MOST_ROWS_DRAWN)
    if pairs.empty:
        return None
    axes = new_axes("The gain on the same units", f"percentage points over {_plain(comparison.files['label'][0])}", "",
                    height=1.3 + 0.3 * len(pairs))
    axes.axvline(0, color="#9aa5ae", linewidth=1)
    _dots(axes, pairs["label"], pairs, "difference", scale=100)
    return Plot("differences", "A bar is Tango's 95% interval for a paired difference.", axes.figure)


def comparison_plots(comparison: Comparison) -> list[Plot]:
    return [plot for plot in (win_rates(comparison), differences(comparison)) if plot]


def _points(low: float, high: float) -> Figures:
    ends = [f"{100 * end:+.{max(2, 1 - floor(log10(100 * abs(end))))}f}" if end else "0"
            for end in dict.fromkeys([low, high]) if not isnan(end)]
    return Figures(" to ".join(ends) or "none")


def _method(path: str) -> str:
    with open_results(path) as results:
        return f"<details><summary>{escape(path)}</summary>{method_html(results)}</details>"


def comparison_html(comparison: Comparison, plots: Sequence[Plot]) -> str:
    files = comparison.files
    rates = [[file.label, int(file.total), int(file.won), 0 if file.is_played else int(file.unknown),
              span(file.win_rate_low, file.win_rate_high),
              Figures("none") if isnan(file.interval_low) else span(file.interval_low, file.interval_high)]
             for file in files.itertuples()]
    pairs = [[pair.label, *map(int, (pair.both, pair.only_second, pair.only_first, pair.neither, pair.undecided)),
              _points(pair.difference_low, pair.difference_high), _points(pair.interval_low, pair.interval_high)]
             for pair in _against_the_first(comparison).itertuples()]
    pairs_header = ["", "both won", "only this", "only the first", "neither", "undecided", "gain, in points",
                    "95% interval"]
    shards = [f"{file} is only one shard of its job." for file in files["file"][~files["complete"]]]
    title = files["name"][0] if files["name"].nunique() == 1 and files["name"][0] else "Win rates compared"
    return page(title, f"{len(files)} files" + (f", by {', '.join(comparison.keys)}" if comparison.keys else ""), [
        notes(comparison.notes + shards),
        figure(plots[0]),
        table(["", "total", "won", "unknown", "rate", "95% interval"], rates),
        *(["<h2>Against the first</h2>", *map(figure, plots[1:]), table(pairs_header, pairs)] if pairs else []),
        "<h2>Each file's question and method</h2>",
        *map(_method, files["file"]),
    ])
