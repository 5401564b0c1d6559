"""Matrix games: all players choose at once, and a table gives each one's payoff."""

from searchyard.kinds.matrix.kind import Equilibria, MatrixKind
from searchyard.kinds.matrix.protocol import MatrixProblem, MatrixSearcher

__all__ = ["Equilibria", "MatrixKind", "MatrixProblem", "MatrixSearcher"]
