"""The machine instructions behind `searchyard.bits`."""

from typing import Any

from llvmlite import ir
from numba import literal_unroll, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

from searchyard.engine import bits
from searchyard.engine.compiled import objects, spans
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
_instruction(
    bits.highest_bit,
    1,
    lambda builder, a: builder.sub(a.type(63), builder.ctlz(a, ir.IntType(1)(0))),
)
admit(bits.mix)


class _Ones(types.SimpleIterableType):
    """What `bits.ones` returns: the word itself."""


class _OnesIterator(types.SimpleIteratorType):
    """The address of the bits still to come."""


@register_model(_Ones)
class _OnesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, ones: _Ones) -> None:
        super().__init__(manager, ones, ir.IntType(64))


@register_model(_OnesIterator)
class _OnesIteratorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, iterator: _OnesIterator) -> None:
        super().__init__(manager, iterator, ir.IntType(64).as_pointer())


_ONES = _Ones("ones", _OnesIterator("iterator[ones]", types.int64))
replace(bits.ones)
type_callable(bits.ones)(lambda typing: lambda value: _ONES(types.int64))
lower_builtin(bits.ones, types.int64)(lambda context, builder, signature, values: values[0])


@lower_builtin("getiter", _Ones)
def _iterate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return cgutils.alloca_once_value(builder, values[0])


@lower_builtin("iternext", _OnesIterator)
@iternext_impl(RefType.UNTRACKED)
def _advance(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    rest = builder.load(values[0])
    result.set_valid(builder.icmp_signed("!=", rest, rest.type(0)))
    result.yield_(builder.cttz(rest, ir.IntType(1)(0)))
    builder.store(builder.and_(rest, builder.sub(rest, rest.type(1))), values[0])


@twin(bits.prefetch)
def _prefetch(table: Any, index: Any) -> Any:
    if isinstance(table, spans.Span):
        return lambda table, index: spans.prefetch(table, index)
    if isinstance(table, objects.Sequence):
        return lambda table, index: spans.prefetch(table.as_span(), index)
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
