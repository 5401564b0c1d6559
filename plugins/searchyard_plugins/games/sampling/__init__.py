"""Searchers that need only a game's rules: Monte Carlo tree search, random play and perft."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.games.sampling.mcts import MonteCarloTreeSearch
from searchyard_plugins.games.sampling.perft import Perft
from searchyard_plugins.games.sampling.random_play import RandomPlay


@sy.hookimpl
def searchyard_searchers() -> Iterator[type[sy.Searcher]]:
    yield from (MonteCarloTreeSearch, RandomPlay, Perft)
