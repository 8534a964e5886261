"""The engine and the plain reference agree on random tables that mix every setting."""

import json
import os
import random
from collections import Counter

import numpy as np
import pytest

from shithead import Game, IllegalMoveError, InputError, load_rules, load_strategy
from shithead.analysis.design import design
from shithead.analysis.store.record_stream import played_records
from shithead.play.arm import Arm
from shithead.sim.codes import SHORT_PATH
from shithead.sim.engines.contest import play_deals
from shithead.sim.rules.ranks import pack_of

from ..marks import first_is_quick
from ..reference import game as reference
from ..reference import lowest
from ..reference.random_full_tables import random_full_changes, random_full_rules
from ..reference.random_tables import random_changes, random_more_rules
from ..reference.rules import all_cards, is_valid
from .insides import position_of

TABLES = int(os.environ.get("REFERENCE_TABLES", "100"))  # raise it for a longer search
BATCH = 10
FULL = 10**6  # from this seed on, tables also have stand-ins, other counts for a burn, and the like
BATCHES = pytest.mark.parametrize(
    "first", [*first_is_quick(range(0, TABLES, BATCH)), *first_is_quick(range(FULL, FULL + TABLES, BATCH))]
)
NEAR_MISSES = ["pass", "wait", "flip", "chance", "pickup", "stop", "call lower", "at 0", "at 1", "at 9"]
NEAR_MISSES += ["at nobody", "call back", "call 9", "call 3", "joker", "joker=5", "2=K", "9 joker=9", "5 6 7", "9 10 J"]


def assert_same_position(game, plain):
    assert sorted(game.legal_moves()) == sorted(plain.legal_moves())
    assert (game.over, game.turns, game.finish) == (plain.over, plain.turns, plain.finish)
    seat = plain.turns % plain.players
    view = game.view(seat)
    assert (sorted(view.hand), list(view.pile), sorted(view.gone)) == (
        sorted(plain.hands[seat]),
        plain.pile,
        sorted(plain.gone),
    )
    assert (view.top, view.stock_size, view.clockwise) == (plain.top(), len(plain.stock), plain.clockwise)
    assert [(each.hand_size, sorted(each.known), sorted(each.face_up), each.face_down_size) for each in view.seats] == [
        (len(hand), sorted(known), sorted(up), len(down))
        for hand, known, up, down in zip(plain.hands, plain.known, plain.ups, plain.downs, strict=True)
    ]
    if plain.over:
        assert (game.unfinished, game.losers) == (plain.unfinished, plain.losers)
    else:
        assert (game.seat, game.phase) == (plain.seat, plain.phase)
        assert plain.legal_moves()


def assert_cards_conserved(game, rules):
    names = pack_of(game.rules).names
    assert Counter(names[card] for card in position_of(game).cards) == Counter(all_cards(rules))


def assert_refuses_a_near_miss(game, plain, rng):
    cards = " ".join([rng.choice(plain.cards_held(plain.seat) or all_cards(plain.rules))] * rng.randint(1, 3))
    move = rng.choice(
        [*NEAR_MISSES, *(f"{word} {cards}".strip() for word in ("", "+", "pickup", "stack", "jump", "answer"))]
    )
    if move not in plain.legal_moves():
        with pytest.raises(IllegalMoveError if pack_of(game.rules).split is None else InputError):
            game.apply(move)


def tables(first):
    for seed in range(first, first + BATCH):
        rng = random.Random(seed)
        rules, players = random_more_rules(rng) if seed < FULL else random_full_rules(rng)
        yield seed, rng, rules, players


@BATCHES
def test_any_legal_decision_does_what_the_reference_does(first):
    for seed, rng, rules, players in tables(first):
        game = Game.deal(seed=seed, rules=rules, players=players, strategies="random")
        plain, decisions = reference.Game(rules, game.record()), []
        while not plain.over:
            assert_same_position(game, plain)
            assert_refuses_a_near_miss(game, plain, rng)
            moves = sorted(plain.legal_moves())
            decisions.append(rng.choices(moves, [0.05 if move.startswith("pickup") else 1 for move in moves])[0])
            game.apply(decisions[-1])
            if plain.phase == "stack":  # the lead is drawn only once stacking is over
                plain.lead = game.record()["lead"]
            plain.apply(decisions[-1])
        assert plain.lead in plain.leaders
        assert {seat for seat in range(players) if game._state["leaders"] >> seat & 1} == plain.leaders
        assert_same_position(game, plain)
        assert_cards_conserved(game, rules)
        record = json.loads(json.dumps(game.record()))
        assert (Game.from_record(record).rules, Game.from_record(record).record()) == (game.rules, record)
        assert reference.Game(None, record).follow(record).finish == plain.finish


@BATCHES
def test_lowest_decides_as_the_reference_does_step_by_step_and_in_bulk(first):
    for seed, _, rules, players in tables(first):
        arm, order = Arm.mixed(load_rules(rules), [load_strategy("lowest")] * players), lowest.order(rules)
        [record] = played_records(arm, seed, 1)
        game, plain = (
            Game.deal(seed=seed, rules=rules, strategies=arm.chairs, players=players),
            reference.Game(rules, record),
        )
        for dealt in record["deal"] if rules["deal"] != "fixed" else []:
            cards = dealt["up"].split() + dealt["hand"].split()
            assert sorted(dealt["up"].split()) == sorted(lowest.choose_face_up(cards, rules, order))
        while not plain.over:
            move = lowest.choose_move(plain, order)
            assert game.play().move == move, f"seed {seed}, turn {plain.turns}"
            plain.apply(move)
        assert game.record().items() <= record.items()
        assert_bulk_play_ends_like(plain, arm, seed)


@BATCHES
def test_other_strategies_play_the_same_legal_games_in_bulk(first):
    names = ["random", "sharp", "hasty", "counter", "hoarder", "lowest,jump=always,target=previous,take_copies=fewest"]
    for seed, rng, rules, players in tables(first):
        arm = Arm.mixed(load_rules(rules), [load_strategy(name) for name in rng.choices(names, k=players)])
        [record] = played_records(arm, seed, 1)
        plain = reference.Game(rules, record).follow(record)
        while not plain.over:
            plain.apply("pass")
        assert_bulk_play_ends_like(plain, arm, seed)


def assert_bulk_play_ends_like(plain, arm, seed):
    [outcome] = play_deals(design([arm], [], outcomes=True).contest, seed, 0, 1).outcomes
    assert outcome[["lead", "turns", "pickups", "burns", "finished"]].tolist() == (
        (plain.lead, plain.turns, plain.pickups, plain.burns, not plain.unfinished)
    )
    assert outcome["place"][plain.finish].tolist() == list(range(1, np.count_nonzero(outcome["place"]) + 1))


def test_the_tables_reach_every_phase_on_both_paths():
    phases, paths = set(), set()
    for seed, _, rules, players in (table for first in range(0, 100, BATCH) for table in tables(first)):
        game = Game.deal(seed=seed, rules=rules, players=players, strategies="lowest")
        contest = design([Arm.mixed(game.rules, game.seated)], []).contest
        paths.add((contest.plans["path"][0] == SHORT_PATH, "EXTENDED" in contest.features))
        while not game.over:
            phases.add(game.phase)
            game.play()
    assert phases == {"stack", "turn", "match", "call", "target", "answer", "jump"}
    assert paths >= {(True, True), (False, True)}


@pytest.mark.parametrize("changes", [random_changes, random_full_changes])
@pytest.mark.parametrize("seeds", first_is_quick([range(2 * BATCH), range(2 * BATCH, 4 * TABLES)]), ids=str)
def test_the_same_rule_sets_are_refused(changes, seeds):
    for seed in seeds:
        rules = changes(random.Random(seed))
        if is_valid(rules):
            assert load_rules(load_rules(rules).to_dict()) == load_rules(rules)
        else:
            with pytest.raises(InputError):
                load_rules(rules)
