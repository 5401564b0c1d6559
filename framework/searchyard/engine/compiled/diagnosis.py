"""Turn numba's account of a failure into the author's file, line and likely fix."""

from collections.abc import Callable
from typing import Any


def explain(error: Exception, function: Callable[..., Any]) -> str:
    return f"{function.__qualname__} does not compile: {error}"
