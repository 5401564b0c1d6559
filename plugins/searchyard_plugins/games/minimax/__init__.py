"""Minimax and the searchers that prune it."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.games.minimax.alpha_beta import AlphaBeta, Mtdf
from searchyard_plugins.games.minimax.plain import Minimax


@sy.hookimpl
def searchyard_searchers() -> Iterator[type[sy.Searcher]]:
    yield from (Minimax, AlphaBeta, Mtdf)
