"""Studies as functions. Their keywords are the fields of a job in the HTTP API."""

import csv
import ctypes
import io
import json
import os
import time
from typing import Any, Protocol

import numpy as np

from fray._arena import check_action
from fray._library import Chooser, create, library, take_json, to_json
from fray._server import GAME, OLDER, Server, error_of
from fray.game import Folder, Game, Policy

_REPORTS = ("text", "csv", "html")
_POLL_SECONDS = 0.02
# The studies of one fight, which the game folder's setup.json can stand for.
_OF_ONE_FIGHT = ("sim", "compare", "sweep", "solve", "replay")


def _read_cell(column: str, cell: str) -> object:
    if column in ("name", "text"):
        return cell
    try:
        return json.loads(cell or "null", parse_constant=str)
    except ValueError:
        return cell


class Result(dict[str, Any]):
    """What `--json` prints, with the study's reports in `text`, `csv` and `html`."""

    def __init__(self, result: dict[str, Any], text: str, csv: str, html: str) -> None:
        super().__init__(result)
        self.text, self.csv, self.html = text, csv, html

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The CSV report as a list of flat records, for `pandas.DataFrame`."""
        table = csv.DictReader(io.StringIO(self.csv.removeprefix("\ufeff"), newline=""))
        return [{key: _read_cell(key, cell) for key, cell in row.items()} for row in table]


def _run_job(folder: str, request: dict[str, Any]) -> Result:
    older = os.path.expanduser(request["against"]) if "against" in request else None
    if older:
        request = request | {"against": OLDER}
    server = Server(folder, older)
    try:
        job = server.call("POST", "/v1/jobs", request | {"game": GAME})
        path = f"/v1/jobs/{job['id']}"
        while job["status"] in ("queued", "running"):
            time.sleep(_POLL_SECONDS)
            job = server.call("GET", path)
        if "problem" in job:
            raise error_of(job["problem"])
        reports = [server.text("GET", f"{path}/result?format={name}") for name in _REPORTS]
        return Result(server.call("GET", f"{path}/result"), *reports)
    finally:
        server.close()


def _run_with_function(game: Game, request: dict[str, Any], policy: Policy) -> Result:
    raised: list[BaseException] = []
    observation_bytes = len(game.features) * ctypes.sizeof(ctypes.c_float)

    def choose(_context: None, observation: int, mask: int) -> int:
        try:
            action = policy(
                np.frombuffer(ctypes.string_at(observation, observation_bytes), np.float32).copy(),
                np.frombuffer(ctypes.string_at(mask, len(game.actions)), np.int8).copy(),
            )
            return check_action(game, action)
        except BaseException as error:  # noqa: BLE001 - It cannot pass through C, so it waits.
            raised.append(error)
            return -1

    name = getattr(policy, "__name__", type(policy).__name__)
    arguments = os.fsencode(game.folder), to_json(request), name.encode(), Chooser(choose), None
    try:
        return Result(**take_json(create(library().fray_study_run, *arguments)))
    except ValueError:
        if not raised:
            raise
    raise raised[0]


def _names_a_fight(fields: dict[str, Any]) -> bool:
    vary = fields.get("vary")
    axes = vary if isinstance(vary, list | tuple) else [vary]
    varied = any(isinstance(axis, dict) and axis.get("path") == "troop" for axis in axes)
    return varied or "setup" in fields or "troop" in fields


class Study(Protocol):
    def __call__(self, game: Folder, **fields: Any) -> Result: ...


def _study(name: str, question: str) -> Study:
    def run(game: Folder, **fields: Any) -> Result:
        folder = os.path.abspath(os.path.expanduser(game))
        request = fields | {"study": name}
        usual = os.path.join(folder, "setup.json")
        if name in _OF_ONE_FIGHT and not _names_a_fight(fields) and os.path.exists(usual):
            with open(usual, encoding="utf-8-sig") as file:
                request["setup"] = json.load(file)
        if callable(request.get("policy")):
            policy = request.pop("policy")
            return _run_with_function(Game(folder), request, policy)
        return _run_job(folder, request)

    run.__name__ = run.__qualname__ = name
    run.__doc__ = f"{question} `fray {name} --help` lists the keywords."
    return run


audit = _study("audit", "Which troops need a look?")
campaign = _study("campaign", "Will the potions last through this dungeon?")
check = _study("check", "What is wrong with the game, or beyond fray?")
compare = _study("compare", "What does this change do?")
curve = _study("curve", "How hard is each fight when the player comes to it?")
diff = _study("diff", "What did my edits do?")
matchups = _study("matchups", "Which fighter beats which?")
rank = _study("rank", "What is too strong, and what is pointless?")
rebalance = _study("rebalance", "What should the enemies' numbers be?")
replay = _study("replay", "What happened in that battle?")
sim = _study("sim", "Is this fight fair?")
solve = _study("solve", "What value makes it a 70% fight?")
story = _study("story", "Where is each troop fought, and what is had on the way?")
sweep = _study("sweep", "How does the fight change with one or two values?")
