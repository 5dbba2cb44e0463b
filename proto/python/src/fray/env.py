"""The Gymnasium environments."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from fray._arena import TERMINATES, TRUNCATES, Arena, Opponent, check_action, check_range
from fray._battles import OUTCOMES, Actions, Setup
from fray.game import Folder, Game, Mask, Observation

Info = dict[str, Any]
Flags = NDArray[np.bool_]

_OUTCOME_NAMES = np.array(OUTCOMES, object)


def _refuse_rendering(render_mode: str | None) -> None:
    if render_mode is not None:
        raise ValueError(f"there is no render_mode {render_mode!r}; state() shows a battle")


class BattleEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One battle of any ruleset, in which a step is one slot's decision.

    Actions: `Discrete`. `game.actions` says what each stands for, and `info["action_mask"]` which
    are legal. A masked action changes nothing, and sets `info["illegal_action"]`.

    Observations: a `Box` of numbers from 0 to 1, which `game.features` names.

    Rewards: "win" gives 1 for a victory and -1 for a defeat. "hp" adds each step's change in the
    party's share of its HP less the enemies' share of theirs.

    The end: a battle that reaches its limit of turns is truncated, and any other is terminated.
    `info["outcome"]` says how it ended.

    Args:
        game: The game's folder.
        setup: Who fights, as over HTTP. Of a list, a battle takes entry `seed % len(setup)`.
        opponent: Who plays a duel's second seat: a policy's name or settings, or a function.
        reward: "win" or "hp".
        backend: "native", "scripts", or "auto" for the scripts if the game needs them.
    """

    def __init__(
        self,
        game: Folder | Game,
        setup: Setup | Sequence[Setup] | None = None,
        *,
        opponent: Opponent = None,
        reward: str = "win",
        backend: str = "auto",
        render_mode: str | None = None,
    ) -> None:
        _refuse_rendering(render_mode)
        self._arena = Arena(game, setup, 1, opponent, reward, backend)
        self.game = self._arena.game
        self.backend = self._arena.battles.backend
        self.observation_space, actions = self._arena.make_spaces()
        self.action_space: gymnasium.Space[Any] = actions

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts the battle that has this seed over HTTP and in a study."""
        super().reset(seed=seed)
        self._arena.reset(seed, options, self.np_random)
        return self._arena.battles.observations[0].copy(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        battles = self._arena.battles
        if battles.outcomes[0]:
            raise ResetNeeded("the battle has ended; call reset()")
        rewards = self._arena.step(np.array([check_action(self.game, action)], np.int32))
        outcome = battles.outcomes[0]
        ends = bool(TERMINATES[outcome]), bool(TRUNCATES[outcome])
        return battles.observations[0].copy(), float(rewards[0]), *ends, self._info()

    def _info(self) -> Info:
        battles = self._arena.battles
        return {
            "action_mask": self.action_masks(),
            "illegal_action": bool(battles.refused[0]),
            "outcome": OUTCOMES[battles.outcomes[0]],
            "seed": int(battles.seeds[0]),
        }

    def action_masks(self) -> Mask:
        """The mask, under the name that maskable learners ask for."""
        mask: Mask = self._arena.begun().masks[0].copy()
        return mask

    def state(self) -> Info:
        """The battle as the HTTP API shows it."""
        return self._arena.begun().state(0)

    def commands(self, action: SupportsIndex) -> list[Info]:
        """The HTTP API's commands for an action, or none if it is masked."""
        return self._arena.begun().commands(0, check_action(self.game, action))

    def close(self) -> None:
        self._arena.battles.close()


class BattleVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many of `BattleEnv`, which one call into C steps without the GIL.

    After `reset(seed=s)`, battle i has the seed s + i. A battle that has ended ignores its next
    action, and starts again with a seed that is `num_envs` higher.

    With `copy=False`, the next step overwrites the observations and masks that a step returns.
    """

    def __init__(
        self,
        num_envs: int,
        game: Folder | Game,
        setup: Setup | Sequence[Setup] | None = None,
        *,
        opponent: Opponent = None,
        reward: str = "win",
        backend: str = "auto",
        copy: bool = True,
        render_mode: str | None = None,
    ) -> None:
        _refuse_rendering(render_mode)
        self._arena = Arena(game, setup, num_envs, opponent, reward, backend)
        self._copies = copy
        self._everywhere = np.ones(num_envs, np.bool_)
        self.game = self._arena.game
        self.backend = self._arena.battles.backend
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_observation_space, self.single_action_space = self._arena.make_spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._arena.reset(seed, options, self.np_random)
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        battles = self._arena.battles
        rewards = self._arena.step(self._check(np.asarray(actions)))
        observations, info = self._observe()
        ends = TERMINATES.take(battles.outcomes), TRUNCATES.take(battles.outcomes)
        return observations, rewards, *ends, info

    def _check(self, actions: NDArray[Any]) -> Actions:
        shape = (self._arena.battles.count,)
        if actions.shape != shape:
            raise ValueError(f"actions must have the shape {shape}, not {actions.shape}")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {actions.dtype}")
        # Unlike min() and max(), these two have little overhead.
        check_range(self.game, actions.item(actions.argmin()))
        check_range(self.game, actions.item(actions.argmax()))
        return actions.astype(np.int32)

    def _observe(self) -> tuple[Observation, Info]:
        battles = self._arena.battles
        shared = battles.observations.view(), battles.masks.view()
        observations, masks = battles.hand_over() if self._copies else shared
        everywhere = self._everywhere.copy()
        return observations, {
            "action_mask": masks,
            "illegal_action": battles.refused.copy(),
            "outcome": _OUTCOME_NAMES.take(battles.outcomes),
            "seed": battles.seeds.copy(),
            # Gymnasium's wrappers look under "_key" for the battles that have each key.
            "_action_mask": everywhere,
            "_illegal_action": everywhere,
            "_outcome": everywhere,
            "_seed": everywhere,
        }

    def sample_actions(self) -> Actions:
        """A random legal action for each battle. The seed of `reset` decides them."""
        return self._arena.begun().sample()

    def state(self, index: int) -> Info:
        """One battle as the HTTP API shows it."""
        battles = self._arena.begun()
        if not 0 <= index < battles.count:
            raise IndexError(f"there is no battle {index} among {battles.count}")
        return battles.state(int(index))

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_arena"):  # Gymnasium also closes one whose options were refused.
            self._arena.battles.close()
