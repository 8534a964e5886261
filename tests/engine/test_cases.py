"""The engine on every small table that the reference is held to, those from public rulebooks among them."""

import pytest

from shithead import Game

from ..reference.cases import CASES
from ..reference.test_cases import rules_of


def facts_of(game):
    view = game.view()
    facts = {key: getattr(game, key) for key in ("seat", "phase", "turns", "finish", "unfinished")}
    facts |= {"clockwise": view.clockwise, "pile": list(view.pile), "gone": view.gone, "top": view.top}
    facts["hands"] = [game.view(seat).hand for seat in range(len(view.seats))]
    return facts | {"moves": set(game.legal_moves()), "lowest": None if game.over else game.suggest("lowest").move}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_case_holds(case):
    table = {"rules": rules_of(case)} if "starter_not" in case.rules else {"rules": case.rules, "with_": case.with_}
    case.check(
        Game.from_record(case.record, **table) if case.record else Game.from_position(**case.position, **table),
        facts_of,
    )
