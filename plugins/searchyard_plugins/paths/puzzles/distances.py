"""Sliding-puzzle heuristics that add up something for each tile."""

import functools
from collections.abc import Callable
from typing import Any

import searchyard as sy
from searchyard_plugins.paths.puzzles.sliding import SlidingPuzzle
from searchyard_plugins.paths.puzzles.trays import Tray


class TileSum(sy.Heuristic):
    """The sum over the tiles of `steps` times the cost of a step."""

    fits = "sliding-puzzle"
    admissible = consistent = True

    @staticmethod
    def steps(tray: Tray, cell: int, home: int) -> int:
        """A lower bound on the moves that take a tile from `cell` to `home`."""
        return tray.distance(cell, home)

    def prepare(self, problem: SlidingPuzzle) -> None:
        weights = tuple(map(problem.weight, range(problem.cells)))
        self.shares, self.changes = _tables(self.steps, problem.tray, tuple(problem.home), weights)

    def tile_sum(self, problem: SlidingPuzzle, state: Any) -> int:
        total = 0
        for cell in range(problem.cells):
            total += self.shares[problem.tray.move_number(state, 4 * cell)]
        return total

    def estimate(self, problem: SlidingPuzzle, state: Any) -> int:
        return self.tile_sum(problem, state)

    def update(
        self, problem: SlidingPuzzle, state: Any, estimate: Any, action: int, child: Any
    ) -> Any:
        return estimate + self.changes[problem.tray.move_number(state, action)]


@functools.lru_cache(maxsize=32)
def _tables(
    steps: Callable[..., int], tray: Tray, home: tuple[int, ...], weights: tuple[int, ...]
) -> tuple[Any, Any]:
    """For each move, the tile's share of the sum before it, and the change in that share."""

    def share(tile: int, cell: int) -> int:
        return steps(tray, cell, home[tile]) * weights[tile]

    return (
        tray.each_move(lambda tile, cell, to: share(tile, cell)),
        tray.each_move(lambda tile, cell, to: share(tile, to) - share(tile, cell)),
    )


@sy.compilable
class MisplacedTiles(TileSum):
    """The tiles that are not in their place, the blank aside; heavy tiles count by weight."""

    @staticmethod
    def steps(tray: Tray, cell: int, home: int) -> int:
        return int(cell != home)


@sy.compilable
class Manhattan(TileSum):
    """The rows plus the columns between each tile and its place; heavy tiles count by weight."""

    preference = 10
