"""Made-up results, for testing analysis and reports."""

import pandas as pd

AWKWARD = (
    "</script><b>x & 50%_#",
    "=1+1",
    r"\input{x} $^~|",
    "[1] *a* `b` <!--",
    "α-β é 中 \"q\" 'r'",
    "{{ 7 * 7 }}",
    "constructor",
)
_NAMES = {"experiment": "test", "problem": "maze", "suite": "small", "repeat": 0, "kind": "path"}


def batch(results, **columns):
    """Each configuration's runs, one an instance: the nodes it expanded, or else its status."""
    rows = []
    for config, outcomes in results.items():
        for number, outcome in enumerate(outcomes, 1):
            row = {"instance": str(number), "config": config, "searcher": config}
            if isinstance(outcome, str):
                row |= {"status": outcome}
            else:
                row |= {"status": "solved", "exact": True, "cost": 4.0, "length": 4}
                row |= {"expanded": outcome, "generated": 3 * outcome, "seconds": 0.5}
                row |= {"solution": ["up", "left", "up", "left"]}
            rows.append(_NAMES | row | columns)
    return pd.DataFrame(rows).convert_dtypes()


def timed(seconds):
    runs = batch({config: [1] * len(times) for config, times in seconds.items()})
    return runs.assign(seconds=[time for times in seconds.values() for time in times])


def games(config, opponent, results):
    """A tournament's rows, from letters: won, drawn, lost, or `!` for an error."""
    outcomes = {"w": "win", "d": "draw", "l": "loss"}
    rows = [
        _NAMES
        | {"kind": "game", "instance": "1", "config": config, "opponent": opponent, "opening": n}
        | {"side": "first", "status": "solved" if letter in outcomes else "error"}
        | {"outcome": outcomes.get(letter), "solution": [str(n)]}
        for n, letter in enumerate(results)
    ]
    return pd.DataFrame(rows).convert_dtypes()
