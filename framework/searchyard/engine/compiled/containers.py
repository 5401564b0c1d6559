"""The compiled engine's containers: twins of those in `engine/containers.py` and of `list`."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from searchyard.engine import bits
from searchyard.engine.compiled.cells import WORD
from searchyard.engine.compiled.functions import outlined
from searchyard.engine.compiled.objects import constructor
from searchyard.engine.compiled.spans import get, part, put
from searchyard.engine.containers import is_cheaper, retrace

# An index goes direct once that takes at most this many times the slots of a hash table.
DIRECT_WITHIN = 256


class Vector:
    items: Any
    size: int
    run: Any

    def as_span(self) -> Any:
        return part(self.items, 0, self.size)

    def append(self, item: Any) -> None:
        size = self.size
        if rarely(size == self.items.size):
            self.grow()
        put(self.items, size, item)
        self.size = size + 1

    @outlined
    def grow(self) -> None:
        self.items = self.run.resize(self.items, _larger(self.size))

    def pop(self) -> Any:
        self.size -= 1
        return get(self.items, self.size)

    def clear(self) -> None:
        self.size = 0

    def reverse(self) -> None:
        items, last = self.items, self.size - 1
        for index in range(self.size // 2):
            item = get(items, index)
            put(items, index, get(items, last - index))
            put(items, last - index, item)

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: Any) -> Any:
        return part(self.items, 0, self.size)[index]

    def __setitem__(self, index: int, item: Any) -> None:
        part(self.items, 0, self.size)[index] = item

    def __contains__(self, item: Any) -> bool:
        return item in self.as_span()


class Index:
    """Open addressing with linear probing, or one slot for each state once that is affordable.

    A slot holds a state's number plus one, or 0. In a hashed table, the bits that a number does
    not need hold more of the hash, so that a probe seldom has to fetch another state.
    """

    states: Any
    slots: Any
    mask: int
    """The bits of a hashed slot that hold the number."""
    count: int
    """The states should be the integers below this; 0 if they are not."""
    direct: int
    """`count` while states are their own slots, else 0."""
    run: Any

    def slot_of(self, state: Any, hashed: int) -> int:
        slots, mask = self.slots, self.mask
        slot, tag = _home(hashed, slots.size), _tag(hashed, mask)
        while True:
            held = get(slots, slot)
            if held == 0 or (held ^ tag <= mask and self[(held & mask) - 1] == state):
                return slot
            slot = slot + 1 if slot + 1 < slots.size else 0

    def add(self, state: Any) -> int:
        if not _below(state, self.direct):
            return self.add_hashed(state)
        number = get(self.slots, _word(state))
        if number == 0:
            self.states.append(state)
            number = self.states.size
            put(self.slots, _word(state), number)
        return number - 1

    def add_hashed(self, state: Any) -> int:
        if rarely(self.count > 0 and not _below(state, self.count)):
            # A wrong `state_count` costs speed, and neither safety nor the engines' agreement.
            self.count = 0
            self.rebuild()
        hashed, mask = bits.hash_of(state), self.mask
        slot = self.slot_of(state, hashed)
        number = get(self.slots, slot) & mask
        if number == 0:
            self.states.append(state)
            number = self.states.size
            put(self.slots, slot, _tag(hashed, mask) | number)
            if rarely(number * 5 > self.slots.size * 4):
                self.rebuild()
        return number - 1

    @outlined
    def rebuild(self) -> None:
        states, mask = self.states, 255
        # Small steps in a large table cost some rehashing, and keep it over half full.
        size = max(256, states.size * 5 if states.size < 2**17 else states.size * 15 // 8)
        if size >= 2**32:
            raise MemoryError
        while mask < size:
            mask = mask * 2 + 1
        self.mask = mask
        # Waiting until now keeps the cost of a short search in proportion to its length.
        self.direct = self.count if self.count <= size * DIRECT_WITHIN else 0
        self.run.release(self.slots)
        self.slots = slots = self.run.zeros(self.direct if self.direct else size, np.uint32(0))
        for number in range(states.size):
            if self.direct:
                put(slots, _word(self[number]), number + 1)
                continue
            soon = self[min(number + 16, states.size - 1)]
            bits.prefetch(slots, _home(bits.hash_of(soon), size))
            hashed = bits.hash_of(self[number])
            slot = _home(hashed, size)
            while get(slots, slot):
                slot = slot + 1 if slot + 1 < slots.size else 0
            put(slots, slot, _tag(hashed, mask) | (number + 1))

    def find(self, state: Any) -> int:
        if self.direct:
            return get(self.slots, _word(state)) - 1 if _below(state, self.direct) else -1
        slot = self.slot_of(state, bits.hash_of(state))
        return (get(self.slots, slot) & self.mask) - 1

    def __getitem__(self, number: int) -> Any:
        return get(self.states.items, number)

    def __len__(self) -> int:
        return self.states.size


class Tree:
    """A node is its state's number. Costs take two bytes each until one does not fit."""

    states: Any
    links: Any
    """Twice the parent, plus one if the node is closed."""
    short: Any
    wide: Any
    queue: Any
    stride: int
    """How far a state's number tends to lie from its children's, such as a row of a grid."""
    reopen: bool
    reopened: int
    problem: Any
    run: Any

    def reach(self, state: Any, parent: int, cost: float) -> int:
        count = self.states.states.size
        node = self.states.add(state)
        if node == count:
            if rarely(node == self.links.size):
                self.grow()
        elif not is_cheaper(cost, self.cost(node)):
            return -1
        elif rarely(get(self.links, node) & 1 == 1):
            if not self.reopen:
                return -1
            self.reopened += 1
        put(self.links, node, parent * 2)
        if self.wide.size == 0:
            if cost == int(cost) & 0xFFFF:
                put(self.short, node, int(cost))
                return node
            self.widen()
        put(self.wide, node, cost)
        return node

    @outlined
    def grow(self) -> None:
        size = _larger(self.links.size)
        if size > 2**31:
            raise MemoryError
        for node in range(self.links.size - 8, self.links.size):
            step = _word(self.state(node)) - _word(self.state(self.parent(node)))
            self.stride = max(self.stride, abs(step))
        self.links = self.run.resize(self.links, size)
        if self.wide.size:
            self.wide = self.run.resize(self.wide, size)
        else:
            self.short = self.run.resize(self.short, size)

    @outlined
    def widen(self) -> None:
        self.wide = self.run.resize(self.wide, self.links.size)
        for node in range(self.states.states.size):
            put(self.wide, node, get(self.short, node))
        self.run.release(self.short)

    def push(self, priority: float, tie: float, node: int) -> None:
        self.queue.push(priority, tie, node)

    def pop(self) -> int:
        while self.queue.fill(self.links):
            node = self.queue.take()
            self.anticipate()
            link = get(self.links, node)
            if link & 1 == 0:
                put(self.links, node, link | 1)
                return node
        return -1

    def anticipate(self) -> None:
        """Begin to fetch what the next two expansions will read."""
        ready, index = self.queue.ready, self.states
        if ready.size > 1 and index.direct and self.queue.recent_keys.size == 0:
            later = get(ready.items, ready.size - 2)[3]
            bits.prefetch(index.states.items, later)
            bits.prefetch(self.wide, later)
            state = _word(index[get(ready.items, ready.size - 1)[3]])
            bits.prefetch(index.slots, state - self.stride)
            bits.prefetch(index.slots, state)
            bits.prefetch(index.slots, state + self.stride)

    def find(self, state: Any) -> int:
        return self.states.find(state)

    def state(self, node: int) -> Any:
        return self.states[node]

    def parent(self, node: int) -> int:
        return get(self.links, node) >> 1

    def cost(self, node: int) -> Any:
        return get(self.wide, node) if self.wide.size else get(self.short, node)

    def path(self, node: int) -> Any:
        actions = self.run.vector(_example_of(self.problem.actions(self.problem.start)))
        retrace(self, self.problem, node, actions)
        return actions

    def __len__(self) -> int:
        return self.states.states.size


def _larger(size: int) -> int:
    # A large block grows by remapping, not copying, so small steps are cheap and waste little.
    return size * 4 if size < 2**12 else size * 2 if size < 2**18 else size + size // 16


def _home(hashed: int, size: int) -> int:
    return bits.shift_right((hashed & 0xFFFFFFFF) * size, 32)


def _tag(hashed: int, mask: int) -> int:
    return bits.shift_right(hashed, 32) & ~mask


@intrinsic
def rarely(typing: Any, condition: Any) -> Any:
    """`condition`, with a hint to keep the code that it guards out of the way."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bit = values[0].type
        kind = cgutils.ir.FunctionType(bit, [bit, bit])
        expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
        return builder.call(expect, [values[0], bit(0)])

    return types.boolean(types.boolean), emit


def _as_word(context: Any, builder: Any, state: Any, value: Any) -> Any:
    if isinstance(state, types.Integer):
        return context.cast(builder, value, state, types.int64)
    return WORD(-1)


@intrinsic
def _word(typing: Any, state: Any) -> Any:
    """A state that is an integer; -1 for any other."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _as_word(context, builder, state, values[0])

    return types.int64(state), emit


@intrinsic
def _below(typing: Any, state: Any, count: Any) -> Any:
    """Whether `state` is an integer from 0 to `count - 1`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.icmp_unsigned("<", _as_word(context, builder, state, values[0]), values[1])

    return types.boolean(state, types.int64), emit


@intrinsic
def _example_of(typing: Any, items: Any) -> Any:
    """A value of the type that `items` yields, even if it is empty."""
    item = types.unliteral(items.iterator_type.yield_type)
    return item(items), lambda context, builder, signature, values: context.get_constant_null(item)


make_vector = constructor(Vector)
make_index = constructor(Index)
make_tree = constructor(Tree)
