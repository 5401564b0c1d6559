"""w9-pathfinding's A* on MovingAI scenarios. Only its `find_path` calls are timed."""

import json
import math
import sys
import time
from pathlib import Path

from w9_pathfinding.envs import DiagonalMovement, Grid
from w9_pathfinding.pf import AStar

request = json.load(sys.stdin)
rows = Path(request["map"]).read_text().split()[7:]
grid = Grid(
    [[1 if cell in ".GS" else -1 for cell in row] for row in rows],
    diagonal_movement=DiagonalMovement.only_when_no_obstacle,
    diagonal_movement_cost_multiplier=math.sqrt(2),
)
finder = AStar(grid)
scenarios = [(tuple(start), tuple(goal)) for start, goal in request["scenarios"]]
finder.find_path(*scenarios[0])
seconds, costs = 0.0, []
for start, goal in scenarios:
    began = time.process_time()
    path = finder.find_path(start, goal)
    seconds += time.process_time() - began
    costs.append(grid.calculate_cost(path))
print(json.dumps({"seconds": seconds, "costs": costs}))
