"""A plugin that does next to nothing, to measure what a run costs beside its search."""

from typing import Any

import searchyard as sy


class Adding(sy.Kind):
    name = "adding"

    def record(self, problem: Any, searcher: Any, answer: int) -> sy.Record:
        return sy.Record(columns={"cost": answer})


class Number(sy.Problem):
    kind = Adding()

    def __init__(self, n: int) -> None:
        self.n = n


class Add(sy.Searcher):
    fits = "adding"

    def __init__(self, weight: int) -> None:
        self.weight = weight

    def search(self, problem: Any, run: sy.Run) -> int:
        return problem.n + self.weight


@sy.hookimpl
def searchyard_problems() -> list[type[sy.Problem]]:
    return [Number]


@sy.hookimpl
def searchyard_searchers() -> list[type[sy.Searcher]]:
    return [Add]
