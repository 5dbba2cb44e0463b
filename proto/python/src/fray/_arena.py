"""What the single and the vector environment share: options, checks, opponents and rewards."""

import json
import operator
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from fray._battles import OUTCOMES, SEED_COUNT, SKIP, Actions, Battles, NativeBattles, Setup
from fray._library import FrayError
from fray._scripted import ScriptedBattles
from fray.game import Folder, Game, NotModelledWarning, Policy

Opponent = str | Mapping[str, Any] | Policy | None

BACKENDS = ("auto", "native", "scripts")
REWARDS = ("win", "hp")
BATTLE_LIMIT = 1_000_000

# Each by outcome.
_PRIZES = np.array([{"victory": 1, "defeat": -1}.get(name, 0) for name in OUTCOMES], np.float64)
TRUNCATES = np.array([name == "timeout" for name in OUTCOMES])
TERMINATES = np.array([name not in ("undecided", "timeout") for name in OUTCOMES])


def _check_word(name: str, word: object, words: Sequence[str]) -> None:
    if word not in words:
        raise ValueError(f"{name} must be one of {', '.join(words)}, not {word!r}")


def _list_setups(game: Game, setup: Setup | Sequence[Setup] | None) -> list[Setup]:
    if setup is None:
        path = Path(game.folder, "setup.json")
        if not path.exists():
            raise ValueError(f'give a setup, such as {{"troop": 1}}, because there is no {path}')
        setup = json.loads(path.read_text("utf-8-sig"))
    setups = list(setup) if isinstance(setup, list | tuple) else [setup]
    if not setups or not all(isinstance(each, Mapping) for each in setups):
        raise TypeError(f"setup must be a dict or a list of one or more dicts, not {setup!r}")
    copies: list[Setup] = [dict(each) for each in setups if isinstance(each, Mapping)]
    if any("party_id" in each for each in copies):
        raise FrayError("/party_id: only a server has stored parties")
    return copies


def _choose_backend(game: Game, setups: list[Setup], backend: str) -> str:
    named = {backend, *(str(setup.get("backend", "auto")) for setup in setups)} - {"auto"}
    for name in named:
        _check_word("backend", name, BACKENDS)
    if len(named) > 1:
        raise ValueError("the set-ups and the backend option must agree on one back end")
    return named.pop() if named else "scripts" if game.why_scripts else "native"


def _warn_of_notices(battles: Battles) -> None:
    for notice in battles.state(0).get("notices", ()):
        if notice["level"] == "unmodelled":
            warnings.warn(notice["message"], NotModelledWarning, stacklevel=2)


def check_range(game: Game, action: int) -> int:
    if not 0 <= action < len(game.actions):
        raise ValueError(f"action {action} is outside Discrete({len(game.actions)})")
    return action


def check_action(game: Game, action: Any) -> int:
    if np.ndim(action) or isinstance(action, bool) or not isinstance(action, SupportsIndex):
        raise TypeError(f"an action must be one integer, not {action!r}")
    return check_range(game, operator.index(action))


class Arena:
    """Battles as seat 0 meets them."""

    def __init__(
        self,
        game: Folder | Game,
        setup: Setup | Sequence[Setup] | None,
        count: int,
        opponent: Opponent,
        reward: str,
        backend: str,
    ) -> None:
        _check_word("reward", reward, REWARDS)
        if not 1 <= operator.index(count) <= BATTLE_LIMIT:
            raise ValueError(f"num_envs must be from 1 to {BATTLE_LIMIT}, not {count}")
        self.game = game = game if isinstance(game, Game) else Game(game)
        setups = _list_setups(game, setup)
        if game.seats == 1 and opponent is not None:
            raise FrayError("only a duel has a seat for an opponent")
        if game.seats > 1 and opponent is None:
            opponent = "reactive"
        self._agent = opponent if callable(opponent) else None
        self._rewards_hp = reward == "hp"
        self._has_begun = False
        self.battles: Battles
        if _choose_backend(game, setups, backend) == "scripts":
            self.battles = ScriptedBattles(game, setups, count)
        else:
            self.battles = NativeBattles(game, setups, count, None if self._agent else opponent)
            _warn_of_notices(self.battles)

    def make_spaces(self) -> tuple[spaces.Box, "spaces.Discrete[np.int64]"]:
        observations = spaces.Box(0, 1, (len(self.game.features),), np.float32)
        return observations, spaces.Discrete(len(self.game.actions))

    def reset(self, seed: int | None, options: object, generator: np.random.Generator) -> None:
        if options:
            raise ValueError(f"reset takes no options, but was given {options!r}")
        self.battles.reset(
            int(generator.integers(SEED_COUNT)) if seed is None else seed % SEED_COUNT
        )
        self._has_begun = True
        self._let_agent_play()

    def begun(self) -> Battles:
        if not self._has_begun:
            raise ResetNeeded("call reset() first")
        return self.battles

    def step(self, actions: Actions) -> NDArray[np.float64]:
        """Takes an action for each battle, and returns the rewards."""
        battles = self.begun()
        self._let_agent_play()  # It may have raised an exception in its last turn.
        before = (battles.leads.copy(), battles.outcomes == 0) if self._rewards_hp else None
        battles.step(actions)
        self._let_agent_play()
        rewards: NDArray[np.float64] = _PRIZES.take(battles.outcomes)
        if before:
            leads, going_on = before
            rewards += (battles.leads - leads) * going_on
        return rewards

    def _let_agent_play(self) -> None:
        battles = self.battles
        while self._agent and battles.seats.any():
            actions = np.full(battles.count, SKIP, np.int32)
            for index in np.flatnonzero(battles.seats):
                mask = battles.masks[index]
                action = self._agent(battles.observations[index].copy(), mask.copy())
                actions[index] = check_action(self.game, action)
                if not mask[actions[index]]:
                    raise ValueError(f"the opponent chose action {action}, which is masked")
            battles.step(actions)
