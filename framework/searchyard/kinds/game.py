"""Game search: two players, perfect information, no chance, and one's gain is the other's loss."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from searchyard.components import Problem, Searcher
from searchyard.errors import WrongAnswer
from searchyard.kinds.base import Expected, Kind, Player, Record

OUTCOMES = ("win", "loss", "draw")


class Decision(NamedTuple):
    """A game searcher's answer, for the side to move."""

    line: Sequence[Any]
    """The chosen action, then as much of the expected play as is known."""
    value: float | None = None
    """The game's own score, or an estimate where `exact` is false."""
    exact: bool = False
    """Whether `value`, or else `outcome`, is proved."""
    outcome: int | None = None
    """1, 0 or -1, from a searcher that proves who wins but not the score."""


def outcome_of(value: float) -> str:
    return "win" if value > 0 else "loss" if value < 0 else "draw"


class GameKind(Kind):
    """An answer is a `Decision`."""

    name = "game"

    def read_expected(self, written: Any) -> Any:
        text = str(written).strip().lower()
        try:
            return text if text in OUTCOMES else float(text)
        except ValueError:
            raise ValueError(f"'{written}' is not a score, 'win', 'loss' or 'draw'.") from None

    def record(self, problem: "Game", searcher: Any, answer: Decision) -> Record:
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
        if answer.exact and answer.value is not None:
            record.columns["outcome"] = outcome_of(answer.value)
            record.claims["value"] = answer.value
        elif answer.exact and answer.outcome is not None:
            record.columns["outcome"] = outcome_of(answer.outcome)
        if "outcome" in record.columns:
            record.claims["outcome"] = record.columns["outcome"]
        if answer.value is not None:
            record.columns["value"] = problem.reported(answer.value)
        return record

    def check(
        self, problem: "Game", answer: Decision, record: Record, expected: Expected | None
    ) -> bool:
        if expected and record.exact:
            found = record.columns.get("outcome" if expected.value in OUTCOMES else "value")
            if found is not None and found != expected.value:
                raise WrongAnswer(f"the answer is {found}, but {expected.value} is expected")
        return True

    def match(
        self, problem: Any, players: Sequence[Player], side: int, plies: int, rng: Random
    ) -> Record:
        from searchyard.kinds.match import play_match

        return play_match(problem, players, side, plies, rng)

    def show(self, problem: "Game", row: Mapping[str, Any]) -> str:
        facts = [f"{key}: {row[key]}" for key in ("outcome", "value", "move") if key in row]
        return f"{problem.draw(problem.start)}\n\n{', '.join(facts)}"


class Game(Problem):
    """Set `start`, and define `is_over`, `score`, `actions` and `result`.

    States must be hashable. Values are always for the side to move, and a pass is an action.
    """

    kind = GameKind()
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
        """Optional: how a person types an action in `play`, if not as `move_text` writes it."""
        return self.move_text(state, action)


class GameSearcher(Searcher):
    """`search` returns a `Decision`."""

    fits: ClassVar[str | tuple[str, ...]] = "game"
    exact: bool = False
    """Claims that, given no depth or budget, it proves the value and gives a move that gets it."""
