"""Equal runs of about a second each, on two jobs and on one."""

import time
from collections.abc import Iterator
from typing import Any

import searchyard as sy
from benchmarks.harness import Figure, Sample, race

BOARD = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"


def _spec(expansions: int, repeats: int) -> dict[str, Any]:
    return {
        "problems": [
            {"use": "sliding-puzzle", "start": BOARD, "goal": " ".join(map(str, range(16)))}
        ],
        "searchers": ["idastar"],
        "heuristics": ["misplaced-tiles"],
        "limits": {"expansions": expansions},
        "repeats": repeats,
    }


def measure(quick: bool) -> Iterator[Figure]:
    trial = 20_000_000
    in_a_second = int(trial / sy.run(_spec(trial, 1))["seconds"][0])
    repeats = 6 if quick else 30

    def batch(jobs: int) -> Sample:
        started = time.perf_counter()
        runs = sy.run(_spec(in_a_second, repeats), jobs=jobs)
        return Sample(time.perf_counter() - started, list(runs["generated"]))

    work = f"{repeats} runs of a second each, two jobs against one"
    yield race(work, lambda: batch(2), lambda: batch(1), rounds=1 if quick else 3)
