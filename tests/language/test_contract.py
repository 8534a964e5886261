"""What every strategy promises: built in, from the catalogue, or made of random words."""

import random
import re

import pytest

import shithead
from shithead import Game, load_rules, load_strategy
from shithead.sim.rules.loader import house_rules, presets
from shithead.strategies.catalogue import CATALOGUE
from shithead.strategies.lookup import built_in
from shithead.strategies.strategy import play_alike
from shithead.strategies.writer import explain_strategy, strategy_as_dict

from ..reference.random_strategies import as_file, random_strategy

EVERY_OPTION = load_rules("idiot", ["sequences", "hand-with-face-up", "jokers-reverse"])
EVERY_QUESTION = load_rules(
    {"pickup_for_flip": True, "face_up_pickup": "optional"}, ["jump-in", "joker-duel", "stacking", "seven-calls"]
)
SHIPPED = [*built_in(), *(f"lowest,{axis}={choice}" for axis in CATALOGUE for choice in CATALOGUE[axis])]
INVENTED = [as_file(random_strategy(random.Random(seed))) | {"name": f"invented-{seed}"} for seed in range(20)]
CHART = {"name": "chart", "swap": {"chart": "3 3 4 / A A K"}}


@pytest.fixture(params=[*SHIPPED, *INVENTED, CHART], ids=lambda spec: spec if isinstance(spec, str) else spec["name"])
def strategy(request):
    return load_strategy(request.param)


def test_it_survives_being_written_out(strategy, tmp_path):
    assert load_strategy(strategy_as_dict(strategy)) == strategy
    for name in ("my copy.toml", "my copy.py"):
        shithead.explain_strategies(strategy, output=tmp_path / name)
        again = load_strategy(tmp_path / name)
        assert play_alike(again, strategy)
        assert (again.name, again.description) == ("my copy", strategy.description)


def test_it_is_explained_in_sentences(strategy):
    for step in explain_strategy(strategy, EVERY_OPTION) + explain_strategy(strategy, EVERY_QUESTION):
        assert re.fullmatch(r"[A-Z][^{}_<>=]*[^ ,]\.", step)
        assert not re.search(r"  |\bN\b|\.(size|count|copies)|\ba [aeA8]\w*\b", step)


@pytest.mark.parametrize("name", SHIPPED)
def test_it_makes_legal_moves_and_says_why(name):
    game = Game.deal(seed=5, players=3, rules=EVERY_OPTION, strategies=name)
    while game.turns < 12:
        suggestion = game.suggest()
        assert suggestion.move in game.legal_moves()
        assert suggestion.reason
        assert game.play().move == suggestion.move


def test_the_first_choice_on_each_axis_is_lowests():
    for axis, choices in CATALOGUE.items():
        assert play_alike(load_strategy(f"lowest,{axis}={next(iter(choices))}"), load_strategy("lowest"))


def test_a_chart_decides_its_deals_and_leaves_the_rest_to_the_order():
    for number in range(1, 4):
        usual = Game.deal(seed=1, game=number, strategies="lowest")
        hand, face_up = " ".join(usual.view(0).hand), " ".join(usual.view().seats[0].face_up)
        charted = Game.deal(seed=1, game=number, strategies={"swap": {"chart": f"{hand} / {face_up}"}})
        assert (charted.view(0).hand, charted.view(1).hand) == (usual.view().seats[0].face_up, usual.view(1).hand)


def test_rules_survive_being_written_out(tmp_path):
    for rules in [*map(load_rules, presets()), *(load_rules("online", name) for name in house_rules())]:
        shithead.explain_rules(rules, output=tmp_path / "ours.toml", overwrite=True)
        assert load_rules(tmp_path / "ours.toml") == rules
