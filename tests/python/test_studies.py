import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest

import fray

DEMO = "examples/rpgmaker"


def first_legal(observation, mask):
    return mask.argmax()


def test_a_study_gives_what_the_command_prints():
    flags = ["--game", DEMO, "--troop", "4", "--level", "3", "--battles", "200", "--json"]
    printed = json.loads(subprocess.check_output([os.environ["FRAY"], "sim", *flags]))
    result = fray.sim(DEMO, troop=4, level=np.int64(3), battles=200)
    for key in ("win_rate", "outcomes", "turns", "draws"):
        assert result[key] == printed[key]
    assert "200" in result.text and "<html" in result.html


def test_rows_are_flat_records():
    vary = [{"path": "level", "values": range(1, 4)}]
    rows = fray.sweep(DEMO, troop=4, vary=vary, battles=20, policy="attack").rows
    assert [row["level"] for row in rows] == [1, 2, 3]
    assert all(0 <= row["win_rate.value"] <= 1 for row in rows)


def test_a_diff_takes_a_folder():
    assert fray.diff(DEMO, against=DEMO, troops=[1], battles=10)["study"] == "diff"


@pytest.mark.parametrize("ruleset", ["rpgmaker", "phase", "duel"])
def test_a_function_plays_the_battles_that_it_plays_in_an_environment(ruleset):
    result = fray.sim(f"examples/{ruleset}", policy=first_legal, battles=5, seed=3)
    env, draws, turns = fray.BattleEnv(f"examples/{ruleset}"), 0, 0
    for seed in range(3, 8):
        observation, info = env.reset(seed=seed)
        while info["outcome"] == "undecided":
            observation, *_, info = env.step(first_legal(observation, info["action_mask"]))
        draws, turns = draws + env.state()["draws"], turns + env.state()["turn"]
    assert (result["draws"], result["turns"]["mean"]["value"]) == (draws, pytest.approx(turns / 5))
    assert result["scenario"]["policy"] == "first_legal" and "first_legal" in result.text


def test_a_function_is_compared_with_a_named_policy():
    variants = [{"name": "plain", "policy": "attack"}, {"name": "able", "policy": "skilled"}]
    rows = fray.compare(DEMO, policy=first_legal, variants=variants, battles=30).rows
    own, plain, able = (row["win_rate.value"] for row in rows)
    assert own == plain < able


def test_failures_are_named():
    with pytest.raises(ZeroDivisionError):
        fray.sim(DEMO, policy=lambda observation, mask: 1 // 0)
    with pytest.raises(fray.FrayError, match="mask does not allow"):
        fray.sim(DEMO, policy=lambda observation, mask: mask.argmin())
    with pytest.raises(fray.FrayError, match="sim"):
        fray.audit(DEMO, policy=first_legal)
    for policy in ("attack", first_legal):
        with pytest.raises(fray.FrayError, match="batles"):
            fray.sim(DEMO, policy=policy, batles=5)
        with pytest.raises(fray.FrayError, match="examples/none"):
            fray.sim("examples/none", policy=policy, troop=1)


def test_the_example_learns_to_beat_attack():
    output = subprocess.check_output([sys.executable, "examples/learn.py", "20"], text=True)
    attack, learned = re.findall(r"\((.*)% to (.*)%\)", output)
    assert float(learned[0]) > float(attack[1]) + 20
