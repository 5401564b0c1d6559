"""Connect Four on bitboards.

A state is `(mine, theirs)`, the stones of the side to move and of the other. Each column has a
byte, whose low six bits are its cells from the bottom up; the spare bits keep lines from wrapping.
An action is the bit where the stone lands.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar

import searchyard as sy
from searchyard import bits

State = tuple[int, int]

COLUMNS, ROWS = 7, 6
CELLS = COLUMNS * ROWS
BOTTOM = 0x01_01_01_01_01_01_01
BOARD = BOTTOM * 0b111111
ODD_ROWS = BOTTOM * 0b010101
"""The first, third and fifth from the bottom."""
UP, ACROSS, RISING, FALLING = 1, 8, 9, 7
MIRRORED_UNTIL = 12


def fours(stones: int, step: int) -> int:
    """The first cells of the lines of four that run one way."""
    pairs = stones & stones >> step
    return pairs & pairs >> 2 * step


def has_four(stones: int) -> bool:
    slanting = fours(stones, RISING) | fours(stones, FALLING)
    return fours(stones, UP) | fours(stones, ACROSS) | slanting != 0


def gaps(stones: int, step: int) -> int:
    """The cells that would complete a line of four that runs one way."""
    before, after = bits.shift_left(stones, step), stones >> step
    two_before = before & bits.shift_left(stones, 2 * step)
    two_after = after & stones >> 2 * step
    return two_before & (after | bits.shift_left(stones, 3 * step)) | two_after & (
        before | stones >> 3 * step
    )


def threats(stones: int, filled: int) -> int:
    """The empty cells, playable or not, where one more stone would win."""
    above = stones << 1 & stones << 2 & stones << 3
    cells = above | gaps(stones, ACROSS) | gaps(stones, RISING) | gaps(stones, FALLING)
    return cells & (BOARD ^ filled)


def playable(filled: int) -> int:
    return filled + BOTTOM & BOARD


def safe_cells(state: State) -> int:
    """The moves after which the other side cannot win at once."""
    filled = state[0] | state[1]
    cells, dangers = playable(filled), threats(state[1], filled)
    forced = cells & dangers
    if forced:
        cells = 0 if forced & (forced - 1) else forced
    return cells & ~(dangers >> 1)


def mirrored(stones: int) -> int:
    image = 0
    for column in range(COLUMNS):
        image = image << 8 | stones >> 8 * column & 0xFF
    return image


@sy.compilable
class ConnectFour(sy.Game):
    """Drop stones into 7 columns of 6; four in a row wins. Moves are the columns 1 to 7.

    A win scores 22 minus the winner's stones, a loss the negative of that, and a draw 0.
    """

    scored = True
    example: ClassVar = {"moves": "573515643144621415511366353376677"}

    def __init__(
        self, moves: Annotated[str, sy.Param("The columns played so far, as in `4453`.")] = ""
    ) -> None:
        state = (0, 0)
        for number, column in enumerate(re.sub(r"[\s,]", "", moves), 1):
            if column not in "1234567":
                raise sy.ParameterError(
                    "moves", f"move {number} is '{column}'. Columns are 1 to 7."
                )
            if self.is_over(state):
                raise sy.ParameterError("moves", f"the game ended before move {number}.")
            cell = playable(state[0] | state[1]) & 0xFF << 8 * (int(column) - 1)
            if not cell:
                raise sy.ParameterError(
                    "moves", f"move {number} is in column {column}, which is full."
                )
            state = self.result(state, bits.lowest_bit(cell))
        self.start = state

    @classmethod
    def read(cls, file: Path, given: Mapping[str, Any]) -> Iterator[sy.Instance]:
        """Pascal Pons's format: on each line the columns played, then the score if known."""
        for number, line in enumerate(sy.read_text(file).split("\n"), 1):
            text = line.partition("#")[0].strip()
            if not text:
                continue
            match = re.fullmatch(r"([0-9]+)(?:[\s,;]+([+-]?[0-9]{1,2}))?[\s,;]*", text)
            if match is None:
                raise ValueError(
                    f"{file}:{number}: write the columns played, then the score if it is known, "
                    "as in `4453 -2`."
                )
            score = None if match[2] is None else int(match[2])
            yield sy.Instance({"moves": match[1]}, expected=score, line=number)

    def has_line(self, stones: int) -> bool:
        return has_four(stones)

    def lines_without(self, stones: int) -> int:
        count = 0
        for step in (UP, ACROSS, RISING, FALLING):
            count += bits.popcount(fours(BOARD ^ stones, step))
        return count

    def is_over(self, state: State) -> bool:
        return has_four(state[1]) or state[0] | state[1] == BOARD

    def score(self, state: State) -> int:
        return bits.popcount(state[1]) - 22 if has_four(state[1]) else 0

    def actions(self, state: State) -> Iterable[int]:
        return bits.ones(playable(state[0] | state[1]))

    def result(self, state: State, action: int) -> State:
        return state[1], state[0] | bits.shift_left(1, action)

    def random_action(self, state: State, run: sy.Run) -> int:
        cells = playable(state[0] | state[1])
        while True:
            cell = cells & bits.shift_left(0xFF, 8 * run.random(COLUMNS))
            if cell:
                return bits.lowest_bit(cell)

    def candidates(self, state: State) -> Iterable[int]:
        """A win if there is one; else the moves that do not lose at once; else any."""
        filled = state[0] | state[1]
        cells = playable(filled)
        return bits.ones(cells & threats(state[0], filled) or safe_cells(state) or cells & -cells)

    def priority(self, state: State, action: int) -> int:
        """The threats that the move leaves, and then nearness to the centre."""
        stone = bits.shift_left(1, action)
        made = threats(state[0] | stone, state[0] | state[1] | stone)
        return 4 * bits.popcount(made) - abs((action >> 3) - 3)

    def bounds(self, state: State) -> tuple[int, int]:
        mine, theirs = state
        filled = mine | theirs
        win_now, loss_next = 21 - bits.popcount(mine), bits.popcount(theirs) - 21
        if playable(filled) & threats(mine, filled):
            return win_now, win_now
        if not safe_cells(state):
            return loss_next, loss_next
        return min(loss_next + 1, 0), win_now - 1

    def key(self, state: State) -> int:
        """Column by column, this sum differs for every height and pattern, and never carries."""
        return state[0] + (state[0] | state[1])

    def canonical(self, state: State) -> State:
        # Later on, a search hardly ever meets both a position and its mirror image.
        if bits.popcount(state[0] | state[1]) > MIRRORED_UNTIL:
            return state
        image = mirrored(state[0]), mirrored(state[1])
        return image if self.key(image) < self.key(state) else state

    def player(self, state: State) -> str:
        return "XO"[(state[0] | state[1]).bit_count() % 2]

    def move_text(self, state: State, action: int) -> str:
        return str(action // 8 + 1)

    def draw(self, state: State) -> str:
        marks = ".XO" if self.player(state) == "X" else ".OX"
        rows = [
            " ".join(
                marks[(state[0] >> cell & 1) + 2 * (state[1] >> cell & 1)]
                for cell in range(row, 8 * COLUMNS, 8)
            )
            for row in reversed(range(ROWS))
        ]
        return "\n".join([*rows, "1 2 3 4 5 6 7"])
