"""Battles as Gymnasium environments, and studies as functions. See docs/python.md."""

import gymnasium

from fray._library import FrayError
from fray.env import BattleEnv, BattleVectorEnv
from fray.game import Action, Game, NotModelledWarning, Policy
from fray.studies import (
    Result,
    audit,
    campaign,
    check,
    compare,
    curve,
    diff,
    matchups,
    rank,
    rebalance,
    replay,
    sim,
    solve,
    story,
    sweep,
)

__all__ = [
    "Action",
    "BattleEnv",
    "BattleVectorEnv",
    "FrayError",
    "Game",
    "NotModelledWarning",
    "Policy",
    "Result",
    "audit",
    "campaign",
    "check",
    "compare",
    "curve",
    "diff",
    "matchups",
    "rank",
    "rebalance",
    "replay",
    "sim",
    "solve",
    "story",
    "sweep",
]

gymnasium.register(
    "fray/Battle-v0",
    entry_point="fray.env:BattleEnv",
    vector_entry_point="fray.env:BattleVectorEnv",
)
