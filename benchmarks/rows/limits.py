"""How promptly limits, Ctrl-C and the refusal of an oversized spec act."""

import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import searchyard as sy
from benchmarks.harness import Figure
from benchmarks.processes import SEARCHYARD, timed

ENDLESS = "problems: [{use: connect-four}]\nsearchers: [minimax]\nengine: python\nrepeats: 4"
ALIASES = "x-0: &a0 [1]\n" + "".join(f"x-{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
OVERSIZED = (
    "a: [" + "1," * 999_000 + "[" * 200,
    ALIASES,
    "problems: [{use: bash, sweep: {n: {from: 1, to: 1e6}, m: {from: 1, to: 1e6}}}]\n"
    "searchers: [minimax]",
)


@sy.compilable
class Stuck(sy.GameSearcher):
    def search(self, problem: Any, run: sy.Run) -> None:
        while run.generated:
            run.generated |= 1


def measure(quick: bool) -> Iterator[Figure]:
    for engine in ("python", "compiled"):
        spec = {"problems": ["connect-four"], "searchers": [Stuck], "repeats": 3}
        runs = sy.run(spec | {"limits": {"time": 0.5}}, engine=engine)
        work = f"A plugin that never returns ends after its time limit ({engine})"
        yield Figure(work, list(runs["seconds"] - 0.5), " s")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "spec.yaml")
        path.write_text(ENDLESS)
        yield Figure("From Ctrl-C to exit", [_interrupted(path) for _ in range(3)], " s")
        refusals = []
        for text in OVERSIZED:
            path.write_text(text)
            refusals.append(timed(SEARCHYARD, "plan", path, status=2))
    detail = f"at most {max(usage.memory for usage in refusals) >> 20} MiB"
    yield Figure("Refusing an oversized spec", [usage.seconds for usage in refusals], " s", detail)


def _interrupted(spec: Path) -> float:
    runner = subprocess.Popen(
        [SEARCHYARD, "run", spec],
        cwd=spec.parent,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    time.sleep(2)
    started = time.perf_counter()
    runner.send_signal(signal.SIGINT)
    if runner.wait() != 130:
        raise AssertionError(f"the runner exited with {runner.returncode}")
    return time.perf_counter() - started
