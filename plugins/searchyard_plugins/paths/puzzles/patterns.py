"""Additive pattern databases for sliding puzzles."""

import functools
import math
from typing import Annotated, Any

import searchyard as sy
from searchyard_plugins.paths.puzzles.boards import homes
from searchyard_plugins.paths.puzzles.partitions import (
    Groups,
    default_sizes,
    group_tiles,
    read_partition,
)
from searchyard_plugins.paths.puzzles.pattern_tables import (
    build_table,
    index_of,
    layout_of,
)
from searchyard_plugins.paths.puzzles.sliding import SlidingPuzzle
from searchyard_plugins.paths.puzzles.trays import Tray

# The builder keeps a set of cells in a word, and a look-up keeps several keys in one.
WORD_BITS = 62
MOST_PLACEMENTS = 2**30


@sy.compilable
class PatternDatabase(sy.Heuristic):
    """The sum, over disjoint groups of tiles, of the least that each group's own moves can cost.

    A table holds the best case for the blank, which makes it admissible but not consistent. Tables
    are built once per machine, and kept in the cache.
    """

    fits = "sliding-puzzle"
    admissible = True

    def __init__(
        self,
        partition: Annotated[
            list[list[int]] | str | None,
            sy.Param("Groups of tiles, or sizes such as 7-8. The 15-puzzle's default is 6-6-3."),
        ] = None,
        reflect: Annotated[
            bool, sy.Param("Also look up the mirrored board, if the goal's blank is on an axis.")
        ] = True,
    ) -> None:
        self._groups, self._sizes = read_partition(partition)
        self.reflect = reflect

    def misfit(self, problem: SlidingPuzzle) -> str | None:
        cells, sizes = problem.cells, self._sizes or list(map(len, self._groups))
        if cells > WORD_BITS:
            return f"its tables take boards of at most {WORD_BITS} cells"
        highest = max([sum(sizes), *(tile for group in self._groups for tile in group)])
        if highest >= cells:
            return f"the partition needs {highest} tiles, but the board has {cells - 1}"
        if math.perm(cells, max(sizes, default=0)) > MOST_PLACEMENTS:
            return f"a table for {max(sizes)} tiles would pass 2³⁰ entries; use smaller groups"
        return None

    def prepare(self, problem: SlidingPuzzle) -> None:
        goal = tuple(problem.tiles(problem.goal))
        weights = tuple(map(problem.weight, range(problem.cells)))
        # A mirror swaps tiles, which must then weigh the same.
        mirror = _mirror(problem.tray, problem.home[0]) if self.reflect else None
        mirror = None if problem.heavy else mirror
        groups = tuple(map(tuple, self._groups)) or group_tiles(
            self._sizes or default_sizes(problem.cells), goal, problem.width
        )
        self.banks = _banks(problem.tray, goal, weights, groups, mirror)
        self.mirrored = mirror is not None

    def estimate(self, problem: SlidingPuzzle, state: Any) -> int:
        plain = mirrored = 0
        for plain_shares, mirrored_shares, tables in self.banks:
            key = problem.tray.total(state, plain_shares)
            other = problem.tray.total(state, mirrored_shares) if self.mirrored else key
            for shift, layout, costs in tables:
                plain += costs[index_of(key >> shift, layout)]
                mirrored += costs[index_of(other >> shift, layout)]
        return max(plain, mirrored)


def _mirror(tray: Tray, blank: int) -> tuple[int, ...] | None:
    """The image of each cell in a reflection that keeps the blank's home in place."""
    right, bottom = tray.width - 1, tray.height - 1
    places = [divmod(cell, tray.width) for cell in range(tray.cells)]
    images = [[(bottom - y, x) for y, x in places], [(y, right - x) for y, x in places]]
    if right == bottom:
        images += [[(right - x, right - y) for y, x in places], [(x, y) for y, x in places]]
    for image in reversed(images):
        if image[blank] == places[blank] and image != places:
            return tuple(y * tray.width + x for y, x in image)
    return None


@functools.lru_cache(maxsize=2)
def _banks(
    tray: Tray,
    goal: tuple[int, ...],
    weights: tuple[int, ...],
    groups: Groups,
    mirror: tuple[int, ...] | None,
) -> list[Any]:
    """The tables, in banks whose keys share a word, so that one pass over a board finds them all."""
    home, field = homes(goal), layout_of(tray.cells, 1).field
    code: Any = "B" if max(weights) == 1 else "H"
    alone = set(range(1, tray.cells)).difference(*groups)
    banks: list[tuple[dict[int, int], list[Any]]] = []
    for group in (*groups, *((tile,) for tile in sorted(alone))):
        if not banks or field * (len(banks[-1][0]) + len(group)) > WORD_BITS:
            banks.append(({}, []))
        shifts, tables = banks[-1]
        # Tables know cells and not tiles, so goals with the same blank share them.
        tiles = sorted(group, key=home.__getitem__)
        cells, own = tuple(home[tile] for tile in tiles), tuple(weights[tile] for tile in tiles)
        table = sy.cached_table(build_table, tray.width, tray.height, home[0], cells, own, code)
        costs = table.cast(code)
        tables.append((field * len(shifts), layout_of(tray.cells, len(tiles)), costs))
        shifts |= {tile: field * place for place, tile in enumerate(tiles, len(shifts))}

    def shares(shifts: dict[int, int], image: Any) -> Any:
        moved = {goal[image[home[tile]]]: shift for tile, shift in shifts.items()}
        return tray.each_tile(lambda tile, cell: image[cell] << moved[tile] if tile in moved else 0)

    same = range(tray.cells)
    return [(shares(shifts, same), shares(shifts, mirror or same), rest) for shifts, rest in banks]
