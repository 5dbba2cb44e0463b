"""Battles that an RPG Maker game's own scripts play, with the native actions and observations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fray._battles import OUTCOMES, SEED_COUNT, SKIP, Actions, Battles, Setup
from fray._library import FrayError
from fray._server import GAME, Server
from fray.game import HEAD_FEATURES, UNIT_FEATURES, Game, Observation

Json = dict[str, Any]

DEATH = 1  # The state.


def _squash(count: float, half: float) -> float:
    return 1 - half / (count + half) if count > 0 else 0


def _share(part: float, whole: float) -> float:
    return min(part / whole, 1) if part > 0 and whole > 0 else 0


@dataclass
class _Battle:
    state: Json
    seed: int
    is_over: bool = False
    chosen: list[Json] = field(default_factory=list)  # For the slots that are answered so far.
    legal: dict[int, Json] = field(default_factory=dict)

    @property
    def request(self) -> Json:
        return self.state.get("request") or {}

    @property
    def slot(self) -> Json:
        slots = self.request.get("slots")
        return slots[len(self.chosen)] if slots else {}

    def list_commands(self) -> Iterator[Json]:
        if self.request.get("type") == "choice":
            for index in range(len(self.request["options"])):
                yield {"action": "choose", "index": index}
        if self.request.get("can_escape") and not self.chosen:
            yield {"action": "escape"}
        for option in self.slot.get("options", ()):
            command = {"member": self.slot["member"], "action": option["action"]}
            if "id" in option:
                command["id"] = option["id"]
            aimed = [command | {"target": target} for target in option.get("targets", ())]
            yield from aimed or [command]


class ScriptedBattles(Battles):
    """Does through a private server what proto/bots/envs.c and spaces.c do natively."""

    backend = "scripts"

    def __init__(self, game: Game, setups: Sequence[Setup], count: int) -> None:
        super().__init__(game, count)
        self._setups = setups
        self._numbers = {(a.verb, a.id, a.target): n for n, a in enumerate(game.actions)}
        self._battles: list[_Battle] = []
        self._sampler = np.random.default_rng(0)
        self._server = Server(game.folder)
        for seed in range(len(setups)):  # A bad set-up is refused now, as it is natively.
            self._delete(self._begin(seed))

    def _begin(self, seed: int) -> _Battle:
        seed %= SEED_COUNT
        setup = self._setups[seed % len(self._setups)]
        fields = {"game": GAME, "seed": seed, "pace": 0, "backend": "scripts"}
        state = self._server.call("POST", "/v1/battles", {**setup, **fields})
        if len(state["troop"]) > (places := self.game.sizes["places"]):
            raise FrayError(f"the troop has more than the {places} enemies that actions can aim at")
        return _Battle(state, seed)

    def _delete(self, battle: _Battle) -> None:
        self._server.text("DELETE", f"/v1/battles/{battle.state['id']}")

    def reset(self, seed: int) -> None:
        while self._battles:
            self._delete(self._battles.pop())
        self._sampler = np.random.default_rng(seed)
        self._battles = [self._begin(seed + index) for index in range(self.count)]
        self.refused[:] = False
        for index in range(self.count):
            self._show(index)

    def step(self, actions: Actions) -> None:
        for index, action in enumerate(actions.tolist()):
            if action != SKIP:
                self.refused[index] = not self._act(index, action)
                self._show(index)

    def _act(self, index: int, action: int) -> bool:
        battle = self._battles[index]
        if battle.is_over:
            self._battles[index] = self._begin(battle.seed + self.count)
            self._delete(battle)
            return True
        if "outcome" not in battle.state:
            if action not in battle.legal:
                return False
            chosen = [*battle.chosen, battle.legal[action]]
            if "member" not in chosen[-1] or len(chosen) == len(battle.request["slots"]):
                path = f"/v1/battles/{battle.state['id']}/commands"
                battle.state, chosen = self._server.call("POST", path, {"commands": chosen}), []
            battle.chosen = chosen
        battle.is_over = "outcome" in battle.state
        return True

    def _show(self, index: int) -> None:
        battle = self._battles[index]
        battle.legal = {}
        for command in battle.list_commands():
            key = (
                command["action"],
                command.get("id", command.get("index")),
                command.get("target"),
            )
            if key in self._numbers:
                battle.legal[self._numbers[key]] = command
        if not battle.legal and "outcome" not in battle.state:
            raise FrayError(f"no action stands for any option of {battle.request}")
        self.masks[index] = 0
        self.masks[index, list(battle.legal)] = 1
        self.leads[index] = self._observe(battle, self.observations[index])
        self.outcomes[index] = OUTCOMES.index(battle.state["outcome"]) if battle.is_over else 0
        self.seeds[index] = battle.seed

    def _observe(self, battle: _Battle, observation: Observation) -> float:
        state, sizes = battle.state, self.game.sizes
        bag = len(observation) - sizes["items"]
        own, other = observation[len(HEAD_FEATURES) : bag].reshape(2, sizes["places"], -1)
        observation[:] = 0
        observation[: len(HEAD_FEATURES)] = (
            _squash(state["turn"], 10),
            _squash(len(battle.chosen), 4),
        )
        for item, count in state["items"].items():
            if int(item) < sizes["items"]:
                observation[bag + int(item)] = _squash(count, 3)
        lead = self._observe_side(state["party"], "actor", sizes["heroes"], own)
        lead -= self._observe_side(state["troop"], "enemy", sizes["enemies"], other)
        if battle.slot.get("member", len(own)) < len(own):
            own[battle.slot["member"], UNIT_FEATURES.index("acting")] = 1
        return lead

    def _observe_side(self, units: list[Json], key: str, rows: int, out: Observation) -> float:
        """Returns the side's share of its HP."""
        hp = whole = 0.0
        for unit, row in zip(units, out, strict=False):
            if unit.get("hidden"):
                continue
            max_hp, max_mp = unit["params"][:2]
            row[: len(UNIT_FEATURES)] = (
                1,
                DEATH not in unit["states"],
                0,
                _share(unit["hp"], max_hp),
                _share(unit["mp"], max_mp),
                _share(unit["tp"], 100),
                _squash(max_hp, 500),
                _share(unit[key], rows),
            )
            for state in unit["states"]:
                if DEATH < state < self.game.sizes["states"]:
                    row[len(UNIT_FEATURES) + state] = 1
            hp, whole = hp + unit["hp"], whole + max_hp
        return _share(hp, whole)

    def sample(self) -> Actions:
        choices = [self._sampler.choice(list(battle.legal) or [0]) for battle in self._battles]
        return np.array(choices, np.int32)

    def state(self, index: int) -> Json:
        return self._server.call("GET", f"/v1/battles/{self._battles[index].state['id']}")

    def commands(self, index: int, action: int) -> list[Json]:
        legal = self._battles[index].legal
        return [dict(legal[action])] if action in legal else []

    def close(self) -> None:
        self._server.close()
