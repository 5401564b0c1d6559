"""Right answers by the plainest methods, which share no code with any searcher."""

import graphlib
import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from searchyard.kinds.game import Game
from searchyard.kinds.matrix import MatrixProblem
from searchyard.kinds.path import PathProblem
from searchyard.testing.space import Moves, moves_of

WIN = 10**6
"""In a game with no score of its own, a win in n plies is worth `WIN - n`."""


def cheapest(problem: PathProblem, most: int) -> float | None:
    """The optimal cost, infinite if there is no path; None if `most` states do not tell."""
    order = itertools.count()
    frontier = [(0.0, next(order), problem.start)]
    settled: set[Any] = set()
    while frontier:
        cost, _, state = heapq.heappop(frontier)
        if problem.is_goal(state):
            return cost
        if state not in settled:
            if len(settled) == most:
                return None
            settled.add(state)
            for action, child in moves_of(problem, state):
                heapq.heappush(frontier, (cost + problem.cost(state, action), next(order), child))
    return math.inf


def remaining(problem: PathProblem, moves: Mapping[Any, Moves]) -> dict[Any, float]:
    """The cost of the cheapest way to a goal by these moves, cheapest first, where there is one."""
    entries = defaultdict(list)
    for state, exits in moves.items():
        for action, child in exits:
            entries[child].append((problem.cost(state, action), state))
    order = itertools.count()
    frontier = [(0.0, next(order), state) for state in moves if problem.is_goal(state)]
    costs: dict[Any, float] = {}
    while frontier:
        cost, _, state = heapq.heappop(frontier)
        if state not in costs:
            costs[state] = cost
            for step, parent in entries[state]:
                heapq.heappush(frontier, (cost + step, next(order), parent))
    return costs


def on_a_cycle(children: Mapping[Any, Sequence[Any]]) -> list[Any]:
    """One state that leads back to itself, or none."""
    try:
        graphlib.TopologicalSorter(children).prepare()
    except graphlib.CycleError as error:
        return [error.args[1][0]]
    return []


def worths(game: Game, states: Sequence[Any], moves: Mapping[Any, Moves]) -> dict[Any, float]:
    """What each of a closed set of states is worth to its mover. Endless play stays at 0."""
    unit = 1 if game.scored else WIN
    worth = {state: 0 if moves[state] else unit * game.score(state) for state in states}
    # Each round settles at least one more state.
    for _ in states:
        before = dict(worth)
        for state in reversed(states):
            if moves[state]:
                worth[state] = max(backed_up(game, state, a, worth[to]) for a, to in moves[state])
        if worth == before:
            break
    return worth


def backed_up(game: Game, state: Any, action: Any, worth: float) -> float:
    """What `action` is worth to its mover, given the worth of its result."""
    worth = worth if game.moves_again(state, action) else -worth
    return worth if game.scored else worth - sign(worth)


def value_of(game: Game, worth: float) -> float:
    """A worth as the game would score it."""
    return worth if game.scored else sign(worth)


def sign(value: float) -> int:
    return (value > 0) - (value < 0)


def extreme_equilibria(game: MatrixProblem) -> list[list[list[str]]]:
    """Of two players: the pairs of vertices in which each plays only best responses."""
    return sorted(
        [list(map(str, rows)), list(map(str, columns))]
        for (rows, best_columns), (columns, best_rows) in itertools.product(
            _vertices(game.table.matrix(1)).items(), _vertices(game.table.matrix(0)).items()
        )
        if all(own in best_rows for own, chance in enumerate(rows) if chance)
        and all(own in best_columns for own, chance in enumerate(columns) if chance)
    )


def _vertices(replies: list[list[int]]) -> dict[tuple[Fraction, ...], set[int]]:
    """The mixtures that ties among the opponent's replies pin down, each with its best replies."""
    count = len(replies[0])
    # The unknowns are the probabilities, and then what the best reply earns.
    unplayed = [[int(own == other) for other in range(count)] + [0, 0] for own in range(count)]
    best = [[*reply, -1, 0] for reply in replies]
    found = {}
    for tight in itertools.combinations(unplayed + best, count):
        for *chances, top in _solutions([[1] * count + [0, 1], *tight]):
            earned = [sum(map(Fraction.__mul__, chances, reply)) for reply in replies]
            if min(chances) >= 0 and max(earned) == top:
                found[tuple(chances)] = {n for n, value in enumerate(earned) if value == top}
    return found


def _solutions(equations: list[list[int]]) -> Iterator[list[Fraction]]:
    """The solution of a square system, if it has just one. Each row ends in its right side."""
    rows = [list(map(Fraction, row)) for row in equations]
    for column in range(len(rows)):
        rows[column:] = sorted(rows[column:], key=lambda row: not row[column])
        if not rows[column][column]:
            return
        pivot = [entry / rows[column][column] for entry in rows[column]]
        rows = [[a - row[column] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[column] = pivot
    yield [row[-1] for row in rows]
