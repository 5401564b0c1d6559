"""Everyday Python that numba lacks."""

from typing import Any

from numba import types
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import overload, overload_method

from searchyard.engine import bits
from searchyard.engine.compiled.functions import INLINE, twin
from searchyard.engine.tuples import replaced


def _has(items: Any, truth: bool) -> bool:
    for item in items:  # noqa: SIM110 (numba has no generator expressions)
        if bool(item) == truth:
            return True
    return False


overload(_has, jit_options=INLINE, strict=False)(lambda items, truth: _has)


@overload(any, jit_options=INLINE, strict=False)
def _any(items: Any) -> Any:
    return (lambda items: _has(items, True)) if isinstance(items, types.IterableType) else None


@overload(all, jit_options=INLINE, strict=False)
def _all(items: Any) -> Any:
    return (lambda items: not _has(items, False)) if isinstance(items, types.IterableType) else None


@overload_method(types.Integer, "bit_count", jit_options=INLINE, strict=False)
def _bit_count(value: Any) -> Any:
    return lambda value: bits.popcount(abs(value))


@overload_method(types.Integer, "bit_length", jit_options=INLINE, strict=False)
def _bit_length(value: Any) -> Any:
    return lambda value: bits.highest_bit(abs(value)) + 1


@twin(replaced)
def _replaced(items: Any, index: Any, item: Any) -> Any:
    def checked(items: Any, index: int, item: Any) -> Any:
        if not -len(items) <= index < len(items):
            raise IndexError("tuple index out of range")
        return tuple_setitem(items, index + len(items) if index < 0 else index, item)

    return checked if isinstance(items, types.UniTuple) else None
