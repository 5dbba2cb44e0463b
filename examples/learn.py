"""Learns to fight the example's boss, with NumPy alone, and compares the result with `attack`.

Usage: python examples/learn.py [ROUNDS]

The method is REINFORCE: play a batch of battles with a linear policy, and then make the actions of
the battles that went better than the others more likely.
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import fray

GAME = Path(__file__).parent / "rpgmaker"
BATTLES = 128
STEP_SIZE = 0.05

Floats = NDArray[np.float32]
Mask = NDArray[np.int8]


class Learner:
    """A linear policy over those features and actions that random play has met."""

    def __init__(self, envs: fray.BattleVectorEnv) -> None:
        observations, info = envs.reset(seed=0)
        seen, offered = observations.any(0), info["action_mask"].any(0)
        for _ in range(200):
            observations, *_, info = envs.step(envs.sample_actions())
            seen |= observations.any(0)
            offered |= info["action_mask"].any(0)
        self.features, self.actions = np.flatnonzero(seen), np.flatnonzero(offered)
        self.weights = np.zeros((len(self.features), len(self.actions)), np.float32)
        self.squares = np.zeros_like(self.weights)

    def scores(self, observations: Floats, masks: Mask) -> Floats:
        scores = observations[..., self.features] @ self.weights
        return np.where(masks[..., self.actions], scores, np.float32(-1e9))

    def __call__(self, observation: Floats, mask: Mask) -> int:
        """The best legal action. This makes the learner a policy for a study."""
        action = self.actions[self.scores(observation, mask).argmax()]
        return int(action if mask[action] else mask.argmax())

    def train(self, envs: fray.BattleVectorEnv, random: np.random.Generator) -> float:
        """Plays one battle in each environment, learns from them, and returns the share won."""
        observations, info = envs.reset()
        playing, won = np.ones(BATTLES, bool), np.zeros(BATTLES, bool)
        returns = np.zeros(BATTLES, np.float32)
        inputs, surprises = [], []
        while playing.any():
            scores = self.scores(observations, info["action_mask"])
            chances = np.exp(scores - scores.max(1, keepdims=True))
            chances /= chances.sum(1, keepdims=True)
            picks = (scores + random.gumbel(size=scores.shape)).argmax(1)
            chances[np.arange(BATTLES), picks] -= 1
            inputs.append(observations[:, self.features])
            surprises.append(-chances * playing[:, None])
            observations, rewards, terminated, truncated, info = envs.step(self.actions[picks])
            returns += rewards * playing
            won |= playing & (info["outcome"] == "victory")
            playing &= ~(terminated | truncated)
        pulls = np.array(surprises) * (returns - returns.mean())[:, None]
        gradient = np.concatenate(inputs).T @ pulls.reshape(-1, len(self.actions))
        self.squares = 0.9 * self.squares + 0.1 * gradient**2
        self.weights += STEP_SIZE * gradient / (np.sqrt(self.squares) + 1e-6)
        return float(won.mean())


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 30
    envs = fray.BattleVectorEnv(BATTLES, GAME, reward="hp", copy=False)
    learner, random = Learner(envs), np.random.default_rng(0)
    for number in range(1, rounds + 1):
        won = learner.train(envs, random)
        if number % 10 == 0:
            print(f"round {number}: won {won:.0%}")
    for name, policy in (("attack", "attack"), ("learned", learner)):
        rate = fray.sim(GAME, policy=policy, battles=500)["win_rate"]
        print(f"{name} wins {rate['value']:.1%} ({rate['low']:.1%} to {rate['high']:.1%})")


if __name__ == "__main__":
    main()
