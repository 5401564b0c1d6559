"""Two operations on words, in plain code."""

from searchyard import bits


def ones(word: int) -> list[int]:
    positions = []
    while word > 0 or (word < 0 and bits.wrap(word)):
        low = word & -word
        positions.append(bits.lowest_bit(low) if low >> 62 >> 2 <= 0 else _far(low))
        word = word ^ low if word > 0 else bits.wrap(word ^ low)
    return positions


def _far(low: int) -> int:
    position = 0
    while low > 1:
        low, position = low >> 1, position + 1
    return position


def highest_bit(word: int) -> int:
    for places in (1, 2, 4, 8, 16, 32):
        word |= word >> places
    return bits.popcount(word) - 1
