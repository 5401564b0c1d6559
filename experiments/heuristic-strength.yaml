# How does A* change as its heuristic h goes from 0 up to the true remaining cost r, and beyond?
# Nodes fall until h = r, where A* walks straight to the goal. Past that there is nothing left to
# gain, and paths stop being optimal. It takes moves of unequal cost, here the diagonals, to show
# the loss: where all cost the same, any multiple of r still ranks them rightly.
description: A* on random maps, as the perfect heuristic is scaled from 0 to 3.
seed: 1

problems:
  - use: grid
    random: {count: 30, width: 48, walls: 0.2}

searchers: [astar]

heuristics:
  - use: perfect
    sweep: {scale: [0, 0.25, 0.5, 0.75, 0.9, 1, 1.25, 1.5, 2, 3]}
