"""The cost of a node as a search of one hard 15-puzzle grows tenfold and a hundredfold."""

import statistics
from collections.abc import Iterator
from typing import Any

import searchyard as sy
from benchmarks.harness import Figure, data

SIZES = (10**5, 10**6, 10**7)


def nanoseconds(searcher: str, expansions: int) -> float:
    """For each expansion, in a search that a limit ends."""
    spec: dict[str, Any] = {
        "name": "growth",
        "engine": "compiled",
        "repeats": 3,
        "limits": {"expansions": expansions},
        "problems": [{"use": "sliding-puzzle", "file": data("tiles/korf100.txt"), "select": [88]}],
        "searchers": [searcher],
        "heuristics": ["manhattan"],
    }
    runs = sy.run(spec, jobs=1)
    if not (runs["expanded"] == expansions).all():
        raise AssertionError(f"{searcher} did not reach its limit: {runs['error'].tolist()}")
    return statistics.median(runs["cpu_seconds"]) / expansions * 1e9


def measure(quick: bool) -> Iterator[Figure]:
    sizes = [size // 10 for size in SIZES] if quick else SIZES
    for searcher in ("astar", "idastar"):
        first, *later = (nanoseconds(searcher, size) for size in sizes)
        for size, cost in zip(sizes[1:], later, strict=True):
            yield Figure(
                f"`{searcher}`, cost of an expansion at {size:,} over that at {sizes[0]:,}",
                [cost / first],
                detail=f"{cost:.0f} ns against {first:.0f} ns",
            )
