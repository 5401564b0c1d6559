"""Path searchers that keep every state they reach: breadth-first, best-first and two-way."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.paths.frontier.best_first import AStar, Greedy, UniformCost
from searchyard_plugins.paths.frontier.bidirectional import Bidirectional
from searchyard_plugins.paths.frontier.breadth_first import BreadthFirst

__all__ = ["AStar", "Bidirectional", "BreadthFirst", "Greedy", "UniformCost"]


@sy.hookimpl
def searchyard_searchers() -> Iterator[type[sy.Searcher]]:
    yield from (BreadthFirst, UniformCost, Greedy, AStar, Bidirectional)
