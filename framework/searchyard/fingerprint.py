"""Digests of live code: what it does and the values that it reads, wherever it was defined.

Compiled code and cached tables are keyed on these, and so are components from a notebook.
"""

import dis
import functools
import hashlib
import sys
import types
from collections.abc import Iterator
from typing import Any

_LIBRARIES = sys.stdlib_module_names | {"numba", "numpy", "scipy", "pandas", "llvmlite"}
_PLAIN = (int, float, complex, str, bytes, range, type(None))
_BOOKKEEPING = {"__dict__", "__weakref__", "__doc__", "__firstlineno__", "__slotnames__"}


def is_library(value: Any) -> bool:
    module = value.__name__ if isinstance(value, types.ModuleType) else value.__module__
    return (module or "").partition(".")[0] in _LIBRARIES - {"__main__"}


def references(function: types.FunctionType) -> Iterator[Any]:
    """The globals, attributes of modules and enclosed values that a function reads."""
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:
            continue
    for first, *attributes in _global_paths(function.__code__):
        if first not in function.__globals__:
            continue
        value = function.__globals__[first]
        for attribute in attributes:
            if isinstance(value, types.ModuleType) and hasattr(value, attribute):
                value = getattr(value, attribute)
        yield value


@functools.cache
def _global_paths(code: types.CodeType) -> list[list[str]]:
    paths: list[list[str]] = []
    extending = False
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            paths.append([instruction.argval])
            extending = True
        elif extending and instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            paths[-1].append(instruction.argval)
        elif instruction.opname != "EXTENDED_ARG":
            extending = False
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            paths += _global_paths(constant)
    return paths


def code_digest(*values: Any, collections: bool = False) -> str:
    """A digest of functions, classes and all that they reach.

    Global lists, dicts and other objects count only with `collections`, since in a module they
    are mostly caches, and compiled code cannot read them.
    """
    walk = _Walk(collections)
    for value in values:
        walk.add(value)
    return walk.digest.hexdigest()


class _Walk:
    def __init__(self, collections: bool) -> None:
        self.digest = hashlib.sha256()
        self.collections = collections
        self.seen: dict[int, Any] = {}

    def note(self, *parts: Any) -> None:
        self.digest.update(repr(parts).encode())

    def add(self, value: Any) -> None:
        if isinstance(value, _PLAIN):
            self.note(hex(value) if type(value) is int else value)
        elif isinstance(value, tuple):
            self.note("tuple", len(value))
            for item in value:
                self.add(item)
        elif isinstance(value, frozenset):
            self.note(sorted(map(repr, value)))
        elif isinstance(value, types.ModuleType):
            self.note(value.__name__)
        elif id(value) in self.seen:
            self.note("again", getattr(value, "__qualname__", ""))
        else:
            self.seen[id(value)] = value
            self.add_object(value)

    def add_object(self, value: Any) -> None:
        if isinstance(value, types.CodeType):
            self.note(value.co_code, value.co_names, value.co_varnames, value.co_exceptiontable)
            self.add(value.co_consts)
        elif isinstance(value, type | types.FunctionType | types.BuiltinFunctionType):
            self.note(value.__module__, value.__qualname__)
            if not is_library(value):
                self.add_definition(value)
        elif isinstance(value, property):
            self.add(value.fget)
        elif inner := _wrapped(value):
            self.add(inner)
        elif type(value).__module__ == "numpy" and hasattr(value, "tobytes"):
            self.note(str(value.dtype), value.shape)
            self.digest.update(value.tobytes())
        else:
            self.note(type(value).__qualname__)
            if self.collections:
                self.add_contents(value)

    def add_definition(self, value: Any) -> None:
        if isinstance(value, types.FunctionType):
            self.add((value.__code__, value.__defaults__, *(value.__kwdefaults__ or {}).items()))
            self.add(tuple(references(value)))
        elif isinstance(value, type):
            self.add(value.__bases__)
            self.add(tuple(item for item in vars(value).items() if item[0] not in _BOOKKEEPING))

    def add_contents(self, value: Any) -> None:
        if isinstance(value, dict):
            self.add(tuple(value.items()))
        elif isinstance(value, set):
            self.add(frozenset(value))
        elif isinstance(value, list | bytearray):
            self.add(tuple(value))
        elif not is_library(type(value)):
            self.add((type(value), *getattr(value, "__dict__", {}).items()))
        elif " at 0x" not in (text := repr(value)):
            self.note(text, tuple(value) if hasattr(value, "__len__") else ())


def _wrapped(value: Any) -> Any:
    """The function inside a class method, a cache or another decorator."""
    if isinstance(value, functools.partial):
        return (value.func, value.args, *value.keywords.items())
    return getattr(value, "__func__", None) or getattr(value, "__wrapped__", None)
