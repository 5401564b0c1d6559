"""The player that every other one should beat."""

import searchyard as sy


@sy.compilable
class RandomPlay(sy.GameSearcher):
    """A uniformly random legal move, drawn from the run's seed."""

    name = "random"

    def search(self, problem: sy.Game, run: sy.Run) -> sy.Decision:
        line = []
        if not problem.is_over(problem.start):
            run.expand()
            run.generated += 1
            line.append(problem.random_action(problem.start, run))
        return sy.Decision(line, None, False, None)
