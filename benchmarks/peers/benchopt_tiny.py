"""Seconds per run of a benchopt benchmark whose solver does next to nothing, on two jobs."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

FILES = {
    "objective.py": """
from benchopt import BaseObjective

class Objective(BaseObjective):
    name = "tiny"
    def set_data(self, n): self.n = n
    def get_objective(self): return {"n": self.n}
    def evaluate_result(self, cost): return {"value": cost}
    def get_one_result(self): return {"cost": 0}
""",
    "datasets/numbers.py": """
from benchopt import BaseDataset

class Dataset(BaseDataset):
    name = "numbers"
    parameters = {"n": list(range(INSTANCES))}
    def get_data(self): return {"n": self.n}
""",
    "solvers/add.py": """
from benchopt import BaseSolver

class Solver(BaseSolver):
    name = "add"
    sampling_strategy = "run_once"
    parameters = {"weight": list(range(10))}
    def set_objective(self, n): self.n = n
    def run(self, _): self.cost = self.n + self.weight
    def get_result(self): return {"cost": self.cost}
""",
}

runs = json.load(sys.stdin)["runs"]
with tempfile.TemporaryDirectory() as folder:
    for name, text in FILES.items():
        Path(folder, name).parent.mkdir(exist_ok=True)
        Path(folder, name).write_text(text.replace("INSTANCES", str(runs // 10)))
    benchopt = Path(sys.executable).with_name("benchopt")
    command = [benchopt, "run", folder, "--no-plot", "--n-jobs", "2", "--timeout", "10"]
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - started
    (results,) = Path(folder, "outputs").glob("*.parquet")
    assert len(pd.read_parquet(results)) == runs
print(seconds / runs)
