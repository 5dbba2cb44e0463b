"""Plays 256 battles of a game with random legal actions, and prints the rates as JSON."""

import json
import sys
import time

import gymnasium
import numpy as np

import fray  # noqa: F401 - It registers the environment.

envs = gymnasium.make_vec("fray/Battle-v0", num_envs=256, game=sys.argv[1])
slot = envs.game.features.index("slot")
envs.reset(seed=1)
decisions, moves, restarting, began = 0, 0, 0, time.perf_counter()
while (seconds := time.perf_counter() - began) < float(sys.argv[2]):
    observations, _, terminated, truncated, _ = envs.step(envs.sample_actions())
    decisions += envs.num_envs - restarting  # A step that starts a battle again decides nothing.
    moves += envs.num_envs - restarting - int(np.count_nonzero(observations[:, slot]))
    restarting = int(np.count_nonzero(terminated | truncated))
print(json.dumps({"decisions": decisions / seconds, "moves": moves / seconds}))
