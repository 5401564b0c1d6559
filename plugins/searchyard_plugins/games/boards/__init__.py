"""Board games on bitboards, and their heuristics."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.games.boards.connect_four import ConnectFour
from searchyard_plugins.games.boards.heuristics import Material, Mobility, OpenLines
from searchyard_plugins.games.boards.mnk import Mnk, TicTacToe
from searchyard_plugins.games.boards.othello import Othello


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield from (TicTacToe, Mnk, ConnectFour, Othello)


@sy.hookimpl
def searchyard_heuristics() -> Iterator[type[sy.Heuristic]]:
    yield from (OpenLines, Mobility, Material)
