"""Tables from public rulebooks and bug reports. Three players, seat 0 to move, no stock."""

import pytest

from shithead import Game, IllegalMoveError, InputError

position = Game.from_position
RED_SIX = {"powers": {"red 6": ["wild", "give-pile"]}, "attack": {"answers": ["black 6"], "on_answer": "cancel"}}


def after(game, *moves):
    for move in moves:
        game.apply(move)
    return game


def test_the_leader_opens_with_every_lowest_card():
    rules = {"lead_plays_lowest": True, "lead_plays_all": True}
    assert position(["3 3 4", "5", "6"], rules=rules, opening=True).legal_moves() == ["3 3"]


def test_a_chosen_target_takes_the_pile_and_moves():
    game = position(["joker 4", "6", "9"], pile="5 K", rules={"attack": {"then": "target"}}, with_="joker-attack")
    assert after(game, "joker").legal_moves() == ["at 1", "at 2"]
    assert game.apply("at 2").given_to == 2
    assert (game.view(2).hand, game.view().gone, game.seat) == (("5", "9", "K"), ("joker",), 2)


def test_a_joker_sends_the_attack_back():
    game = position(["joker 4", "6", "joker 9"], pile="5 K", with_="joker-duel")
    after(game, "joker", "at 2", "answer joker", "at 0")
    assert (game.view(0).hand, game.seat, game.turns) == (("4", "5", "K"), 1, 2)


def test_a_three_mimics_a_skip():
    game = after(position(["3 4", "9", "7 9"], pile="8", with_=["three-mimics", "eight-skips"]), "3")
    assert (game.seat, game.legal_moves()) == (2, ["9", "pickup"])


def test_a_jump_completes_four():
    game = after(position(["6 4", "7", "6 6 9"], pile="6", with_="jump-in-fours"), "6")
    assert (game.seat, game.legal_moves()) == (2, ["pass", "jump 6 6"])
    assert game.apply("jump 6 6").burned
    assert (game.seat, game.phase, game.turns) == (2, "turn", 2)


@pytest.mark.parametrize(("pile", "move"), [("K", "pickup"), ("", "wait")])
def test_nobody_finishes_on_a_ten(pile, move):
    assert position(["10", "5", "6"], pile=pile, with_="no-wild-finish").legal_moves() == [move]


@pytest.mark.parametrize(("move", "seat", "clockwise"), [("8", 2, False), ("8 8", 0, True)])
def test_a_pair_has_its_own_power(move, seat, clockwise):
    game = after(position(["8 8 4", "5", "6"], rules={"powers": {"8": "reverse", "8 8": "again"}}), move)
    assert (game.seat, game.view().clockwise) == (seat, clockwise)


def test_a_black_six_cancels_a_red_one():
    game = after(position(["6h 4", "6♣ 4", "5 7"], pile="K", rules=RED_SIX), "6r", "answer 6b")
    assert (game.view().pile, game.seat, game.legal_moves()) == (("K", "6b"), 2, ["7", "pickup"])


def test_a_split_rank_needs_its_colour():
    with pytest.raises(InputError, match="write 6r or 6b"):
        position(["6", "4"], rules=RED_SIX)


@pytest.mark.parametrize(
    ("table", "move", "reason"),
    [
        ({"hands": ["5 5", "4"], "with_": "singly"}, "5 5", "one at a time"),
        ({"hands": ["10 10", "4"], "with_": "no-wild-finish"}, "10 10", "go out on that card"),
        ({"hands": ["2 5", "4"], "rules": {"not_on": {"2": "empty"}}}, "2", "a 2 does not go on an empty pile"),
        ({"hands": ["9 5", "4"], "pile": "7", "called_lower": True, "with_": "seven-calls"}, "9", "called lower"),
        (
            {"hands": ["5", "4"], "pile": "K", "stock": "3", "rules": {"chance": "forced"}},
            "pickup",
            "must take a chance",
        ),
        ({"hands": ["5", "4"]}, "wait", "no other move"),
        ({"hands": ["5", "4"], "with_": "jump-in"}, "jump 5", "it is a turn"),
        (
            {"hands": ["", "4"], "face_up": ["5 9", ""], "pile": "K", "rules": {"face_up_pickup": "with-lowest"}},
            "pickup 9",
            "only a lowest",
        ),
    ],
)
def test_a_refusal_names_the_rule(table, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        position(**table).apply(move)


def test_nobody_learns_that_another_was_asked_to_jump():
    asked, not_asked = (after(position(["6 4", "7", hand, "6 9"], with_="jump-in"), "6") for hand in ("6 K", "Q K"))
    assert (asked.seat, not_asked.seat) == (2, 3)
    assert (asked.view(0), asked.view(1)) == (not_asked.view(0), not_asked.view(1))
    asked.apply("pass")
    assert (asked.view(3), asked.events(3)) == (not_asked.view(3), not_asked.events(3))
    assert asked.suggest("random") == not_asked.suggest("random")


def test_nobody_learns_that_an_answer_was_held_back():
    held, lacking = (
        after(position(["joker 4", hand], pile="5", with_="joker-duel"), "joker") for hand in ("joker 9", "K 9")
    )
    held.apply("pass")
    assert (held.view(0), held.events(0)) == (lacking.view(0), lacking.events(0))


def test_a_record_leaves_out_passes_and_leaves_the_last_question_open():
    deal = [{"hand": hand, "up": "", "down": ""} for hand in ("5 9", "7 9", "5 7 K")]
    rules = {"face_up": 0, "face_down": 0, "out_of_turn": "matches", "lead": "left-of-dealer"}
    record = {"rules": rules, "deal": deal, "stock": "", "lead": 0, "moves": [[0, "5"], [1, "7"]]}
    assert (Game.from_record(record).seat, Game.from_record(record).phase) == (2, "turn")
    assert (Game.from_record(record, moves=1).seat, Game.from_record(record, moves=1).phase) == (2, "jump")
    assert Game.from_record(record).rules.powers == {}
    with pytest.raises(IllegalMoveError, match="seat 0 cannot do that here"):
        Game.from_record(record | {"moves": [[0, "5"], [0, "jump 5"]]})
