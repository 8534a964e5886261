"""Rules under which everyone can be left waiting take the blame for it."""

import pytest

import shithead
from shithead import Game
from shithead.web.replies import rule_sheet

WAIT = "the rules can leave everyone with no move but to wait"
NO_OPENING = {"face_up": 0, "face_down": 0, "powers": {"10": "burn"}, "not_on": {"10": "empty", "J": "empty"}}


@pytest.mark.parametrize(
    ("rules", "hands", "cause"),
    [
        (NO_OPENING, ["10 J", "J", "10 10"], "only cards that may not start a pile (10 or J)."),
        ({"no_finish_on": "2 10"}, ["2", "10"], "only one card that nobody may go out on (2 or 10)."),
    ],
)
def test_the_rules_are_explained_with_the_cards_that_halt_them(rules, hands, cause):
    game = Game.from_position(hands, rules=rules)
    for _ in hands:
        assert game.legal_moves() == ["wait"]
        game.apply("wait")
    [warning] = shithead.explain_rules(rules).warnings
    assert WAIT in warning and warning.endswith(cause)
    assert rule_sheet(game.rules)["warnings"] == [warning]


@pytest.mark.parametrize("rules", ["classic", "palace", {"jokers": 1, "not_on": {"joker": "empty"}}])
def test_rules_that_always_leave_someone_a_move_draw_no_warning(rules):
    assert not shithead.explain_rules(rules).warnings


def test_unfinished_games_are_blamed_on_such_rules():
    table = {"strategies": "lowest", "players": 2, "games": 2000, "seed": 1}
    for result in shithead.run(rules=NO_OPENING, **table), shithead.impact([NO_OPENING], **table):
        unfinished, cause = result.warnings
        assert "The rules can bring play to a halt" in unfinished and "strategies" not in unfinished
        assert WAIT in cause
