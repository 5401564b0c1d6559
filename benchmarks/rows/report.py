"""The size of a report, and how its time grows with the rows."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import searchyard as sy
from benchmarks.harness import Figure

SPEC = {
    "problems": [{"use": "sliding-puzzle", "random": {"count": 50, "walk": 16}}],
    "searchers": ["bfs", "greedy", {"use": "astar", "sweep": {"weight": [1, 2]}}],
    "heuristics": ["manhattan"],
    "limits": {"expansions": 5000},
    "engine": "python",
}


def enlarged(runs: pd.DataFrame, rows: int) -> pd.DataFrame:
    """Real rows, failures included, copied as further instances with their measures scattered."""
    large = runs.iloc[np.arange(rows) % len(runs)].reset_index(drop=True)
    copy = pd.Series(np.arange(rows) // len(runs)).astype("string")
    scatter = np.random.default_rng(0).lognormal(0, 0.3, rows)
    large["instance"] += "-" + copy
    large["seconds"] *= scatter
    for name in ("expanded", "generated"):
        large[name] = (large[name] * scatter).round().astype("Int64")
    return large


def measure(quick: bool) -> Iterator[Figure]:
    runs = sy.run(SPEC)
    small, large = enlarged(runs, 10_000), enlarged(runs, 100_000)
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "report.html"

        def seconds(batch: pd.DataFrame) -> float:
            began = time.process_time()
            sy.report(batch, page)
            return time.process_time() - began

        seconds(runs)
        times = [(seconds(small), seconds(large)) for _ in range(1 if quick else 3)]
        megabytes = page.stat().st_size / 1e6
    failures = (large["status"] != "solved").sum()
    yield Figure("Report on 100,000 runs, size", [megabytes], " MB", f"{failures:,} are failures")
    yield Figure(
        "Report on 100,000 runs, time over that for 10,000",
        [slow / fast for fast, slow in times],
        detail="{:.3g} s against {:.3g} s".format(*np.median(times, axis=0)[::-1]),
    )
