"""The parts of an HTML page. All text passes through `escape` here."""
import base64
import io
from collections.abc import Iterable, Sequence
from html import escape
from math import floor, log10

from .plots import Plot

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2329; background: white; max-width: 56rem; margin: 2rem auto;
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
td { white-space: nowrap }
.prose td { vertical-align: top; padding-bottom: .45rem }
.prose td:first-child { color: #5b6670 }
.prose td + td { white-space: normal; overflow-wrap: anywhere; padding-right: 0 }
.piles th { font-weight: normal; color: #5b6670; white-space: nowrap }
.piles td { white-space: normal }
.card { display: inline-block; width: 1.5rem; margin: .1rem .15rem .1rem 0; border: 1px solid #9aa5ae;
        border-radius: .25rem; text-align: center; line-height: 2rem; font-weight: 600 }
"""


class Figures(str):
    """Text that lines up as a number does."""


def percent(fraction: float) -> str:
    """With enough digits that only exactly 0 or 1 reads as 0% or 100%."""
    to_nearest_end = 100 * min(fraction, 1 - fraction)
    return f"{fraction:.{min(max(2 - floor(log10(to_nearest_end)), 3), 14) if to_nearest_end > 0 else 0}%}"


def span(low: float, high: float) -> Figures:
    return Figures(" to ".join(map(percent, dict.fromkeys([low, high]))))


def table(header: Sequence[str], rows: Iterable[Sequence[object]], kind: str = "") -> str:
    body = [list(row) for row in rows]
    classes = [' class="number"' if body and isinstance(body[0][column], int | Figures) else ""
               for column in range(len(header))]

    def line(tag: str, cells: Sequence[object]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else escape(str(cell)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}{style}>{text}</{tag}>" for style, text in zip(classes, texts)) + "</tr>\n"

    heading = line("th", header) if any(header) else ""
    lines = "".join(line("td", row) for row in body)
    return f'<div class="{f"table {kind}".strip()}"><table>{heading}{lines}</table></div>'


def figure(plot: Plot) -> str:
    svg = io.BytesIO()
    plot.figure.savefig(svg, format="svg")
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
    title = escape(plot.figure.axes[0].get_title(loc="left"))
    return (f'<figure id="{plot.name}"><img alt="{title}" src="{source}">'
            f"<figcaption>{escape(plot.caption)}</figcaption></figure>")


def page(title: str, subtitle: str, sections: Iterable[str]) -> str:
    return "\n".join([
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n</head>\n<body>",
        f'<h1>{escape(title)}</h1>\n<div class="quiet">{escape(subtitle)}</div>',
        *sections,
        "</body>\n</html>\n",
    ])


def notes(sentences: Iterable[str]) -> str:
    return "\n".join(f'<p class="note">{escape(note)}</p>' for note in sentences)
