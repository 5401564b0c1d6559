# What does a stronger heuristic buy IDA* on the 15-puzzle, in nodes and in time?
# Each node costs more, and there are far fewer. The first run also builds the pattern databases,
# which are then kept.
description: IDA* on scrambled 15-puzzles, with three heuristics of rising strength.
seed: 1
limits: {time: 60s}

problems:
  - use: sliding-puzzle
    width: 4
    random: {count: 20, walk: 60}

searchers: [idastar]

heuristics: [manhattan, linear-conflict, pattern-database]
