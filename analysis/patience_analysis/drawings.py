"""The position that a job starts from, drawn in HTML."""
from collections.abc import Iterable
from contextlib import suppress
from html import escape
from typing import Any

from .orderings import Orderings
from .program import NoProgram, ask
from .results import Results

HOLE_SPACING = 36


def _pile(name: str, cards: Iterable[str]) -> str:
    drawn = "".join(f'<span class="card">{escape(card)}</span>' for card in cards if card != "-")
    return f"<tr><th>{name}</th><td>{drawn or 'empty'}</td></tr>\n"


def _piles(position: dict[str, Any]) -> str:
    rows = [_pile(f"Goal {step}, in {step}s", [top]) for step, top in enumerate(position["goals"], start=1)]
    rows += [_pile(f"Work pile {number}", pile.split()) for number, pile in enumerate(position["work"], start=1)]
    if "play" in position:
        rows.append(f"<tr><th>Then played</th><td>{escape(position['play'])}</td></tr>\n")
    rows.append(_pile("Still to come", Orderings.of_position(position).residue.split()))
    return (f'<h2>The position</h2><table class="piles">{"".join(rows)}</table>'
            '<p class="quiet">A goal shows its top card, and a work pile starts with its buried card.</p>')


def _board(start: dict[str, Any]) -> str:
    rows, finish = start["diagram"].split(), start["finish"].split()
    ends_anywhere = not any("." in row for row in finish)
    slant, height = (0.5, 0.866) if start["is_triangular"] else (0, 1)
    holes = [((column - slant * row) * HOLE_SPACING, height * row * HOLE_SPACING, symbol, finish[row][column])
             for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol != "_"]
    left = min(hole[0] for hole in holes) - HOLE_SPACING / 2
    width, depth = max(hole[0] for hole in holes) - left + HOLE_SPACING / 2, holes[-1][1] + HOLE_SPACING
    circles = []
    for x, y, symbol, goal in holes:
        centre = f'cx="{x - left:.0f}" cy="{y + HOLE_SPACING / 2:.0f}"'
        circles.append(f'<circle {centre} r="11" stroke="#5b6670" fill="{"#2a6f97" if symbol == "*" else "white"}"/>')
        if goal == "*" and not ends_anywhere:
            circles.append(f'<circle {centre} r="15" stroke="#c8452d" stroke-width="2" fill="none"/>')
    ending = ("The pegs must end in just the ringed holes." if start["is_pattern"]
              else "The last peg may be anywhere." if ends_anywhere else "The last peg must be in a ringed hole.")
    return (f'<h2>The board</h2><svg role="img" aria-label="The board" width="{width:.0f}" height="{depth:.0f}">'
            f'{"".join(circles)}</svg><p class="quiet">A filled circle is a peg. {ending}</p>')


def position_html(results: Results) -> str:
    """Empty for whole deals, which start from no one position."""
    position = results.job.get("position", {})
    if "goals" in position and any(pile.strip("- ") for pile in position["work"] + position["goals"]):
        return _piles(position)
    if "census" in results:
        with suppress(NoProgram):
            return _board(ask("query", [results.path])["start"])
    return ""
