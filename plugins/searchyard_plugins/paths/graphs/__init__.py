"""Explicit graphs, and heuristics from a table or from coordinates."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.paths.graphs.graph import Graph
from searchyard_plugins.paths.graphs.heuristics import Euclidean, Table


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield Graph


@sy.hookimpl
def searchyard_heuristics() -> Iterator[type[sy.Heuristic]]:
    yield from (Table, Euclidean)
