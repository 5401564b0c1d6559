"""Matrix games and their solvers."""

from collections.abc import Iterator

import searchyard as sy
from searchyard_plugins.matrix.all_nash import AllNash
from searchyard_plugins.matrix.dominance import Dominance
from searchyard_plugins.matrix.fictitious_play import FictitiousPlay
from searchyard_plugins.matrix.games import MatrixGame, Meeting, PrisonersDilemma
from searchyard_plugins.matrix.one_equilibrium import LemkeHowson, ZeroSum
from searchyard_plugins.matrix.pareto import Pareto
from searchyard_plugins.matrix.pure_nash import PureNash


@sy.hookimpl
def searchyard_problems() -> Iterator[type[sy.Problem]]:
    yield from (MatrixGame, PrisonersDilemma, Meeting)


@sy.hookimpl
def searchyard_searchers() -> Iterator[type[sy.Searcher]]:
    yield from (Dominance, PureNash, Pareto, AllNash, LemkeHowson, ZeroSum, FictitiousPlay)
