"""Whole processes that do small work, beside the imports that a script of one's own would need."""

import sys
import tempfile
from collections.abc import Iterator

from benchmarks.harness import Figure, Sample, race
from benchmarks.processes import SEARCHYARD, timed


def measure(quick: bool) -> Iterator[Figure]:
    def against(work: str, arguments: list[str], imports: str) -> Figure:
        timed(SEARCHYARD, *arguments)
        return race(
            f"{work}, against `import {imports}`",
            lambda: Sample(timed(SEARCHYARD, *arguments).seconds),
            lambda: Sample(timed(sys.executable, "-c", f"import {imports}").seconds),
            rounds=3 if quick else 9,
        )

    typical, hardest = "start=724506831", "start=867254301"
    yield against("`searchyard --help`", ["--help"], "pandas")
    for name, start in (("a 20-move", typical), ("a 31-move", hardest)):
        yield against(
            f"`solve` of {name} 8-puzzle", ["solve", "sliding-puzzle", start], "pandas, numba"
        )
    firsts = {"solve": ["solve", "sliding-puzzle", typical], "play": ["play", "tic-tac-toe"]}
    for name, arguments in firsts.items():
        with tempfile.TemporaryDirectory() as empty:
            first = timed(SEARCHYARD, *arguments, SEARCHYARD_CACHE=empty)
        yield Figure(f"A first small `{name}`, with an empty cache", [first.seconds], " s")
