"""The machine instructions behind `searchyard.bits`."""

from typing import Any

from llvmlite import ir
from numba import literal_unroll, types
from numba.extending import lower_builtin, type_callable

from searchyard.engine import bits
from searchyard.engine.compiled import spans
from searchyard.engine.compiled.functions import admit, replace, twin


def _instruction(function: Any, words: int, emit: Any) -> None:
    """Emit `function` in place. Its arguments are cast to words on the way in."""
    replace(function)
    type_callable(function)(lambda typing: lambda value, places=None: _signature(words))
    lower = lower_builtin(function, *[types.int64] * words)
    lower(lambda context, builder, signature, values: emit(builder, *values))


def _signature(words: int) -> Any:
    return types.int64(*[types.int64] * words)


def _places(builder: Any, places: Any) -> Any:
    # LLVM leaves longer shifts undefined; the processor applies this mask for free.
    return builder.and_(places, places.type(63))


_instruction(bits.wrap, 1, lambda builder, a: a)
_instruction(bits.shift_left, 2, lambda builder, a, b: builder.shl(a, _places(builder, b)))
_instruction(bits.shift_right, 2, lambda builder, a, b: builder.lshr(a, _places(builder, b)))
_instruction(bits.popcount, 1, lambda builder, a: builder.ctpop(a))
_instruction(bits.lowest_bit, 1, lambda builder, a: builder.cttz(a, ir.IntType(1)(0)))
admit(bits.mix)


@twin(bits.prefetch)
def _prefetch(table: Any, index: Any) -> Any:
    if isinstance(table, spans.Span):
        return lambda table, index: spans.prefetch(table, index)
    return lambda table, index: None


@twin(bits.hash_of)
def _hash_of(state: Any) -> Any:
    if not isinstance(state, types.BaseTuple):
        return lambda state: bits.mix(bits.wrap(state))

    def alike(state: Any) -> int:
        mixed = 1
        for part in state:
            mixed = mixed * 31 + bits.hash_of(part)
        return bits.mix(mixed)

    def unlike(state: Any) -> int:
        mixed = 1
        for part in literal_unroll(state):
            mixed = mixed * 31 + bits.hash_of(part)
        return bits.mix(mixed)

    return alike if isinstance(state, types.UniTuple) else unlike
