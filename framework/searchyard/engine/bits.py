"""64-bit arithmetic that gives the same values on both engines.

Python's integers grow where compiled ones wrap. These functions treat a value as a signed 64-bit
word, and each compiles to an instruction or two.
"""

from collections.abc import Iterable
from typing import Any

__all__ = [
    "hash_of",
    "highest_bit",
    "lowest_bit",
    "mix",
    "ones",
    "popcount",
    "prefetch",
    "shift_left",
    "shift_right",
    "wrap",
]

_MASK = 2**64 - 1
_SIGN = 2**63


def wrap(value: int) -> int:
    """The low 64 bits of `value`, as a signed integer."""
    return ((value + _SIGN) & _MASK) - _SIGN


def shift_left(value: int, places: int) -> int:
    """Shift by 0 to 63 places, dropping the bits that leave the word."""
    return wrap(value << places)


def shift_right(value: int, places: int) -> int:
    """Shift by 0 to 63 places, filling with zeros."""
    return (value & _MASK) >> places if places else value


def popcount(value: int) -> int:
    """How many bits are set."""
    return (value & _MASK).bit_count()


def lowest_bit(value: int) -> int:
    """The position of the lowest set bit, or 64 for 0."""
    return (value & -value).bit_length() - 1 if value else 64


def highest_bit(value: int) -> int:
    """The position of the highest set bit, or -1 for 0."""
    return (value & _MASK).bit_length() - 1


def ones(value: int) -> Iterable[int]:
    """The positions of the set bits, lowest first. Compiled, it allocates nothing."""
    rest, positions = value & _MASK if value < 0 else value, []
    while rest:
        positions.append((rest & -rest).bit_length() - 1)
        rest &= rest - 1
    return positions


def mix(value: int) -> int:
    """Scramble a word, one to one, so that every bit of it affects every bit of the result."""
    # The multipliers are those of SplitMix64, as signed words.
    value = wrap((value ^ shift_right(value, 30)) * -4658895280553007687)
    value = wrap((value ^ shift_right(value, 27)) * -7723592293110705685)
    return value ^ shift_right(value, 31)


def hash_of(state: Any) -> int:
    """A well-mixed hash of a state, equal on both engines for integers and tuples of them."""
    if isinstance(state, tuple):
        mixed = 1
        for part in state:
            mixed = wrap(mixed * 31 + hash_of(part))
        return mix(mixed)
    return mix(state if isinstance(state, int) and wrap(state) == state else hash(state))


def prefetch(table: Any, index: int) -> None:
    """Hint that `table[index]` will be read soon. The python engine ignores it."""
