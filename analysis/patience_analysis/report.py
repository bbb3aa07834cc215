"""One self-contained HTML page for a results file. Everything from the file passes through `escape`."""
import base64
import io
from collections.abc import Iterable, Sequence
from html import escape
from math import floor, log10

from .plots import Plot, plots_for
from .results import Results

MOST_LOSSES_LISTED = 50

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2329; background: white; max-width: 50rem; margin: 2rem auto;
       padding: 0 1rem; overflow-wrap: anywhere }
h1 { margin-bottom: 0; line-height: 1.2 }
h2 { margin-top: 2.2rem; font-size: 1.2rem; border-bottom: 1px solid #d8dde2 }
.quiet, figcaption, dt { color: #5b6670 }
.note { border-left: 4px solid #e0a030; background: #fdf6e7; padding: .5rem .9rem }
dl { display: flex; flex-wrap: wrap; gap: .6rem 2.4rem; margin: 1.4rem 0 }
dd { margin: 0; font-size: 1.4rem; font-weight: 600 }
figure { margin: 2rem 0 }
figcaption { font-size: .9rem }
img { width: 100% }
pre { background: #f4f6f8; padding: .9rem; white-space: pre-wrap }
.table { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .92rem }
th, td { padding: .15rem 1.2rem .15rem 0; text-align: left; overflow-wrap: normal }
.number { text-align: right }
"""


def _percent(fraction: float) -> str:
    """With enough digits that only exactly 0 or 1 reads as 0% or 100%."""
    to_nearest_end = 100 * min(fraction, 1 - fraction)
    return f"{fraction:.{min(max(2 - floor(log10(to_nearest_end)), 3), 14) if to_nearest_end > 0 else 0}%}"


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    body = [list(row) for row in rows]
    classes = [' class="number"' if body and isinstance(body[0][column], int) else "" for column in range(len(header))]

    def line(tag: str, cells: Sequence[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else escape(str(cell)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}{kind}>{text}</{tag}>" for kind, text in zip(classes, texts)) + "</tr>\n"

    heading = line("th", header) if any(header) else ""
    return f'<div class="table"><table>{heading}{"".join(line("td", row) for row in body)}</table></div>'


def _headline(results: Results) -> str:
    totals = results.totals()
    unit = "reachable position" if "census" in results else results.attributes.get("unit", "ordering")
    figures = {f"{unit}s": f"{totals['total']:,}"}
    if "census" in results:
        figures["winning"] = f"{totals['won']:,}"
        figures.update((name, f"{int(count):,}") for name, count in results.table("census_totals").iloc[0].items())
    elif results.is_played and totals["total"] > 0:
        figures = {"without foresight": f"the player won {totals['won']:,} of {totals['total']:,}",
                   "win rate": _percent(totals["won"] / totals["total"])}
        if interval := results.player_interval():
            figures["95% interval"] = " to ".join(map(_percent, interval))
    elif totals["total"] > 0:
        figures.update((name, f"{totals[name]:,}") for name in ("won", "lost", "unknown"))
        ends = dict.fromkeys([totals["won"], totals["won"] + totals["unknown"]])
        figures["win rate"] = " to ".join(_percent(won / totals["total"]) for won in ends)
        if interval := results.interval():
            figures["95% interval"] = " to ".join(map(_percent, interval))
    items = (f"<div><dt>{escape(name)}</dt><dd>{value}</dd></div>" for name, value in figures.items())
    return f"<dl>{''.join(items)}</dl>"


def _details(results: Results) -> str:
    if "census" in results:
        columns = ["jumps", "reachable", "reachable_up_to_symmetry", "winning", "winning_up_to_symmetry", "dead_ends"]
        return "<h2>Level by level</h2>" + _table([name.replace("_", " ") for name in columns],
                                                  results.table("census")[columns].to_numpy().tolist())
    if "expectimax" in results:
        rows = [[row.cards, int(row.total), int(row.lost), int(row.unknown), row.best]
                for row in results.table("expectimax").query("depth == 1").itertuples()]
        return "<h2>By the next card</h2>" + _table(["card", "orderings", "lost", "unknown", "best play"], rows)
    if not 0 < results.totals()["lost"] <= MOST_LOSSES_LISTED:
        return ""
    ids = [unit for part in results.slices(columns=["id", "verdict"]) for unit in part["id"][part["verdict"] == "lost"]]
    heading = f"<h2>The lost {escape(results.attributes['unit'])}s</h2>"
    if "seeds" in results.job:
        return f"{heading}<p>{', '.join(map(str, ids))}</p>"
    return heading + _table(["id", "cards"], zip(map(str, ids), results.cards(ids)))


def _figure(plot: Plot) -> str:
    svg = io.BytesIO()
    plot.figure.savefig(svg, format="svg")
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
    title = escape(plot.figure.axes[0].get_title(loc="left"))
    return (f'<figure id="{plot.name}"><img alt="{title}" src="{source}">'
            f"<figcaption>{escape(plot.caption)}</figcaption></figure>")


def _provenance(results: Results) -> str:
    attributes = results.attributes
    tasks = results.table("timings/tasks")
    return _table(["", ""], [
        ["File", str(results.path)],
        ["Written", attributes.get("created")],
        ["Program", f"patience {attributes.get('version')}, commit {attributes.get('commit')}"],
        ["Versions", f"file format {attributes['format_version']}, solver {attributes.get('solver_version')}"],
        ["Work", f"{tasks['seconds'].sum():,.1f} thread-seconds; ranks: {tasks['rank'].nunique():,}"],
    ])


def report_html(results: Results, plots: Sequence[Plot] | None = None) -> str:
    """The page, with `plots`, or else all that suit the file."""
    job = results.job
    title = escape(str(job.get("name", results.path.name)))
    kind = [job["game"], job["solver"]] + ([f"{job['seeds']['shuffle']} shuffle"] if "seeds" in job else [])
    if results.is_played:
        kind += [f"{job['player']['effort']} effort", f"weights {job['player']['fingerprint']}"]
    notes = results.notes
    if not results.attributes.get("complete"):
        notes.append(f"This is only shard {results.attributes['shard_index']}/{results.attributes['shard_count']} "
                     "of its job.")
    return "\n".join([
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>",
        f'<h1>{title}</h1>\n<div class="quiet">{escape(", ".join(kind))}</div>',
        _headline(results),
        *(f'<p class="note">{escape(note)}</p>' for note in notes),
        *map(_figure, plots_for(results) if plots is None else plots),
        _details(results),
        f"<h2>The job</h2>\n<pre>{escape(results.attributes['job'])}</pre>",
        "<h2>Provenance</h2>",
        _provenance(results),
        "</body>\n</html>\n",
    ])
