"""A game as the text of a Gambit `.nfg` file."""

import re
from collections.abc import Iterable

from searchyard.kinds.matrix.table import Payoffs


def nfg_text(table: Payoffs, title: str) -> str:
    # The format knows only payoffs to maximise.
    sign, comment = (-1, "Each payoff is a cost, negated.") if table.costs else (1, "")
    lines = [
        f"NFG 1 R {_quoted(title)} {_group(table.players)}",
        f"{{ {' '.join(map(_group, table.strategies))} }}",
        _quoted(comment),
        "",
    ]
    for profile in sorted(table.cells, key=lambda profile: profile[::-1]):
        lines.append(" ".join(str(sign * payoff) for payoff in table.cells[profile]))
    return "\n".join(lines) + "\n"


def _group(names: Iterable[str]) -> str:
    return f"{{ {' '.join(map(_quoted, names))} }}"


def _quoted(text: str) -> str:
    # Gambit misreads a doubled backslash, so one is doubled only where it would escape something.
    return '"' + re.sub(r'"|\\(?=["\\]|$)', r"\\\g<0>", text) + '"'
