# With the same number of nodes for each move, does alpha-beta with a heuristic or Monte Carlo tree
# search without one play Connect Four better? Two plies of look-ahead and random play set the scale.
description: Alpha-beta against Monte Carlo tree search on Connect Four.
seed: 1

tournament: {openings: 20, plies: 4, budget: 1e4}

problems: [connect-four]

searchers:
  - alpha-beta
  - {use: alpha-beta, depth: 2}
  - mcts
  - random

heuristics: [open-lines]
