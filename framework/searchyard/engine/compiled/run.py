"""The `run` of compiled searchers. Whatever is rare, it asks of its host in Python."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from searchyard.engine.compiled import bits, containers  # noqa: F401 (bits adds overloads)
from searchyard.engine.compiled.functions import outlined
from searchyard.engine.compiled.host import ARENA
from searchyard.engine.compiled.objects import Object
from searchyard.engine.compiled.queue import new_queue
from searchyard.engine.compiled.spans import address_of, get, item_size, moved, put, span_at
from searchyard.engine.run import SharedRun


def _host_method(name: str) -> Any:
    """A compiled function that calls `Host.<name>` and passes on its integer or its exception."""

    @intrinsic
    def call(typing: Any, host: Any, arguments: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            api = context.get_python_api(builder)
            # Boxing takes over a reference.
            context.nrt.incref(builder, arguments, values[1])
            boxed = api.from_native_value(arguments, values[1], context.get_env_manager(builder))
            with cgutils.if_unlikely(builder, cgutils.is_null(builder, boxed)):
                context.call_conv.return_exc(builder)
            owner = builder.load(builder.inttoptr(values[0], api.pyobj.as_pointer()))
            method = api.object_getattr_string(owner, name)
            reply = api.call(method, boxed)
            api.decref(method)
            api.decref(boxed)
            with cgutils.if_unlikely(builder, cgutils.is_null(builder, reply)):
                context.call_conv.return_exc(builder)
            number = api.long_as_longlong(reply)
            api.decref(reply)
            return number

        return types.int64(types.int64, arguments), emit

    return call


@intrinsic
def _copy(typing: Any, target: Any, source: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        ends = (builder.inttoptr(address, cgutils.voidptr_t) for address in values[:2])
        cgutils.raw_memcpy(builder, *ends, values[2], 1)
        return context.get_dummy_value()

    return types.none(types.int64, types.int64, types.int64), emit


_checkpoint = _host_method("checkpoint")
_allocate = _host_method("allocate")
_reallocate = _host_method("reallocate")
_release = _host_method("release")
_metric = _host_method("metric")
_deliver = _host_method("deliver")


class CompiledRun(SharedRun):
    """See `Run` for the public methods. The fields are the first words of the watch's page."""

    next_check: int
    host: int
    """The address of the host's arena."""
    tracing = False

    def expand(self) -> None:
        if containers.rarely(self.expanded >= self.next_check):
            self.checkpoint()
        self.expanded += 1

    @outlined
    def checkpoint(self) -> None:
        self.next_check = _checkpoint(self.host, (self.expanded,))

    @outlined
    def metric(self, name: str, value: Any) -> None:
        _metric(self.host, (name, value))

    def trace(self, event: str, *values: Any) -> None:
        pass

    def deliver(self, answer: Any) -> None:
        _deliver(self.host, (answer,))

    def array(self, size: int, fill: Any) -> Any:
        items = self.zeros(size, fill)
        # Fresh memory is zero already, and costs nothing until it is touched.
        if size > 0 and fill != items[0]:
            for index in range(size):
                put(items, index, fill)
        return items

    def vector(self, example: Any) -> Any:
        return containers.make_vector(self, (self.zeros(64, example), 0, self))

    def index(self, example: Any) -> Any:
        return self.index_below(example, 0)

    def index_below(self, example: Any, count: int) -> Any:
        slots = self.zeros(256, np.uint32(0))
        return containers.make_index(self, (self.vector(example), slots, 255, count, 0, self))

    def tree(self, problem: Any, reopen: bool = True) -> Any:
        states = self.index_below(problem.start, problem.state_count)
        states.add(problem.start)
        links = self.zeros(64, np.uint32(0))
        short, wide = self.zeros(64, np.uint16(0)), self.zeros(0, problem.zero_cost())
        fields = (states, links, short, wide, new_queue(self), 0, reopen, 0, problem, self)
        return containers.make_tree(self, fields)

    def queue(self) -> Any:
        return new_queue(self)

    @outlined
    def reserve(self, size: int) -> int:
        """The address of `size` zero bytes, which are freed when the run ends."""
        # Small blocks come from the arena, so that a short search never waits for its host.
        arena = span_at(self.host, ARENA // 8, 0)
        used, size = get(arena, 1), (size + 15) & -16
        if size > ARENA // 8 or used + size >= ARENA:
            return _allocate(self.host, (size,))
        put(arena, 1, used + size)
        return self.host + used

    @outlined
    def enlarge(self, address: int, size: int, larger: int) -> int:
        if not self.host <= address < self.host + ARENA:
            return _reallocate(self.host, (address, larger))
        target = self.reserve(larger)
        _copy(target, address, size)
        return target

    def zeros(self, size: int, example: Any) -> Any:
        size = max(size, 0)
        return span_at(self.reserve(size * item_size(span_at(0, 0, example))), size, example)

    def resize(self, items: Any, size: int) -> Any:
        """Move `items` to a larger block, for `size` of them. The new ones are not zeroed."""
        each = item_size(items)
        return moved(items, self.enlarge(address_of(items), items.size * each, size * each), size)

    def release(self, items: Any) -> None:
        if not self.host <= address_of(items) < self.host + ARENA:
            _release(self.host, (address_of(items),))


RUN = Object(
    CompiledRun,
    {
        "expanded": types.int64,
        "generated": types.int64,
        "next_check": types.int64,
        "clock": types.float64,
        "random_state": types.int64,
        "host": types.int64,
    },
)
