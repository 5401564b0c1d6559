"""Sliding puzzles and pancakes, with their heuristics."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.paths.puzzles.distances import LinearConflict, Manhattan, MisplacedTiles
from searchyard_plugins.paths.puzzles.pancake import Gap, Pancake
from searchyard_plugins.paths.puzzles.patterns import PatternDatabase
from searchyard_plugins.paths.puzzles.sliding import SlidingPuzzle

__all__ = [
    "Gap",
    "LinearConflict",
    "Manhattan",
    "MisplacedTiles",
    "Pancake",
    "PatternDatabase",
    "SlidingPuzzle",
]


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield from (SlidingPuzzle, Pancake)


@sy.hookimpl
def searchyard_heuristics() -> Iterator[type[sy.Heuristic]]:
    yield from (MisplacedTiles, Manhattan, LinearConflict, PatternDatabase, Gap)
