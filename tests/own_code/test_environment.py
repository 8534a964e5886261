"""The PettingZoo environment."""

import importlib.util
import warnings
from functools import partial

import pytest

import shithead
from shithead.sim.rules.loader import presets

from .tables import PUB, RULEBOOK

with warnings.catch_warnings(action="ignore"):  # it imports PettingZoo's own games, which warn
    pettingzoo_test = pytest.importorskip("pettingzoo.test")

TABLES = {name: {"rules": name} for name in presets()} | {
    "jumps and attacks": {"rules": PUB, "players": 5},
    "stand-ins": {"rules": RULEBOOK},
    "first wins": {"with_": "first-wins", "players": 2},
    "cut off": {"rules": {"max_turns": 7}},
    "compiled seats": {"rules": PUB, "strategies": {0: "sharp", 2: "random"}},
}


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")  # any with a mask is a Dict
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_pettingzoo_accepts_it(table, capsys):
    pettingzoo_test.api_test(shithead.env(**table), num_cycles=100)
    pettingzoo_test.seed_test(partial(shithead.env, **table), num_cycles=30)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rules", "shares", "cut_off"),
    [({}, [-1, 0.5, 0.5], False), ({"end": "first-wins"}, [-0.5, -0.5, 1], False), ({"max_turns": 3}, [0] * 3, True)],
)
def test_it_plays_the_games_of_the_seed_and_pays_at_the_end(rules, shares, cut_off):
    env = shithead.env(rules, 3)
    for number in (1, 2):
        env.reset(seed=7 if number == 1 else None)
        game, paid = shithead.Game.deal(seed=7, game=number, rules=rules, players=3, exchanging=range(3)), {}
        for agent in env.agent_iter():
            _, paid[agent], terminated, truncated, _ = env.last()
            assert (terminated, truncated) == (game.over and not cut_off, game.over and cut_off)
            assert game.over or agent == f"player_{game.seat}"
            env.step(None if game.over else env.moves.index(game.play("lowest").move))
        assert sorted(paid.values()) == shares
        assert {agent for agent in paid if paid[agent] > 0} == {f"player_{seat}" for seat in game.finish}


def test_only_the_agent_asked_has_actions_and_an_illegal_one_changes_nothing():
    env = shithead.env(render_mode="ansi")
    with pytest.raises(shithead.IllegalMoveError, match="call reset"):
        env.step(0)
    env.reset(seed=1)
    before = env.render()
    assert [bool(env.observe(agent)["action_mask"].any()) for agent in env.agents] == [True, False, False, False]
    for action in (0, None):
        with pytest.raises(shithead.IllegalMoveError):
            env.step(action)
    assert env.render() == before and "seat 0 is asked for its exchange" in before


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(shithead.InputError, match=r"pip install \"\.\[rl\]\""):
        shithead.env()
