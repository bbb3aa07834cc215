"""Runs the program as a user would, and reads its files with bare h5py."""
import json
import os
import struct
import subprocess
import time
import zlib
from pathlib import Path

import h5py

ROOT = Path(__file__).resolve().parents[2]
JOBS = ROOT / "jobs"
DATA = ROOT / "tests" / "data"
PROGRAM = Path(os.environ.get("PATIENCE", ROOT / "build" / "patience")).resolve()

ENVIRONMENT = dict(os.environ, OMPI_MCA_pml="ob1", OMPI_MCA_btl="self,vader", OMPI_MCA_oob_tcp_if_include="lo")
if os.geteuid() == 0:
    ENVIRONMENT.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")

SEEDS = JOBS / "indefatigable.toml"
ORDERINGS = JOBS / "four-kings-neighbour.toml"
LOST_SEEDS = [20342, 29404, 40196, 53972, 166845, 291322, 351684, 407981, 602357, 631796, 643855, 694854, 711369,
              723468, 757070, 767822, 780153, 789086, 835789, 913010, 914573, 941162, 941723]


def seeds(ids, *settings, job=SEEDS):
    """The arguments for a sweep of some seeds."""
    return [job] + [f"--set={setting}" for setting in (f"seeds.range={ids}",) + settings]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return value


def launcher(ranks):
    # OpenMPI does not free all its memory, which LeakSanitizer would report.
    mpirun = ["mpirun", "--oversubscribe", "--bind-to", "none", "-x", "ASAN_OPTIONS=detect_leaks=0"]
    return mpirun + ["-n", str(ranks)] if ranks else []


class Patience:
    def __init__(self, folder):
        self.folder = folder
        # Two mpiruns that start at once can trip over each other's session folders.
        self.environment = dict(ENVIRONMENT, OMPI_MCA_orte_tmpdir_base=str(folder.parent / f"mpi-{folder.name}"))
        os.makedirs(self.environment["OMPI_MCA_orte_tmpdir_base"], exist_ok=True)

    def command(self, *args, ranks=None):
        return launcher(ranks) + [str(PROGRAM)] + [str(arg) for arg in args]

    def __call__(self, *args, ranks=None, expect=0, stdin=""):
        """Runs to the end, under mpirun if `ranks` is given, and checks the exit code."""
        done = subprocess.run(self.command(*args, ranks=ranks), cwd=self.folder, env=self.environment,
                              input=stdin, capture_output=True, text=True, timeout=600)
        assert done.returncode == expect, done.stdout + done.stderr
        return done

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options).stdout)

    def refusal(self, *args, **options):
        """The message with which bad input is refused."""
        done = self(*args, expect=2, **options)
        assert done.stdout == ""
        return done.stderr

    def play(self, lines, *args):
        """The reply of `play` to each line."""
        done = self("play", *args, "--json", stdin="".join(f"{line}\n" for line in lines))
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        assert len(replies) == len(lines) and all("numbering" in line for line in done.stderr.splitlines()), done.stderr
        return replies

    def position_after(self, game, seed, moves):
        """A deal on one line, after the first moves of its solution."""
        deal = ["solve", "--game", game, "--seed", seed]
        line = self.json(*deal)["moves"][:moves] if moves else []
        assert len(line) == moves
        return self.json(*deal, "--set=limits.nodes=1", *(["--play", " ".join(line)] if line else []))["position"]

    def start(self, *args, ranks=None):
        return subprocess.Popen(self.command(*args, ranks=ranks), cwd=self.folder, env=self.environment, text=True,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def answers(self, name):
        """Every dataset of a results file but the timings, in a form that == compares."""
        found = {}

        def collect(path, item):
            if isinstance(item, h5py.Dataset) and not path.startswith("timings/"):
                values = item[()]
                found[path] = values.tolist() if values.dtype == object else (values.shape, values.tobytes())

        with h5py.File(self.folder / name) as file:
            file.visititems(collect)
        return found


def data_lines(name):
    """The lines of a file in tests/data, without blank lines and comments."""
    return [line for line in (DATA / name).read_text().splitlines() if line and not line.startswith("#")]


STAR_VERDICTS, STAR_DEALS = zip(*(line.split("\t") for line in data_lines("delta-star.tsv")[1:]))


def saved(patience, output="out.h5"):
    """How much a run has saved. It reads the folder, as starting the program each time would be too slow."""
    try:
        return json.loads((patience.folder / f"{output}.parts" / "status.json").read_text())["saved"]
    except FileNotFoundError:
        return 0


def mend_chunks(file):
    """Makes the totals and checksums agree with the chunks, by the recipe in docs/results-files.md."""
    chunks = file["chunks"]
    own = tuple(name for name in ("cards_off", "redeals_used") if name in chunks)
    for name in ("won", "lost", "unknown", "nodes") + own:
        file["totals"][name][...] = chunks[name][:].sum(axis=0)
    for row in range(len(chunks["index"])):
        def values(*names):
            return [int(chunks[name][row]) for name in names]

        numbers = values("index", "first_id", "last_id", "rows", "witness_bytes", "solver_version", "refined") + [0]
        numbers += values("lost", "won", "unknown", "nodes") + [len(own)]
        for name in own:
            numbers += [chunks[name].shape[1], *chunks[name][row]]
        first, rows, start, size = values("first_row", "rows", "witness_start", "witness_bytes")
        columns = [file["results"][name][first:first + rows] for name in ("id", "verdict", "nodes", "witness") + own]
        stretches = columns + [file["witnesses/bytes"][start:start + size]]
        chunks["checksum"][row] = zlib.crc32(struct.pack(f"<{len(numbers)}Q", *numbers)
                                             + b"".join(stretch.tobytes() for stretch in stretches))
