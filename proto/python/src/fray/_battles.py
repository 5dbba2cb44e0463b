"""Many battles that are stepped into shared arrays, and the native way to play them."""

import abc
import ctypes
import os
import threading
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from fray._library import create, library, take_json, to_json
from fray.game import Game, Mask, Observation

Setup = Mapping[str, Any]
Actions = NDArray[np.int32]

SKIP = -1
SEED_COUNT = 2**53
# In the order of enum fray_outcome.
OUTCOMES = ("undecided", "victory", "defeat", "escape", "timeout", "error", "tie")


class Battles(abc.ABC):
    """What struct fray_envs does, on either back end. The arrays are those of fray_arrays."""

    backend: str

    def __init__(self, game: Game, count: int) -> None:
        self.game = game
        self.count = count
        self.observations = np.zeros((count, len(game.features)), np.float32)
        self.masks = np.zeros((count, len(game.actions)), np.int8)
        self.seats = np.zeros(count, np.uint8)
        self.outcomes = np.zeros(count, np.uint8)
        self.refused = np.zeros(count, np.bool_)
        self.leads = np.zeros(count, np.float32)
        self.seeds = np.zeros(count, np.uint64)

    def hand_over(self) -> tuple[Observation, Mask]:
        """The observations and masks, in arrays that no later call changes or reads."""
        return self.observations.copy(), self.masks.copy()

    @abc.abstractmethod
    def reset(self, seed: int) -> None: ...

    @abc.abstractmethod
    def step(self, actions: Actions) -> None: ...

    @abc.abstractmethod
    def sample(self) -> Actions: ...

    @abc.abstractmethod
    def state(self, index: int) -> dict[str, Any]: ...

    @abc.abstractmethod
    def commands(self, index: int, action: int) -> list[dict[str, Any]]: ...

    @abc.abstractmethod
    def close(self) -> None: ...

    def __reduce__(self) -> NoReturn:
        raise TypeError("battles cannot be copied or pickled; make another environment")


def _expand(game: Game, setup: Setup) -> bytes:
    """The set-up as JSON. Only one that names a save or a party has the folder read again."""
    text = to_json(setup)
    if "save" in setup or "terms" in setup or isinstance(setup.get("party"), str):
        return to_json(
            take_json(create(library().fray_setup_expand, os.fsencode(game.folder), text))
        )
    return text


def _release(_game: Game, lock: threading.Lock, envs: ctypes.c_void_p, setups: list[int]) -> None:
    """Takes the game only to keep it alive until its battles are gone."""
    with lock:
        library().fray_envs_free(envs)
    for setup in setups:
        library().fray_setup_free(setup)


def _address(array: NDArray[Any]) -> int:
    """Several times quicker than `array.ctypes.data`. The array must be writable."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array.data))


class NativeBattles(Battles):
    """Battles by fray's own rules, inside this process."""

    backend = "native"

    def __init__(self, game: Game, setups: Sequence[Setup], count: int, opponent: object) -> None:
        self._library = library()
        self._lock = threading.Lock()  # The calls run without the GIL.
        self._envs = ctypes.c_void_p()
        handles: list[int] = []
        self._release = weakref.finalize(self, _release, game, self._lock, self._envs, handles)
        for setup in setups:
            handles.append(
                create(self._library.fray_setup_parse, game.handle, _expand(game, setup))
            )
        self._envs.value = create(
            self._library.fray_envs_new,
            (ctypes.c_void_p * len(handles))(*handles),
            len(handles),
            count,
            None if opponent is None else to_json(opponent),
        )
        super().__init__(game, count)
        arrays = (self.observations, self.masks, self.seats, self.outcomes)
        addresses = [_address(array) for array in (*arrays, self.refused, self.leads, self.seeds)]
        self._arrays = (ctypes.c_void_p * len(addresses))(*addresses)
        self._shapes = self.observations.shape, self.masks.shape
        self._is_handed_over = False

    def hand_over(self) -> tuple[Observation, Mask]:
        """Each call into C writes both arrays whole, so new ones will do in place of copies."""
        self._is_handed_over = True
        return self.observations, self.masks

    def _own_arrays(self) -> "ctypes.Array[ctypes.c_void_p]":
        if self._is_handed_over:
            self.observations = np.empty(self._shapes[0], np.float32)
            self.masks = np.empty(self._shapes[1], np.int8)
            self._arrays[:2] = [_address(self.observations), _address(self.masks)]
            self._is_handed_over = False
        return self._arrays

    def _open_envs(self) -> ctypes.c_void_p:
        if not self._release.alive:
            raise RuntimeError("the environment is closed")
        return self._envs

    def reset(self, seed: int) -> None:
        with self._lock:
            self._library.fray_envs_reset(self._open_envs(), seed, self._own_arrays())

    def step(self, actions: Actions) -> None:
        with self._lock:
            self._library.fray_envs_step(self._open_envs(), _address(actions), self._own_arrays())

    def sample(self) -> Actions:
        actions = np.empty(self.count, np.int32)
        with self._lock:
            self._library.fray_envs_sample(self._open_envs(), _address(actions))
        return actions

    def state(self, index: int) -> dict[str, Any]:
        with self._lock:
            battle = self._library.fray_envs_battle(self._open_envs(), index)
            return dict(take_json(self._library.fray_battle_state(battle, 0)))

    def commands(self, index: int, action: int) -> list[dict[str, Any]]:
        with self._lock:
            text = self._library.fray_envs_commands(self._open_envs(), index, action)
        return list(take_json(text))

    def close(self) -> None:
        self._release()
