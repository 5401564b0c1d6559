"""A second run does only what is missing or out of date, and never shows a stale row."""

import json
import subprocess
import sys

import pytest

import searchyard as sy
from support import searchyard, write

PLUGIN = """
    import searchyard as sy
    import tuning

    @sy.compilable
    class Tuned(sy.Heuristic):
        fits = "path"

        def estimate(self, problem, state):
            return tuning.level() + 100

    @sy.hookimpl
    def searchyard_heuristics():
        yield Tuned

    @sy.compilable
    class Peek(sy.PathSearcher):
        def search(self, problem, heuristic, run):
            run.metric("h", heuristic.estimate(problem, problem.start))

    @sy.hookimpl
    def searchyard_searchers():
        yield Peek
"""


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def executed(out):
    history = sy.load(out, history=True)
    return history["batch"].value_counts().sort_index().to_dict()


def test_reordering_relabelling_and_adding_run_only_what_is_new(out):
    puzzle = {"use": "sliding-puzzle", "random": {"count": 3, "walk": 6}}
    spec = {"problems": [puzzle, {"use": "bash", "n": 5, "m": 2}], "engine": "python"}
    first = sy.run(spec | {"searchers": ["bfs", "random"]}, out)
    spec["problems"] = [spec["problems"][1], puzzle | {"label": "boards"}]
    spec["problems"][1]["random"] = {"count": 4, "walk": 6}
    edits = {"description": "New words.", "report": {"baseline": "blind"}}
    second = sy.run(spec | edits | {"searchers": ["random", {"use": "bfs", "label": "blind"}]}, out)
    assert executed(out) == {1: 4, 2: 1}
    assert set(second["config"]) == {"random", "blind"}
    assert "boards" in set(second["suite"])
    kept = second.set_index("run_id").loc[first["run_id"]]
    for column in ("seed", "seconds", "solution"):
        assert list(kept[column]) == list(first[column])


def test_editing_a_heuristic_or_its_helper_runs_and_compiles_again(tmp_path, out, engine):
    write(tmp_path / "tuning.py", "def level():\n    return 1\n")
    write(tmp_path / "mine.py", PLUGIN)
    spec = write(
        tmp_path / "spec.yaml",
        """
        plugins: [mine.py]
        problems: [{use: sliding-puzzle, start: 123456708}]
        searchers: [peek, {use: bfs, label: untouched}]
        heuristics: [tuned]
        """.replace(", {use: bfs, label: untouched}", "" if engine == "compiled" else ", bfs"),
    )
    assert sy.run(spec, out, engine=engine)["metric.h"][0] == 101
    write(tmp_path / "tuning.py", "def level():\n    return 2\n")
    assert "(1 code changed)" in searchyard("plan", spec, "--out", out, "--engine", engine).stdout
    assert sy.run(spec, out, engine=engine)["metric.h"][0] == 102
    write(tmp_path / "mine.py", PLUGIN.replace("+ 100", "+ 200"))
    assert sy.run(spec, out, engine=engine)["metric.h"][0] == 202
    history = sy.load(out, history=True).query("searcher == 'peek'")
    assert list(history["metric.h"]) == [101, 102, 202]
    assert list(history["current"]) == [False, False, True]
    assert list(executed(out).values())[1:] == [1, 1]


def test_editing_an_input_file_runs_again_but_moving_it_does_not(tmp_path, out):
    text = """
        engine: python
        problems: [{use: graph, file: roads.csv, start: a, goal: b}, {use: bash, n: 3, m: 2}]
        searchers: [uniform-cost, minimax]
    """
    for folder, cost in (("here", 4), ("there", 4), ("there", 7)):
        write(tmp_path / folder / "roads.csv", f"from,to,cost\na,b,{cost}\n")
        assert sy.run(write(tmp_path / folder / "spec.yaml", text), out)["cost"][0] == cost
    assert executed(out) == {1: 2, 3: 1}


def test_changed_limits_rerun_only_the_runs_that_they_concern(spec, out):
    def statuses(limit):
        path = spec([{"goal": n} for n in (5, 50, 500)], ["walk"], limits={"expansions": limit})
        return list(sy.run(path, out)["status"])

    assert statuses(100) == ["solved", "solved", "node-limit"]
    assert statuses(1000) == ["solved"] * 3
    assert statuses(10) == ["solved", "node-limit", "node-limit"]
    assert statuses(1000) == ["solved"] * 3
    assert executed(out) == {1: 3, 2: 1, 3: 2}


def test_a_lowered_time_limit_never_shows_a_run_solved_beyond_it(spec, out):
    instances = [{"goal": 50_000}]
    assert sy.run(spec(instances, ["walk"]), out)["status"][0] == "solved"
    assert sy.run(spec(instances, ["walk"], limits={"time": 1e-4}), out)["status"][0] == "timeout"


def test_errors_are_tried_again_and_fresh_destroys_nothing(spec, out):
    path = spec([{"trouble": "raises"}, {"trouble": "cheats"}, {"goal": 1}])
    sy.run(path, out)
    assert "1 to run (1 failed before)" in searchyard("run", path, "--out", out).stderr
    assert len(sy.run(path, out, fresh=True)) == 3
    assert executed(out) == {1: 3, 2: 1, 3: 3}


def test_a_script_without_a_main_guard_passes_its_own_components(tmp_path, out):
    script = """
        import json, searchyard as sy

        BONUS = {"h": LEVEL}

        class Flat(sy.Heuristic):
            fits = "path"

            def estimate(self, problem, state):
                return BONUS["h"]

        spec = {
            "problems": [{"use": "sliding-puzzle", "start": "123456708"}],
            "searchers": ["astar"],
            "heuristics": [Flat],
        }
        print(json.dumps(sy.run(spec, "out")["metric.initial_h"].tolist()))
    """
    for level in (1, 1, 2):
        write(tmp_path / "script.py", script.replace("LEVEL", str(level)))
        done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True)
        assert json.loads(done.stdout) == [level], done.stderr
    assert executed(out) == {1: 1, 3: 1}


def test_exact_runs_that_disagree_are_disputed_on_loading(tmp_path, out):
    class Boaster(sy.PathSearcher):
        optimal = True

        def search(self, problem, run):
            there = problem.actions(problem.start)
            return [next(a for a in there if problem.cost(problem.start, a) == 9)]

    graph = {"use": "graph", "edges": [["a", "b", 1], ["b", "c", 1], ["a", "c", 9]]}
    spec = {"problems": [graph | {"start": "a", "goal": "c"}], "engine": "python"}
    runs = sy.run(spec | {"searchers": [Boaster, "uniform-cost", "dfs"]}, out)
    assert list(runs["disputed"]) == [True, True, False]
    assert not sy.run(spec | {"searchers": ["uniform-cost"]}, out)["disputed"].any()
    sy.run(spec | {"searchers": [Boaster]}, tmp_path / "other")
    assert sy.load(out, tmp_path / "other")["disputed"].all()
