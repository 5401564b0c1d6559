# How does the work grow with the length of the solution? This is the classic comparison on the
# 8-puzzle: breadth-first search against A* with misplaced tiles and with Manhattan distance.
# A better heuristic lowers the effective branching factor, so its lead grows with the depth.
description: Nodes generated on the 8-puzzle by solution depth, for BFS and for A*.
seed: 1

problems:
  - use: sliding-puzzle
    random: {count: 20}
    sweep:
      random.depth: {from: 6, to: 28, step: 2}

searchers: [bfs, astar]

heuristics: [misplaced-tiles, manhattan]
