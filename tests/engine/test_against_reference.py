"""The engine and the plain reference play the same games, on random rules and strategies."""

import json
import os
import random
from collections import Counter

import pytest

import shithead
from shithead import Game, load_rules, load_strategy
from shithead.analysis.design import design
from shithead.analysis.store.record_stream import played_records
from shithead.play.arm import Arm
from shithead.sim.codes import SHORT_PATH
from shithead.sim.rules.loader import house_rules, presets

from ..marks import first_is_quick
from ..reference import game as reference
from ..reference import lowest
from ..reference.random_full_tables import with_full_changes
from ..reference.random_strategies import as_file, random_strategy
from ..reference.rules import HOUSE_RULES, PRESETS, RANKS, all_cards, is_valid, patched, random_rules
from ..reference.strategy import LOWEST, choose_face_up, possible_moves
from .insides import position_of

TABLES = int(os.environ.get("REFERENCE_TABLES", "100"))  # raise it for a longer search
BATCH = 10
BULK_SEEDS = range(TABLES // 8)


def random_table(seed, short_path=False):
    """With `short_path`, the rules open no option and all strategies but a third one ask nothing."""
    rng = random.Random(seed)
    rules, players = random_rules(rng)
    declared = {f"s{number}": random_strategy(rng) for number in range(rng.randint(1, min(players, 3)))}
    if short_path:
        rules |= {"chance": "off", "drawn_match": False, "hand_with_face_up": False, "sequence": 0}
        for name in list(declared)[:2]:
            declared[name] = LOWEST | {key: declared[name][key] for key in ("order", "swap", "take")}
    strategies = [load_strategy(as_file(strategy) | {"name": name}) for name, strategy in declared.items()]
    chairs = (strategies * players)[:players]
    return declared, rules, {"rules": load_rules(rules), "players": players, "strategies": chairs, "seed": seed}


def first_record(table):
    return next(played_records(Arm.mixed(table["rules"], table["strategies"]), table["seed"], 1))


def upward(cards):
    return tuple(sorted(cards, key=RANKS.index))


def assert_same_position(game, plain):
    assert sorted(game.legal_moves()) == sorted(plain.legal_moves())
    assert (game.over, game.turns, game.finish) == (plain.over, plain.turns, plain.finish)
    seat = plain.turns % plain.players
    view = game.view(seat)
    assert (view.hand, view.pile, view.gone) == (upward(plain.hands[seat]), tuple(plain.pile), upward(plain.gone))
    assert (view.top, view.stock_size, view.clockwise) == (plain.top(), len(plain.stock), plain.clockwise)
    assert [(each.hand_size, each.known, each.face_up, each.face_down_size) for each in view.seats] == [
        (len(hand), upward(known), upward(up), len(down))
        for hand, known, up, down in zip(plain.hands, plain.known, plain.ups, plain.downs, strict=True)
    ]
    if plain.over:
        assert (game.unfinished, game.losers) == (plain.unfinished, plain.losers)
    else:
        assert (game.seat, view.matchable) == (plain.seat, plain.matchable * (seat == plain.seat))


def assert_cards_conserved(game, rules):
    assert Counter(RANKS[card] for card in position_of(game).cards) == Counter(all_cards(rules))


def assert_dealt_by_the_rules(record, rules, seated):
    assert record["lead"] in reference.possible_leaders(rules, record["deal"])
    for dealt, strategy in zip(record["deal"], seated, strict=True):
        up = dealt["up"].split()
        if strategy["swap"] == "none":
            assert dealt.get("dealt_up", dealt["up"]) == dealt["up"]
        elif strategy["swap"] != "random" and rules["deal"] != "fixed":
            assert upward(up) == upward(choose_face_up(strategy, rules, up + dealt["hand"].split()))


def check_strategies(seed, short_path=False):
    declared, rules, table = random_table(seed, short_path)
    record = first_record(table)
    seated = [declared[name] for name in record["strategies"]]
    assert_dealt_by_the_rules(record, rules, seated)
    game, plain, recorded = Game.deal(**table), reference.Game(rules, record), reference.Game(rules, record)
    while not plain.over:
        assert_same_position(game, plain)
        move = game.play().move
        assert move in possible_moves(seated[plain.seat], plain), f"seed {seed}, turn {plain.turns}"
        plain.apply(move)
    assert_same_position(game, plain)
    assert_cards_conserved(game, rules)
    for seat, turn in record["moves"]:
        assert seat == recorded.seat
        recorded.apply_turn(turn)
    assert vars(recorded) == vars(plain)
    assert record["finish"] == plain.finish


@pytest.mark.parametrize("first", first_is_quick(range(0, TABLES, BATCH)))
def test_strategies_choose_as_the_reference_does_with_stand_ins_and_other_fours(first):
    for seed in range(first, first + BATCH):
        rng = random.Random(seed)
        rules, players = random_rules(rng)
        rules, declared = with_full_changes(rng, rules), random_strategy(rng)
        players = min(players, len(all_cards(rules)) // sum(rules[key] for key in ("hand", "face_up", "face_down")))
        game = Game.deal(seed=seed, rules=rules, players=players, strategies=load_strategy(as_file(declared)))
        plain = reference.Game(rules, game.record())
        while not plain.over:
            move = game.play().move
            assert move in possible_moves(declared, plain), f"seed {seed}, turn {plain.turns}"
            plain.apply(move)


def check_random_moves(seed):
    rng = random.Random(-seed)
    rules, players = random_rules(rng)
    table = {"rules": load_rules(rules), "strategies": [load_strategy("random")] * players, "seed": seed}
    record = first_record(table)
    game, plain = Game.from_record(record, moves=0, rules=rules), reference.Game(rules, record)
    while not plain.over:
        moves = sorted(plain.legal_moves())
        move = rng.choices(moves, [0.05 if move.startswith("pickup") else 1 for move in moves])[0]
        game.apply(move)
        plain.apply(move)
        assert_same_position(game, plain)
    assert_cards_conserved(game, rules)


@pytest.mark.parametrize("first", first_is_quick(range(0, TABLES, BATCH)))
def test_strategies_choose_as_the_reference_does(first):
    for seed in range(first, first + BATCH):
        check_strategies(seed)


@pytest.mark.parametrize("first", first_is_quick(range(0, TABLES // 2, BATCH)))
def test_any_legal_move_does_what_the_reference_does(first):
    for seed in range(first, first + BATCH):
        check_random_moves(seed)


def test_lowest_is_the_baseline_under_any_rules():
    for seed in range(TABLES // 4):
        rules, players = random_rules(random.Random(seed))
        record = first_record(
            {"rules": load_rules(rules), "strategies": [load_strategy("lowest")] * players, "seed": 1}
        )
        assert_dealt_by_the_rules(record, rules, [LOWEST] * players)
        plain = reference.Game(rules, record)
        for _, turn in record["moves"]:
            played = []
            while not played or plain.matchable:
                played.append(lowest.choose_move(plain, lowest.order(rules)))
                plain.apply(played[-1])
            assert turn == " ".join(played).removesuffix(" stop")


def test_short_path_tables_have_plain_plans_and_choose_as_the_reference_does():
    kinds = set()
    for seed in BULK_SEEDS:
        _, _, table = random_table(seed, short_path=True)
        plans = design([Arm.mixed(table["rules"], table["strategies"])], []).contest.plans
        kinds.add(frozenset(plans["path"] == SHORT_PATH))
        check_strategies(seed, short_path=True)
    assert kinds == {frozenset([True]), frozenset([True, False])}


@pytest.mark.parametrize("short_path", [False, True])
@pytest.mark.parametrize("seed", BULK_SEEDS)
def test_bulk_play_gives_the_recorded_games(seed, short_path, tmp_path):
    _, rules, table = random_table(seed, short_path)
    if seed % 3 == 0 and not short_path:
        table["strategies"] = [load_strategy("lowest"), load_strategy("lowest,swap=none")]
    path = tmp_path / "games.jsonl"
    result = shithead.run(**table, games=6, per_game=True, out=tmp_path / "out", records=path, jobs=1)
    lost, won, lengths = Counter(), Counter(), []
    for row, line in zip(result.per_game.to_dicts(), path.read_text().splitlines(), strict=True):
        record = json.loads(line)
        plain = reference.Game(rules, record)
        for _, turn in record["moves"]:
            plain.apply_turn(turn)
        assert [row[key] for key in ("lead", "turns", "pickups", "burns", "finished")] == [
            *(record["lead"], plain.turns, plain.pickups, plain.burns, not plain.unfinished)
        ]
        assert [row[f"place_{seat}"] for seat in plain.finish] == list(range(1, len(plain.finish) + 1))
        for seat, dealt in enumerate(record["deal"]):
            assert (row[f"strategy_{seat}"], row[f"face_up_{seat}"]) == (record["strategies"][seat], dealt["up"])
        lost.update(plain.losers)
        won.update(plain.finish[:1])
        lengths += [plain.turns] * (not plain.unfinished)
    assert dict(result.lengths.rows()) == Counter(lengths)
    for row in result.seats.to_dicts():
        assert row["win_rate"] == pytest.approx(won[row["seat"]] / 6)
        if rules["end"] == "last-loses":
            assert row["loss_rate"] == pytest.approx(lost[row["seat"]] / 6)


def test_presets_and_house_rules_are_the_references():
    assert (set(presets()), set(house_rules())) == (set(PRESETS), set(HOUSE_RULES))
    for preset, rules in PRESETS.items():
        assert load_rules(preset) == load_rules(rules)
        for name in (name for name in HOUSE_RULES if is_valid(patched(rules, name))):
            assert load_rules(preset, name) == load_rules(patched(rules, name))


def test_house_rules_stack_in_order_and_are_then_judged():
    for seed in range(100):
        rng = random.Random(seed)
        base = rules = random_rules(rng)[0]
        names = rng.sample(sorted(HOUSE_RULES), 5)
        for name in names:
            rules = patched(rules, name)
        if is_valid(rules):
            assert load_rules(base, names) == load_rules(rules)
        else:
            with pytest.raises(shithead.InputError):
                load_rules(base, names)
