"""Code that does not compile is reported at its author's line, with a likely fix."""

import inspect
import random

import pytest

import searchyard as sy

LOOKUP = {1: 2}
LISTED = [1, 2]


class Line(sy.PathProblem):
    def __init__(self):
        self.start = 0
        self.names = {0: "a"}
        self.steps = [1, 2]

    def is_goal(self, state):
        return False

    def actions(self, state):
        return self.steps

    def result(self, state, action):
        return state + action


@sy.compilable
class Probe(sy.PathSearcher):
    def search(self, problem, run):
        run.metric("child", problem.result(problem.start, 1))
        return None


def reads_dict(self, state, action):
    return len(self.names)  # here


def reads_global(self, state, action):
    return LOOKUP[action]  # here


def reads_global_list(self, state, action):
    return LISTED[action]  # here


def mixes_returns(self, state, action):
    if state:
        return (1, 2)  # here
    return 1  # here


def mixes_variable(self, state, action):
    child = 1
    if state:
        child = (1, 2)  # here
    return child  # here


def uses_generator(self, state, action):
    return sum(step for step in self.steps)  # here


def builds_tuple(self, state, action):
    return tuple([state, action])[0]  # here  # noqa: C409, RUF015


def recurses(self, state, action):
    return state if action == 0 else self.result(state + 1, action - 1)  # here


def assigns(self, state, action):
    self.start = state  # here
    return state


def writes_list(self, state, action):
    self.steps[0] = 1  # here
    return state


def uses_library(self, state, action):
    return len(random.choices([1, 2]))  # here


def helper(state):
    return state.as_integer_ratio()[0]  # here


def calls_helper(self, state, action):
    return helper(state)


CASES = [
    (reads_dict, reads_dict, "names is a dict"),
    (reads_global, reads_global, "'LOOKUP' is not available"),
    (reads_global_list, reads_global_list, "global list"),
    (mixes_returns, mixes_returns, "returns different types"),
    (mixes_variable, mixes_variable, "'child' is"),
    (uses_generator, uses_generator, "generator expressions"),
    (builds_tuple, builds_tuple, "length must be fixed"),
    (recurses, recurses, "recursive"),
    (assigns, assigns, "cannot change during a search"),
    (writes_list, writes_list, "read-only"),
    (uses_library, uses_library, "random.choices is not available"),
    (calls_helper, helper, "as_integer_ratio is not available"),
]


def problem_with(result):
    return sy.compilable(type("Broken", (Line,), {"result": result}))()


@pytest.mark.parametrize(
    ("result", "culprit", "advice"), CASES, ids=lambda c: getattr(c, "__name__", "")
)
def test_the_message_names_the_line_and_the_fix(result, culprit, advice):
    # Where two lines conflict, numba may name either.
    lines, start = inspect.getsourcelines(culprit)
    places = tuple(f"{__file__}:{n}: " for n, line in enumerate(lines, start) if "# here" in line)
    with pytest.raises(sy.SearchyardError) as caught:
        sy.solve(problem_with(result), Probe(), engine="compiled")
    message = str(caught.value)
    assert message.startswith(places), message
    assert advice in message
    assert len(message.splitlines()) <= 2


def test_auto_falls_back_and_says_so():
    with pytest.warns(UserWarning, match="Using the python engine.*names is a dict"):
        row = sy.solve(problem_with(reads_dict), Probe())
    assert (row["engine"], row["metric.child"]) == ("python", 1)
