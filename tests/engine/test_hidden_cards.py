"""Nobody's view or choice depends on a card that they have not seen, or on who else was asked."""

import random

import pytest

from shithead import Game, load_rules, load_strategy
from shithead.sim.records.positions import load_position
from shithead.strategies import Playouts
from shithead.strategies.lookup import built_in

from ..reference.game import without
from ..reference.random_strategies import as_file, random_strategy
from ..reference.random_tables import random_more_rules
from ..reference.rules import random_rules
from .insides import position_of

PUB = load_rules("online", ["jump-in", "joker-duel", "stacking", "seven-calls"])


def reshuffled(game, rng, *also_kept):
    """The same position for the actor, with every card that they have not seen dealt again."""
    position = position_of(game)
    hidden = position.stock + [card for seat in position.seats for card in seat.face_down]
    others = [seat for number, seat in enumerate(position.seats) if number not in (game.seat, *also_kept)]
    hidden += [card for seat in others for card in without(seat.hand, seat.known)]
    rng.shuffle(hidden)
    for seat in others:
        seat.hand = seat.known + [hidden.pop() for _ in seat.hand[len(seat.known) :]]
    for seat in position.seats:
        seat.face_down = [hidden.pop() for _ in seat.face_down]
    position.stock = hidden
    return Game(load_position(position, game.rules))._seeded(0)


def assert_blind(strategy, rules, players, seed):
    rng, compared = random.Random(seed), 0
    game = Game.deal(seed=seed, rules=rules, players=players, strategies="random")
    while not game.over and game.turns < 100:
        if (game.turns % 7 == 0 or game.phase != "turn") and not game.view().seats[game.seat].out:
            one, another = reshuffled(game, rng), reshuffled(game, rng)
            assert one.view() == another.view() == game.view()
            assert one.legal_moves() == another.legal_moves()
            assert one.suggest(strategy) == another.suggest(strategy)
            compared += 1
        game.play()
    assert compared


@pytest.mark.parametrize("name", built_in())
def test_built_in_strategies(name):
    strategy = load_strategy(name)
    if strategy.playouts:
        strategy = load_strategy(strategy, playouts=Playouts(deals=3, policy=load_strategy("counter")))
    assert_blind(strategy, load_rules(), 3, seed=1)
    assert_blind(strategy, load_rules("idiot", "jokers-reverse"), 4, seed=2)
    assert_blind(strategy, PUB, 4, seed=3)


@pytest.mark.parametrize("tables", [random_rules, random_more_rules])
def test_random_strategies(tables):
    for seed in range(20):
        rng = random.Random(seed)
        rules, players = tables(rng)
        assert_blind(load_strategy(as_file(random_strategy(rng))), load_rules(rules), players, seed)


def test_a_watcher_cannot_tell_who_is_asked_to_jump():
    rules, differing = load_rules({"out_of_turn": "matches", "decks": 2, "draw_to": 1, "hand": 8}), 0
    for seed in range(40):
        game, watcher = Game.deal(seed=seed, rules=rules, players=5, strategies="lowest"), seed % 5
        twins = [reshuffled(game, random.Random(shuffle), watcher) for shuffle in range(2)]
        for twin in twins:
            twin.apply(game.suggest().move)
        differing += twins[0].seat != twins[1].seat
        if watcher not in (twin.seat for twin in twins if twin.phase == "jump"):
            assert twins[0].view(watcher) == twins[1].view(watcher)
        for twin in twins:
            while twin.phase == "jump" and twin.seat != watcher:
                twin.apply("pass")
        assert (twins[0].view(watcher), twins[0].events(watcher)) == (twins[1].view(watcher), twins[1].events(watcher))
    assert differing > 10
