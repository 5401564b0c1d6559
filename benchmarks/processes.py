"""Timing whole processes."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

SEARCHYARD = str(Path(sys.executable).with_name("searchyard"))


class Usage(NamedTuple):
    seconds: float
    memory: int
    """The largest resident size, in bytes, of the process or any one of its children."""


def timed(*command: object, status: int = 0, **environment: str) -> Usage:
    started = time.perf_counter()
    process = subprocess.Popen(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | environment,
    )
    _, ending, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(ending)
    if process.returncode != status:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Usage(time.perf_counter() - started, usage.ru_maxrss * 1024)
