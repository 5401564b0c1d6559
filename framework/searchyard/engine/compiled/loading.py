"""Machine code for a function and the shapes of its arguments: from memory, from disk, or new.

numba's own cache looks only at the file that defines a function, and so serves stale code when a
method elsewhere changes. This one is keyed on all the code that the call can reach.
"""

import functools
import hashlib
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from searchyard.engine import cache
from searchyard.engine.packing import Shape
from searchyard.errors import CompileError
from searchyard.fingerprint import code_digest

_entries: dict[tuple[Any, Shape], CompileResult | CompileError] = {}


def entry_point(function: Callable[..., Any], shapes: tuple[Shape, ...]) -> Callable[..., None]:
    """A function of the packed arguments' addresses and the run's."""
    found = _entries.get((function, shapes))
    if found is None:
        try:
            found = _load(function, shapes)
        except CompileError as error:
            found = error
        _entries[function, shapes] = found
    if isinstance(found, CompileError):
        raise CompileError(*found.args)
    return found.entry_point


def _load(function: Callable[..., Any], shapes: tuple[Shape, ...]) -> CompileResult:
    key = hashlib.sha256(f"{_toolchain()}{code_digest(function, shapes)}".encode()).hexdigest()[:32]
    fresh: list[CompileResult] = []

    def make() -> bytes:
        from searchyard.engine.compiled.compiler import compile_entry, serialize

        fresh.append(compile_entry(function, shapes, key))
        return serialize(fresh[0])

    stored = cache.fetch(f"code/{key}", make)
    if fresh:
        return fresh[0]
    context = cpu_target.target_context
    rtsys.initialize(context)
    return CompileResult._rebuild(context, *pickle.loads(stored))


@functools.cache
def _toolchain() -> str:
    """The engine's own source, the compiler and the processor."""
    engine = hashlib.sha256()
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        engine.update(source.read_bytes())
    processor = cpu_target.target_context.codegen().magic_tuple()
    options = numba.config.BOUNDSCHECK, int(numba.config.OPT)
    return f"{engine.hexdigest()}{numba.__version__}{sys.version}{processor}{options}"
