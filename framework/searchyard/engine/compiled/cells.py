"""Reading and writing typed memory, with tags that tell LLVM what cannot overlap."""

from typing import Any

from llvmlite import ir
from numba import types

WORD = ir.IntType(64)


def widened(stored: Any) -> Any:
    """The type that reading gives. Narrow or unsigned numbers would poison later arithmetic."""
    if isinstance(stored, types.Integer):
        return types.int64
    if isinstance(stored, types.Float):
        return types.float64
    if isinstance(stored, types.BaseAnonymousTuple):
        return types.BaseTuple.from_types([widened(part) for part in stored])
    return stored


def storable(value: Any, stored: Any) -> bool:
    """Whether a cell takes the value whole. A float is never cut down to an integer."""
    if isinstance(stored, types.BaseTuple):
        alike = isinstance(value, types.BaseTuple) and len(value) == len(stored)
        return alike and all(map(storable, value, stored))
    if isinstance(stored, types.Float):
        return isinstance(value, types.Float | types.Integer | types.Boolean)
    if isinstance(stored, types.Integer):
        return isinstance(value, types.Integer | types.Boolean)
    return types.unliteral(value) == stored


def _tag(builder: Any, region: str) -> Any:
    module = builder.module
    node = module.add_metadata([region, module.add_metadata(["searchyard"]), WORD(0)])
    return module.add_metadata([node, node, WORD(0)])


def load(context: Any, builder: Any, pointer: Any, stored: Any, region: str | None) -> Any:
    """Read a cell. Cells of different regions never overlap, and those of None never change."""
    model = context.data_model_manager[stored]
    raw = builder.load(builder.bitcast(pointer, model.get_data_type().as_pointer()))
    if region is None:
        raw.set_metadata("invariant.load", builder.module.add_metadata([]))
    else:
        raw.set_metadata("tbaa", _tag(builder, region))
    value = model.from_data(builder, raw)
    if isinstance(stored, types.Array):
        # An owner known to be null lets LLVM drop the reference counting.
        value = builder.insert_value(value, value.type.elements[0](None), 0)
    return context.cast(builder, value, stored, widened(stored))


def store(
    context: Any, builder: Any, pointer: Any, stored: Any, region: Any, value: Any, given: Any
) -> None:
    model = context.data_model_manager[stored]
    raw = model.as_data(builder, context.cast(builder, value, given, stored))
    written = builder.store(raw, builder.bitcast(pointer, raw.type.as_pointer()))
    written.set_metadata("tbaa", _tag(builder, region))


def size_of(context: Any, stored: Any) -> int:
    return int(context.get_abi_sizeof(context.get_data_type(stored)))
