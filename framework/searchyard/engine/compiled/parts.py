"""Compile a callee only as far as LLVM's input.

numba optimises every function and turns it into machine code, and then does both again inside each
caller. A search has a hundred callees that are only ever inlined, so once, at the top, is enough.
"""

from typing import Any

from llvmlite import ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NativeLowering

from searchyard.engine.compiled.integers import GuardedLowering, let_sums_wrap


class _NeverLoaded:
    """Stands in for the code generator, which has no symbols of a part to set."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        pass


def _leave_return_slots_unset(function: Any) -> None:
    """numba zeroes each call's result and exception on entry, though the call sets them.

    Once inlined, a function pays for that on every pass, even for calls that it rarely makes.
    """
    steps = [step for block in function.blocks for step in block.instructions]
    calls = [s for s in steps if s.opname == "call" and s.callee.name.startswith("_ZN")]
    slots = {
        id(slot) for call in calls for slot in call.args[:2] if isinstance(slot, ir.AllocaInstr)
    }
    for block in function.blocks[:1]:
        kept = []
        for step in block.instructions:
            if step.opname == "store" and id(step.operands[1]) in slots:
                slots.remove(id(step.operands[1]))
            else:
                kept.append(step)
        block.instructions[:] = kept


class _Part(JITCodeLibrary):
    @property
    def codegen(self) -> Any:
        return _NeverLoaded(self._codegen)

    def add_ir_module(self, module: Any) -> None:
        let_sums_wrap(module)
        for function in module.functions:
            _leave_return_slots_unset(function)
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class PartCompiler(Compiler):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.state.library = _Part(self.state.targetctx.codegen(), "part")

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (GuardedLowering if step is NativeLowering else step, name)
            for step, name in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
