"""Grid maps, with their distance heuristics and jump point search."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.paths.grids.distances import Euclidean, Manhattan, Octile
from searchyard_plugins.paths.grids.grid import Grid
from searchyard_plugins.paths.grids.jump_points import JumpPointSearch

__all__ = ["Euclidean", "Grid", "JumpPointSearch", "Manhattan", "Octile"]


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield Grid


@sy.hookimpl
def searchyard_searchers() -> Iterator[type[sy.Searcher]]:
    yield JumpPointSearch


@sy.hookimpl
def searchyard_heuristics() -> Iterator[type[sy.Heuristic]]:
    yield from (Manhattan, Octile, Euclidean)
