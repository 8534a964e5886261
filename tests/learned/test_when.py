"""`[network] when`: a network that plays one part of the game."""

import pytest

import shithead
from shithead import Game, load_strategy
from shithead.strategies.strategy import play_alike

ENDING = "stock.size == 0 and players == 2"


def taking_over(when, **more):
    return load_strategy({"name": "mixed", "base": "steady", "network": {"weights": "expert", "when": when, **more}})


def test_the_network_decides_while_the_condition_holds_and_the_declared_play_otherwise():
    mixed, phases = taking_over(ENDING), set()
    for number in range(1, 9):
        game = Game.deal(seed=1, game=number, strategies="steady", exchanging=range(4))
        while not game.over:
            view = game.view()
            is_ending = not view.stock_size and sum(not seat.out for seat in view.seats) == 2
            assert game.suggest(mixed).move == game.suggest("expert" if is_ending else "steady").move
            phases.add(is_ending)
            game.play()
    assert phases == {False, True}


@pytest.mark.parametrize(("when", "alike"), [("never", "steady"), ("players > 9", "steady"), ("players > 1", "expert")])
def test_in_bulk_a_condition_that_is_settled_gives_one_player_or_the_other(when, alike):
    rows = shithead.compare(alike, taking_over(when), games=300, seed=1).candidates
    assert rows["loss_rate"].n_unique() == 1


@pytest.mark.parametrize("name", ["mixed.toml", "mixed.py"])
def test_it_is_written_out_and_explained(sim, name):
    mixed = taking_over(ENDING, decides=["pickup"])
    page = " ".join(repr(shithead.explain_strategies(mixed, output=name)).split())
    assert play_alike(load_strategy(name), mixed)
    assert "complete four of a kind" in page
    assert "ignore all that for pickup" in page


def test_it_cannot_borrow_from_a_network_that_plays_throughout(sim):
    shithead.explain_strategies(taking_over(ENDING), output="closer.toml")
    assert "cannot be mixed" in sim("run", "-n", 1, "-s", "closer.toml,swap=expert").err


def test_a_condition_about_a_card_is_refused():
    with pytest.raises(shithead.InputError, match=r"when.*cannot speak of one"):
        taking_over("rank >= 9")
