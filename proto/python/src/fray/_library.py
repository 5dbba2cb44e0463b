"""Finds libfray and declares its functions. ctypes releases the GIL during each call."""

import ctypes
import functools
import json
import os
import shutil
import sys
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_int, c_int32, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

ERROR_SIZE = 2048
FILE_NAME = {"win32": "libfray-0.dll", "darwin": "libfray.0.dylib"}.get(
    sys.platform, "libfray.so.0"
)

Chooser = ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)

_ERROR = (c_char_p, c_size_t)
# The result, and then the parameters.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "fray_game_open": (c_void_p, c_char_p, *_ERROR),
    "fray_game_free": (None, c_void_p),
    "fray_game_needs_scripts": (c_bool, c_void_p, *_ERROR),
    "fray_game_observation_size": (c_size_t, c_void_p),
    "fray_game_spaces": (c_void_p, c_void_p),
    "fray_setup_expand": (c_void_p, c_char_p, c_char_p, *_ERROR),
    "fray_setup_parse": (c_void_p, c_void_p, c_char_p, *_ERROR),
    "fray_setup_free": (None, c_void_p),
    "fray_battle_state": (c_void_p, c_void_p, c_int),
    "fray_envs_new": (c_void_p, c_void_p, c_size_t, c_size_t, c_char_p, *_ERROR),
    "fray_envs_free": (None, c_void_p),
    "fray_envs_reset": (None, c_void_p, c_uint64, c_void_p),
    "fray_envs_step": (None, c_void_p, c_void_p, c_void_p),
    "fray_envs_sample": (None, c_void_p, c_void_p),
    "fray_envs_battle": (c_void_p, c_void_p, c_size_t),
    "fray_envs_commands": (c_void_p, c_void_p, c_size_t, c_int32),
    "fray_study_run": (c_void_p, c_char_p, c_char_p, c_char_p, Chooser, c_void_p, *_ERROR),
    "fray_text_free": (None, c_void_p),
}


class FrayError(ValueError):
    """fray refused a game, a set-up or a request. The message names the field and the cause."""


def find_program() -> str | None:
    """The path of the `fray` program, if there is one."""
    return shutil.which(os.environ.get("FRAY", "fray"))


def _find_library() -> str:
    """Prefers the library that was built or installed with the program."""
    if named := os.environ.get("FRAY_LIBRARY"):
        return named
    if program := find_program():
        folder = Path(program).resolve().parent
        for path in (folder / FILE_NAME, folder.parent / "lib" / FILE_NAME):
            if path.exists():
                return str(path)
    return FILE_NAME


@functools.cache
def library() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(_find_library())
        for name, (result, *parameters) in _SIGNATURES.items():
            function = getattr(loaded, name)
            function.restype, function.argtypes = result, parameters
    except (OSError, AttributeError) as error:
        raise OSError(
            f"libfray is missing or too old; install fray, or set FRAY_LIBRARY: {error}"
        ) from error
    return loaded


def create(function: Callable[..., int | None], *arguments: object) -> int:
    """Calls a function that ends with an error buffer, and raises what it writes there."""
    error = ctypes.create_string_buffer(ERROR_SIZE)
    if made := function(*arguments, error, ERROR_SIZE):
        return made
    message = error.value.decode(errors="replace")
    raise MemoryError if message == "out of memory" else FrayError(message)


def take_json(text: int | None) -> Any:
    """Parses and frees text that the library made."""
    if not text:
        raise MemoryError
    try:
        return json.loads(ctypes.string_at(text))
    finally:
        library().fray_text_free(text)


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"fray takes JSON values, and {value!r} is none")


def to_json(value: object) -> bytes:
    return json.dumps(value, default=_plain, allow_nan=False).encode()
