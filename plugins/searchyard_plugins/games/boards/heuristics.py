"""Estimates of a position's value for the side to move."""

import math
from typing import Any

import searchyard as sy
from searchyard import bits


@sy.compilable
class OpenLines(sy.Heuristic):
    """The lines still open to the side to move, minus those open to the other side."""

    fits = ("mnk", "connect-four")
    preference = 20

    def estimate(self, problem: Any, state: tuple[int, int]) -> float:
        mine, theirs = state
        if problem.has_line(theirs):
            return -math.inf
        return float(problem.lines_without(theirs) - problem.lines_without(mine))


@sy.compilable
class Mobility(sy.Heuristic):
    """The moves of the side to move, minus those of the other side."""

    fits = "game"

    def estimate(self, problem: Any, state: Any) -> float:
        return 0.0 if problem.is_over(state) else float(problem.mobility(state))


@sy.compilable
class Material(sy.Heuristic):
    """The discs of the side to move, minus those of the other side."""

    fits = "othello"
    preference = 1

    def estimate(self, problem: Any, state: tuple[int, int, int]) -> float:
        return bits.popcount(state[0]) - bits.popcount(state[1])
