"""Stored results as a DataFrame. Whatever compares rows is worked out here, on loading."""

import json
import math
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from searchyard import columns
from searchyard.engine.memory import uncollected
from searchyard.engine.packing import fits_word

_CURRENT = """
SELECT key, seed, batch, plan.instance, plan.config, facts, 1
FROM plan JOIN results ON results.id = plan.result ORDER BY position
"""
_HISTORY = """
SELECT key, seed, batch, coalesce(plan.instance, results.instance),
       coalesce(plan.config, results.config), facts, plan.result IS NOT NULL
FROM results LEFT JOIN plan ON results.id = plan.result ORDER BY results.id
"""


@dataclass
class Rows:
    """Columns that grow a row at a time, from any number of stores."""

    history: bool = False
    size: int = 0
    cells: dict[str, list[Any]] = field(default_factory=dict)
    directories: list[str | None] = field(default_factory=list)
    batches: list[dict[str, Any]] = field(default_factory=list)

    @uncollected()
    def read(self, connection: sqlite3.Connection, directory: str | None) -> None:
        def table(name: str) -> dict[int, str]:
            return dict(connection.execute(f"SELECT id, facts FROM {name} ORDER BY id"))

        batches = [json.loads(facts) for facts in table("batches").values()]
        if not batches:
            return
        instances = table("instances")
        configs = {number: json.loads(facts) for number, facts in table("configs").items()}
        name, instance_number, instance = batches[-1]["name"], None, {}
        for key, seed, batch, at, config, facts, current in connection.execute(
            _HISTORY if self.history else _CURRENT
        ):
            if at != instance_number:
                instance_number, instance = at, json.loads(instances[at])
            row = {"run_id": key, "experiment": name, "seed": seed, **instance, **configs[config]}
            if self.history:
                row |= {"batch": batch, "current": bool(current)}
            self._append(row | json.loads(facts))
        self.directories += [directory] * (self.size - len(self.directories))
        planned, finished = connection.execute(
            "SELECT count(*), count(result) FROM plan"
        ).fetchone()
        self.batches.append(
            batches[-1] | {"directory": directory, "planned": planned, "finished": finished}
        )

    def _append(self, row: dict[str, Any]) -> None:
        size = self.size
        for name, value in row.items():
            cells = self.cells.get(name)
            if cells is None:
                cells = self.cells[name] = []
            if len(cells) < size:
                cells += [None] * (size - len(cells))
            cells.append(value)
        self.size += 1

    def column(self, name: str) -> list[Any]:
        cells = self.cells.get(name, [])
        return cells + [None] * (self.size - len(cells))

    @uncollected()
    def frame(self) -> pd.DataFrame:
        if len(self.batches) > 1:
            self.cells["directory"] = self.directories
        current = self.column("current") if self.history else [True] * self.size
        claims = [
            claim if now else None
            for claim, now in zip(self.column("claims"), current, strict=True)
        ]
        self.cells["disputed"] = _disputed(self.column("instance_key"), claims)
        names = [name for name in columns.ordered(self.cells) if name not in columns.INTERNAL]
        frame = pd.DataFrame({name: _typed(name, self.column(name)) for name in names}, copy=False)
        frame.attrs["batches"] = self.batches
        return frame


def _disputed(instances: Sequence[str], claims: Sequence[dict[str, Any] | None]) -> list[bool]:
    """Whether each row makes a claim that another exact run on its instance contradicts."""
    first: dict[tuple[str, str], Any] = {}
    contested = set()
    for instance, claim in zip(instances, claims, strict=True):
        for topic, value in (claim or {}).items():
            if not _agree(first.setdefault((instance, topic), value), value):
                contested.add((instance, topic))
    if not contested:
        return [False] * len(claims)
    pairs = zip(instances, claims, strict=True)
    return [
        any((instance, topic) in contested for topic in claim or ()) for instance, claim in pairs
    ]


def _agree(first: Any, second: Any) -> bool:
    if first == second:
        return True
    # Two optimal paths may add the same costs in another order.
    floats = isinstance(first, float) and isinstance(second, float)
    whole = floats and first.is_integer() and second.is_integer()
    return floats and not whole and math.isclose(first, second, rel_tol=1e-9)


def _typed(name: str, cells: list[Any]) -> pd.Series:
    fixed = columns.COLUMNS.get(name)
    dtype = fixed if fixed and name != "expected" else _dtype_of(cells)
    if dtype == "string":
        cells = [cell if cell is None or isinstance(cell, str) else _text(cell) for cell in cells]
    try:
        return pd.Series(cells, dtype=dtype)
    except (TypeError, ValueError, OverflowError):
        # A plugin's own kind may put anything in a fixed column, and it must still load.
        return pd.Series(cells, dtype="object")


def _dtype_of(cells: Iterable[Any]) -> str:
    found = set(map(type, cells)) - {type(None)}
    if found & {list, dict}:
        return "object"
    if found == {bool}:
        return "boolean"
    if not found <= {int, float} or not all(fits_word(c) for c in cells if type(c) is int):
        return "string"
    return "Int64" if found == {int} else "Float64"


def _text(cell: Any) -> str:
    return json.dumps(cell).removesuffix(".0")
