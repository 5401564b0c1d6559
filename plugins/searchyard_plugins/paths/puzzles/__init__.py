"""Sliding puzzles and pancakes, with their heuristics."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.paths.puzzles.distances import Manhattan, MisplacedTiles
from searchyard_plugins.paths.puzzles.sliding import SlidingPuzzle


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield SlidingPuzzle


@sy.hookimpl
def searchyard_heuristics() -> Iterator[type[sy.Heuristic]]:
    yield from (MisplacedTiles, Manhattan)
