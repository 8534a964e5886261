"""No strategy reacts to a card that its player has not seen."""

import random

import pytest

from shithead import Game, load_rules, load_strategy
from shithead.strategies import Playouts
from shithead.strategies.lookup import built_in

from ..reference.game import without
from ..reference.random_strategies import as_file, random_strategy
from ..reference.rules import RANKS, random_rules


def reshuffled(game, rng):
    """The same position for the player to move, with every card that they have not seen dealt again."""
    position = game._position()
    hidden = position.stock + [card for seat in position.seats for card in seat.face_down]
    others = [seat for number, seat in enumerate(position.seats) if number != game.seat]
    hidden += [card for seat in others for card in without(seat.hand, seat.known)]
    rng.shuffle(hidden)
    for seat in others:
        seat.hand = seat.known + [hidden.pop() for _ in seat.hand[len(seat.known) :]]
    for seat in position.seats:
        seat.face_down = [hidden.pop() for _ in seat.face_down]

    def names(cards):
        return [RANKS[card] for card in cards]

    return Game.from_position(
        [names(seat.hand) for seat in position.seats],
        **{key: [names(getattr(seat, key)) for seat in position.seats] for key in ("face_up", "face_down", "known")},
        pile=names(position.pile),
        gone=names(position.gone),
        stock=names(hidden),
        to_move=game.seat,
        clockwise=position.clockwise,
        rules=game.rules,
    )


def assert_blind(strategy, rules, players, seed):
    rng, compared = random.Random(seed), 0
    game = Game.deal(seed=seed, rules=rules, players=players, strategies="random")
    while not game.over and game.turns < 100:
        if game.turns % 7 == 0 and not game.view().matchable:
            one, another = reshuffled(game, rng), reshuffled(game, rng)
            assert one.view() == another.view() == game.view()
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


def test_random_strategies():
    for seed in range(20):
        rng = random.Random(seed)
        rules, players = random_rules(rng)
        assert_blind(load_strategy(as_file(random_strategy(rng))), load_rules(rules), players, seed)
