"""English draughts."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.games.checkers.game import Checkers
from searchyard_plugins.games.checkers.material import Material


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield Checkers


@sy.hookimpl
def searchyard_heuristics() -> Iterator[type[sy.Heuristic]]:
    yield Material
