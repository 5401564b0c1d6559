"""Matrix games through specs."""

import searchyard as sy

FORGETFUL = """
import searchyard as sy

class Forgetful(sy.MatrixSearcher):
    def search(self, game, run):
        return sy.Equilibria([game.table.pure((0, 0)), game.table.pure((1, 1))], "all")

@sy.hookimpl
def searchyard_searchers():
    yield Forgetful
"""


def run(folder, text):
    (folder / "spec.yaml").write_text(f"engine: python\n{text}")
    return sy.run(folder / "spec.yaml", jobs=1)


def test_the_experiment_shows_where_confessing_stops_being_dominant():
    runs = sy.run("matrix-games", jobs=1)
    assert set(runs["status"]) == {"solved"} and not runs["disputed"].any()
    swept = runs[(runs["problem"] == "prisoners-dilemma") & (runs["searcher"] == "dominance")]
    confess = swept[[list(own) == ["confess"] * 2 for own in swept["metric.strictly_dominant"]]]
    assert len(swept) == 9
    assert confess[["problem.confessor", "problem.denier"]].to_numpy().tolist() == [[0, 10]]


def test_names_and_payoffs_are_read_as_written(tmp_path):
    runs = run(
        tmp_path,
        "problems:\n"
        "- use: matrix-game\n"
        "  strategies: [[no, on], [1:2, 010]]\n"
        "  payoffs: [[[0.1, 1/3], [0, 0]], [[0, 0], [1e30, 010]]]\n"
        "searchers: [pure-nash]",
    )
    assert runs["metric.game"][0]["strategies"] == [["no", "on"], ["1:2", "010"]]
    assert runs["metric.payoffs"][0] == [["1/10", "1/3"], [str(10**30), "10"]]


def test_a_solver_that_misses_a_mixed_equilibrium_is_disputed(tmp_path):
    (tmp_path / "forgetful.py").write_text(FORGETFUL)
    runs = run(
        tmp_path, "plugins: [forgetful.py]\nproblems: [meeting]\nsearchers: [all-nash, forgetful]"
    )
    assert runs["verified"].all() and runs["disputed"].all()


def test_limits_stop_every_solver(tmp_path):
    runs = run(
        tmp_path,
        "limits: {time: 1us}\n"
        "problems: [{use: matrix-game, random: {size: 9, zero_sum: true}}]\n"
        "searchers: [dominance, pure-nash, pareto, all-nash, lemke-howson, zero-sum,\n"
        "  fictitious-play]",
    )
    assert list(runs["status"]) == ["timeout"] * 7
