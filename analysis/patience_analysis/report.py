"""One self-contained HTML page for a results file. Everything from the file passes through `escape`."""
import json
from collections.abc import Sequence
from html import escape

import pandas as pd

from .drawings import position_html
from .method import method_html
from .page import figure, notes, page, percent, span, table
from .plots import Plot
from .program import NoProgram
from .results import Results

MOST_LOSSES_LISTED = 50
HARDEST_LISTED = 10
MOST_RULES_NAMED = 4


def _headline(results: Results) -> str:
    totals = results.totals()
    unit = "reachable position" if "census" in results else results.attributes.get("unit", "ordering")
    figures = {f"{unit}s": f"{totals['total']:,}"}
    if "census" in results:
        figures["winning"] = f"{totals['won']:,}"
        figures.update((name, f"{int(count):,}") for name, count in results.table("census_totals").iloc[0].items())
    elif results.is_played and totals["total"] > 0:
        figures = {"without foresight": f"the player won {totals['won']:,} of {totals['total']:,}",
                   "win rate": percent(totals["won"] / totals["total"])}
        if interval := results.player_interval():
            figures["95% interval"] = " to ".join(map(percent, interval))
    elif totals["total"] > 0:
        figures.update((name, f"{totals[name]:,}") for name in ("won", "lost", "unknown"))
        ends = dict.fromkeys([totals["won"], totals["won"] + totals["unknown"]])
        figures["win rate"] = " to ".join(percent(won / totals["total"]) for won in ends)
        if interval := results.interval():
            figures["95% interval"] = " to ".join(map(percent, interval))
    if "seeds" in results.job and not results.is_sample:
        figures.pop("win rate", None)
    items = (f"<div><dt>{escape(name)}</dt><dd>{value}</dd></div>" for name, value in figures.items())
    return f"<dl>{''.join(items)}</dl>"


def _units(results: Results, rows: pd.DataFrame) -> str:
    """Some rows of a sweep, with their cards if those can be had."""
    shown = rows.astype(object).assign(id=rows["id"].astype(str))
    if results.is_played:
        shown["verdict"] = shown["verdict"].replace("unknown", "not won")
    if "redeals_used" in shown:
        shown["redeals_used"] = shown["redeals_used"].where(rows["verdict"] == "won", "not won")
    try:
        shown["cards"] = results.cards(rows["id"])
    except NoProgram:
        pass
    return table([name.replace("_", " ") for name in shown.columns], shown.itertuples(index=False))


def _lost_units(results: Results) -> str:
    verdict = "unknown" if results.is_played else "lost"
    count = results.totals()[verdict]
    if count == 0:
        return ""
    parts: list[pd.DataFrame] = []
    for part in results.slices():
        parts.append(part[part["verdict"] == verdict].head(MOST_LOSSES_LISTED).drop(columns="nodes"))
        if sum(map(len, parts)) >= min(count, MOST_LOSSES_LISTED):
            break
    unit = escape(results.attributes["unit"])
    heading = f"The {unit}s that were not won" if results.is_played else f"The lost {unit}s"
    more = f"<p>The first {MOST_LOSSES_LISTED} of {count:,}.</p>" if count > MOST_LOSSES_LISTED else ""
    return f"<h2>{heading}</h2>{more}{_units(results, pd.concat(parts).head(MOST_LOSSES_LISTED))}"


def _hardest_units(results: Results) -> str:
    if results.row_count == 0:
        return ""
    nodes = pd.concat(part["nodes"].nlargest(HARDEST_LISTED) for part in results.slices(columns=["nodes"]))
    rows = pd.concat(results.rows(row, row + 1) for row in nodes.nlargest(HARDEST_LISTED).index)
    kept = "<p>Of those that the file keeps.</p>" if results.row_count < results.totals()["total"] else ""
    return f"<h2>The hardest {escape(results.attributes['unit'])}s</h2>{kept}{_units(results, rows)}"


def _details(results: Results) -> str:
    if "census" in results:
        columns = ["jumps", "reachable", "reachable_up_to_symmetry", "winning", "winning_up_to_symmetry", "dead_ends"]
        return "<h2>Level by level</h2>" + table([name.replace("_", " ") for name in columns],
                                                 results.table("census")[columns].to_numpy().tolist())
    if "expectimax" in results:
        rows = []
        for row in results.table("expectimax").query("depth == 1").itertuples():
            total, lost, unknown = int(row.total), int(row.lost), int(row.unknown)
            rows.append([row.cards, span((total - lost - unknown) / total, (total - lost) / total), total, lost,
                         unknown, row.best if row.best_is_proved else f"{row.best} (not proved best)"])
        header = ["card", "chance of winning", "orderings", "lost", "unknown", "best play"]
        return "<h2>By the next card</h2>" + table(header, rows)
    return _lost_units(results) + _hardest_units(results)


def _provenance(results: Results) -> str:
    attributes = results.attributes
    tasks = results.table("timings/tasks")
    return table(["", ""], [
        ["File", str(results.path)],
        ["Written", attributes.get("created")],
        ["Work", f"{tasks['seconds'].sum():,.1f} thread-seconds; ranks: {tasks['rank'].nunique():,}"],
    ])


def report_html(results: Results, plots: Sequence[Plot]) -> str:
    job = results.job
    kind = [job["game"], job["solver"]] + ([f"{job['seeds']['shuffle']} shuffle"] if "seeds" in job else [])
    if len(rules := job.get("rules", {})) <= MOST_RULES_NAMED:
        kind += [f"{name} = {value if isinstance(value, str) else json.dumps(value)}" for name, value in rules.items()]
    if results.is_played:
        player = job["player"]
        kind += [f"{player['effort']} effort",
                 f"weights {player['fingerprint']}" if "fingerprint" in player else f"{player['method']} player"]
    sentences = results.notes
    if not results.attributes.get("complete"):
        sentences.append(f"This is only shard {results.attributes['shard_index']}/{results.attributes['shard_count']} "
                         "of its job.")
    return page(str(job.get("name", results.path.name)), ", ".join(kind), [
        _headline(results),
        notes(sentences),
        "<h2>The question and the method</h2>",
        method_html(results),
        position_html(results),
        *(figure(plot) for plot in plots if not plot.is_of_the_work),
        _details(results),
        "<h2>The work</h2>",
        *(figure(plot) for plot in plots if plot.is_of_the_work),
        f"<h2>The job</h2>\n<pre>{escape(results.attributes['job'])}</pre>",
        "<h2>Provenance</h2>",
        _provenance(results),
    ])
