"""`searchyard report` and `searchyard compare`, on stored results."""

import sys

import pandas as pd
import pytest

import searchyard as sy
from searchyard.cli import main

SPEC = {
    "name": "puzzle",
    "engine": "python",
    "problems": [{"use": "sliding-puzzle", "random": {"count": 6, "depth": 8}}],
    "searchers": [{"use": "astar", "label": "ours", "heuristic": "manhattan"}, "bfs"],
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    weaker = [{"use": "astar", "label": "ours", "heuristic": "zero"}, "bfs"]
    sy.run(SPEC, folder / "old", jobs=1)
    sy.run(SPEC | {"searchers": weaker}, folder / "weaker", jobs=1)
    sy.run(SPEC | {"seed": 99}, folder / "reseeded", jobs=1)
    return folder


@pytest.fixture
def searchyard(stored, monkeypatch, capsys):
    def call(*words):
        monkeypatch.chdir(stored)
        monkeypatch.setattr(sys, "argv", ["searchyard", *words])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return call


def test_the_report_goes_into_the_directory(searchyard, stored):
    status, out, _ = searchyard("report", "old")
    assert status == 0
    assert "searchyard report old" in (stored / out.strip()).read_text("utf-8")
    assert out.strip().endswith("report.html")


def test_flags_choose_the_comparison(searchyard, stored):
    flags = ["--baseline=bfs", "--metric=generated", "--group=suite"]
    searchyard("report", "old", *flags, "--only=ratios-to-the-baseline", "--to=ratios.csv")
    ratios = pd.read_csv(stored / "ratios.csv")
    assert list(ratios.loc[0, ["metric", "config", "verdict"]]) == ["generated", "ours", "lower"]
    assert "suite" in ratios


def test_two_batches_of_one_experiment_are_set_side_by_side(searchyard, stored):
    searchyard("report", "old", "weaker", "--to=both.csv")
    expanded = pd.read_csv(stored / "both.csv").set_index("config")["expanded"]
    assert expanded["ours [old]"] < expanded["ours [weaker]"]
    assert expanded["bfs [old]"] == expanded["bfs [weaker]"]


def test_different_instances_of_one_name_are_not_paired(stored):
    assert not sy.summarize(sy.load(stored / "old", stored / "reseeded"))["common"].lt(12).any()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["report", "nowhere"], "nowhere"),
        (["report", "old", "--baseline", "bsf"], "Did you mean 'bfs'"),
        (["report", "old", "--plugin", "absent.py"], "absent.py"),
        (["compare", "old", "nowhere"], "nowhere"),
        (["compare", "old", "reseeded"], "no run in common"),
    ],
)
def test_mistakes_exit_with_2(searchyard, words, message):
    status, _, err = searchyard(*words)
    assert status == 2
    assert message in err


def test_a_regression_fails_only_the_check(searchyard):
    status, out, _ = searchyard("compare", "old", "weaker")
    assert status == 0
    assert "Changed node counts: 12" in out
    assert "2 more" in out
    assert searchyard("compare", "old", "weaker", "--check")[0] == 1
    assert searchyard("compare", "weaker", "old", "--check", "--tolerance=1e9")[0] == 0
    assert searchyard("compare", "old", "old", "--check")[:2] == (
        0,
        "Compared 12 runs: no changes.\n",
    )
