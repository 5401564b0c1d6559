"""All extreme equilibria of a two-player game by pygambit's exact enumeration."""

import json
import sys
import time

import pygambit

request = json.load(sys.stdin)
game = pygambit.Game.from_arrays(request["row"], request["column"])
started = time.perf_counter()
result = pygambit.nash.enummixed_solve(game, rational=True)
seconds = time.perf_counter() - started
equilibria = [
    [[str(profile[strategy]) for strategy in player.strategies] for player in game.players]
    for profile in result.equilibria
]
print(json.dumps({"seconds": seconds, "equilibria": equilibria}))
