"""Positions that other programs get wrong. Piles read bottom to top."""

import pytest

import shithead
from shithead import Game, IllegalMoveError, InputError

position = Game.from_position


def ranks_open(game):
    return {move for move in game.legal_moves() if move != "pickup"}


def test_going_out_on_a_burn_leaves_the_next_player_an_empty_pile():
    game = position(["10", "4", "5"], pile="9")
    event = game.apply("10")
    assert (event.burned, event.went_out, game.finish, game.seat, game.view().pile) == (True, True, [0], 1, ())


def test_a_burn_card_is_not_the_top():
    game = position(["10 5 6", "4"], pile="9")
    game.apply("10")
    game.apply("5")
    assert (game.view().pile, game.view().gone) == (("5",), ("9", "10"))


def test_anything_opens_and_an_empty_pile_cannot_be_taken():
    game = position(["2 6 9", "4"])
    assert game.legal_moves() == ["2", "6", "9"]
    with pytest.raises(IllegalMoveError, match="the pile is empty"):
        game.apply("pickup")


def test_a_failed_flip_goes_to_the_hand_with_the_pile():
    game = position(["", "4", "6"], face_down=["5 K", "", ""], pile="Q")
    game.apply("flip")
    view = game.view(0)
    assert (view.hand, view.seats[0].face_down_size, view.pile, game.seat) == (("5", "Q"), 1, (), 1)


def test_a_failed_flip_fires_no_power():
    game = position(["", "A"], face_down=["7", ""], pile="K", with_="seven-lower")
    game.apply("flip")
    assert (game.view(0).hand, game.legal_moves()) == (("7", "K"), ["A"])


def test_a_transparent_card_does_not_cancel_a_seven():
    assert ranks_open(position(["5 K 10", "4"], pile="7 3", rules="online")) == {"5"}


def test_anything_follows_a_lone_transparent_card():
    assert ranks_open(position(["2 4 10 A", "4"], pile="3", rules="online")) == {"2", "4", "10", "A"}


@pytest.mark.parametrize(
    ("rules", "pile", "card", "burns"),
    [
        ("classic", "6 6 6", "6", True),
        ("backpacker", "6 6 6", "6", False),
        ("online", "5 5 3 5", "5", False),
        ({"base": "online", "four_of_a_kind": "through-transparent"}, "5 5 3 5", "5", True),
    ],
)
def test_the_fourth_card(rules, pile, card, burns):
    game = position([f"{card} K", "4"], pile=pile, rules=rules)
    assert (game.apply(card).burned, game.seat) == (burns, 0 if burns else 1)


@pytest.mark.parametrize(("move", "reason"), [("9", "does not hold 9"), ("5 K", "neither of one rank")])
def test_a_lay_is_one_rank_from_the_layer_in_use(move, reason):
    game = position(["5 K", "4"], face_up=["9", ""])
    before = game.view()
    with pytest.raises(IllegalMoveError, match=reason):
        game.apply(move)
    assert game.view() == before


def test_picking_up_by_choice():
    assert position(["2", "4"], pile="K A").apply("pickup").taken == 2
    with pytest.raises(IllegalMoveError, match="must lay"):
        position(["2", "4"], pile="K A", with_="no-voluntary-pickup").apply("pickup")


@pytest.mark.parametrize(("move", "next_seat"), [("8 8", 1), ("8", 0)])
def test_skips_count_round_two_players(move, next_seat):
    game = position(["8 8 K", "4"], rules={"powers": {"8": "skip-each"}})
    game.apply(move)
    assert game.seat == next_seat


def test_an_endless_game_is_unfinished_and_both_players_lose():
    game = position(["5 5 K", "A"], pile="5", rules={"max_turns": 60})
    for move in ["5", "pickup", "5"] * 20:
        game.apply(move)
    assert (game.unfinished, game.turns, game.losers) == (True, 60, [0, 1])


def test_unfinished_games_are_counted_and_shown():
    result = shithead.run(games=50, rules={"max_turns": 10}, strategies="lowest", seed=1)
    assert result.unfinished == 50
    assert result.strategies["loss_rate"][0] == 1
    assert "unfinished" in repr(result).lower()


def test_copies_of_one_strategy_lose_equally_often():
    result = shithead.run(games=40_000, strategies=[{"name": name} for name in "abcd"], seed=1)
    assert result.strategies["loss_rate"].to_list() == pytest.approx([0.25] * 4, abs=0.009)


def test_a_drawn_match_is_a_decision_of_its_own():
    game = position(["5 8 9", "4"], stock="5 5 K", with_="drawn-match")
    assert game.legal_moves() == ["5", "8", "9"]
    game.apply("5")
    assert (game.legal_moves(), game.turns) == (["stop", "+ 5"], 0)
    game.apply("+ 5")
    game.apply("stop")
    assert (game.view(0).hand, game.view().pile, game.turns, game.seat) == (("5", "8", "9"), ("5", "5"), 1, 1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hands": ["5"]}, "2 to 10 players"),
        ({"pile": "5 5 5 5"}, "5 cards of rank 5"),
        ({"pile": "10"}, "cannot lie on the pile"),
        ({"known": ["K", ""]}, "not all in the hand"),
        ({"face_up": ["K"]}, "each of the 2 seats"),
        ({"to_move": 5}, "the seats are 0 to 1"),
        ({"hands": ["5", ""]}, "already over"),
    ],
)
def test_an_impossible_position_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        position(**{"hands": ["5", "4"]} | changes)
