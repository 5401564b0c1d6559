"""Payoffs as people write them, read exactly."""

import re
from fractions import Fraction
from typing import Any

Exact = int | Fraction
Cells = dict[tuple[int, ...], tuple[Exact, ...]]

# Results also hold values as floats, and a long exponent would take for ever to expand.
LARGEST = 10**300
_LONG_EXPONENT = re.compile(r"[eE][+-]?0*[1-9][\d_]{3}")


def exact(written: Any) -> Exact:
    """An integer, a decimal or a fraction. A float counts as the decimal that it prints as."""
    if type(written) is int and abs(written) < LARGEST:
        return written
    text = str(written).strip().replace("\N{MINUS SIGN}", "-")
    shown = text if len(text) <= 40 else f"{text[:40]}…"
    try:
        number = None if _LONG_EXPONENT.search(text) else Fraction(text)
    except (ValueError, ZeroDivisionError):
        raise ValueError(
            f"'{shown}' is not a number. Write an integer, a decimal or a fraction such as 1/3."
        ) from None
    if number is None or abs(number) >= LARGEST or number.denominator >= LARGEST:
        raise ValueError(f"'{shown}' is out of range. Keep sizes and denominators below 1e300.")
    return number.numerator if number.denominator == 1 else number


def split_cell(text: str) -> list[str]:
    """The payoffs in `3,3`, `(3, 3)` or `3 3`, or with decimal commas in `1,5; 2`."""
    text = text.strip().lstrip("([").rstrip(")]")
    if ";" in text:
        return text.replace(",", ".").split(";")
    return text.split(",") if "," in text else text.split()
