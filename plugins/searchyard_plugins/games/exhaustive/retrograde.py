"""Backward induction over every reachable position."""

from itertools import islice
from typing import Any, NamedTuple

import searchyard as sy

# A move is kept in one word: the previous move into the same position, the position that it
# leaves, and whether the mover moves again.
LOW_HALF = 2**32 - 1
MOST_MOVES = 2**31 - 1
UNDECIDED = -1


class Graph(NamedTuple):
    """The positions, numbered from the start's 0, and the moves between them, backwards."""

    positions: Any
    exits: Any
    """How many moves each position has."""
    last_entry: Any
    """For each position, the last of the `moves` into it, or 0."""
    moves: Any


@sy.compilable
class Retrograde(sy.GameSearcher):
    """Label every reachable position a win, loss or draw, backwards from the ends of the game.

    Play that never ends is a draw. It reports the `positions`, how many are `won`, `lost` and
    `drawn` for the side to move, the `plies` to a win or loss, and an impartial game's `grundy`.
    """

    exact = True

    def search(self, problem: sy.Game, run: sy.Run) -> tuple[list[int], float]:
        graph = explore(problem, run)
        values, plies = label(problem, graph, run)
        won = lost = 0
        for value in values:
            won += value > 0
            lost += value < 0
        run.metric("positions", len(values))
        run.metric("won", won)
        run.metric("lost", lost)
        run.metric("drawn", len(values) - won - lost)
        if values[0] != 0:
            run.metric("plies", plies[0])
        if problem.impartial:
            nimber = grundy(problem, graph, run)
            if nimber != UNDECIDED:
                run.metric("grundy", nimber)
        return best_choices(problem, graph, values, plies, run), values[0]

    def conclude(self, problem: sy.Game, found: tuple[list[int], float]) -> sy.Decision:
        choices, value = found
        state, line = problem.start, []
        for choice in choices:
            line.append(next(islice(problem.actions(state), choice, None)))
            state = problem.result(state, line[-1])
        return sy.Decision(line, value, exact=True)


def explore(problem: sy.Game, run: sy.Run) -> Graph:
    graph = Graph(run.index(problem.start), run.vector(0), run.vector(0), run.vector(0))
    positions, exits, last_entry, moves = graph
    positions.add(problem.start)
    last_entry.append(0)
    moves.append(0)
    parent = 0
    while parent < len(positions):
        state, before = positions[parent], len(moves)
        if not problem.is_over(state):
            run.expand()
            for action in problem.actions(state):
                run.generated += 1
                child = positions.add(problem.result(state, action))
                if child == len(last_entry):
                    last_entry.append(0)
                again = 1 if problem.moves_again(state, action) else 0
                moves.append(last_entry[child] << 32 | parent << 1 | again)
                last_entry[child] = len(moves) - 1
            if len(moves) > MOST_MOVES:
                raise MemoryError
        exits.append(len(moves) - before)
        parent += 1
    return graph


def label(problem: sy.Game, graph: Graph, run: sy.Run) -> tuple[list[float], list[int]]:
    """Each position's value, and how long best play lasts where that is not 0.

    Positions are settled by falling size of score, then by rising distance. So a position's first
    winning move is its best, and if all of its moves lose, the last is. The rest are draws.
    """
    count = len(graph.positions)
    values, plies, open_moves = run.array(count, 0.0), run.array(count, 0), run.array(count, 0)
    settled = run.queue()
    for number in range(count):
        open_moves[number] = graph.exits[number]
        if open_moves[number] == 0:
            score = float(problem.score(graph.positions[number]))
            if score != 0:
                values[number] = score
                settled.push(-abs(score), 0, number)
    while len(settled):
        child = settled.pop()
        entry = graph.last_entry[child]
        while entry:
            move = graph.moves[entry]
            entry, parent = move >> 32, (move & LOW_HALF) >> 1
            value = values[child] if move & 1 else -values[child]
            open_moves[parent] -= 1
            if values[parent] == 0 and (value > 0 or open_moves[parent] == 0):
                values[parent], plies[parent] = value, plies[child] + 1
                settled.push(-abs(value), plies[parent], parent)
    return values, plies


def best_choices(
    problem: sy.Game, graph: Graph, values: list[float], plies: list[int], run: sy.Run
) -> list[int]:
    """Each move's place among the legal ones, in best play to the end or to a repetition."""
    choices = run.vector(0)
    visited = run.array(len(values), False)
    number = 0
    while graph.exits[number] and not visited[number]:
        visited[number] = True
        state = graph.positions[number]
        for choice, action in enumerate(problem.actions(state)):
            child = graph.positions.find(problem.result(state, action))
            value = values[child] if problem.moves_again(state, action) else -values[child]
            if value == values[number] and (value == 0 or plies[child] == plies[number] - 1):
                choices.append(choice)
                number = child
                break
    return choices


def grundy(problem: sy.Game, graph: Graph, run: sy.Run) -> int:
    """The start's Sprague-Grundy value, which is undecided if play can go on for ever."""
    count = len(graph.positions)
    nimbers, open_moves = run.array(count, UNDECIDED), run.array(count, 0)
    reached_from = run.array(count + 1, -1)
    ready = run.vector(0)
    for number in range(count):
        open_moves[number] = graph.exits[number]
        if open_moves[number] == 0:
            ready.append(number)
    while len(ready):
        number = ready.pop()
        if graph.exits[number]:
            state = graph.positions[number]
            for action in problem.actions(state):
                reached_from[nimbers[graph.positions.find(problem.result(state, action))]] = number
        nimbers[number] = 0
        while reached_from[nimbers[number]] == number:
            nimbers[number] += 1
        entry = graph.last_entry[number]
        while entry:
            move = graph.moves[entry]
            entry, parent = move >> 32, (move & LOW_HALF) >> 1
            open_moves[parent] -= 1
            if open_moves[parent] == 0:
                ready.append(parent)
    return int(nimbers[0])
