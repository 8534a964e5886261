"""Recorded games, and the notes that one of their players could have taken."""

from copy import deepcopy

from shithead import Game
from shithead.play.judge import Judge
from shithead.strategies.builtin import Champion

JUDGE = Judge(Champion())
BUSY = ("jump-in", "joker-duel", "seven-calls", "stacking", "drawn-match")


def played(number, strategies="lowest", players=4, **rules):
    game = Game.deal(seed=1, game=number, players=players, strategies=strategies, **rules)
    while not game.over:
        game.play()
    return game


def record_of(game):
    return game.record() | {"strategies": [strategy.name for strategy in game.seated]}


def _hide(cards, keep):
    return " ".join(card if place in keep else "?" for place, card in enumerate(cards.split()))


def with_places_hidden(record, seat):
    """Every card that `seat` did not hold, or see turned over, becomes a `?` where it lay."""
    notes, game, seen = deepcopy(record), Game.from_record(record), set()
    size, flips = len(record["stock"].split()), [0] * len(record["deal"])
    while game._steps:
        end, had_turned = size - game.view().stock_size, game._state["event"]["turned"]
        starters = len(game.view().pile + game.view().gone)
        event = game.undo()
        start = size - game.view().stock_size
        flips[event.seat] += event.move == "flip"
        if event.seat == seat:
            seen |= {*range(start, end)}
        elif had_turned and event.move != "flip":  # a chance, or after stacking the starter
            seen |= {start} if event.turned else {*range(end - starters, end)}
    seen |= {*range(size - game.view().stock_size)}
    notes["stock"] = _hide(record["stock"], seen)
    for number, dealt in enumerate(notes["deal"]):
        dealt["down"] = _hide(dealt["down"], range(flips[number]))
        if number != seat:
            dealt["hand"] = _hide(dealt["hand"], ())
    return notes
