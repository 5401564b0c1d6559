"""Tools for studying any path problem and its heuristics."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.paths.surveys.audit import HeuristicAudit
from searchyard_plugins.paths.surveys.census import Census
from searchyard_plugins.paths.surveys.maximum import Max
from searchyard_plugins.paths.surveys.perfect import Perfect


@sy.hookimpl
def searchyard_searchers() -> Iterator[type[sy.Searcher]]:
    yield from (Census, HeuristicAudit)


@sy.hookimpl
def searchyard_heuristics() -> Iterator[type[sy.Heuristic]]:
    yield from (Perfect, Max)
