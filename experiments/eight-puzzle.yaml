# How much search does a heuristic save on the 8-puzzle, and what does giving up the optimum save?
# Blind search, A*, weighted A*, greedy search and IDA* meet the same boards.
description: Informed against blind search on the 8-puzzle.
seed: 1

problems:
  - use: sliding-puzzle
    label: 20 moves from the goal
    random: {count: 30, depth: 20}

searchers:
  - bfs
  - astar
  - {use: astar, weight: 2, heuristic: manhattan}
  - {use: greedy, heuristic: manhattan}
  - {use: idastar, heuristic: manhattan}

heuristics: [misplaced-tiles, manhattan]
