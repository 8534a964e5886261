"""The reference on every table in `cases`."""

from collections import Counter

import pytest

from . import lowest
from .cases import CASES
from .game import Game
from .rules import PRESETS, all_cards, is_valid, overridden, patched


def rules_of(case):
    changes = dict(case.rules)
    rules = overridden(PRESETS[changes.pop("base", "classic")], changes)
    for name in case.with_:
        rules = patched(rules, name)
    return rules


def start(case, rules):
    if case.record:
        return Game(rules, case.record)
    position = dict(case.position)
    return Game.at(rules, ups=position.pop("face_up", None), downs=position.pop("face_down", None), **position)


def facts_of(game):
    facts = {key: getattr(game, key) for key in ("seat", "phase", "clockwise", "turns", "finish", "unfinished")}
    cards = {"pile": game.pile, "gone": game.gone, "hands": game.hands, "top": game.top()}
    move = None if game.over else lowest.choose_move(game, lowest.order(game.rules))
    return facts | cards | {"moves": game.legal_moves(), "lowest": move}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_case_holds(case):
    rules = rules_of(case)
    assert is_valid(rules)
    game = start(case, rules)
    cards = Counter(game.every_card())
    assert cards <= Counter(all_cards(rules))
    case.check(game, facts_of)
    assert Counter(game.every_card()) == cards
