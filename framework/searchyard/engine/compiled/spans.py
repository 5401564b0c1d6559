"""A list in compiled code: an address and a length, with no owner and no reference counts."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.core.typing import templates
from numba.extending import (
    box,
    intrinsic,
    make_attribute_wrapper,
    models,
    overload,
    overload_method,
    register_model,
)

from searchyard.engine.compiled import cells
from searchyard.engine.compiled.functions import INLINE


class Span(types.IterableType):
    """`constant` spans are a problem's or heuristic's lists, which runs share."""

    def __init__(self, stored: Any, constant: bool = False) -> None:
        self.stored = stored
        self.constant = constant
        self.region = None if constant else f"items of {stored}"
        super().__init__(f"{'table' if constant else 'list'}[{stored}]")

    @property
    def iterator_type(self) -> Any:
        return SpanIterator(self)


class SpanIterator(types.SimpleIteratorType):
    def __init__(self, span: Span) -> None:
        self.span = span
        super().__init__(f"iterator[{span}]", cells.widened(span.stored))


@register_model(Span)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, span: Span) -> None:
        super().__init__(manager, span, [("data", types.voidptr), ("size", types.int64)])


@register_model(SpanIterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: SpanIterator) -> None:
        members = [("span", iterator.span), ("next", types.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, members)


make_attribute_wrapper(Span, "size", "size")


def _cell(context: Any, builder: Any, span: Span, value: Any, index: Any) -> Any:
    item = context.get_data_type(span.stored)
    data = builder.bitcast(builder.extract_value(value, 0), item.as_pointer())
    return builder.gep(data, [index], inbounds=True)


def _read(context: Any, builder: Any, span: Span, value: Any, index: Any) -> Any:
    cell = _cell(context, builder, span, value, index)
    return cells.load(context, builder, cell, span.stored, span.region)


def _write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    span, _, item = signature.args
    cell = _cell(context, builder, span, values[0], values[1])
    cells.store(context, builder, cell, span.stored, span.region, values[2], item)
    return context.get_dummy_value()


def _make(context: Any, builder: Any, span: Span, data: Any, size: Any) -> Any:
    made = cgutils.create_struct_proxy(span)(context, builder)
    made.data, made.size = builder.bitcast(data, cgutils.voidptr_t), size
    return made._getvalue()


@intrinsic
def get(typing: Any, span: Any, index: Any) -> Any:
    """`span[index]`, for an index known not to be negative."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _read(context, builder, span, *values)

    return cells.widened(span.stored)(span, types.int64), emit


@intrinsic
def put(typing: Any, span: Any, index: Any, item: Any) -> Any:
    """`span[index] = item`, for an index known not to be negative."""
    return _writing(span, index, item), _write


@intrinsic
def part(typing: Any, span: Any, first: Any, size: Any) -> Any:
    """A view of `size` items from `first`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = _cell(context, builder, span, values[0], values[1])
        return _make(context, builder, span, data, values[2])

    return span(span, types.int64, types.int64), emit


@intrinsic
def span_at(typing: Any, address: Any, size: Any, example: Any) -> Any:
    """The memory at `address`, as `size` items like `example`."""
    span = Span(types.unliteral(example))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = builder.inttoptr(values[0], cgutils.voidptr_t)
        return _make(context, builder, span, data, values[1])

    return span(types.int64, types.int64, example), emit


@intrinsic
def moved(typing: Any, span: Any, address: Any, size: Any) -> Any:
    """The memory at `address`, as `size` items like those of `span`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = builder.inttoptr(values[1], cgutils.voidptr_t)
        return _make(context, builder, span, data, values[2])

    return span(span, types.int64, types.int64), emit


@intrinsic
def address_of(typing: Any, span: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(builder.extract_value(values[0], 0), cells.WORD)

    return types.int64(span), emit


@intrinsic
def item_size(typing: Any, span: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cells.WORD(cells.size_of(context, span.stored))

    return types.int64(span), emit


@intrinsic
def prefetch(typing: Any, span: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        cell = builder.bitcast(_cell(context, builder, span, *values), cgutils.voidptr_t)
        builder.call(hint, [cell, number(0), number(3), number(1)])
        return context.get_dummy_value()

    return types.none(span, types.int64), emit


# The commonest operations are emitted in place: each overload would be a function to compile.
def _typed(operation: Any, signature_of: Any) -> None:
    class Template(templates.AbstractTemplate):
        def generic(self, arguments: Any, keywords: Any) -> Any:
            return signature_of(*arguments) if isinstance(arguments[0], Span) else None

    templates.infer_global(operation)(Template)


def _is_index(index: Any) -> bool:
    return isinstance(index, types.Integer | types.Boolean)


def _reading(span: Span, index: Any) -> Any:
    return cells.widened(span.stored)(span, types.int64) if _is_index(index) else None


def _writing(span: Span, index: Any, item: Any) -> Any:
    if span.constant:
        raise TypingError("searchyard: a component's list is read-only. Use an array.array.")
    if not cells.storable(item, span.stored):
        raise TypingError(f"searchyard: a container of {span.stored} cannot hold a {item}.")
    return types.none(span, types.int64, item) if _is_index(index) else None


_typed(len, lambda span: types.int64(span))
_typed(operator.getitem, _reading)
_typed(operator.setitem, _writing)


def _from_front(builder: Any, span: Any, index: Any) -> Any:
    from_back = builder.add(index, builder.extract_value(span, 1))
    return builder.select(builder.icmp_signed("<", index, index.type(0)), from_back, index)


@lower_builtin(len, Span)
def _length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


@lower_builtin(operator.getitem, Span, types.Integer)
def _getitem(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _read(context, builder, signature.args[0], values[0], _from_front(builder, *values))


@lower_builtin(operator.setitem, Span, types.Integer, types.Any)
def _setitem(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    span, index, item = values
    return _write(context, builder, signature, (span, _from_front(builder, span, index), item))


@overload(bool, jit_options=INLINE, strict=False)
def _truth(span: Any) -> Any:
    return (lambda span: span.size > 0) if isinstance(span, Span) else None


@overload(operator.getitem, jit_options=INLINE, strict=False)
def _slice(span: Any, index: Any) -> Any:
    def view(span: Any, index: Any) -> Any:
        first, end, _ = index.indices(span.size)
        return part(span, first, max(0, end - first))

    return view if isinstance(span, Span) and index == types.slice2_type else None


def _position(span: Any, item: Any) -> int:
    for index in range(span.size):
        if get(span, index) == item:
            return index
    raise ValueError("the item is not in the list")


def _has(span: Any, item: Any) -> bool:
    for index in range(span.size):  # noqa: SIM110 (numba has no generator expressions)
        if get(span, index) == item:
            return True
    return False


@overload(operator.contains, jit_options=INLINE, strict=False)
def _contains(span: Any, item: Any) -> Any:
    return _has if isinstance(span, Span) else None


@overload_method(Span, "index", jit_options=INLINE, strict=False)
def _index(span: Any, item: Any) -> Any:
    return _position


@overload(sum, jit_options=INLINE, strict=False)
def _sum(span: Any) -> Any:
    def total(span: Any) -> Any:
        added = 0
        for item in span:
            added += item
        return added

    return total if isinstance(span, Span) else None


@lower_builtin("getiter", Span)
def iterate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    iterator = cgutils.create_struct_proxy(signature.return_type)(context, builder)
    iterator.span = values[0]
    iterator.next = cgutils.alloca_once_value(builder, cells.WORD(0))
    return iterator._getvalue()


@lower_builtin("iternext", SpanIterator)
@iternext_impl(RefType.BORROWED)
def _advance(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    iterator = cgutils.create_struct_proxy(signature.args[0])(context, builder, value=values[0])
    index = builder.load(iterator.next)
    remains = builder.icmp_signed("<", index, builder.extract_value(iterator.span, 1))
    result.set_valid(remains)
    with builder.if_then(remains):
        result.yield_(_read(context, builder, signature.args[0].span, iterator.span, index))
        builder.store(cgutils.increment_index(builder, index), iterator.next)


@box(Span)
def _to_python(span: Span, value: Any, boxing: Any) -> Any:
    size = boxing.builder.extract_value(value, 1)
    items = boxing.pyapi.list_new(size)
    with cgutils.for_range(boxing.builder, size) as loop:
        item = _read(boxing.context, boxing.builder, span, value, loop.index)
        boxing.pyapi.list_setitem(items, loop.index, boxing.box(cells.widened(span.stored), item))
    return items
