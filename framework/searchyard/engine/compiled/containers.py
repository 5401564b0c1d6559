"""The compiled engine's containers: twins of those in `engine/containers.py` and of `list`."""

from typing import Any

import numpy as np

from searchyard.engine import bits
from searchyard.engine.compiled.functions import outlined
from searchyard.engine.compiled.objects import constructor
from searchyard.engine.compiled.spans import get, part, put


class Vector:
    items: Any
    size: int
    run: Any

    def as_span(self) -> Any:
        return part(self.items, 0, self.size)

    def append(self, item: Any) -> None:
        size = self.size
        if size == self.items.size:
            self.grow()
        put(self.items, size, item)
        self.size = size + 1

    @outlined
    def grow(self) -> None:
        # A large block grows by remapping, not copying, so small steps are cheap and waste little.
        size = self.size
        self.items = self.run.resize(self.items, size + (size * 3 if size < 65536 else size // 16))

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
    """Open addressing with linear probing. A slot holds a state's number plus one, or 0."""

    states: Any
    slots: Any
    run: Any

    def slot_of(self, state: Any) -> int:
        mask = self.slots.size - 1
        slot = bits.hash_of(state) & mask
        while True:
            number = get(self.slots, slot)
            if number == 0 or get(self.states.items, number - 1) == state:
                return slot
            slot = (slot + 1) & mask

    def add(self, state: Any) -> int:
        slot = self.slot_of(state)
        number = get(self.slots, slot)
        if number == 0:
            self.states.append(state)
            number = self.states.size
            put(self.slots, slot, number)
            if number * 4 > self.slots.size * 3:
                self.grow()
        return number - 1

    @outlined
    def grow(self) -> None:
        size = self.slots.size * 2
        self.run.release(self.slots)
        self.slots = self.run.zeros(size, np.uint32(0))
        for number in range(self.states.size):
            slot = bits.hash_of(get(self.states.items, number)) & (size - 1)
            while get(self.slots, slot):
                slot = (slot + 1) & (size - 1)
            put(self.slots, slot, number + 1)

    def find(self, state: Any) -> int:
        return get(self.slots, self.slot_of(state)) - 1

    def __getitem__(self, number: int) -> Any:
        return get(self.states.items, number)

    def __len__(self) -> int:
        return self.states.size


class Queue:
    """A binary heap of (priority, tie, -number)."""

    heap: Any

    def push(self, priority: float, tie: float, number: int) -> None:
        entry = (float(priority), float(tie), -number)
        self.heap.append(entry)
        items, hole = self.heap.items, self.heap.size - 1
        while hole and entry < get(items, (hole - 1) >> 1):
            put(items, hole, get(items, (hole - 1) >> 1))
            hole = (hole - 1) >> 1
        put(items, hole, entry)

    def pop(self) -> int:
        items = self.heap.items
        number = -get(items, 0)[2]
        entry = self.heap.pop()
        size, hole = self.heap.size, 0
        while 2 * hole + 1 < size:
            child = 2 * hole + 1
            if child + 1 < size and get(items, child + 1) < get(items, child):
                child += 1
            if not get(items, child) < entry:
                break
            put(items, hole, get(items, child))
            hole = child
        put(items, hole, entry)
        return number

    def __len__(self) -> int:
        return self.heap.size


make_vector = constructor(Vector)
make_index = constructor(Index)
make_queue = constructor(Queue)
