"""One game at a time as a PettingZoo environment. Only this module imports PettingZoo."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..errors import IllegalMoveError, InputError, flag
from ..sim.codes import MAX_CARDS
from ..sim.rules.schema import Rules
from ..sim.words import listed, read_name
from ..strategies.strategy import Strategy
from .games import Games

_RENDER_MODES = ["ansi", "human"]


class Environment(AECEnv):  # type: ignore[misc]
    """An agent is `player_N` for each seat N that has no strategy. All stay until the game ends, and are paid then."""

    metadata: ClassVar = {"name": "shithead_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}

    def __init__(self, rules: Rules, seated: list[Strategy | None], render_mode: str | None) -> None:
        super().__init__()
        self._seats = {f"player_{seat}": seat for seat, strategy in enumerate(seated) if strategy is None}
        if not self._seats:
            raise InputError(f"{flag('strategies')} fill every seat; leave at least one for an agent")
        self.render_mode = render_mode and read_name(render_mode, _RENDER_MODES, "render_mode")
        self._seated, self._games = seated, Games(1, rules, len(seated), strategies=seated)
        self.moves, self.columns = self._games.moves, self._games.columns
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, MAX_CARDS, self._games.observations.shape[1:], np.uint8),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Game 1 of a seed; without one, the game after the last."""
        if seed is None:
            self._games.reset()
        else:
            self._games = Games(1, self._games.rules, len(self._seated), seed, strategies=self._seated)
        self.agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_on()

    def observe(self, agent: str) -> dict[str, Any]:
        games, seat = self._games, self._seats[agent]
        is_asked = seat == games.seat[0]
        observations = games.observations if is_asked else games.observe(seat)
        return {"observation": observations[0].copy(), "action_mask": (games.legal[0] & is_asked).astype(np.int8)}

    def step(self, action: int | None) -> None:
        """An illegal action raises IllegalMoveError and changes nothing."""
        if not self.agents:
            raise IllegalMoveError("no game is going on; call reset()")
        if self._games.done[0]:
            self._was_dead_step(action)
            return
        self._games.step(np.reshape(np.asarray(action), -1))
        self._pass_on()

    def render(self) -> str | None:
        """The position as the agent that is asked sees it."""
        if self._games.done[0]:
            text = f"The game is over. Out, in order: {listed(self._games.game(0).finish) or 'nobody'}."
        else:
            text = f"In {self._games._questions.in_words(0)}"
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        pass

    def _pass_on(self) -> None:
        if self._games.done[0]:
            self._pay()
        self.agent_selection = self.agents[0] if self._games.done[0] else f"player_{self._games.seat[0]}"
        if self.render_mode == "human":
            self.render()

    def _pay(self) -> None:
        """Those who got out share +1, and those who hold cards share -1."""
        is_out, is_cut_off = self._games.places[0] != 0, bool(self._games.unfinished[0])
        for agent, seat in self._seats.items():
            alike = int(np.count_nonzero(is_out == is_out[seat]))
            self.rewards[agent] = (1 if is_out[seat] else -1) / alike if is_out.any() else 0.0
            self.terminations[agent], self.truncations[agent] = not is_cut_off, is_cut_off
        self._accumulate_rewards()
