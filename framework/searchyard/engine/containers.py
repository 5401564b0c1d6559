"""The python engine's containers. Their twins in `compiled/` must behave exactly alike."""

from heapq import heappop, heappush
from typing import Any


class Index:
    """Numbers states from 0, in the order in which they are first added."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}
        self._states: list[Any] = []

    def add(self, state: Any) -> int:
        """The number of `state`. A new state gets the length that the index had before."""
        count = len(self._states)
        number = self._numbers.setdefault(state, count)
        if number == count:
            self._states.append(state)
        return number

    def find(self, state: Any) -> int:
        """The number of `state`, or -1."""
        return self._numbers.get(state, -1)

    def __getitem__(self, number: int) -> Any:
        return self._states[number]

    def __len__(self) -> int:
        return len(self._states)


class Queue:
    """A priority queue of numbers: lowest `priority` first, then lowest `tie`, then highest."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, float, int]] = []

    def push(self, priority: float, tie: float, number: int) -> None:
        heappush(self._heap, (priority, tie, -number))

    def pop(self) -> int:
        return -heappop(self._heap)[2]

    def __len__(self) -> int:
        return len(self._heap)
