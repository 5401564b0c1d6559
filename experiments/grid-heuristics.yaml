# How much search does each distance heuristic save on a grid, and what does it cost in path length?
# With diagonal moves, octile is the best informed of the admissible ones, and Manhattan
# overestimates: it expands the fewest nodes but loses the optimum. Without them it is exact on open
# ground. Jump point search shows what skipping equal paths adds.
name: grid-heuristics
description: Distance heuristics and jump point search on maps with scattered walls.
seed: 1

problems:
  - use: grid
    label: eight directions
    random: {count: 30, width: 64, walls: 0.2}
  - use: grid
    label: four directions
    diagonal: false
    random: {count: 30, width: 64, walls: 0.2}

searchers:
  - astar
  - {use: jps, heuristic: octile}

heuristics: [euclidean, octile, manhattan]
