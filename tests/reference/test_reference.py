"""The reference on its own: tables from rulebooks, and random play that must keep every card."""

import random
from collections import Counter

import pytest

from . import lowest
from .game import Game
from .random_tables import random_changes, random_more_rules
from .rules import CLASSIC, HOUSE_RULES, PRESETS, all_cards, is_valid, overridden, patched, random_rules

PHASES = {"stack", "turn", "match", "call", "target", "answer", "jump"}
WORDS = {"stack", "pass", "call", "at", "answer", "jump", "wait", "pickup", "chance", "flip", "+", "stop"}


def table(*house_rules, **changes):
    rules = CLASSIC
    for name in house_rules:
        rules = patched(rules, name)
    rules = overridden(rules, changes)
    assert is_valid(rules)
    return rules


def after(game, *moves):
    for move in moves:
        game.apply(move)
    return game


def test_the_leader_plays_every_lowest_card():
    game = Game.at(table(lead_plays_lowest=True, lead_plays_all=True), ["3 3 4", "5", "6"], opening=True)
    assert game.legal_moves() == {"3 3"}


def test_a_chosen_target_takes_the_pile_and_moves():
    game = Game.at(table("joker-attack", attack={"then": "target"}), ["joker 4", "6", "9"], pile="5 K")
    assert after(game, "joker").legal_moves() == {"at 1", "at 2"}
    after(game, "at 2")
    assert (game.hands[2], game.pile, game.gone, game.seat) == (["9", "5", "K"], [], ["joker"], 2)


def test_a_joker_sends_the_attack_back():
    game = Game.at(table("joker-duel"), ["joker 4", "6", "joker 9"], pile="5 K")
    after(game, "joker", "at 2", "answer joker", "at 0")
    assert (game.hands[0], game.seat, game.turns) == (["4", "5", "K"], 1, 2)


def test_a_three_mimics_a_skip():
    game = after(Game.at(table("three-mimics", "eight-skips"), ["3 4", "9", "7 9"], pile="8"), "3")
    assert (game.seat, game.legal_moves()) == (2, {"9", "pickup"})


def test_a_jump_completes_four():
    game = after(Game.at(table("jump-in-fours"), ["6 4", "7", "6 6 9"], pile="6"), "6")
    assert (game.seat, game.legal_moves()) == (2, {"jump 6 6", "pass"})
    after(game, "jump 6 6")
    assert (game.seat, game.phase, game.pile, game.burns) == (2, "turn", [], 1)


@pytest.mark.parametrize(("pile", "move"), [("K", "pickup"), ("", "wait")])
def test_nobody_finishes_on_a_ten(pile, move):
    assert Game.at(table("no-wild-finish"), ["10", "5", "6"], pile=pile).legal_moves() == {move}


@pytest.mark.parametrize(("move", "seat", "clockwise"), [("8", 2, False), ("8 8", 0, True)])
def test_a_pair_has_its_own_power(move, seat, clockwise):
    game = after(Game.at(table(powers={"8": ["reverse"], "8 8": "again"}), ["8 8 4", "5", "6"]), move)
    assert (game.seat, game.clockwise) == (seat, clockwise)


def test_a_black_six_cancels_a_red_one():
    rules = table(powers={"red 6": ["wild", "give-pile"]}, attack={"answers": ["black 6"], "on_answer": "cancel"})
    game = after(Game.at(rules, ["6r 4", "6b 4", "5 7"], pile="K"), "6r", "answer 6b")
    assert (game.pile, game.seat, game.legal_moves()) == (["K", "6b"], 2, {"7", "pickup"})


def test_every_house_rule_goes_with_classic():
    assert all(is_valid(rules) for rules in PRESETS.values())
    assert all(is_valid(patched(CLASSIC, name)) for name in HOUSE_RULES)


def test_random_changes_are_often_valid_and_often_not():
    assert 25 < sum(is_valid(random_changes(random.Random(seed))) for seed in range(100)) < 75


def random_record(rng, rules, players):
    cards = all_cards(rules)
    rng.shuffle(cards)
    sizes = {"hand": rules["hand"], "up": rules["face_up"], "down": rules["face_down"]}
    deal = [{name: " ".join(cards.pop() for _ in range(size)) for name, size in sizes.items()} for _ in range(players)]
    return {"deal": deal, "stock": " ".join(cards), "lead": rng.randrange(players), "moves": []}


def write_down(record, seat, move):
    if move.startswith("+"):
        record["moves"][-1][1] += f" {move}"
    elif move not in ("pass", "stop"):
        record["moves"].append([seat, move])


@pytest.mark.slow
def test_random_play_keeps_every_card_and_can_be_followed():
    phases, words = set(), set()
    for seed in range(40):
        rng = random.Random(seed)
        rules, players = (random_more_rules if seed % 10 else random_rules)(rng)
        assert is_valid(rules)
        record = random_record(rng, rules, players)
        game, order, deck = Game(rules, record), lowest.order(rules), Counter(all_cards(rules))
        while not game.over:
            moves, baseline = sorted(game.legal_moves()), lowest.choose_move(game, order)
            assert baseline in moves
            assert moves != ["pass"]
            move = rng.choice([baseline, baseline, rng.choice(moves)])
            phases.add(game.phase)
            words.add(move.split()[0])
            write_down(record, game.seat, move)
            game.apply(move)
            assert Counter(game.every_card()) == deck
            assert all(Counter(known) <= Counter(hand) for known, hand in zip(game.known, game.hands, strict=True))
        assert game.turns == sum(is_turn(rules, move) for _, move in record["moves"]) <= rules["max_turns"]
        assert vars(Game(None, record | {"rules": rules}).follow(record)) == vars(game)
    assert phases == PHASES
    assert words > WORDS


def is_turn(rules, move):
    return move.split()[0] not in ("stack", "call", "at") and not (move == "chance" and rules["chance_to_hand"])
