"""Depth-first searchers."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.paths.depth_first.deepening import IDDFS, IDAStar
from searchyard_plugins.paths.depth_first.dfs import DFS

__all__ = ["DFS", "IDDFS", "IDAStar"]


@sy.hookimpl
def searchyard_searchers() -> Iterator[type[sy.Searcher]]:
    yield from (DFS, IDDFS, IDAStar)
