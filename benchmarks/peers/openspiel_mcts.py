"""Time OpenSpiel's C++ MCTSBot on Connect Four, with one random playout for each simulation."""

import json
import sys
import time

import pyspiel

request = json.load(sys.stdin)
game = pyspiel.load_game("connect_four")
seconds, simulations, moves = 0.0, 0, []
for seed in request["seeds"]:
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=request["exploration"],
        max_simulations=request["simulations"],
        max_memory_mb=4096,
        solve=False,
        seed=seed,
        verbose=False,
    )
    state = game.new_initial_state()
    started = time.process_time()
    root = bot.mcts_search(state)
    seconds += time.process_time() - started
    simulations += root.explore_count
    moves.append(str(root.best_child().action + 1))
print(json.dumps({"seconds": seconds, "simulations": simulations, "moves": moves}))
