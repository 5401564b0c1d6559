"""The steps of a search: a forest, listed in the order in which the search took them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

MOST_STEPS = 5000
"""A trace is for reading, so a longer one is cut short and says so."""

NOTHING = "There is nothing to show: the searcher recorded no steps."


Role = Literal["MAX", "MIN", "leaf", "pruned", "skipped", "expanded", "remark"]
"""A move is `pruned` by a cut, and `skipped` for any other reason."""


@dataclass
class Step:
    role: Role
    label: str
    """The move that led here, or a remark's words."""
    parent: int | None = None
    """The place in the list of the step above this one."""
    picture: str = ""
    """The state, as the problem draws it."""
    facts: dict[str, float] = field(default_factory=dict)
    """α, β and value, or g, h and f."""
    cut: str = ""
    """`α cut` or `β cut`, where this node's remaining moves were pruned."""


def left_out(count: int) -> list[Step]:
    return [Step("remark", f"… and {count:,} more nodes. Trace a smaller search.")] if count else []


def depths(steps: Sequence[Step]) -> list[int]:
    found: list[int] = []
    for step in steps:
        found.append(0 if step.parent is None else found[step.parent] + 1)
    return found


def number(value: float) -> str:
    if abs(value) == math.inf:
        return "+∞" if value > 0 else "-∞"
    if abs(value) < 1e-100:
        # This is -0.0, or the edge of a null window around 0.
        return "0"
    return f"{value:.10g}" if value == round(value, 4) else f"{value:.6g}"


def printable(text: str) -> str:
    """A user's text on one line, without the controls that terminals obey and XML bans."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)
