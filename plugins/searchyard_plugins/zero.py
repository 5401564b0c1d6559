"""The heuristic that knows nothing."""

from collections.abc import Iterator
from typing import Any

import searchyard as sy


@sy.compilable
class Zero(sy.Heuristic):
    """Always 0. A searcher gets it when the spec has no heuristic that fits."""

    fits = ("path", "game")
    admissible = consistent = True
    fallback = True

    def estimate(self, problem: Any, state: Any) -> int:
        return 0


@sy.hookimpl
def searchyard_heuristics() -> Iterator[type[sy.Heuristic]]:
    yield Zero
