"""Sliding-puzzle heuristics that add up something for each tile."""

import functools
from typing import Any

import searchyard as sy
from searchyard_plugins.paths.puzzles.sliding import SlidingPuzzle

# A table of every move of every tile grows with the square of the board.
TABULATED_CELLS = 25
_changes: dict[tuple[Any, ...], list[int]] = {}
KEPT_TABLES = 32


class TileSum(sy.Heuristic):
    """The sum over the tiles of `steps` times the cost of a step."""

    fits = "sliding-puzzle"
    admissible = consistent = True

    def steps(self, problem: SlidingPuzzle, tile: int, cell: int) -> int:
        """A bound on the moves that `tile` needs from `cell`."""
        raise NotImplementedError

    def prepare(self, problem: SlidingPuzzle) -> None:
        key = (type(self).steps, problem.width, problem.heavy, *problem.home)
        change = functools.partial(self._change, problem)
        self.changes: Any
        if problem.cells > TABULATED_CELLS:
            self.changes = _OnDemand(change)
            return
        if key not in _changes:
            if len(_changes) >= KEPT_TABLES:
                del _changes[next(iter(_changes))]
            _changes[key] = [change(index) for index in range(4 * problem.cells**2)]
        self.changes = _changes[key]

    def _change(self, problem: SlidingPuzzle, index: int) -> int:
        action, tile = divmod(index, problem.cells)
        before = self.steps(problem, tile, action >> 2)
        after = self.steps(problem, tile, problem.tray.origin[action])
        return (after - before) * problem.weight(tile)

    def tile_sum(self, problem: SlidingPuzzle, state: Any) -> int:
        total = 0
        for cell in range(problem.cells):
            tile = problem.tile_at(state, cell)
            total += self.steps(problem, tile, cell) * problem.weight(tile)
        return total

    def estimate(self, problem: SlidingPuzzle, state: Any) -> int:
        return self.tile_sum(problem, state)

    def update(
        self, problem: SlidingPuzzle, state: Any, estimate: Any, action: int, child: Any
    ) -> Any:
        tile = problem.tray.moved_tile(state, action)
        return estimate + self.changes[action * problem.cells + tile]


class _OnDemand(dict[int, int]):
    def __init__(self, compute: Any) -> None:
        self.compute = compute

    def __missing__(self, index: int) -> int:
        return self.setdefault(index, self.compute(index))


@sy.compilable
class MisplacedTiles(TileSum):
    """The tiles that are not in their place, the blank aside; heavy tiles count by weight."""

    def steps(self, problem: SlidingPuzzle, tile: int, cell: int) -> int:
        return int(cell != problem.home[tile])


@sy.compilable
class Manhattan(TileSum):
    """The rows plus the columns between each tile and its place; heavy tiles count by weight."""

    preference = 10

    def steps(self, problem: SlidingPuzzle, tile: int, cell: int) -> int:
        return problem.tray.distance(cell, problem.home[tile])
