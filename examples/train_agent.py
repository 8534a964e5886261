"""Train an agent with Stable-Baselines3, and enter it in a tournament. It needs `pip install sb3-contrib`.

python train_agent.py [STEPS]
sim tournament train_agent.py:agent lowest random --players 2 --games 2000
"""

import sys
from functools import cache

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import shithead

MODEL = "agent.zip"


class AgainstLowest(gymnasium.Env):
    """Stable-Baselines3 trains one agent, so the kernel plays the other seat."""

    def __init__(self):
        self.table = shithead.env(players=2, strategies={1: "lowest"})
        self.observation_space = self.table.observation_space("player_0")["observation"]
        self.action_space = self.table.action_space("player_0")

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.table.reset(seed)
        return self.table.observe("player_0")["observation"], {}

    def step(self, action):
        self.table.step(action)
        seen, *outcome = self.table.last()
        return seen["observation"], *outcome

    def action_masks(self):
        return self.table.observe("player_0")["action_mask"]


@cache
def trained():
    return MaskablePPO.load(MODEL)


@shithead.batched
def agent(observations, legal):
    """Trained by PPO against lowest."""
    return trained().predict(observations, action_masks=legal, deterministic=True)[0]


if __name__ == "__main__":
    steps = int(float(sys.argv[1])) if sys.argv[1:] else 500_000
    tables = make_vec_env(AgainstLowest, n_envs=32, seed=1)
    settings = {"learning_rate": 1e-3, "n_steps": min(steps, 128), "batch_size": 512, "n_epochs": 3}
    MaskablePPO("MlpPolicy", tables, seed=1, **settings).learn(steps).save(MODEL)
