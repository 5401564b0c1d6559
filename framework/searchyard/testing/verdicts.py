"""How a check is declared, and how it ends."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[[Any], None])

# Sums of the same costs in another order differ in their last digits.
ROUNDING = 1e-9
COMPILING = "engines-agree"
"""The only check that compiles."""


class Fault(Exception):
    """The component breaks a rule."""


class Rule(NamedTuple):
    name: str
    test: Callable[[Any], None]
    applies: Callable[[type[Any]], bool]


RULES: list[Rule] = []


def rule(
    *bases: type, overrides: str = "", when: Callable[[type[Any]], bool] = lambda cls: True
) -> Callable[[F], F]:
    """Declare a check, named after its function, on the subclasses of `bases`.

    With `overrides`, it applies only to those that replace that optional method.
    """

    def applies(cls: type[Any]) -> bool:
        if not issubclass(cls, bases) or not when(cls):
            return False
        return not overrides or getattr(cls, overrides) is not getattr(bases[0], overrides)

    def declare(test: F) -> F:
        RULES.append(Rule(test.__name__.replace("_", "-"), test, applies))
        return test

    return declare


def require(condition: Any, fault: str) -> None:
    if not condition:
        raise Fault(fault)


def at_most(value: float, bound: float) -> bool:
    return value <= bound or value <= bound + ROUNDING * (1 + abs(bound))


def close(one: float, other: float) -> bool:
    return at_most(one, other) and at_most(other, one)
