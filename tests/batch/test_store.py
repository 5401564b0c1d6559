"""Stores open whole in later releases, refuse what they cannot read, and export faithfully."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pandas as pd
import pytest

import searchyard as sy
from support import searchyard

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture
def store(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "store")


def test_format_1_opens_whole(store):
    runs = sy.load(store)
    assert list(zip(runs["config"], runs["status"], strict=True)) == [
        ("=1+1", "node-limit"),
        ("astar + manhattan", "solved"),
        ("closed-form", "solved"),
        ("all-nash", "solved"),
    ]
    assert runs["solution"][1] == ["up", "up", "left", "down", "right"]
    assert (runs["cost"][1], runs["expanded"][0], runs["verified"][1]) == (5, 10, True)
    assert (runs["problem.n"][2], runs["outcome"][2]) == (str(10**30 + 1), "win")
    assert [["1/2", "1/2"], ["1/2", "1/2"]] in runs["solution"][3]
    dtypes = {"expanded": "Int64", "cost": "Float64", "exact": "boolean", "problem.n": "string"}
    assert {name: str(runs[name].dtype) for name in dtypes} == dtypes
    assert runs["expanded"][2:].isna().all()
    (batch,) = runs.attrs["batches"]
    assert "use: bash" in batch["spec"]
    assert {"searchyard", "numba", "python"} <= set(batch["versions"])
    assert batch["machine"]["cores"] >= 1
    assert list(sy.load(store, history=True)["current"]).count(False) == 1


def test_a_batch_goes_on_in_a_store_of_format_1(store):
    spec = {"problems": ["meeting"], "searchers": ["pure-nash"]}
    assert len(sy.run(spec, store)) == 1
    assert len(sy.load(store, history=True)) == 6


def newer(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")


def scribbled(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (newer, "upgrade Searchyard"),
        (scribbled, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
    ],
)
def test_an_unreadable_store_is_refused_and_left_untouched(store, harm, words):
    path = store / "runs.sqlite"
    harm(path)
    before = path.read_bytes()
    with pytest.raises(sy.SearchyardError, match=words):
        sy.load(store)
    with pytest.raises(sy.SearchyardError, match=words):
        sy.run({"problems": ["meeting"], "searchers": ["pure-nash"]}, store, fresh=True)
    assert path.read_bytes() == before


def test_exports_hold_the_same_rows(store, tmp_path):
    runs = sy.load(store)
    for suffix in ("csv", "jsonl", "parquet"):
        assert searchyard("export", store, tmp_path / f"runs.{suffix}").returncode == 0
    objects = [json.loads(line) for line in (tmp_path / "runs.jsonl").read_text().splitlines()]
    assert [list(row) for row in objects] == [list(runs.columns)] * 4
    assert [row["solution"] for row in objects[1:]] == list(runs["solution"][1:])
    parquet = pd.read_parquet(tmp_path / "runs.parquet")
    pd.testing.assert_series_equal(parquet["expanded"], runs["expanded"])
    assert json.loads(parquet["solution"][3]) == runs["solution"][3]
    assert (parquet["config"][0], pd.read_csv(tmp_path / "runs.csv")["config"][0]) == (
        "=1+1",
        "'=1+1",
    )
    refused = searchyard("export", store, tmp_path / "runs.xlsx")
    assert (refused.returncode, ".parquet" in refused.stderr) == (2, True)
