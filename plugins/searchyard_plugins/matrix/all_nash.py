"""Every extreme equilibrium of a two-player game."""

from collections.abc import Iterator
from typing import Any

import searchyard as sy
from searchyard_plugins.matrix import digits
from searchyard_plugins.matrix.pivoting import positive, probabilities
from searchyard_plugins.matrix.vertices import Polytope, Vertices, vertices_of

WORD_LABELS = 62


@sy.compilable
class AllNash(sy.MatrixSearcher):
    """Every extreme equilibrium of a two-player game, once each, in exact fractions.

    It lists the vertices of both best-response polytopes and pairs those that complement each
    other. Degenerate games are included: `metric.continuum` says whether mixtures of some of the
    equilibria are equilibria too.
    """

    two_players = True
    preference = 20

    def prepare(self, game: sy.MatrixProblem, heuristic: None) -> None:
        rows, columns = game.table.shape
        self.first = _polytope(game.table.matrix(1), first_label=0)
        self.second = _polytope(game.table.matrix(0), first_label=rows)
        if rows + columns > WORD_LABELS:
            self.python_only = f"the game has more than {WORD_LABELS} strategies"
        elif max(self.first.places, self.second.places) > digits.MOST_PLACES:
            self.python_only = "the game's determinants may be too large for floats"
        elif self.python_only:
            del self.python_only

    def search(self, game: sy.MatrixProblem, run: sy.Run) -> list[int]:
        xs = vertices_of(self.first, run)
        ys = vertices_of(self.second, run)
        # Vertex 0 is the origin, which is no mixture.
        run.metric("vertices", len(xs.supports) + len(ys.supports) - 2)
        everything = (1 << (self.first.rows + self.first.columns)) - 1
        degenerate = run.vector(0)
        for y in range(len(ys.supports)):
            if ys.degenerate[y]:
                degenerate.append(y)
        found = run.vector(0)
        # In equilibrium, no strategy is both played and short of the best response.
        for x in range(1, len(xs.supports)):
            run.expand()
            support = xs.supports[x]
            if xs.degenerate[x]:
                for y in range(len(ys.supports)):
                    if not support & ys.supports[y]:
                        _keep(found, xs, x, ys, y)
                continue
            for y in degenerate:
                if not support & ys.supports[y]:
                    _keep(found, xs, x, ys, y)
            complement = ys.supports.find(everything ^ support)
            if complement >= 0:
                _keep(found, xs, x, ys, complement)
        return found

    def conclude(self, game: sy.MatrixProblem, found: list[int]) -> sy.Equilibria:
        mixtures = list(_mixtures(found, game.table.shape))
        pairs = zip(mixtures[::2], mixtures[1::2], strict=True)
        return sy.Equilibria(sorted(pairs, reverse=True), "all")


def _polytope(replies: list[list[int]], first_label: int) -> Polytope:
    rows, columns = len(replies), len(replies[0])
    # The objective leads back to the origin; the last entry is the tableau's scale.
    matrix = [[*row, 1] for row in positive(replies)] + [[1] * columns + [0]]
    entries = [entry for row in matrix for entry in row] + [1]
    return Polytope(rows, columns, first_label, digits.split(entries), digits.places_for(matrix))


def _keep(found: list[int], xs: Vertices, x: int, ys: Vertices, y: int) -> None:
    """Note each vertex as a count of digits, then the digits."""
    for vertices, number in ((xs, x), (ys, y)):
        start, end = vertices.starts[number], vertices.starts[number + 1]
        found.append(end - start)
        for position in range(start, end):
            found.append(vertices.coordinates[position])


def _mixtures(found: list[int], shape: tuple[int, ...]) -> Iterator[list[Any]]:
    position, player = 0, 0
    while position < len(found):
        end = position + 1 + found[position]
        yield probabilities(digits.join(found[position + 1 : end], shape[player]))
        position, player = end, 1 - player
