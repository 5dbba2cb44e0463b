"""Games with plugins, on the stand-in engine."""

import numpy as np
import pytest

import fray

FIGHT = {"troop": 2, "party": [{"actor": 1, "level": 8}, {"actor": 2, "level": 8}]}


def trace(env):
    """The observations, masks and rewards of attacking for 20 steps, through new battles too."""
    observations, info = env.reset(seed=7)
    steps = []
    for _ in range(20):
        observations, rewards, *_, info = env.step(info["action_mask"].argmax(1))
        steps.append(np.hstack([observations, info["action_mask"], rewards[:, None]]))
    env.close()
    return np.array(steps)


@pytest.mark.filterwarnings("ignore::fray.NotModelledWarning")
def test_a_plugin_is_played_unless_the_stock_rules_are_asked_for(make_game):
    game = make_game("DoubleDamage")
    scripted = fray.BattleVectorEnv(2, game, FIGHT)
    native = fray.BattleVectorEnv(2, game, FIGHT, backend="native")
    assert (scripted.backend, native.backend) == ("scripts", "native")
    assert not np.allclose(trace(scripted), trace(native))


def test_a_study_plays_the_scripts_or_refuses(make_game):
    game = make_game("DoubleDamage")
    assert fray.sim(game, setup=FIGHT, policy="attack", battles=3)["backend"] == "scripts"
    with pytest.raises(fray.FrayError, match="scripts"):
        fray.sim(game, setup=FIGHT, policy=lambda observation, mask: mask.argmax())


def test_scripts_that_are_not_there_are_an_error():
    with pytest.raises(fray.FrayError, match="scripts"):
        fray.BattleEnv("examples/rpgmaker", FIGHT, backend="scripts")


def test_both_back_ends_lay_out_an_observation_alike(make_game):
    game, setup = make_game(), FIGHT | {"items": {"1": 2}}
    scripted, native = (fray.BattleEnv(game, setup, backend=name) for name in ("scripts", "native"))
    seen, info = scripted.reset(seed=7)
    expected, expected_info = native.reset(seed=7)
    assert dict(zip(native.game.features, seen, strict=True)) == pytest.approx(
        dict(zip(native.game.features, expected, strict=True))
    )
    attack = expected_info["action_mask"].argmax()
    assert scripted.commands(attack) == native.commands(attack)
    assert scripted.step(info["action_mask"].argmin())[4]["illegal_action"]
    scripted.close()
