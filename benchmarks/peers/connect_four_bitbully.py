"""Solve Connect Four positions with bitbully, without its book, each from an empty table.

Emptying the table is not timed. `driver` names one of its two solvers, `mtdf` or `nullWindow`.
"""

import json
import sys
import time

from bitbully.bitbully_core import BitBullyCore, BoardCore

request = json.load(sys.stdin)
solver = BitBullyCore()
assert not solver.isBookLoaded()
seconds, scores = 0.0, []
for moves in request["positions"]:
    board = BoardCore()
    assert board.setBoard([int(column) - 1 for column in moves])
    solver.resetTranspositionTable()
    began = time.process_time()
    scores.append(
        solver.mtdf(board, 0) if request["driver"] == "mtdf" else solver.nullWindow(board)
    )
    seconds += time.process_time() - began
print(json.dumps({"seconds": seconds, "scores": scores}))
