"""Path search: find the cheapest sequence of actions from a start to a goal."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from searchyard.components import Problem, Searcher
from searchyard.errors import WrongAnswer
from searchyard.kinds.base import Expected, Kind, Record

UNSOLVABLE = "unsolvable"


class PathKind(Kind):
    """An answer is the list of actions, or None where the searcher found no path."""

    name = "path"
    needs = ("start",)

    def read_expected(self, written: Any) -> Any:
        text = str(written).strip().lower()
        if text == UNSOLVABLE:
            return text
        try:
            cost = float(text)
        except ValueError:
            cost = math.nan
        if not 0 <= cost < math.inf:
            raise ValueError(f"'{written}' is not a cost. Write a number, or '{UNSOLVABLE}'.")
        return int(cost) if cost.is_integer() else cost

    def shortcut(self, problem: "PathProblem", searcher: Any) -> bool:
        seeks_goal = getattr(searcher, "seeks_goal", True)
        return seeks_goal and problem.precheck and problem.solvable() is False

    def record(self, problem: "PathProblem", searcher: Any, answer: Sequence[Any] | None) -> Record:
        if answer is None:
            if getattr(searcher, "complete", False) or self.shortcut(problem, searcher):
                return Record(UNSOLVABLE, True, claims={"cost": UNSOLVABLE})
            return Record("incomplete")
        state, cost, moves = problem.start, 0.0, []
        for number, action in enumerate(answer, 1):
            if action not in problem.actions(state):
                raise WrongAnswer(f"move {number} ({action!r}) is illegal in {problem.draw(state)}")
            moves.append(problem.move_text(state, action))
            cost += problem.cost(state, action)
            state = problem.result(state, action)
        if not problem.is_goal(state):
            raise WrongAnswer(f"the path ends at {problem.draw(state)}, which is not a goal")
        columns = {"cost": float(cost), "length": len(moves), "solution": moves}
        optimal = bool(getattr(searcher, "optimal", False))
        return Record("solved", optimal, columns, {"cost": float(cost)})

    def check(
        self, problem: "PathProblem", answer: Any, record: Record, expected: Expected | None
    ) -> bool:
        if record.status == "incomplete":
            return False
        if record.status == UNSOLVABLE:
            solvable = problem.solvable()
            if solvable:
                raise WrongAnswer("no path was found, but the problem's rules say there is one")
            if expected and expected.value != UNSOLVABLE:
                raise WrongAnswer(f"no path was found, but one of cost {expected.value} is known")
            return solvable is False or expected is not None
        if expected:
            _compare(record.columns["cost"], expected, record.exact)
        return True

    def show(
        self, problem: "PathProblem", row: Mapping[str, Any], expanded: Sequence[Any] = ()
    ) -> str:
        if row["status"] == UNSOLVABLE:
            searched = problem.draw_search([], expanded) or problem.draw(problem.start)
            return f"{searched}\n\nUnsolvable: no path leads to the goal."
        states = [problem.start]
        for move in row["solution"]:
            state = states[-1]
            action = next(a for a in problem.actions(state) if problem.move_text(state, a) == move)
            states.append(problem.result(state, action))
        claim = "optimal" if row["exact"] else "not claimed optimal"
        moves = f"{row['length']} move{'' if row['length'] == 1 else 's'}"
        summary = f"Cost {row['cost']:.10g} in {moves} ({claim})."
        picture = problem.draw_search(states, expanded)
        return f"{picture or problem.draw_path(states, row['solution'])}\n\n{summary}"


def _compare(cost: float, expected: Expected, exact: bool) -> None:
    if expected.value == UNSOLVABLE:
        raise WrongAnswer(f"a path of cost {cost:g} was found, but '{UNSOLVABLE}' is expected")
    slack = max(expected.tolerance, 1e-9 * expected.value)
    if cost < expected.value - slack or (exact and cost > expected.value + slack):
        raise WrongAnswer(f"the path costs {cost:.12g}, but {expected.value:.12g} is expected")


class PathProblem(Problem):
    """Set `start`, and define `is_goal`, `actions` and `result`. States must be hashable."""

    kind = PathKind()
    precheck: bool = True
    """Whether to skip the search when `solvable` says False."""
    state_count: int = 0
    """Optional, for speed: states are the integers below this, so tables need no hashing."""
    check_cycles: bool = True
    """False spares depth-first searchers a look along their path. Keep it where a cycle may cost
    nothing or no goal may be reachable, as they would never end."""

    def is_goal(self, state: Any) -> bool:
        """Whether a path may end in `state`."""
        raise NotImplementedError(f"{type(self).__name__} must define is_goal(state)")

    def actions(self, state: Any) -> Iterable[Any]:
        """The legal actions, always in the same order."""
        raise NotImplementedError(f"{type(self).__name__} must define actions(state)")

    def actions_after(self, state: Any, previous: Any) -> Sequence[Any] | None:
        """Optional, for speed: `actions(state)` less any that undoes the action `previous`.

        Return a list or tuple, and always or never None. Depth-first searchers use it.
        """
        return None

    def result(self, state: Any, action: Any) -> Any:
        """The state after `action`. It must leave `state` as it was."""
        raise NotImplementedError(f"{type(self).__name__} must define result(state, action)")

    def cost(self, state: Any, action: Any) -> float:
        """The cost of `action`, never negative."""
        return 1

    def equal_costs(self) -> bool:
        """Optional: whether all actions cost the same, so that a shortest path is a cheapest."""
        return type(self).cost is PathProblem.cost

    def zero_cost(self) -> float:
        """For searchers: 0 or 0.0, whichever type `cost` returns."""
        zero: float = 0
        for action in self.actions(self.start):
            zero = 0 * self.cost(self.start, action)
        return zero

    def solvable(self) -> bool | None:
        """Optional: whether a path exists, if the rules tell without a search."""
        return None

    def reverse(self) -> "PathProblem | None":
        """Optional: the problem that leads from the only goal back to `start`, at equal costs."""
        return None

    def draw_search(self, path: Sequence[Any], expanded: Sequence[Any]) -> str | None:
        """Optional: one picture of a path's states and of those that the search expanded."""
        return None

    def draw_path(self, states: Sequence[Any], moves: Sequence[str]) -> str:
        """Optional: a picture of a path. By default its states stand side by side."""
        pictures = [
            [title, *self.draw(state).splitlines()]
            for title, state in zip(["start", *moves], states, strict=True)
        ]
        width = max(len(line) for picture in pictures for line in picture) + 4
        height = max(map(len, pictures))
        across = max(1, 80 // width)
        bands = []
        for first in range(0, len(pictures), across):
            band = [p + [""] * (height - len(p)) for p in pictures[first : first + across]]
            rows = zip(*band, strict=True)
            bands.append("\n".join("".join(c.ljust(width) for c in row).rstrip() for row in rows))
        return "\n\n".join(bands)


class PathSearcher(Searcher):
    """`search` returns the list of actions to a goal, or None."""

    fits: ClassVar[str | tuple[str, ...]] = "path"
    optimal: bool = False
    """Claims that its path is a cheapest one. `prepare` may set it for one run."""
    complete: bool = False
    """Claims that None means no path exists; otherwise None means that it gave up."""
    seeks_goal: ClassVar[bool] = True
    """False for a searcher that returns a `Survey`, which must run on unsolvable problems too."""
