"""A game search as textbooks draw it: MAX and MIN nodes, with every value from MAX's side."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from searchyard.engine.run import Event
from searchyard.kinds.game import Game
from searchyard.tracing.steps import MOST_STEPS, Step, left_out

MOST_PRUNED = 9


class Visit(NamedTuple):
    """A node that the search has entered and not yet left."""

    place: int
    state: Any
    sign: int
    """1 where MAX moves and -1 where MIN does."""
    tried: list[Any]


def game_steps(problem: Game, events: Iterable[Event]) -> list[Step]:
    """The trees of `enter`, `cut` and `leave` events, whose values are for the side to move.

    MAX moves first, unless the game reports its value from the other side.
    """
    steps: list[Step] = []
    way: list[Visit] = []
    hidden = hidden_depth = 0
    for name, *values in events:
        if name == "enter" and len(steps) >= MOST_STEPS:
            hidden, hidden_depth = hidden + 1, hidden_depth + 1
        elif hidden_depth:
            hidden_depth -= name == "leave"
        elif name == "enter":
            _enter(problem, steps, way, *values)
        elif name == "cut" and way and not hidden:
            _cut(problem, steps, way[-1])
        elif name == "leave" and way:
            left = way.pop()
            steps[left.place].facts["value"] = left.sign * values[0]
    roots = [step for step in steps if step.parent is None]
    for count, root in enumerate(roots if len(roots) > 1 else (), 1):
        root.label = f"pass {count}"
    return steps + left_out(hidden)


def _enter(
    problem: Game,
    steps: list[Step],
    way: list[Visit],
    action: Any,
    state: Any,
    alpha: float,
    beta: float,
) -> None:
    if action is None and way and None not in _actions(problem, way[-1].state):
        # A searcher that runs out of budget need not leave its nodes before it starts again.
        way.clear()
    label, parent, sign = "start", None, 1 if problem.reported(1) > 0 else -1
    if way:
        above = way[-1]
        above.tried.append(action)
        label, parent = problem.move_text(above.state, action), above.place
        sign = above.sign if problem.moves_again(above.state, action) else -above.sign
    window = {"α": alpha, "β": beta} if sign > 0 else {"α": -beta, "β": -alpha}
    way.append(Visit(len(steps), state, sign, []))
    steps.append(Step("MAX" if sign > 0 else "MIN", label, parent, problem.draw(state), window))


def _cut(problem: Game, steps: list[Step], node: Visit) -> None:
    legal = _actions(problem, node.state, len(node.tried))
    pruned = [problem.move_text(node.state, a) for a in legal if a not in node.tried]
    if len(pruned) > MOST_PRUNED:
        pruned[MOST_PRUNED - 1 :] = ["…"]
    if pruned:
        # A cut is named after the bound that the node's value has reached.
        steps[node.place].cut = "β cut" if node.sign > 0 else "α cut"
    steps += [Step("pruned", move, node.place) for move in pruned]


def _actions(problem: Game, state: Any, tried: int = 0) -> Sequence[Any]:
    """Enough of a state's actions to show what was pruned. There may be countless others."""
    if problem.is_over(state):
        return []
    return list(islice(problem.actions(state), tried + MOST_PRUNED + 1))
