"""Explicit game trees and backward induction."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.games.exhaustive.game_tree import GameTree
from searchyard_plugins.games.exhaustive.retrograde import Retrograde


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield GameTree


@sy.hookimpl
def searchyard_searchers() -> Iterator[type[sy.Searcher]]:
    yield Retrograde
