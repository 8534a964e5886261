"""Advice and the `playout` strategy against the plain reference game, and against hidden cards that change."""

import json
import random
from collections import Counter
from itertools import permutations

import pytest

import shithead
from shithead import Game
from tests.reference import lowest
from tests.reference.game import Game as ReferenceGame
from tests.reference.rules import PRESETS, all_cards, patched

CLASSIC = PRESETS["classic"]

# The mover's hand and face-down count, the pile, each other player's known cards, hand size and face-down count,
# and the cards that might be in the hidden places.
ENDGAMES = [
    ("5 K", 1, "4", [("9", 2, 1)], "3 7 A"),
    ("4 4 10", 1, "3", [("", 2, 2)], "2 5 8 J Q"),
    ("6 2", 1, "5 6", [("Q", 1, 1), ("", 2, 1)], "3 7 9 K A"),
]


def gone_in(endgame):
    hand, _, pile, others, unseen = endgame
    in_play = " ".join([hand, pile, unseen, *(known for known, _, _ in others)]).split()
    return list((Counter(all_cards(CLASSIC)) - Counter(in_play)).elements())


def layers_in(endgame, order):
    hand, down, _, others, _ = endgame
    cards = iter(order)

    def some(count):
        return [next(cards) for _ in range(count)]

    hands = [hand.split()] + [known.split() + some(size - len(known.split())) for known, size, _ in others]
    return hands, [some(down)] + [some(down) for _, _, down in others]


def exact_failure_rates(endgame, rules):
    failures, orders = Counter(), list(permutations(endgame[-1].split()))
    for order in orders:
        layers = zip(*layers_in(endgame, order), strict=True)
        deal = [{"hand": " ".join(hand), "up": "", "down": " ".join(down)} for hand, down in layers]

        def start(deal=deal):
            game = ReferenceGame(rules, {"deal": deal, "stock": "", "lead": 0})
            game.pile = endgame[2].split()
            return game

        for move in start().legal_moves():
            game = start()
            game.apply(move)
            while not game.over:
                game.apply(lowest.choose_move(game, lowest.order(rules)))
            failures[move] += 0 not in game.finish
    return {move: count / len(orders) for move, count in failures.items()}


def position_of(endgame, order):
    hands, downs = layers_in(endgame, order)
    known = ["", *(known for known, _, _ in endgame[3])]
    return Game.from_position(hands, face_down=downs, known=known, pile=endgame[2], gone=gone_in(endgame), seed=5)


@pytest.mark.parametrize("with_", [(), ("first-wins",)])
@pytest.mark.parametrize("endgame", ENDGAMES)
def test_advice_matches_an_endgame_solved_by_enumeration(endgame, with_):
    hand, down, pile, others, _ = endgame
    rules = {"base": "classic", "max_turns": 300}
    exact = exact_failure_rates(endgame, (patched(CLASSIC, *with_) if with_ else CLASSIC) | {"max_turns": 300})
    others = [{"up": "", "known": known, "hand": size, "down": down} for known, size, down in others]
    position = {"hand": hand, "up": "", "down": down, "pile": pile, "gone": gone_in(endgame), "others": others}
    rows = shithead.advise(**position, rules=rules, with_=with_, policy="lowest", games=40_000, seed=1).to_dict()[
        "moves"
    ]
    found = {row["move"]: 1 - row["win_rate"] if with_ else row["loss_rate"] for row in rows}
    assert found == pytest.approx(exact, abs=0.01)
    assert list(found.values()) == sorted(found.values())


@pytest.mark.parametrize("endgame", ENDGAMES)
def test_playout_finds_the_best_move_wherever_the_hidden_cards_lie(endgame):
    exact = exact_failure_rates(endgame, CLASSIC | {"max_turns": 300})
    thorough = shithead.load_strategy({"playouts": {"deals": 5000}})
    orders = random.Random(1).sample(list(permutations(endgame[-1].split())), 4)
    (move,) = {position_of(endgame, order).suggest(thorough).move for order in orders}
    assert exact[move] == min(exact.values())


def reshuffled_records():
    """Records that the leader, in seat 0, cannot tell apart."""
    hand, rows = ["3", "3", "10"], ["K A 2", "9 9 Q", "J 8 A"]
    hidden = list((Counter(all_cards(CLASSIC)) - Counter(hand + " ".join(rows).split())).elements())
    for seed in range(3):
        random.Random(seed).shuffle(hidden)
        threes = [" ".join(hidden[start : start + 3]) for start in range(0, 15, 3)]
        layers = zip([" ".join(hand), *threes[3:]], rows, threes[:3], strict=True)
        deal = [{"hand": hand, "up": up, "down": down} for hand, up, down in layers]
        yield {"deal": deal, "stock": " ".join(hidden[15:]), "lead": 0, "moves": []}


def test_reshuffling_hidden_cards_changes_neither_advice_nor_playout(tmp_path):
    answers = []
    for number, record in enumerate(reshuffled_records()):
        path, out = tmp_path / f"{number}.jsonl", tmp_path / str(number)
        path.write_text(json.dumps(record))
        advice = shithead.advise(path, move=1, games=500, seed=2, out=out).to_dict()["moves"]
        stored = json.loads((out / "manifest.json").read_text())["arguments"]
        answers.append((advice, stored, Game.from_record(record, seed=2).suggest("playout").move))
    assert answers[0] == answers[1] == answers[2]
