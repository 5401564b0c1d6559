"""Game search: two players, perfect information, no chance, and one's gain is the other's loss."""

import contextlib
import math
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from searchyard.components import Problem, Searcher
from searchyard.errors import WrongAnswer
from searchyard.kinds.base import Expected, Kind, Player, Record

OUTCOMES = ("win", "loss", "draw")
SHOWN_MOVES = 60


class Decision(NamedTuple):
    """A game searcher's answer, for the side to move."""

    line: Sequence[Any]
    """The chosen action, then as much of the expected play as is known."""
    value: float | None = None
    """The game's own score, or an estimate where `exact` is false."""
    exact: bool = False
    """Whether `value`, or else `outcome`, is proved."""
    outcome: int | None = None
    """1, 0 or -1, from a searcher that proves who wins but not the score. Never a guess."""


def outcome_of(value: float) -> str:
    return "win" if value > 0 else "loss" if value < 0 else "draw"


class GameKind(Kind):
    """An answer is a `Decision`."""

    name = "game"
    needs = ("start",)

    def read_expected(self, written: Any) -> Any:
        text = str(written).strip().lower()
        if text in OUTCOMES:
            return text
        with contextlib.suppress(ValueError):
            if math.isfinite(score := float(text)):
                return score
        raise ValueError(f"'{written}' is not a score, 'win', 'loss' or 'draw'.")

    def record(self, problem: "Game", searcher: Any, answer: Decision) -> Record:
        if not isinstance(answer, Decision):
            raise WrongAnswer(f"a game searcher must return a Decision, not {answer!r}")
        state, moves = problem.start, []
        for number, action in enumerate(answer.line, 1):
            if problem.is_over(state) or action not in problem.actions(state):
                raise WrongAnswer(f"move {number} ({action!r}) is illegal in {problem.draw(state)}")
            moves.append(problem.move_text(state, action))
            state = problem.result(state, action)
        if not moves and not problem.is_over(state):
            raise WrongAnswer("the game is not over, but no move was chosen")
        record = Record(exact=answer.exact, columns={"solution": moves})
        if moves:
            record.columns["move"] = moves[0]
        if answer.value is not None:
            record.columns["value"] = problem.reported(answer.value)
        if answer.exact and answer.value is not None:
            record.claims["value"] = answer.value
        proved = record.claims.get("value", answer.outcome)
        if proved is not None:
            record.columns["outcome"] = record.claims["outcome"] = outcome_of(proved)
        return record

    def check(
        self, problem: "Game", answer: Decision, record: Record, expected: Expected | None
    ) -> bool:
        """`record` has found the moves legal. A proof must also agree with `expected`, and with
        its own line if that ends the game."""
        if "outcome" not in record.claims:
            return True
        if expected is not None:
            _compare(problem, record, expected)
        score = _final_score(problem, answer.line)
        if score is None:
            return True
        if record.claims.get("value", score) != score:
            raise WrongAnswer(
                f"the value is {record.columns['value']:.12g}, "
                f"but its line of play scores {problem.reported(score):.12g}"
            )
        if record.claims["outcome"] != outcome_of(score):
            raise WrongAnswer(
                f"the outcome is a {record.claims['outcome']}, "
                f"but its line of play ends in a {outcome_of(score)}"
            )
        return True

    def match(
        self, problem: Any, players: Sequence[Player], side: int, plies: int, rng: Random
    ) -> Record:
        from searchyard.kinds.match import play_match

        return play_match(problem, players, side, plies, rng)

    def show(self, problem: "Game", row: Mapping[str, Any]) -> str:
        state, line = problem.start, list(row.get("solution") or ())
        mover = problem.player(state) or "The side to move"
        lines = [problem.draw(state), "", _verdict(mover, row, problem.scored)]
        if line:
            lines.append(f"{'Best move' if row.get('exact') else 'Move'}: {line[0]}")
        if len(line) > 1:
            rest = f" … ({len(line)} moves)" if len(line) > SHOWN_MOVES else ""
            lines.append(f"Expected play: {', '.join(line[:SHOWN_MOVES])}{rest}")
        return "\n".join(lines)


def _final_score(problem: "Game", line: Sequence[Any]) -> float | None:
    """What the first mover scores by `line`, if it ends the game."""
    state, sign = problem.start, 1
    for action in line:
        sign = sign if problem.moves_again(state, action) else -sign
        state = problem.result(state, action)
    return sign * problem.score(state) if problem.is_over(state) else None


def _compare(problem: "Game", record: Record, expected: Expected) -> None:
    if expected.value not in OUTCOMES and "value" in record.claims:
        value = record.columns["value"]
        if abs(value - expected.value) > expected.tolerance:
            raise WrongAnswer(f"the value is {value:.12g}, but {expected.value:.12g} is expected")
        return
    # `reported` at most changes sides, so it also turns a written score back into the mover's.
    known = expected.value
    outcome = known if known in OUTCOMES else outcome_of(problem.reported(known))
    if record.claims["outcome"] != outcome:
        raise WrongAnswer(
            f"the outcome is a {record.claims['outcome']}, but a {outcome} is expected"
        )


def _verdict(mover: str, row: Mapping[str, Any], scored: bool) -> str:
    outcome, value, plies = row.get("outcome"), row.get("value"), row.get("metric.plies")
    if outcome is None:
        estimate = "" if value is None else f" The estimated value is {value:.12g}."
        return f"The outcome is not proved.{estimate}"
    words = {"win": f"{mover} wins", "loss": f"{mover} loses", "draw": "The game is a draw"}[
        outcome
    ]
    if plies:
        words += f" in {plies} {'ply' if plies == 1 else 'plies'}"
    if scored and value is not None and row.get("exact"):
        words += f"; the value is {value:.12g}"
    return f"{words}."


class Game(Problem):
    """Set `start`, and define `is_over`, `score`, `actions` and `result`.

    States must be hashable. Values are always for the side to move, and a pass is an action.
    """

    kind = GameKind()
    scored: bool = False
    """Whether the game has a score of its own. If not, `score` gives 1, 0 or -1, and searchers
    prefer quick wins and slow losses."""
    can_repeat: bool = False
    """Whether a state can recur in one play. Play that never ends is a draw."""
    impartial: bool = False
    """Whether both sides have the same moves and the one who cannot move loses."""

    def is_over(self, state: Any) -> bool:
        """Whether the game has ended."""
        raise NotImplementedError(f"{type(self).__name__} must define is_over(state)")

    def score(self, state: Any) -> float:
        """The result of a finished game for the side to move: 1, 0, -1, or the game's own score."""
        raise NotImplementedError(f"{type(self).__name__} must define score(state)")

    def actions(self, state: Any) -> Iterable[Any]:
        """The legal actions of an unfinished game: at least one, always in the same order."""
        raise NotImplementedError(f"{type(self).__name__} must define actions(state)")

    def result(self, state: Any, action: Any) -> Any:
        """The state after `action`. It must leave `state` as it was."""
        raise NotImplementedError(f"{type(self).__name__} must define result(state, action)")

    def moves_again(self, state: Any, action: Any) -> bool:
        """Optional: whether the player who takes `action` is also the next to move."""
        return False

    def priority(self, state: Any, action: Any) -> int:
        """Optional, for speed: how promising `action` looks. Higher ones are searched first."""
        return 0

    def candidates(self, state: Any) -> Iterable[Any]:
        """Optional, for speed: some of the `actions`, among them a best one.

        Where the game is not `scored`, best means the quickest win or the slowest loss. Only a
        search to the end of the game uses this and `bounds`.
        """
        return self.actions(state)

    def bounds(self, state: Any) -> tuple[float, float]:
        """Optional, for speed: the least and most that best play scores in an unfinished game."""
        return -math.inf, math.inf

    def key(self, state: Any) -> Any:
        """Optional, for speed: a smaller stand-in for `state` in tables. It is not a hash: states
        may share a key only if they have the same actions, scores and estimates ever after."""
        return state

    def canonical(self, state: Any) -> Any:
        """Optional, for speed: one state to stand for all that are `state` turned or mirrored."""
        return state

    def random_action(self, state: Any, run: Any) -> Any:
        """Optional, for speed: a uniformly random legal action, drawn with `run.random`."""
        count = 0
        for _ in self.actions(state):
            count += 1
        skip = run.random(count)
        for action in self.actions(state):
            if skip == 0:
                return action
            skip -= 1
        raise ValueError("an unfinished game has no legal action")

    def mobility(self, state: Any) -> float:
        """Optional: the mover's number of moves less the other side's, in an unfinished game. By
        default the other side's is its mean over the next positions."""
        moves = replies = 0
        for action in self.actions(state):
            moves += 1
            child = self.result(state, action)
            if not self.is_over(child) and not self.moves_again(state, action):
                for _ in self.actions(child):
                    replies += 1
        return moves - replies / moves

    def theorem(self) -> "Decision | None":
        """Optional: the answer for `start` without a search, where a theorem gives one."""
        return None

    def reported(self, value: float) -> float:
        """Optional: the `value` column, where users expect another side's view than the mover's."""
        return value

    def player(self, state: Any) -> str | None:
        """Optional: the name of the side to move, where the state tells."""
        return None

    def typed_move(self, state: Any, action: Any) -> str:
        """Optional: how a person types an action in `play`, if not as `move_text` writes it.

        `play` shows an override's docstring to the person.
        """
        return self.move_text(state, action)


class GameSearcher(Searcher):
    """`search` returns a `Decision`."""

    fits: ClassVar[str | tuple[str, ...]] = "game"
    exact: bool = False
    """Claims that, given no depth or budget, it proves the value and gives a move that gets it."""
