"""A game's payoffs in full, and the facts that can be read straight off them."""

import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

Exact = int | Fraction
Profile = tuple[int, ...]
"""Each player's strategy, counted from 0."""
Mixed = Sequence[Sequence[Exact]]
"""For each player, the probability of each of its strategies."""


class Payoffs:
    """What `MatrixProblem.table` holds."""

    players: tuple[str, ...]
    strategies: tuple[tuple[str, ...], ...]
    costs: bool
    shape: tuple[int, ...]
    """How many strategies each player has."""
    cells: dict[Profile, tuple[Exact, ...]]
    """The payoffs, or costs, as the game gives them. The last player's strategy changes fastest."""
    utilities: dict[Profile, tuple[int, ...]]
    """The same as whole numbers of which more is better: each player's times one constant."""

    def __init__(
        self,
        players: Sequence[str],
        strategies: Sequence[Sequence[str]],
        payoff: Callable[[Profile], Sequence[Exact]],
        costs: bool,
    ) -> None:
        self.strategies = tuple(tuple(map(str, names)) for names in strategies)
        self.shape = tuple(map(len, self.strategies))
        self.players = tuple(players) or _default_players(len(self.shape))
        self.costs = costs
        if not self.shape or 0 in self.shape or len(self.players) != len(self.shape):
            raise ValueError("`strategies` must list at least one strategy for each player")
        self.cells = {}
        for profile in itertools.product(*map(range, self.shape)):
            cell = self.cells[profile] = tuple(map(_exact, payoff(profile)))
            if len(cell) != len(self.shape):
                raise ValueError(
                    f"payoff({profile}) gives {len(cell)} payoffs for {len(self.shape)} players"
                )
        self._scales, columns = [], []
        for column in zip(*self.cells.values(), strict=True):
            scale, whole = _over_one_denominator(column)
            self._scales.append(-scale if costs else scale)
            columns.append([-number for number in whole] if costs else whole)
        self.utilities = dict(zip(self.cells, zip(*columns, strict=True), strict=True))

    def matrix(self, player: int, among: Sequence[Sequence[int]] | None = None) -> list[list[int]]:
        """A player's utilities: a row per strategy of its own, a column per choice of the others.

        `among` keeps only some strategies of each player.
        """
        choices = list(among or map(range, self.shape))
        rows = []
        for own in choices[player]:
            profiles = itertools.product(*choices[:player], [own], *choices[player + 1 :])
            rows.append([self.utilities[profile][player] for profile in profiles])
        return rows

    def best_responses(self, player: int, profile: Profile) -> list[int]:
        """The strategies that serve `player` best while the others keep to `profile`."""
        return self._responses[player][profile[:player] + profile[player + 1 :]]

    @functools.cached_property
    def _responses(self) -> list[dict[Profile, list[int]]]:
        responses = []
        for player in range(len(self.shape)):
            others = itertools.product(*map(range, self.shape[:player] + self.shape[player + 1 :]))
            columns = zip(*self.matrix(player), strict=True)
            responses.append(dict(zip(others, map(_highest, columns), strict=True)))
        return responses

    def dominant(self, player: int, strictly: bool) -> int | None:
        """The strategy that beats each other one: always, or else sometimes and never loses."""
        responses = self._responses[player].values()
        always = set.intersection(*map(set, responses))
        if len(always) != 1 or (strictly and any(len(best) > 1 for best in responses)):
            return None
        return always.pop()

    def pareto_optimal(self) -> Iterator[Profile]:
        """The outcomes that no other improves for one player without harming another."""
        front: list[tuple[int, ...]] = []
        # Whatever improves on an outcome comes before it in this order.
        for profile in sorted(self.utilities, key=self.utilities.__getitem__, reverse=True):
            cell = self.utilities[profile]
            # Of two players' front, the latest outcome is the best for the second.
            rivals = front[-1:] if len(cell) == 2 else reversed(front)
            if not any(all(map(operator.ge, top, cell)) and top != cell for top in rivals):
                front.append(cell)
                yield profile

    def constant_sum(self) -> bool:
        """Whether the payoffs of every outcome add up to the same."""
        totals = map(sum, self.cells.values())
        first = next(totals)
        return all(total == first for total in totals)

    def pure(self, profile: Profile) -> Mixed:
        """A profile as probabilities."""
        pairs = zip(profile, self.shape, strict=True)
        return [[int(each == own) for each in range(count)] for own, count in pairs]

    def names(self, profile: Profile) -> list[str]:
        """The names of a profile's strategies."""
        return [names[own] for names, own in zip(self.strategies, profile, strict=True)]

    def expected(self, mixed: Mixed) -> list[Fraction]:
        """Each player's expected payoff, or cost."""
        total, supports = _weighted_supports(mixed)
        sums = [0] * len(self.shape)
        for picks in itertools.product(*supports):
            profile, weights = zip(*picks, strict=True)
            weight = math.prod(weights)
            for player, utility in enumerate(self.utilities[profile]):
                sums[player] += weight * utility
        return [Fraction(s, total * scale) for s, scale in zip(sums, self._scales, strict=True)]

    def regrets(self, player: int, mixed: Mixed) -> tuple[list[int], Fraction]:
        """A player's best responses to the others in `mixed`, and what it gains by playing one."""
        total, supports = _weighted_supports(mixed)
        earned = [0] * self.shape[player]
        for picks in itertools.product(*supports[:player], [(0, 1)], *supports[player + 1 :]):
            profile, weights = zip(*picks, strict=True)
            weight, before, after = math.prod(weights), profile[:player], profile[player + 1 :]
            for own in range(len(earned)):
                earned[own] += weight * self.utilities[(*before, own, *after)][player]
        best = max(earned)
        forgone = sum(weight * (best - earned[own]) for own, weight in supports[player])
        return _highest(earned), Fraction(forgone, total * abs(self._scales[player]))


def _default_players(count: int) -> tuple[str, ...]:
    return ("Row", "Column") if count == 2 else tuple(f"Player {n + 1}" for n in range(count))


def _exact(number: Any) -> Exact:
    """A float counts as the decimal that it prints as, so that 0.1 is a tenth."""
    return number if type(number) in (int, Fraction) else Fraction(str(number))


def _highest(values: Sequence[int]) -> list[int]:
    best = max(values)
    return [position for position, value in enumerate(values) if value == best]


def _over_one_denominator(numbers: Sequence[Exact]) -> tuple[int, list[int]]:
    common = math.lcm(*[number.denominator for number in numbers])
    return common, [number.numerator * (common // number.denominator) for number in numbers]


def _weighted_supports(mixed: Mixed) -> tuple[int, list[list[tuple[int, int]]]]:
    """The strategies played, with whole weights, and the total weight of all their profiles."""
    total, supports = 1, []
    for probabilities in mixed:
        common, weights = _over_one_denominator(probabilities)
        total *= common
        supports.append([(own, weight) for own, weight in enumerate(weights) if weight])
    return total, supports
