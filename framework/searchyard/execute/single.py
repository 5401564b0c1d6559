"""One run in this process, from components that are already built."""

import warnings
from typing import Any

from searchyard.columns import INTERNAL
from searchyard.components import Heuristic, Problem, Searcher, fits, takes_heuristic
from searchyard.engine.launch import ENGINES
from searchyard.engine.watch import Limits, Watch
from searchyard.errors import SearchyardError, suggest
from searchyard.execute.attempt import Attempt, Contestant
from searchyard.kinds.base import Expected


def solve(
    problem: Problem,
    searcher: Searcher,
    heuristic: Heuristic | None = None,
    *,
    engine: str = "auto",
    seed: int = 0,
    expected: Any = None,
) -> dict[str, Any]:
    """Run one search here, check it, and return the result columns that apply.

    This is for trying and testing components: there are no limits, and an exception in a plugin
    reaches the caller.
    """
    if engine not in ENGINES:
        raise SearchyardError(f"There is no engine '{engine}'. {suggest(engine, ENGINES)}")
    if takes_heuristic(type(searcher)) != (heuristic is not None):
        raise SearchyardError(
            f"{searcher.name} {'takes no' if heuristic else 'needs a'} heuristic."
        )
    for method in (searcher, heuristic):
        if method is not None and not fits(type(method), type(problem)):
            raise SearchyardError(f"{method.name} does not fit {problem.name}.")
        if method is not None and (reason := method.misfit(problem)):
            raise SearchyardError(f"{method.name} does not fit {problem.name}: {reason}")
    known = expected
    if expected is not None and not isinstance(expected, Expected):
        known = Expected(problem.kind.read_expected(expected))
    watch = Watch()
    watch.reset(Limits(setup=float("inf")))
    attempt = Attempt(watch, engine, seed)
    outcome = attempt.perform(
        lambda: attempt.solve(problem, Contestant(searcher, heuristic), known)
    )
    if note := outcome.get("note"):
        warnings.warn(note, stacklevel=2)
    return {name: value for name, value in outcome.items() if name not in INTERNAL}
