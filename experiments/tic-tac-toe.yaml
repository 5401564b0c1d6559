# Is tic-tac-toe a draw, and how much of minimax's tree does alpha-beta skip at each depth?
name: tic-tac-toe
description: >
  Minimax against alpha-beta, first bare and then with its table and move ordering, looking 1 to 9
  plies ahead. Nine plies reach the end of every game.

problems:
  - use: tic-tac-toe
    instances:
      - {id: empty, board: .../.../..., expected: draw}
      - {id: centre, board: .../.X./..., expected: draw}
      - {id: corner, board: X../.../..., expected: draw}
      - {id: centre-then-edge, board: .O./.X./..., expected: win}

searchers:
  - use: minimax
    sweep: {depth: {from: 1, to: 9, step: 1}}
  - use: alpha-beta
    table: false
    ordering: false
    sweep: {depth: {from: 1, to: 9, step: 1}}
  - use: alpha-beta
    sweep: {depth: {from: 1, to: 9, step: 1}}

heuristics: [open-lines]
