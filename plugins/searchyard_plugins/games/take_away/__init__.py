"""Take-away games and their theorems."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.games.take_away.bash import Bash
from searchyard_plugins.games.take_away.closed_form import ClosedForm
from searchyard_plugins.games.take_away.fibonacci import FibonacciNim
from searchyard_plugins.games.take_away.nim import Nim
from searchyard_plugins.games.take_away.octal import Octal
from searchyard_plugins.games.take_away.subtraction import Subtraction
from searchyard_plugins.games.take_away.wythoff import Wythoff


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield from (Bash, FibonacciNim, Nim, Subtraction, Wythoff, Octal)


@sy.hookimpl
def searchyard_searchers() -> Iterator[type[sy.Searcher]]:
    yield ClosedForm
