"""Ratios to a baseline, with bootstrap intervals and paired tests."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from searchyard.analysis import pairing
from searchyard.analysis.pairing import Floats

LEVEL = 0.05
RESAMPLES = 2000
FEWEST_INSTANCES = 6
"""With five pairs, not even a clean sweep reaches the 5% level in a two-sided signed-rank test."""

TOO_FEW = "too few instances"
TOO_SHORT = "too short to time"
UNCLEAR = "no clear difference"
ESTIMATES = ("ratio", "low", "high", "p", "p_holm")


def ratios(
    runs: pd.DataFrame,
    *,
    baseline: str | None = None,
    metrics: Sequence[str] | None = None,
    group: Sequence[str] | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Each configuration's metrics over the baseline's, on the `instances` that both solved.

    `ratio` is a geometric mean, and `low` and `high` bound its 95% bootstrap interval. `p` is
    from Wilcoxon's signed-rank test on the instances' log ratios, and `p_holm` corrects it for
    the other configurations tested on that group and metric. `verdict` is `lower`, `higher`,
    `equal`, `no clear difference`, `too few instances` or `too short to time`. Where a group
    lacks the baseline, or none is given, its first configuration to solve anything is used.
    """
    runs = pairing.distinguished(runs)
    keys, measures = pairing.group_columns(runs, group), pairing.chosen_metrics(runs, metrics)
    pairing.check_baseline(runs, baseline)
    rows = []
    for key, part in pairing.groups(runs, keys):
        paired = pairing.contest(part)
        for metric in measures:
            rows += [key | row for row in _against(paired, baseline, metric, seed)]
    columns = [*keys, "metric", "config", "baseline", "instances", *ESTIMATES, "verdict"]
    return pairing.table(rows, columns, instances="Int64", **dict.fromkeys(ESTIMATES, "Float64"))


def _against(
    paired: pairing.Paired, baseline: str | None, metric: str, seed: int
) -> list[dict[str, Any]]:
    values = paired.values(metric)
    measured = paired.measured(metric)
    if not measured:
        return []
    base = paired.baseline(baseline, metric)
    rows = [
        {"metric": metric, "config": paired.configs[place], "baseline": paired.configs[base]}
        | paired_ratio(values[:, place], values[:, base], metric, seed)
        for place in measured
        if place != base
    ]
    return judged(rows)


def paired_ratio(ours: Floats, theirs: Floats, metric: str, seed: int = 0) -> dict[str, Any]:
    """Estimate and test ours / theirs where both are known. `judged` completes the verdict."""
    from scipy import stats

    both = ~np.isnan(ours) & ~np.isnan(theirs)
    ours, theirs = ours[both], theirs[both]
    row: dict[str, Any] = {"instances": len(ours), "ratio": pairing.geometric_mean(ours / theirs)}
    if len(ours) < FEWEST_INSTANCES:
        return row | {"verdict": TOO_FEW}
    longer = max(pairing.geometric_mean(ours), pairing.geometric_mean(theirs))
    if pairing.is_time(metric) and longer < pairing.SHORTEST_TIME:
        return row | {"verdict": TOO_SHORT}
    # Rounding lets equal ratios tie; sorting frees the interval from the order of the rows.
    logs = np.sort(np.log(ours / theirs).round(11))
    row["low"], row["high"] = np.exp(_bootstrap(logs, seed))
    if not logs.any():
        return row | {"verdict": "equal"}
    differing = logs[logs != 0]
    row["p"] = _signed_rank_p(differing) if len(differing) <= 50 else stats.wilcoxon(differing)[1]
    # The test is about ranks and the ratio about means; a verdict needs the two to agree.
    lean = np.sign(np.dot(stats.rankdata(abs(differing)), np.sign(differing)))
    agreed = lean == np.sign(logs.sum())
    return row | {"verdict": ("lower" if lean < 0 else "higher") if agreed else UNCLEAR}


def judged(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Apply Holm's correction to one family of tests, and withdraw the verdicts that fail it."""
    tested = sorted((row for row in rows if "p" in row), key=lambda row: row["p"])
    adjusted = 0.0
    for rank, row in enumerate(tested):
        row["p_holm"] = adjusted = min(1.0, max(adjusted, (len(tested) - rank) * row["p"]))
        if adjusted >= LEVEL:
            # Among many configurations, even a clean sweep needs more instances to pass.
            hopeless = len(tested) * 2 * 0.5 ** row["instances"] >= LEVEL
            row["verdict"] = TOO_FEW if hopeless else UNCLEAR
    return rows


def _signed_rank_p(differences: Floats) -> float:
    """The exact two-sided p, ties included; with ties, scipy approximates or takes seconds."""
    from scipy import stats

    doubled_ranks = np.rint(2 * stats.rankdata(abs(differences))).astype(int)
    chance = np.zeros(doubled_ranks.sum() + 1)
    chance[0] = 1
    for rank in doubled_ranks:
        chance = (chance + np.roll(chance, rank)) / 2
    smaller = min(doubled_ranks[differences > 0].sum(), doubled_ranks[differences < 0].sum())
    return min(1.0, 2 * float(chance[: smaller + 1].sum()))


def _bootstrap(values: Floats, seed: int) -> Floats:
    """The percentile interval of the mean, resampled in pieces so that memory stays small."""
    rng = np.random.default_rng(seed)
    step = max(1, 200_000 // len(values))
    sizes = [(min(step, RESAMPLES - done), len(values)) for done in range(0, RESAMPLES, step)]
    means = [values[rng.integers(len(values), size=size)].mean(axis=1) for size in sizes]
    return np.asarray(np.quantile(np.concatenate(means), [LEVEL / 2, 1 - LEVEL / 2]))
