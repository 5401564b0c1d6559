# How does A* change as its heuristic h goes from 0 up to the true remaining cost r, and beyond?
# Nodes fall until h = r, where A* walks straight to the goal. Past that it gains little, and paths
# stop being optimal. Here a diagonal costs a little more than two straight moves, so it gets
# nearer the goal but never pays, and an inflated h falls for it. Where all moves cost the same,
# any multiple of r would still rank them rightly.
description: A* on random maps, as the perfect heuristic is scaled from 0 to 3.
seed: 1

problems:
  - use: grid
    diagonal_cost: 2.1
    random: {count: 30, width: 48, walls: 0.2}

searchers: [astar]

heuristics:
  - use: perfect
    sweep: {scale: [0, 0.25, 0.5, 0.75, 0.9, 1, 1.25, 1.5, 2, 3]}
