import copy
import json
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import fray
from fray._server import Server

RULESETS = ["rpgmaker", "phase", "duel"]
DEMO = "examples/rpgmaker"


def make(ruleset="rpgmaker", **options):
    return gymnasium.make("fray/Battle-v0", game=f"examples/{ruleset}", **options).unwrapped


def first_legal(observation, mask):
    return mask.argmax()


def play_out(env, seed):
    observation, info = env.reset(seed=seed)
    total = 0
    while info["outcome"] == "undecided":
        observation, reward, *_, info = env.step(first_legal(observation, info["action_mask"]))
        total += reward
    return total, info["outcome"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("ruleset", RULESETS)
def test_gymnasium_accepts_it(ruleset):
    check_env(make(ruleset))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_battle_equals_the_same_one_over_http(ruleset):
    setup = json.loads(Path("examples", ruleset, "setup.json").read_text())
    setup |= {
        "rpgmaker": {"can_escape": True},
        "duel": {"seats": [{}, {"policy": "reactive"}]},
    }.get(ruleset, {})
    env, server = make(ruleset, setup=setup), Server(f"examples/{ruleset}")
    for seed in range(4):
        env.action_space.seed(seed)
        _, info = env.reset(seed=seed)
        remote = server.call("POST", "/v1/battles", setup | {"game": "game", "seed": seed})
        path, commands = f"/v1/battles/{remote['id']}/commands", []
        while info["outcome"] == "undecided":
            action = env.action_space.sample(info["action_mask"])
            commands += env.commands(action)
            observation, *_, info = env.step(action)
            assert observation in env.observation_space and not info["illegal_action"]
            if not observation[env.game.features.index("slot")]:
                remote, commands = server.call("POST", path, {"commands": commands}), []
                local = env.state()
                assert local == {key: remote[key] for key in local}
        assert remote["outcome"] == info["outcome"]
    server.close()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_vector_environment_plays_the_battles_of_single_ones(ruleset):
    envs = gymnasium.make_vec("fray/Battle-v0", 3, game=f"examples/{ruleset}", reward="hp")
    assert isinstance(envs, fray.BattleVectorEnv)
    single, seed, ended = make(ruleset, reward="hp"), 11, False
    observations, _ = envs.reset(seed=10)
    assert (observations[1] == single.reset(seed=seed)[0]).all()
    while seed < 20:
        actions = envs.sample_actions()
        observations, rewards, terminated, truncated, infos = envs.step(actions)
        if ended:
            seed += 3
            (observation, info), rest = single.reset(seed=seed), [0, False, False]
        else:
            observation, *rest, info = single.step(actions[1])
        assert [rewards[1], terminated[1], truncated[1]] == rest
        assert (observations[1] == observation).all()
        assert all(np.array_equal(infos[key][1], value) for key, value in info.items())
        assert not infos["illegal_action"].any()
        ended = terminated[1] or truncated[1]


@pytest.mark.parametrize("game", [DEMO, "examples/duel"])
def test_what_a_step_returns_is_the_callers_own(game):
    def first_legal(_, mask):
        return int(mask.argmax())

    options = {"game": game, "opponent": None if game == DEMO else first_legal}
    owned = gymnasium.make_vec("fray/Battle-v0", 4, **options)
    shared = gymnasium.make_vec("fray/Battle-v0", 4, copy=False, **options)
    owned.reset(seed=1)
    shared.reset(seed=1)
    spoiled = []
    for _ in range(100):
        actions = owned.sample_actions()
        observations, *_, infos = owned.step(actions)
        expected, *_, expected_infos = shared.step(actions)
        assert (observations == expected).all()
        assert (infos["action_mask"] == expected_infos["action_mask"]).all()
        for array in observations, infos["action_mask"]:
            array[:] = 7
            spoiled.append(array)
    assert all((array == 7).all() for array in spoiled)


def test_gymnasium_wrappers_work():
    envs = gymnasium.make_vec("fray/Battle-v0", 2, game=DEMO, setup={"troop": 1})
    wrapped = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    wrapped = gymnasium.wrappers.vector.DictInfoToList(wrapped)
    wrapped.reset(seed=0)
    assert any("episode" in wrapped.step(envs.sample_actions())[4][0] for _ in range(500))


def test_an_observation_shows_the_state():
    party = [{"actor": 1, "level": 10, "hp": 50}, {"actor": 2}]
    env = make(setup={"troop": 1, "party": party, "items": {"1": 3}})
    seen = dict(zip(env.game.features, env.reset(seed=1)[0], strict=True))
    assert seen["own.0.hp"] == pytest.approx(50 / env.state()["party"][0]["params"][0])
    assert [seen[f"own.{place}.acting"] for place in range(3)] == [1, 0, 0]
    assert [seen[f"own.{place}.present"] for place in range(3)] == [1, 1, 0]
    assert (seen["other.0.hp"], seen["item.1"], seen["item.2"]) == (1, 0.5, 0)
    seen = dict(zip(env.game.features, env.step(env.action_masks().argmax())[0], strict=True))
    assert [seen[f"own.{place}.acting"] for place in range(3)] == [0, 1, 0]
    assert seen["slot"] == pytest.approx(0.2)


def test_rewards_and_ends():
    strong = {"troop": 1, "party": [{"actor": 1, "level": 30}]}
    assert play_out(make(setup=strong), 1) == (1, "victory")
    assert play_out(make(setup={"troop": 10}), 1) == (-1, "defeat")
    assert 1.5 < play_out(make(setup=strong, reward="hp"), 1)[0] <= 2
    env = make(setup=strong | {"max_turns": 1})
    env.reset(seed=1)
    guard = env.game.actions.index(fray.Action("guard"))
    assert [env.step(guard)[1:4] for _ in range(2)] == [(0, False, False), (0, False, True)]
    with pytest.raises(ResetNeeded):
        env.step(guard)


def test_a_setup_may_name_a_save():
    env = make(setup={"troop": 1, "save": "latest"})
    env.reset()
    assert [member["actor"] for member in env.state()["party"]] == [1, 3, 4, 5]


def test_the_seed_draws_a_setup():
    env = make(setup=[{"troop": 1, "gold": 5}, {"troop": 2, "gold": 6}])
    for seed in range(4):
        env.reset(seed=seed)
        assert env.state()["gold"] == 5 + seed % 2


def test_a_function_plays_the_second_seat_and_sees_itself_first():
    seen = []

    def strike(observation, mask):
        seen.append(observation)
        return mask[1:].argmax() + 1 if mask[1:].any() else 0

    env = make("duel", opponent=strike)
    assert play_out(env, 1) == (-1, "defeat")  # The first legal action is to wait.
    last = dict(zip(env.game.features, seen[-1], strict=True))
    assert last["other.0.hp"] < last["own.0.hp"] == 1
    with pytest.raises(ValueError, match="masked"):
        play_out(make("duel", opponent=lambda observation, mask: mask.argmin()), 1)


def test_a_masked_action_changes_nothing():
    env = make()
    before, info = env.reset(seed=1)
    state = env.state()
    for action in np.flatnonzero(info["action_mask"] == 0):
        after, *rest, info = env.step(action)
        assert (after == before).all() and rest == [0, False, False] and info["illegal_action"]
    assert env.state() == state


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "examples/none"}, "examples/none"),
        ({"setup": {"troop": "Nobody"}}, "Nobody"),
        ({"setup": {"troop": 1, "prty": []}}, "prty"),
        ({"setup": {"troop": 1, "party_id": "a"}}, "party_id"),
        ({"setup": []}, "one or more"),
        ({"setup": "boss"}, "must be a dict"),
        ({"reward": "gold"}, "reward must be"),
        ({"backend": "fast"}, "backend must be"),
        ({"opponent": "attack"}, "only a duel"),
        ({"game": "examples/duel", "opponent": "clever"}, "reactive"),
        ({"num_envs": 0}, "num_envs"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        fray.BattleVectorEnv(**{"num_envs": 2, "game": DEMO} | options)


def test_bad_actions_are_named():
    env, envs = make(), fray.BattleVectorEnv(2, DEMO)
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset()
    envs.reset()
    for action in (-1, env.action_space.n, 2**40):
        with pytest.raises(ValueError, match="outside Discrete"):
            env.step(action)
        with pytest.raises(ValueError, match="outside Discrete"):
            envs.step([0, action])
    for action in (1.5, "attack", None, np.array([1, 2])):
        with pytest.raises(TypeError, match="one integer"):
            env.step(action)
    with pytest.raises(ValueError, match="shape"):
        envs.step([0, 0, 0])
    with pytest.raises(TypeError, match="integers"):
        envs.step([0.5, 0])
    with pytest.raises(IndexError, match="no battle 2"):
        envs.state(2)
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.deepcopy(env)
    env.close()
    with pytest.raises(RuntimeError, match="closed"):
        env.step(0)
