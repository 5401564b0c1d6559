"""The sliding puzzle."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Annotated, Any, ClassVar, Literal, Self

import searchyard as sy
from searchyard_plugins.paths.puzzles.board_files import read_boards
from searchyard_plugins.paths.puzzles.boards import (
    homes,
    leads_to,
    read_board,
    settle_width,
    write_board,
)
from searchyard_plugins.paths.puzzles.trays import DIRECTIONS, tray_of


@sy.compilable
class SlidingPuzzle(sy.PathProblem):
    """Slide numbered tiles into order: the 8-puzzle, the 15-puzzle, or any other rectangle.

    The moves are the blank's: up, left, right, down. A state is packed, so heuristics read it with
    `tile_at`, `blank` and `moved_tile`; `home[tile]` is a tile's cell in the goal.
    """

    example: ClassVar = {"start": "2 8 3 / 1 6 4 / 7 _ 5", "goal": "1 2 3 / 8 _ 4 / 7 6 5"}

    def __init__(
        self,
        start: Annotated[Any, sy.Param("The tiles row by row, with _ or 0 for the blank.")],
        goal: Annotated[
            Any, sy.Param("By default 1 2 … n with the blank last; with `file`, 0 1 … n.")
        ] = None,
        width: Annotated[
            int | None, sy.Param("Columns, where the board is neither square nor in rows.", ge=1)
        ] = None,
        height: Annotated[int | None, sy.Param("Rows. By default as many as fit.", ge=1)] = None,
        precheck: Annotated[
            bool, sy.Param("Whether a board that parity shows to be unsolvable skips the search.")
        ] = True,
        costs: Annotated[
            Literal["unit", "heavy"], sy.Param("A move costs 1, or with heavy the tile's number.")
        ] = "unit",
    ) -> None:
        boards = [read_board("start", start)]
        tiles, cells = boards[0].tiles, len(boards[0].tiles)
        target = (*range(1, cells), 0)
        if goal is not None:
            boards.append(read_board("goal", goal))
            target = boards[1].tiles
        if len(target) != cells:
            raise sy.ParameterError(
                "goal", f"it has {len(target)} cells, but start has {cells}. Make them equal."
            )
        if costs not in ("unit", "heavy"):
            raise sy.ParameterError("costs", f"'{costs}' is neither 'unit' nor 'heavy'.")
        self.width = settle_width(cells, width, height, boards)
        self.height, self.cells = cells // self.width, cells
        self.tray = tray_of(self.width, self.height)
        self.start, self.goal = self.tray.pack(tiles), self.tray.pack(target)
        self.home = homes(target)
        self.heavy = costs == "heavy"
        self.precheck = precheck
        # Korf's counts come from pruning only the move back, which is enough if there is a path.
        self.check_cycles = not leads_to(tiles, target, self.width)
        if cells > 25:
            self.python_only = "a board of more than 25 cells does not fit in two words"

    @classmethod
    def read(cls, file: Path, given: Mapping[str, Any]) -> Iterator[sy.Instance]:
        """One board on each line, with an id before it and its optimal length after it if known."""
        goal, width, height = _frame(given, "file")
        for entry in read_boards(file, width, height):
            parameters = {"start": write_board(entry.tiles, entry.width)}
            if goal is None:
                parameters["goal"] = write_board(range(len(entry.tiles)), entry.width)
            expected = None if given.get("costs") == "heavy" else entry.length
            yield sy.Instance(parameters, entry.id, expected, line=entry.line)

    @classmethod
    def random(
        cls,
        rng: Random,
        given: Mapping[str, Any],
        depth: Annotated[int | None, sy.Param("The exact number of moves needed.", ge=0)] = None,
        walk: Annotated[
            int | None, sy.Param("Scramble the goal by so many moves, none undoing the last.", ge=0)
        ] = None,
        solvable: Annotated[
            bool | Literal["any"], sy.Param("Without depth or walk: true, false or any.")
        ] = True,
    ) -> sy.Instance:
        """Boards of the size of `goal`, or of `width` and `height`, or else 3×3."""
        from searchyard_plugins.paths.puzzles import scrambles

        goal, width, height = _frame(given, "random")
        width = width or height or 3
        if not 2 <= width * (height or width) <= 100_000:
            raise sy.ParameterError("width", "a random board has from 2 to 100,000 cells.")
        goal = goal or (*range(1, width * (height or width)), 0)
        if depth is not None and walk is not None:
            raise sy.ParameterError("walk", "give either depth or walk, not both.")
        if solvable is not True and (depth, walk) != (None, None):
            raise sy.ParameterError("solvable", "depth and walk give only solvable boards.")
        solved = SlidingPuzzle(goal, goal, width)
        if depth is not None:
            tiles = solved.tiles(scrambles.at_depth(solved, depth, rng))
        elif walk is not None:
            tiles = solved.tiles(scrambles.wander(solved, solved.goal, walk, rng))
        else:
            tiles = scrambles.shuffled(goal, width, solvable, rng)
        expected = None if given.get("costs") == "heavy" else depth
        return sy.Instance({"start": write_board(tiles, width)}, expected=expected)

    def is_goal(self, state: Any) -> bool:
        return state == self.goal  # type: ignore[no-any-return]

    def actions(self, state: Any) -> list[int]:
        return self.tray.moves[self.tray.blank(state)]

    def actions_after(self, state: Any, previous: int) -> list[int]:
        # The mask shows the compiler that the index does not count from the end.
        return self.tray.moves_after[previous & 0xFFFFFFFF]

    def result(self, state: Any, action: int) -> Any:
        return self.tray.slide(state, action)

    def cost(self, state: Any, action: int) -> int:
        return self.tray.moved_tile(state, action) if self.heavy else 1

    def equal_costs(self) -> bool:
        return not self.heavy and type(self).cost is SlidingPuzzle.cost

    def tile_at(self, state: Any, cell: int) -> int:
        """The tile in a cell, or 0 for the blank. Cells count row by row from 0."""
        return self.tray.tile_at(state, cell)

    def blank(self, state: Any) -> int:
        """The blank's cell."""
        return self.tray.blank(state)

    def moved_tile(self, state: Any, action: int) -> int:
        """The tile that `action` slides."""
        return self.tray.moved_tile(state, action)

    def weight(self, tile: int) -> int:
        """The cost of sliding a tile one step; 0 for the blank."""
        return tile if self.heavy else min(tile, 1)

    def tiles(self, state: Any) -> list[int]:
        """All the tiles, row by row."""
        return [self.tray.tile_at(state, cell) for cell in range(self.cells)]

    def solvable(self) -> bool:
        return leads_to(self.tiles(self.start), self.tiles(self.goal), self.width)

    def reverse(self) -> Self:
        back = self.at(self.goal)
        back.goal, back.home = self.start, homes(self.tiles(self.start))
        return back

    def move_text(self, state: Any, action: int) -> str:
        return DIRECTIONS[action & 3]

    def draw(self, state: Any) -> str:
        words = [str(tile or "_").rjust(len(str(self.cells - 1))) for tile in self.tiles(state)]
        rows = (words[at : at + self.width] for at in range(0, self.cells, self.width))
        return "\n".join(map(" ".join, rows))


def _frame(
    given: Mapping[str, Any], source: str
) -> tuple[tuple[int, ...] | None, int | None, int | None]:
    """The goal, width and height for the boards of a `file` or of `random`, where known."""
    if "start" in given:
        raise sy.ParameterError("start", f"{source} gives the boards. Remove start or {source}.")
    width, height = given.get("width"), given.get("height")
    if given.get("goal") is None:
        return None, width, height
    goal = read_board("goal", given["goal"])
    width = settle_width(len(goal.tiles), width, height, [goal])
    return goal.tiles, width, len(goal.tiles) // width
