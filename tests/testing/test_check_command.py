"""`searchyard check`, and how it and `checks` find a plugin."""

import subprocess
import sys

import pytest

import searchyard as sy
from searchyard.testing import checks

PLUGIN = """
import searchyard as sy

class Boast(sy.Heuristic):
    fits = "graph"
    admissible = True

    def estimate(self, problem, state):
        return {factor} * (not problem.is_goal(state))

@sy.hookimpl
def searchyard_heuristics():
    yield Boast
"""


def check(*arguments):
    command = [sys.executable, "-m", "searchyard", "check", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("factor", "status", "shown"),
    [
        (1, 0, "ok    mine:boast: example, valid-estimates, admissible\n\n3 passed, 0 failed"),
        (4, 1, "FAIL  mine:boast admissible:\n      the estimate is 4, but a path costs 3"),
    ],
)
def test_a_local_file_is_checked(tmp_path, factor, status, shown):
    (tmp_path / "mine.py").write_text(PLUGIN.format(factor=factor))
    done = check(tmp_path / "mine.py")
    assert (done.returncode, done.stderr) == (status, "")
    assert shown in done.stdout


def test_the_python_engine_skips_compiling():
    done = check("graphs", "--engine", "python")
    assert done.returncode == 0
    assert "graphs:euclidean" in done.stdout
    assert "engines-agree" not in done.stdout


def test_a_package_stands_for_all_its_plugins():
    assert set(map(str, checks("graphs"))) < set(map(str, checks("searchyard")))


@pytest.mark.parametrize(
    ("plugin", "message"),
    [
        ("grahps", "Did you mean 'graphs'"),
        ("astar", "component of 'frontier'"),
        ("absent.py", "no plugin file"),
        ("sections", "no problem, searcher or heuristic"),
    ],
)
def test_a_plugin_that_cannot_be_checked_is_an_error(plugin, message):
    with pytest.raises(sy.SearchyardError, match=message):
        checks(plugin)
