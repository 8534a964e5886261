"""What an app builds on: the exchange, undo, events and records."""

import json
import pickle
from pathlib import Path

import pytest

from shithead import Game, IllegalMoveError, InputError


def played_out(game):
    while not game.over:
        game.play()
    return game


@pytest.mark.parametrize("rules", ["classic", "pagat", {"deal": "choose", "starter_card": True}])
def test_an_exchange_left_to_a_seat_gives_the_usual_game_if_made_alike(rules):
    table = {"seed": 3, "rules": rules, "strategies": ["random", "sharp", "hasty"]}
    game = Game.deal(**table, exchanging=[2, 0])
    assert (game.phase, game.seat, game.turns) == ("exchange", 0, 0)
    assert game.suggest().move in game.legal_moves()
    assert played_out(game).record() == played_out(Game.deal(**table)).record()


def test_every_different_row_is_offered_once():
    game = Game.deal(seed=3, exchanging=1)
    cards = game.view().hand + game.view().seats[1].face_up
    rows = [tuple(sorted(move.split()[1:])) for move in game.legal_moves()]
    expected = {
        tuple(sorted((a, b, c))) for i, a in enumerate(cards) for j, b in enumerate(cards[:i]) for c in cards[:j]
    }
    assert sorted(rows) == sorted(expected)


@pytest.mark.parametrize(("deal", "shown"), [("swap", 3), ("choose", 0)])
def test_nobody_sees_an_exchange_until_all_are_made(deal, shown):
    game = Game.deal(seed=3, players=2, rules={"deal": deal}, exchanging=[0, 1])
    before = game.view(1).seats
    assert (len(before[0].face_up), before[0].hand_size) == (shown, 6 - shown)
    row = game.legal_moves()[0]
    game.apply(row)
    assert (game.view(1).seats, game.events(1)) == (before, [])
    game.play()
    assert (game.phase, game.view(1).seats[0].face_up) == ("turn", tuple(row.split()[1:]))


def test_the_exchange_and_play_do_not_mix():
    game = Game.deal(seed=3, exchanging=0)
    for move in ("pickup", "up A", "up joker joker joker", game.view().hand[0]):
        with pytest.raises(IllegalMoveError, match="first choose 3"):
            game.apply(move)
    with pytest.raises(InputError, match="after the exchange"):
        game.record()
    row = game.play().move
    with pytest.raises(IllegalMoveError, match="the exchange is over"):
        game.apply(row)


def test_undo_goes_back_to_the_deal_and_the_same_game_follows():
    game = Game.deal(seed=5, rules="idiot", strategies="random", exchanging=0)
    views, events = [], []
    while not game.over:
        views.append(game.view())
        events.append(game.play())
    record = game.record()
    for view, event in zip(views[::-1], events[::-1], strict=True):
        assert (game.undo(), game.view()) == (event, view)
    with pytest.raises(IllegalMoveError, match="no decision to take back"):
        game.undo()
    assert played_out(game).record() == record


@pytest.mark.parametrize("twin_of", [Game.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_twin_has_its_own_past(twin_of):
    game = Game.deal(seed=5)
    game.play()
    twin = twin_of(game)
    twin.undo()
    assert (game.turns, len(game.events()), twin.turns, twin.events()) == (1, 1, 0, [])


def test_only_its_owner_sees_a_draw():
    game = Game.from_position(["5 5 9", "6"], stock="K 3 4")
    assert game.apply("5 5").drawn == ()
    assert (game.events(0)[0].drawn, game.events(1)[0].drawn) == (("3", "K"), ())


def test_nobody_sees_a_match_turned_down():
    declined, never = (
        Game.from_position(["8 9 9", "6", "7"], stock=stock, with_=["drawn-match", "eight-reverses"]) for stock in "8K"
    )
    for game in (declined, never):
        game.apply("8")
    assert (declined.view(0).phase, declined.view(1).phase) == ("match", "turn")
    declined.apply("stop")
    assert declined.events(1) == never.events(1)
    assert never.events(1)[0].reversed


@pytest.mark.parametrize("rules", ["classic", "idiot", "backpacker"])
def test_a_record_reopens_where_the_game_stood(rules, sim):
    game = played_out(Game.deal(seed=8, game=2, rules=rules, strategies="hasty"))
    again = Game.from_record(json.loads(json.dumps(game.record())), rules=rules)
    assert (again.view(0), again.record(), again.events(0)) == (game.view(0), game.record(), game.events(0))
    sim("run", "-n", 2, "--seed", 8, "--rules", rules, "-s", "hasty", "--records", "games.jsonl")
    assert json.loads(Path("games.jsonl").read_text().splitlines()[1]).items() >= game.record().items()


def test_a_position_has_no_record():
    with pytest.raises(InputError, match="made from a position"):
        Game.from_position(["5", "4"]).record()
