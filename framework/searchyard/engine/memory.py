"""Measuring and returning the memory that a process holds."""

import ctypes
import gc
import mmap
import os
import sys
import weakref
from array import array
from typing import Any

from searchyard.components import Component

libc = ctypes.CDLL(None)


class Gauge:
    """Reads a process's resident memory, less the files it maps: libraries are not a run's."""

    def __init__(self, pid: int) -> None:
        self._statm = -1
        self._process: Any = None
        if sys.platform == "linux":
            # Reading an open file again is ten times as fast as psutil, and tiny runs notice.
            self._statm = os.open(f"/proc/{pid}/statm", os.O_RDONLY)
            weakref.finalize(self, os.close, self._statm)
        else:
            import psutil

            self._process = psutil.Process(pid)

    def read(self) -> int:
        if self._statm < 0:
            return int(self._process.memory_info().rss)
        _, resident, shared, _ = os.pread(self._statm, 128, 0).split(maxsplit=3)
        return (int(resident) - int(shared)) * mmap.PAGESIZE


def give_back() -> None:
    """Return freed memory to the system, so that the next run's growth is its own."""
    gc.collect()
    if hasattr(libc, "malloc_trim"):
        libc.malloc_trim(0)


def size_of(value: Any, depth: int = 0) -> int:
    """The bytes in a component's tables. A collection is judged by its first item."""
    if isinstance(value, Component):
        return sum(size_of(part, depth + 1) for part in vars(value).values())
    if isinstance(value, bytes | bytearray | array | memoryview):
        return memoryview(value).nbytes
    if isinstance(value, list | tuple | dict | set) and value and depth < 6:
        first = next(iter(value.items() if isinstance(value, dict) else value))
        if len(value) <= 8 and not isinstance(value, dict):
            return sys.getsizeof(value) + sum(size_of(item, depth + 1) for item in value)
        return sys.getsizeof(value) + len(value) * size_of(first, depth + 1)
    return int(getattr(value, "nbytes", 0))
