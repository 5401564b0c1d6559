"""What every row shares: the data, the peers' environment, and fair alternation."""

import json
import os
import statistics
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
PEERS = ROOT / "benchmarks" / "peers"
PEER_PYTHON = ROOT / ".venv-peers" / "bin" / "python"


class Skipped(Exception):
    """A row cannot run here; the message says why."""


class Sample(NamedTuple):
    seconds: float
    answer: Any = None
    """Must be equal on both sides."""


class Figure(NamedTuple):
    """One line of the table: the median of `values`, with their range."""

    work: str
    values: Sequence[float]
    unit: str = "×"
    detail: str = ""

    def __str__(self) -> str:
        shown = f"{_short(statistics.median(self.values))}{self.unit}"
        if len(self.values) > 1:
            shown += f" ({_short(min(self.values))} to {_short(max(self.values))})"
        return f"| {self.work} | {shown} | {self.detail} |"


def _short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def data(name: str) -> Path:
    path = Path(os.environ.get("SEARCHYARD_DATA", ROOT.parent / "shared" / "data")) / name
    if not path.exists():
        raise Skipped(f"{name} is absent: set SEARCHYARD_DATA to the benchmark files' folder")
    return path.resolve()


def peer(script: str, request: Any) -> Any:
    """Run `peers/SCRIPT` in the peers' environment, with JSON on its standard input and output."""
    if not PEER_PYTHON.exists():
        raise Skipped("the peers are not installed: use `make bench`")
    command = [str(PEER_PYTHON), str(PEERS / script)]
    done = subprocess.run(
        command, input=json.dumps(request), stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(done.stdout.splitlines()[-1])


def race(
    work: str, ours: Callable[[], Sample], theirs: Callable[[], Sample], rounds: int = 3
) -> Figure:
    """Our speed over the peer's. The two take turns to go first, and their answers must agree."""
    pairs = []
    for number in range(rounds):
        if number % 2:
            peer_sample, our_sample = theirs(), ours()
        else:
            our_sample, peer_sample = ours(), theirs()
        if our_sample.answer != peer_sample.answer:
            raise AssertionError(f"{work}: {our_sample.answer!r} != {peer_sample.answer!r}")
        pairs.append((our_sample.seconds, peer_sample.seconds))
    our_median, peer_median = map(statistics.median, zip(*pairs, strict=True))
    detail = f"{our_median:.3g} s against {peer_median:.3g} s"
    return Figure(work, [slow / fast for fast, slow in pairs], detail=detail)
