"""Positions that random tables seldom reach, and games used in unusual ways."""

import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import shithead
from shithead import Game, Games, IllegalMoveError, InputError, load_rules, load_strategy

JOKER = {"jokers": 2, "powers": {"joker": "any"}}


def test_a_stand_in_joins_a_bound_opening_in_bulk_as_it_does_step_by_step():
    table = {"rules": JOKER | {"lead_plays_lowest": True}, "seed": 1}
    table["strategies"] = load_strategy("lowest", joker_with="always", swap="none")
    games = [Game.deal(game=number, **table) for number in range(1, 61)]
    assert any("joker=" in game.play().move for game in [game.copy() for game in games])
    for game in games:
        while not game.over:
            game.play()
    lengths = shithead.run(games=60, **table).lengths.rows()
    assert sorted(game.turns for game in games) == [turns for turns, count in lengths for _ in range(count)]


def test_a_last_stand_in_beside_another_card_is_not_stuck():
    rules = JOKER | {"no_finish_on": ["2", "10", "A"], "voluntary_pickup": False}
    game = Game.from_position(["joker A", "5"], pile="A", rules=rules)
    assert set(game.legal_moves()) == {"A", "joker=2", "joker=10", "joker=A"}
    assert game.suggest("lowest").move == "A"


def flipped_joker():
    game = Game.from_position(["", "5 6"], face_down=["joker", ""], pile="9", rules=JOKER)
    game.apply("flip")
    return game


def test_a_joker_flipped_as_the_last_card_is_advised():
    advice = shithead.advise(flipped_joker(), games=10)
    assert set(advice.moves["move"]) == set(flipped_joker().legal_moves())
    assert advice.moves["loss_rate"].max() == 0


def test_a_declared_name_for_a_turned_joker_overrules_a_network():
    assert flipped_joker().suggest("expert,joker_as=highest").move == "call A"


def test_threads_that_read_one_game_each_get_their_own_view():
    game = Game.deal(seed=1)
    expected = [(game.view(seat), game.legal_moves()) for seat in range(4)]
    with ThreadPoolExecutor(4) as threads:
        seen = threads.map(lambda seat: {(game.view(seat), *game.legal_moves()) for _ in range(500)}, range(4))
    assert list(seen) == [{(view, *moves)} for view, moves in expected]


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda games: pickle.loads(pickle.dumps(games))])
def test_games_are_copied_after_a_refused_step(copied):
    games = Games(3, seed=1)
    with pytest.raises(IllegalMoveError):
        games.step(games.legal.argmin(axis=1))
    twin = copied(games)
    for each in (games, twin):
        each.step(each.legal.argmax(axis=1))
    assert (twin.observations == games.observations).all()


def test_a_game_pickled_with_another_layout_is_refused():
    with pytest.raises(InputError, match="another version"):
        Game.__new__(Game).__setstate__((load_rules(), (), None, bytes(100), []))


def notes(*moves, **rules):
    deal = [{"hand": "4 5 K", "up": "", "down": "?"}, *[{"hand": "? ? ?", "up": "", "down": "?"}] * 2]
    return {
        "rules": {"base": "classic", "face_up": 0, "face_down": 1} | rules,
        "deal": deal,
        "stock": "...",
        "lead": 0,
        "moves": list(moves),
    }


def test_notes_stop_at_my_turn_though_a_rival_is_known_to_hold_a_jump(tmp_path):
    written = notes([0, "5", "J"], [1, "pickup"], [2, "5"], out_of_turn="matches")
    game = Game.from_record(written)
    assert (game.seat, game.phase) == (0, "turn")
    (path := tmp_path / "notes.json").write_text(json.dumps(written), encoding="utf-8")
    assert set(shithead.advise(path, move=4, games=10).moves["move"]) == set(game.legal_moves())


def test_a_rival_in_notes_may_pick_up_by_choice_where_a_chance_is_forced():
    assert Game.from_record(notes([0, "4", "J"], [1, "pickup"], chance="forced")).seat == 2


def test_a_card_that_notes_do_not_name_is_not_turned():
    game = Game.from_record(notes([0, "4", "J"], [1, "6"], [2, "7"], chance="any-time"))
    before = game.view()
    with pytest.raises(InputError, match="cannot be a"):
        game.apply("chance")
    assert game.view() == before


def test_another_move_than_the_noted_one_drops_its_remark():
    game = Game.from_record(notes([0, "4", "J"], [1, "6"], [2, "7"], [0, "K", "9"]), moves=3)
    game.apply("pickup")
    assert game.record()["moves"] == [[0, "4", "J"], [1, "6"], [2, "7"], [0, "pickup"]]


def test_a_stored_question_out_of_range_is_refused(tmp_path):
    shithead.advise(Game.deal(seed=1), games=10, out=tmp_path / "advice")
    manifest = json.loads((path := tmp_path / "advice" / "manifest.json").read_text(encoding="utf-8"))
    manifest["arguments"]["asked"]["question"]["repeated"] = 10**10
    path.write_text(json.dumps(manifest), encoding="utf-8")
    with pytest.raises(InputError, match="repeated cannot be"):
        shithead.rerun(tmp_path / "advice")
