"""The reference in random play on tables that mix every setting and power."""

import os
import random
from collections import Counter

import pytest

from . import lowest
from .cards import is_sequence, is_stand_in, powers_of
from .game import Game
from .lead import possible_leaders
from .random_full_tables import random_full_rules, with_full_changes
from .random_strategies import random_strategy
from .rules import CLASSIC, all_cards, is_valid, overridden, patched, random_rules
from .strategy import LOWEST, possible_moves
from .test_reference import is_turn, random_record, write_down

TABLES = int(os.environ.get("REFERENCE_TABLES", "100"))  # raise it for a longer search


def rare_events(game, move):
    """Whether each of the things that the tables are meant to bring about is about to happen."""
    word, *_ = words = move.split()
    lay = words if lowest.lays_among(game, [move]) else []
    attack, top = game.rules["attack"], game.top()
    return {
        "a stand-in with company": len(lay) > 1 and is_stand_in(lay[-1]),
        "a turned card named": game.turned,
        "a match for a stand-in": word == "+" and is_stand_in(game.laid[-1]),
        "a jump on a stand-in": word == "jump" and is_stand_in(game.pile[-1]),
        "a four that would not go": lay and not game.can_lay(lay[0]),
        "a counted four": lay and game.makes_four(lay, game.pile + lay) and game.has(lay[0], "transparent") and top,
        "a run that ends in a power": is_sequence(lay) and powers_of(game.rules, lay[-1]),
        "a run that attacks": is_sequence(lay) and game.has(lay[-1], "give-pile"),
        "a starter turned past": game.turns == 0 and len(game.pile) > 1 and game.phase == "turn",
        "an answer on taken cards": word == "answer" and attack["cards"] == "taken",
        "an attack's card as top": game.phase == "turn" and top and game.has(top, "give-pile"),
        "call back": move == "call back",
        "at nobody": move == "at nobody",
    }


@pytest.mark.slow
def test_random_play_keeps_every_card_and_meets_the_rare_events():
    met = Counter()
    for seed in range(TABLES // 2):
        rng = random.Random(seed)
        rules, players = random_full_rules(rng)
        assert is_valid(rules)
        rules["max_turns"] = min(rules["max_turns"], 150)
        record = random_record(rng, rules, players)
        game, order, deck = Game(rules, record), lowest.order(rules), Counter(all_cards(rules))
        while not game.over:
            moves, baseline = sorted(game.legal_moves()), lowest.choose_move(game, order)
            assert baseline in moves
            move = rng.choice([baseline, rng.choice(moves), max(moves, key=len)])
            met.update({event: bool(happens) for event, happens in rare_events(game, move).items()})
            write_down(record, game.seat, move)
            game.apply(move)
            assert Counter(game.every_card()) == deck
            assert all(Counter(known) <= Counter(hand) for known, hand in zip(game.known, game.hands, strict=True))
        assert game.turns == sum(is_turn(rules, move) for _, move in record["moves"])
        assert vars(Game(None, record | {"rules": rules}).follow(record)) == vars(game)
    assert [event for event, count in met.items() if not count] == []


def test_declared_strategies_move_legally_and_the_plainest_is_lowest():
    for seed in range(TABLES // 10):
        rng = random.Random(seed)
        rules, players = random_rules(rng)
        rules, strategy = with_full_changes(rng, rules) | {"max_turns": 80}, random_strategy(rng)
        game, order = Game(rules, random_record(rng, rules, players)), lowest.order(rules)
        while not game.over:
            assert possible_moves(LOWEST, game) == {lowest.choose_move(game, order)}
            game.apply(rng.choice(sorted(possible_moves(strategy, game))))


def test_completes_four_follows_the_count():
    strategy = LOWEST | {"play": [{"do": "complete-four", "when": ("flag", "always")}]}
    for rules, move in [(CLASSIC, "5"), (patched(CLASSIC, "three-of-a-kind"), "9 9 9")]:
        assert possible_moves(strategy, Game.at(rules, ["5 9 9 9", "6"])) == {move}


def test_an_any_card_counts_as_wild_for_the_lead_and_the_order():
    rules = overridden(CLASSIC, {"powers": {"3": ["any"]}})
    deal = [{"hand": "3 9", "up": ""}, {"hand": "4 9", "up": ""}]
    assert possible_leaders(rules, deal) == {1}
    assert possible_leaders(rules | {"lead_counts_wild": True}, deal) == {0}
    assert lowest.order(rules)[-4:] == ["A", "3", "2", "10"]
