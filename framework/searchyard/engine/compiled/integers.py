"""Where numba's integers would silently part from Python's."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

_SHIFTS = (operator.lshift, operator.rshift, operator.ilshift, operator.irshift)
_TOO_FAR = (
    "compiled code shifted by more than 63 places, so this instance does not fit in 64 bits. "
    "Set `python_only` for such instances, or use `engine: python`."
)


def let_sums_wrap(module: Any) -> None:
    """numba tells LLVM that sums never overflow, which miscompiles those that should wrap."""
    for function in module.functions:
        for block in function.blocks:
            for instruction in block.instructions:
                if instruction.opname in ("add", "sub", "mul") and "nsw" in instruction.flags:
                    instruction.flags = []


class _GuardedLower(Lower):
    def lower_binop(self, result: Any, expression: Any, operation: Any) -> Any:
        # A bitboard that outgrows its word would otherwise give wrong answers that look right.
        given = self.typeof(expression.rhs.name)
        if operation in _SHIFTS and isinstance(given, types.Integer):
            places = self.loadvar(expression.rhs.name)
            places = self.context.cast(self.builder, places, given, types.int64)
            too_far = self.builder.icmp_unsigned(">", places, places.type(63))
            with cgutils.if_unlikely(self.builder, too_far):
                self.return_exception(OverflowError, (_TOO_FAR,), expression.loc)
        return super().lower_binop(result, expression, operation)


@register_pass(mutates_CFG=True, analysis_only=False)
class GuardedLowering(NativeLowering):
    _name = "guarded_lowering"

    @property
    def lowering_class(self) -> Any:
        return _GuardedLower
