"""The curves that show effort and coverage together."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from searchyard.analysis import pairing
from searchyard.analysis.pairing import Floats


def cactus(
    runs: pd.DataFrame, *, metric: str = "seconds", group: Sequence[str] | None = None
) -> pd.DataFrame:
    """For each configuration, how many instances it `solved` within each value of the metric."""
    steps = _steps(runs, metric, group, lambda values: values)
    return steps.drop(columns="share").rename(columns={"within": metric})


def profile(
    runs: pd.DataFrame, *, metric: str = "seconds", group: Sequence[str] | None = None
) -> pd.DataFrame:
    """Dolan and Moré's performance profile: the `share` solved within a `factor` of the best.

    The share is of the instances on which the configuration ran, so failures keep it below 1.
    """
    steps = _steps(runs, metric, group, lambda values: values / np.fmin.reduce(values, 1)[:, None])
    return steps.drop(columns="solved").rename(columns={"within": "factor"})


def _steps(
    runs: pd.DataFrame, metric: str, group: Sequence[str] | None, scale: Callable[[Floats], Floats]
) -> pd.DataFrame:
    runs = pairing.distinguished(runs)
    keys = pairing.group_columns(runs, group)
    pairing.chosen_metrics(runs, [metric])
    pieces = []
    for key, part in pairing.groups(runs, keys):
        paired = pairing.contest(part)
        if not paired.configs:
            continue
        values = paired.values(metric)
        # An instance that the rules settled without a search cost nobody anything.
        searched = ~(paired.solved.any(axis=1) & np.isnan(values).all(axis=1))
        values, instances = scale(values), paired.instances()[["suite", "instance"]]
        for place, config in enumerate(paired.configs):
            order = np.argsort(values[:, place], kind="stable")
            order = order[~np.isnan(values[order, place])]
            solved = np.arange(1, len(order) + 1)
            share = solved / max(1, (paired.ran[:, place] & searched).sum())
            curve = {"within": values[order, place], "solved": solved, "share": share}
            pieces.append(instances.iloc[order].assign(**key, config=config, **curve))
    columns = list(dict.fromkeys([*keys, "config", "suite", "instance"]))
    dtypes = {"within": "Float64", "solved": "Int64", "share": "Float64"}
    steps = pd.concat(pieces, ignore_index=True) if pieces else pd.DataFrame()
    return steps.reindex(columns=[*columns, *dtypes]).astype(dtypes | {"config": "string"})
