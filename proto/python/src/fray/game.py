"""A loaded game, with the meaning of its actions and observations."""

import ctypes
import os
import weakref
from collections.abc import Callable
from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from fray._library import ERROR_SIZE, create, library, take_json

Folder = str | os.PathLike[str]
Observation = NDArray[np.float32]
Mask = NDArray[np.int8]
Policy = Callable[[Observation, Mask], SupportsIndex]
"""Takes an observation and its mask, and returns a legal action."""

HEAD_FEATURES = ("turn", "slot")
UNIT_FEATURES = ("present", "alive", "acting", "hp", "mp", "tp", "max_hp", "row")


class NotModelledWarning(UserWarning):
    """The real game may play differently from the battles that fray is about to play."""


class Action(NamedTuple):
    """What one number of the action space stands for. A field that does not apply is None."""

    verb: str
    id: int | None = None
    name: str | None = None
    target: int | None = None
    actor: int | None = None


class Game:
    """The game in a folder. Its spaces are the same for every set-up and back end.

    Attributes:
        actions: What each action stands for.
        features: The name of each number in an observation.
        why_scripts: Why only the game's own scripts play it rightly, or None.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder = os.path.abspath(os.path.expanduser(folder))
        if "\0" in self.folder:
            raise ValueError("the game's folder has a null character in its name")
        self.handle = create(library().fray_game_open, os.fsencode(self.folder))
        weakref.finalize(self, library().fray_game_free, self.handle)

        reason = ctypes.create_string_buffer(ERROR_SIZE)
        library().fray_game_needs_scripts(self.handle, reason, ERROR_SIZE)
        self.why_scripts = reason.value.decode(errors="replace") or None

        spaces = take_json(library().fray_game_spaces(self.handle))
        self.actions = tuple(Action(**action) for action in spaces.pop("actions"))
        self.seats: int = spaces.pop("seats")
        self.sizes: dict[str, int] = spaces
        self.features = self._name_features()

    def _name_features(self) -> tuple[str, ...]:
        unit = (*UNIT_FEATURES, *(f"state.{state}" for state in range(self.sizes["states"])))
        units = (
            f"{side}.{place}.{feature}"
            for side in ("own", "other")
            for place in range(self.sizes["places"])
            for feature in unit
        )
        return (*HEAD_FEATURES, *units, *(f"item.{item}" for item in range(self.sizes["items"])))

    def __reduce__(self) -> tuple[type["Game"], tuple[str]]:
        """A copy loads the folder again, because it cannot share the library's memory."""
        return Game, (self.folder,)
