"""`Games` against `Game`, which the reference holds to the rules."""

import pickle
import random
from collections import Counter

import numpy as np
import pytest

import shithead
from shithead import Game, Games, IllegalMoveError, InputError, load_rules
from shithead.play.questions import Questions
from shithead.sim.codes import PHASES
from shithead.sim.rules.ranks import pack_of

from ..engine.insides import position_of
from ..engine.test_hidden_cards import reshuffled
from .tables import PUB, RULEBOOK, any_legal, play_out, random_tables

ARRAYS = ("seat", "observations", "legal", "done", "numbers", "places", "lost", "unfinished")


def expected_fields(view, rules):
    """An observation, from the view alone."""
    pack, seats = pack_of(rules), view.seats[view.seat :] + view.seats[: view.seat]

    def counts(cards):
        return [list(cards).count(name) * (rank in pack.ranks) for rank, name in enumerate(pack.names[:15])] + [0]

    def one_of(card):
        return counts([card]) if card else [0] * 15 + [1]

    seen = [*view.hand, *view.pile, *view.gone, *(card for seat in seats for card in seat.face_up)]
    seen += [card for seat in seats[1:] for card in seat.known]
    unseen = Counter(pack.names[rank] for rank in pack.cards) - Counter(seen)
    faces = [pack.face(pack.names.index(card)) for card in reversed(view.pile)]
    fields = {name: counts(getattr(view, name)) for name in ("hand", "pile", "gone")}
    fields |= {"top": one_of(view.top), "uppermost": one_of(view.pile and view.pile[-1])}
    fields |= {"unseen": counts([*unseen.elements()]), "phase": [phase == view.phase for phase in PHASES[:-1]]}
    numbers = {name: getattr(view, name) for name in ("seat", "stock_size", "clockwise", "matchable", "called_lower")}
    numbers |= {"pile_size": len(view.pile), "players_in": sum(not seat.out for seat in seats)}
    numbers["run"] = next((at for at, face in enumerate(faces) if face != faces[0]), len(faces))
    for place, seat in enumerate(seats):
        fields |= {f"{name}_{place}": counts(getattr(seat, name)) for name in ("face_up", "known")}
        own = {name: getattr(seat, name) for name in ("hand_size", "face_down_size", "out")}
        own |= {"face_up_size": len(seat.face_up), "cards": seat.hand_size + len(seat.face_up) + seat.face_down_size}
        roles = ("to_move", "last_layer", "attacker")
        own |= {name: getattr(view, name) == (view.seat + place) % len(seats) for name in roles}
        numbers |= {f"{name}_{place}": value for name, value in own.items()}
    return fields | {name: [value] for name, value in numbers.items()}


def fields_in(row, columns):
    return {name: row[place].tolist() for name, place in columns.items()}


def test_every_array_agrees_with_game_at_every_step():
    rng, phases = np.random.default_rng(0), set()
    for rules, players in [(load_rules({"max_turns": 150}), 3), (RULEBOOK, 4), *random_tables(30)]:
        games = Games(2, rules, players, seed=4)
        game, columns = (
            Game.deal(seed=4, game=2, rules=rules, players=players, exchanging=range(players)),
            games.columns,
        )
        while not game.over:
            assert (games.seat[1], games.done[1]) == (game.seat, False)
            assert {games.moves[action] for action in np.flatnonzero(games.legal[1])} == {*game.legal_moves()}
            if game.turns % 5 == 0 or game.phase != "turn":
                watcher = int(rng.integers(players))
                assert fields_in(games.observations[1], columns) == expected_fields(game.view(), rules)
                assert fields_in(games.observe(watcher)[1], columns) == expected_fields(game.view(watcher), rules)
            phases.add(game.phase)
            actions = any_legal(games, rng)
            games.step(actions)
            game.apply(games.moves[actions[1]])
        assert (games.seat[1], games.done[1], games.unfinished[1]) == (-1, True, game.unfinished)
        assert np.flatnonzero(games.lost[1]).tolist() == game.losers
        assert games.places[1, game.finish].tolist() == list(range(1, len(game.finish) + 1))
        assert not games.legal[1].any() and not games.observations[1].any()
    assert phases == {*PHASES[:-1]}


@pytest.mark.parametrize("rules", [load_rules(), PUB], ids=["classic", "pub"])
def test_observations_do_not_change_when_hidden_cards_are_reshuffled(rules):
    games, rng, moved = Games(6, rules, 4, seed=1), np.random.default_rng(1), 0
    for step in range(100):
        for row in np.flatnonzero(~games.done) if step % 4 == 3 else ():
            game = games.game(row)
            if game.phase != "exchange" and not game.view().seats[game.seat].out:
                twin = reshuffled(game, random.Random(step))
                questions = Questions(twin._boards, 4, str)
                observations, legal = questions.arrays(np.array([0]), np.array([twin.seat]))
                assert (observations[0] == games.observations[row]).all() and (legal[0] == games.legal[row]).all()
                moved += position_of(twin) != position_of(game)
        games.step(any_legal(games, rng))
    assert moved > 100


def test_nobody_sees_an_exchange_until_all_are_made():
    one, other = Games(20, seed=1), Games(20, seed=1)
    one.step(one.legal.argmax(axis=1))
    other.step(len(other.moves) - 1 - other.legal[:, ::-1].argmax(axis=1))
    assert (one.observations == other.observations).all()


def test_an_action_keeps_its_number_under_other_rules():
    classic = Games(1).moves
    assert len({*classic}) == len(classic) == 526
    assert Games(1, PUB).moves[:526] == classic


def test_compiled_seats_play_as_they_do_in_game_and_are_never_asked():
    seated = {0: "sharp", 2: "random", 3: "counter"}
    games = Games(12, seed=9, strategies=seated)
    singles = [Game.deal(seed=9, game=number, exchanging=range(4)) for number in range(1, 13)]
    while not games.done.all():
        assert {*games.seat} <= {1, -1}
        actions = games.legal.argmax(axis=1)
        games.step(actions)
        for game, action in zip(singles, actions, strict=True):
            for is_ours in (False, True, False):
                while not game.over and not is_ours and game.seat != 1:
                    game.play(seated[game.seat])
                if is_ours and not game.over:
                    game.apply(games.moves[action])
    assert [np.flatnonzero(row).tolist() for row in games.lost] == [game.losers for game in singles]
    assert [games.game(row).turns for row in range(12)] == [game.turns for game in singles]


def test_a_table_of_compiled_seats_plays_the_games_of_a_run():
    games = Games(500, seed=2, strategies=["hasty"] * 4)
    assert (
        games.lost.mean(axis=0).tolist()
        == shithead.run(strategies="hasty", games=500, seed=2).seats["loss_rate"].to_list()
    )


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda actions: [*actions[:-1], 0], r"action 0 \(2\) is illegal in row 4, game 5 of seed 1 .* \(legal: up"),
        (lambda actions: [*actions[:-1], -1], "action -1 .*from 0 to 525.* row 4"),
        (lambda actions: [*actions[:-1], 526], "action 526"),
        (lambda actions: actions[1:], r"each of 5 games, not int64 values in the shape \(4,\)"),
        (lambda actions: actions + 0.5, "float64"),
        (lambda actions: [1, [2, 3]], "a whole number"),
    ],
)
def test_an_illegal_action_raises_and_changes_nothing(spoil, words):
    games = Games(5, seed=1, strategies={1: "random"})
    before, actions = games._boards.array.tobytes(), games.legal.argmax(axis=1)
    games.legal[:] = True
    with pytest.raises(IllegalMoveError, match=words):
        games.step(spoil(actions))
    assert games._boards.array.tobytes() == before
    games.step(actions)
    assert games.seat.tolist() == [2] * 5


def test_reset_deals_the_next_games_and_earlier_arrays_stay_as_they_were():
    games = Games(4, players=2, seed=1, rules={"max_turns": 9})
    first, kept = games.observations, games.observations.copy()
    play_out(games)
    games.step([9999] * 4)
    games.reset(np.array([False, True, False, True]))
    assert (games.numbers.tolist(), games.done.tolist()) == ([1, 5, 3, 6], [True, False, True, False])
    assert (games.observations[[1, 3]] == Games(6, players=2, seed=1).observations[4:]).all()
    assert (first == kept).all()


def test_a_pickled_copy_plays_on_alone():
    games = Games(8, seed=1, strategies={0: "random"}, rules={"max_turns": 60})
    twin = pickle.loads(pickle.dumps(games))
    play_out(games)
    assert not twin.done.any()
    play_out(twin)
    assert (twin.observe(1) == games.observe(1)).all()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"n": 0}, "n: must be from 1"),
        ({"strategies": "sharp"}, "give them by seat"),
        ({"strategies": {4: "sharp"}}, "seat 4: must be from 0 to 3"),
        ({"strategies": {1: lambda view, moves: None}}, "leave the seat open"),
        ({"players": 6}, "6 players need 54 cards"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(InputError, match=words):
        Games(**{"n": 1} | arguments)


@pytest.mark.parametrize("spoilt", ARRAYS)
def test_a_write_to_an_array_reaches_nothing_else(spoilt):
    games, twin = (Games(3, players=2, seed=1) for _ in range(2))
    getattr(games, spoilt)[:] = 99
    for is_reset in (False, True):
        for name in ARRAYS:
            assert (getattr(games, name) == getattr(twin, name)).all() or (name == spoilt and not is_reset)
        for each in (games, twin):
            each.reset([False, False, True])


def test_games_that_would_not_fit_in_memory_are_refused_before_any_is_made(monkeypatch):
    def within_a_gigabyte(allocate):
        def allocating(shape, dtype=float):
            if np.prod(shape) * np.dtype(dtype).itemsize > 1e9:
                raise MemoryError
            return allocate(shape, dtype)

        return allocating

    Games(1)  # numba compiles with the real ones
    for name in ("empty", "zeros"):
        monkeypatch.setattr(np, name, within_a_gigabyte(getattr(np, name)))
    with pytest.raises(InputError, match=r"n: 1,000,000 games need \d.\d GB of memory, at \d kB each"):
        Games(1_000_000)
    with pytest.raises(InputError, match="100,000 games need"):
        Games(100_000, {"face_up": 6}, players=2)  # whose exchanges make 19,000 actions
    assert len(Games(2000)) == 2000
