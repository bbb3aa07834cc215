"""All that a referee needs to know of a results file, in order to judge its figure and to repeat it."""
import shlex
from html import escape
from typing import Any

from .page import percent, table
from .program import NoProgram, ask
from .results import Results

LONGEST_RANGE = 200
NEEDS_PROGRAM = "This needs the program 'patience', which was not found."


def _foresight(results: Results) -> str:
    if "census" in results:
        return "Nothing is hidden in this game."
    if results.is_played:
        return ("Not seen. The player knows only what a person at the table would, so a game that it does not win may "
                "still be winnable.")
    if "expectimax" in results:
        return "Not seen. The figures are for best play with no knowledge of the order of the cards to come."
    return "Seen. The solver knows every card, so what it finds lost is lost for any player."


def _units(results: Results) -> str:
    if "seeds" in results.job:
        seeds = results.job["seeds"]
        listed = seeds["range"] if len(seeds["range"]) <= LONGEST_RANGE else "that the job lists"
        if "precision" in seeds:
            listed = (f"from {seeds['range'].split('-')[0]}, taken in order until the interval's half-width was "
                      f"{seeds['precision']} or could not be")
        return f"The {seeds['shuffle']} shuffle, with the seeds {listed}."
    if "deals" in results.job:
        fingerprint = results.job["deals"]["fingerprint"]
        return f"None: the deals were given, and are in the file. Their fingerprint is {fingerprint}."
    return "None: the job goes through every case that it names."


def _interval(results: Results) -> str:
    interval = results.player_interval() if results.is_played else results.interval()
    if interval is None:
        return "None. The counts are exact for these cases, which are not a random sample."
    ends = ("The games that were not won count as not won." if results.is_played
            else "Its low end takes every unknown deal as lost, and its high end as won.")
    return f"{percent(interval[0])} to {percent(interval[1])}: Wilson's score interval, at 95%. {ends}"


def _unknowns(results: Results) -> str:
    totals = results.totals()
    if results.is_played:
        return "None: each game was played to its end."
    nodes = results.job.get("limits", {}).get("nodes")
    budget = f" The budget was {int(nodes):,} nodes for each." if nodes and results.is_sweep else ""
    if totals["unknown"] == 0:
        return "None." + budget
    return f"{totals['unknown']:,} of {totals['total']:,}, which are counted as neither won nor lost.{budget}"


def _proofs(results: Results) -> str:
    losses = results.totals()["lost"]
    if losses == 0:
        return "No loss is claimed."
    has_proofs = results.is_sweep and results.attributes["format_version"] >= 3
    kinds = results.proof_kinds() if has_proofs else None
    if kinds is None or kinds["none stored"] == losses:
        return "None are stored. Each loss is from a complete search, which 'patience verify --strict' repeats."
    counts = "; ".join(f"{kind}: {count:,} ({percent(count / losses)})" for kind, count in kinds.items() if count > 0)
    return f"Of the {losses:,} losses, by kind of proof: {counts}. 'patience verify' checks each."


def _commands(results: Results) -> str:
    name = results.path.name
    file = shlex.quote(f"./{name}" if name.startswith("-") else name)
    attributes = results.attributes
    shard = "" if attributes.get("complete") else f" --shard {attributes['shard_index']}/{attributes['shard_count']}"
    again = "once-more.h5" if name == "again.h5" else "again.h5"
    return f"patience verify {file}\npatience run {file} -o {again}{shard}"


def method_html(results: Results) -> str:
    """A table, and the commands that check the file and make it again."""
    try:
        summary: dict[str, Any] = ask("query", [results.path])
    except NoProgram:
        summary = {"explanation": [NEEDS_PROGRAM], "digest": NEEDS_PROGRAM}
    attributes = results.attributes
    facts = table(["", ""], [
        ["Rules", " ".join(summary["explanation"])],
        ["Hidden cards", _foresight(results)],
        ["Shuffle", _units(results)],
        ["Interval", _interval(results)],
        ["Unknowns", _unknowns(results)],
        ["Proofs", _proofs(results)],
        ["Digest", summary["digest"]],
        ["Version", f"patience {attributes.get('version')}, commit {attributes.get('commit')}; solver "
                    f"{attributes.get('solver_version')}, file format {attributes['format_version']}"],
    ], "prose")
    return (f"{facts}<p>The first command checks the file. The second runs the job that it holds, and with this "
            f"version gives the same digest.</p><pre>{escape(_commands(results))}</pre>")
