"""The games of OpenSpiel, which is an optional extra."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.games.openspiel.chess import Material
from searchyard_plugins.games.openspiel.game import OpenSpiel


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield OpenSpiel


@sy.hookimpl
def searchyard_heuristics() -> Iterator[type[sy.Heuristic]]:
    yield Material
