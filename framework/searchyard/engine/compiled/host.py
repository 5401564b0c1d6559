"""The Python side of a compiled call: its arguments, its memory, its limits and its answer."""

import contextlib
import ctypes
import mmap
import struct
from collections.abc import Callable, Sequence
from typing import Any

from searchyard.engine.compiled.loading import entry_point
from searchyard.engine.packing import Packer, Unpackable
from searchyard.engine.run import Run
from searchyard.errors import CompileError

# Compiled code takes small blocks from an arena. Its first words are the host and the bytes used.
ARENA = 2**15
# Large blocks are mapped, so that they grow in place and freeing returns them to the system.
MAPPED_FROM = 2**18
HUGE_PAGES_FROM = 2**21


class CompiledCall:
    """`function(*arguments, run)` in machine code. Making one packs, and compiles if it must."""

    def __init__(self, function: Callable[..., Any], arguments: Sequence[Any]) -> None:
        self._packer = Packer()
        try:
            packed = [self._packer.pack(argument) for argument in arguments]
        except Unpackable as what:
            raise CompileError(f"{function.__qualname__} cannot be given {what}") from None
        self._entry = entry_point(function, tuple(shape for shape, _ in packed))
        self._addresses = [self._packer.address(words) for _, words in packed]

    def __call__(self, run: Run) -> Any:
        host, page = Host(run), run._page
        page.expanded, page.generated, page.next_check = run.expanded, run.generated, run.expanded
        page.clock, page.random_state, page.host = 0.0, run.random_state, host.arena
        try:
            self._entry(*self._addresses, self._packer.address([ctypes.addressof(page)]))
        finally:
            run.expanded, run.generated = page.expanded, page.generated
            run.random_state = page.random_state
            run._kept(host.blocks)
        return host.answer


class Host:
    """What compiled code calls back. Every method returns an integer."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.watch = run._watch
        self.answer: Any = None
        self.blocks: dict[int, bytearray | mmap.mmap] = {}
        self.held = 0
        self.arena = self.allocate(ARENA)
        struct.pack_into("Pq", self.blocks[self.arena], 0, id(self), 16)

    def checkpoint(self, expanded: int) -> int:
        next_check = self.watch.checkpoint(expanded)
        self.watch.page.clock = self.watch.elapsed()
        return next_check

    def metric(self, name: str, value: Any) -> int:
        self.run.metric(name, value)
        return 0

    def deliver(self, answer: Any) -> int:
        self.answer = answer
        return 0

    def allocate(self, size: int) -> int:
        size = max(size, 8)
        self._account(size)
        if size < MAPPED_FROM:
            return self._keep(bytearray(size))
        try:
            return self._keep(mmap.mmap(-1, size, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS))
        except OSError as error:
            raise MemoryError from error

    def reallocate(self, address: int, size: int) -> int:
        block = self.blocks[address]
        if isinstance(block, mmap.mmap) and hasattr(mmap, "MADV_HUGEPAGE"):
            self._account(size - len(block))
            try:
                block.resize(size)
            except OSError as error:
                raise MemoryError from error
            return self._keep(self.blocks.pop(address))
        larger = self.allocate(size)
        ctypes.memmove(larger, address, min(size, len(block)))
        self.release(address)
        return larger

    def release(self, address: int) -> int:
        self.held -= len(self.blocks.pop(address))
        return 0

    def _account(self, more: int) -> None:
        self.held += more
        self.watch.hold(self.held)

    def _keep(self, block: bytearray | mmap.mmap) -> int:
        large = isinstance(block, mmap.mmap) and len(block) >= HUGE_PAGES_FROM
        if large and hasattr(mmap, "MADV_HUGEPAGE"):
            # Hash tables miss the TLB on nearly every probe without them.
            with contextlib.suppress(OSError):
                block.madvise(mmap.MADV_HUGEPAGE)  # type: ignore[union-attr]
        address = ctypes.addressof(ctypes.c_char.from_buffer(block))
        self.blocks[address] = block
        return address
