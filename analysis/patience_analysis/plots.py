"""The pictures of a results file. Each function gives None for a file that it does not suit."""
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from .intervals import win_rate_interval
from .orderings import RANKS
from .program import NoProgram, ask
from .results import VERDICTS, Results

COLOURS = {"won": "#2a6f97", "lost": "#c8452d", "unknown": "#e0a030"}


@dataclass(frozen=True)
class Plot:
    name: str
    caption: str
    figure: Figure
    is_of_the_work: bool = False  # Rather than of the results.


def new_axes(title: str, x_label: str, y_label: str, height: float = 3.8) -> Axes:
    axes = Figure(figsize=(7.6, height), layout="constrained").subplots()
    axes.set_title(title, loc="left", fontweight="bold")
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _short(count: float) -> str:
    """A count in a few characters, to fit a cell."""
    for size, suffix in ((1e15, None), (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if count >= 10 * size:
            return f"{count / size:.0f}{suffix}" if suffix else f"{count:.0e}".replace("+", "")
    return f"{count:.0f}"


def _sweep_losses_by_pair(results: Results) -> dict[str, tuple[int, int]]:
    """The lost orderings, and all of them, for each pair of first cards that the sweep has."""
    orderings = results.orderings
    ranges = {f"{first} {second}": ids for first in RANKS for second in RANKS
              if (ids := orderings.ids_starting([first, second]))}
    if not ranges:
        return {}
    starts = np.array([ids.start for ids in ranges.values()], dtype=np.uint64)
    rows, losses = np.zeros(len(ranges), np.int64), np.zeros(len(ranges), np.int64)
    for part in results.slices(columns=["id", "verdict"]):
        pairs = np.searchsorted(starts, part["id"].to_numpy(np.uint64), side="right") - 1
        rows += np.bincount(pairs, minlength=len(ranges))
        losses += np.bincount(pairs[part["verdict"] == "lost"], minlength=len(ranges))
    totals = dict(zip(ranges, map(int, rows)))
    if results.totals()["total"] == orderings.count:
        totals = {pair: ids.stop - ids.start for pair, ids in ranges.items()}
    elif results.row_count < results.totals()["total"]:
        try:
            groups = ask("query", [results.path], "--group-by=first:2")["rows"]
        except NoProgram:
            return {}
        totals = {group["cards"]: int(group["total"]) for group in groups}
    return {pair: (int(lost), totals[pair]) for pair, lost in zip(ranges, losses) if totals.get(pair)}


def _rate_text(rate: float) -> str:
    if 0 < rate < 0.001:
        return f"1 in\n{_short(1 / rate)}"
    return "0" if rate == 0 else ">99%" if 0.995 <= rate < 1 else f"{rate:.0%}" if rate >= 0.1 else f"{rate:.1%}"


def losses_by_first_cards(results: Results) -> Plot | None:
    if "expectimax" in results:
        tree = results.table("expectimax").query("depth == 2")
        losses, play = dict(zip(tree["cards"], zip(map(int, tree["lost"]), map(int, tree["total"])))), "without"
    elif results.attributes.get("unit") == "ordering" and not results.is_played:
        losses, play = _sweep_losses_by_pair(results), "with"
    else:
        return None
    if not losses:
        return None
    rates = {pair: lost / total for pair, (lost, total) in losses.items()}
    firsts, seconds = ([rank for rank in RANKS if any(pair[place] == rank for pair in rates)] for place in (0, -1))
    grid = np.array([[rates.get(f"{first} {second}", np.nan) for second in seconds] for first in firsts])
    axes = new_axes(f"The share of orderings lost {play} foresight, by the first two cards", "second card",
                    "first card", height=1.4 + 0.45 * len(firsts))
    some = [rate for rate in rates.values() if rate > 0] or [1]
    scale = LogNorm(vmin=min(some) / 3, vmax=max(some))
    axes.set_facecolor("#dddddd")
    axes.imshow(np.where(grid == 0, scale.vmin, grid), cmap="OrRd", norm=scale, aspect="auto")
    for (row, column), rate in np.ndenumerate(grid):
        if not np.isnan(rate):
            colour = "#999999" if rate == 0 else "white" if scale(rate) > 0.6 else "black"
            axes.text(column, row, _rate_text(rate), ha="center", va="center", color=colour, fontsize=9)
    axes.set_xticks(range(len(seconds)), seconds)
    axes.set_yticks(range(len(firsts)), firsts)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    return Plot("losses", "Only proved losses count. The colour scale is logarithmic. A grey cell is a pair for which "
                "the file has no figure.", axes.figure)


def win_rate(results: Results) -> Plot | None:
    if not results.is_sample or results.totals()["total"] < 2:
        return None
    counts = results.table("chunks")[list(VERDICTS)].cumsum()
    # Evenly spaced on the logarithmic axis, however many chunks there are.
    counts = counts.iloc[np.unique(np.geomspace(1, len(counts), 400).round().astype(int)) - 1]
    seeds = counts.sum(axis=1)
    undecided = 0 * seeds if results.is_played else counts["unknown"]
    low, high = zip(*map(win_rate_interval, counts["won"], undecided, seeds))
    axes = new_axes("The win rate as the seeds add up", "seeds", "won")
    axes.fill_between(seeds, low, high, color=COLOURS["won"], alpha=0.2, linewidth=0, label="95% interval")
    axes.plot(seeds, counts["won"] / seeds, color=COLOURS["won"], label="won so far")
    if undecided.any():
        axes.plot(seeds, (counts["won"] + undecided) / seeds, "--", color=COLOURS["won"], label="won or unknown")
    axes.set_xscale("log")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)
    caption = ("The Wilson interval is that of the player's own rate." if results.is_played else
               "The Wilson interval takes unknown seeds as lost at its low end, and as won at its high end.")
    return Plot("win-rate", caption, axes.figure)


def _histogram(results: Results, column: str, title: str, caption: str) -> Plot | None:
    if f"totals/{column}" not in results or not (units := results.histogram(column)).any():
        return None
    units = units[units > 0]
    axes = new_axes(title, column.replace("_", " "), f"{results.attributes['unit']}s")
    bars = axes.bar(units.index, units, color=COLOURS["won"], log=True)
    axes.bar_label(bars, list(map(_short, units)), fontsize=8, padding=2, rotation=90 if units.index.max() > 12 else 0)
    axes.set_ylim(0.5, float(units.max()) * 20)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    return Plot(column.replace("_", "-"), caption, axes.figure)


def cards_off(results: Results) -> Plot | None:
    if "totals/cards_off" not in results:
        return None
    win = len(results.histogram("cards_off")) - 1
    return _histogram(results, "cards_off", "Cards that come off", f"{win} is a win. The scale is logarithmic.")


def redeals_used(results: Results) -> Plot | None:
    if "totals/redeals_used" not in results or not (allowed := results.job["rules"]["redeals"]):
        return None
    if plot := _histogram(results, "redeals_used", "Redeals used", "The scale is logarithmic."):
        plot.figure.axes[0].set_xticks(range(allowed + 2), [*map(str, range(allowed + 1)), "not won"])
    return plot


def where_games_are_lost(results: Results) -> Plot | None:
    if "totals/cards_placed" not in results or not (games := results.histogram("cards_placed")).iloc[:-1].any():
        return None
    axes = new_axes("Where the player's games are lost", "the card that left no hope", "share of all games")
    axes.bar(games.index[:-1] + 1, games.iloc[:-1] / games.sum(), color=COLOURS["lost"])
    axes.set_xlim(0, len(games))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return Plot("cards-placed", "Cards are counted as they are turned. A game ends once no order of the cards to "
                "come could win it.", axes.figure)


def search_cost(results: Results) -> Plot | None:
    if not results.is_sweep or results.row_count == 0:
        return None
    # Bin b holds the counts that have b binary digits.
    bins = np.zeros((len(VERDICTS), 66), np.int64)
    for part in results.slices(columns=["verdict", "nodes"]):
        cells = part["verdict"].cat.codes.to_numpy(np.int64) * bins.shape[1] + np.frexp(part["nodes"].to_numpy())[1]
        bins += np.bincount(cells, minlength=bins.size).reshape(bins.shape)
    bins = bins[:, :np.flatnonzero(bins.any(axis=0)).max() + 1]
    axes = new_axes("Search cost", "nodes", f"{results.attributes['unit']}s")
    shown = [(verdict, counts) for verdict, counts in zip(VERDICTS, bins) if counts.any()]
    for place, (verdict, counts) in enumerate(shown):
        axes.bar(np.arange(len(counts)) + 0.9 * place / len(shown), counts, 0.9 / len(shown), align="edge", log=True,
                 color=COLOURS[verdict], label="not won" if results.is_played and verdict == "unknown" else verdict)
    axes.set_ylim(bottom=0.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda digits, _: _short(2 ** (digits - 1) if digits > 0 else 0)))
    axes.legend(frameon=False)
    return Plot("search-cost", "Each bar spans a doubling of the nodes. A unit that another's search settled has "
                "none of its own. Only the rows that the file keeps are counted.", axes.figure, True)


def census_by_level(results: Results) -> Plot | None:
    if "census" not in results:
        return None
    levels = results.table("census")
    axes = new_axes("Positions after each number of jumps", "jumps", "positions")
    for column, colour in (("reachable", COLOURS["lost"]), ("winning", COLOURS["won"])):
        for suffix, style in (("", "o-"), ("_up_to_symmetry", "--")):
            counts = levels[levels[column + suffix] > 0]
            if len(counts):
                axes.semilogy(counts["jumps"], counts[column + suffix], style, color=colour, markersize=3,
                              label=(column + suffix).replace("_", " "))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)
    return Plot("census", "A winning position is a reachable one from which the game can still be won.", axes.figure)


def _without_pauses(tasks: pd.DataFrame) -> pd.DataFrame:
    """`start` and `end` in seconds from the first task, less any time when the job was not running."""
    tasks = tasks.sort_values("start")
    pauses = (tasks["start"] - (tasks["start"] + tasks["seconds"]).cummax().shift()).fillna(0)
    start = tasks["start"] - tasks["start"].iloc[0] - pauses.where(pauses > 1, 0).cumsum()
    return tasks.assign(start=start, end=start + tasks["seconds"])


def work_over_time(results: Results) -> Plot | None:
    tasks = results.table("timings/tasks")
    if not tasks["seconds"].sum() > 0:
        return None
    tasks = _without_pauses(tasks)
    edges = np.linspace(0, max(tasks["end"].max(), 1e-6), 301)

    def time_since(moments: pd.Series) -> pd.Series:
        """At each edge, the sum of the time that has passed since each moment."""
        ordered = np.sort(moments.to_numpy())
        passed = np.searchsorted(ordered, edges)
        return passed * edges - np.append(0, np.cumsum(ordered))[passed]

    busy = np.zeros((int(tasks["rank"].max()) + 1, len(edges) - 1))
    for rank, own in tasks.groupby("rank"):
        busy[int(rank)] = np.diff(time_since(own["start"]) - time_since(own["end"])) / edges[1]
    axes = new_axes("Each rank's work over time", "seconds", "rank", height=min(1.6 + 0.3 * len(busy), 6))
    image = axes.imshow(busy, cmap="Blues", vmin=0, vmax=max(1, busy.max().round()), aspect="auto",
                        interpolation="nearest", extent=(0, edges[-1], len(busy) - 0.5, -0.5))
    if len(busy) <= 32:
        axes.hlines(np.arange(1, len(busy)) - 0.5, 0, edges[-1], color="white", linewidth=3)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.figure.colorbar(image, label="busy threads", aspect=8)
    return Plot("ranks", "White is idle. Time when the job was stopped is left out.", axes.figure, True)


PLOTTERS: list[Callable[[Results], Plot | None]] = [
    losses_by_first_cards, win_rate, census_by_level, cards_off, redeals_used, where_games_are_lost, search_cost,
    work_over_time]


def plots_for(results: Results) -> list[Plot]:
    """Every picture that suits the file."""
    return [plot for plotter in PLOTTERS if (plot := plotter(results))]
