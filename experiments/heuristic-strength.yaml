# How does A* change as its heuristic h goes from 0 up to the true remaining cost r, and beyond?
# Nodes fall until h = r, where A* walks straight to the goal. Past that, paths are no longer sure
# to be optimal. Moves must differ in cost to show it: where all cost the same, a multiple of r
# still ranks them rightly.
description: A* on the 8-puzzle with heavy tiles, as the perfect heuristic is scaled from 0 to 3.
seed: 1

problems:
  - use: sliding-puzzle
    costs: heavy
    random: {count: 30, walk: 40}

searchers: [astar]

heuristics:
  - use: perfect
    sweep: {scale: [0, 0.2, 0.4, 0.6, 0.8, 0.9, 1, 1.25, 1.5, 2, 3]}
