"""One narrator words a move for a button, a replay and the table, and the pile's demand follows what goes on what."""

from dataclasses import replace

import pytest

from shithead import Game
from shithead.play.view import Event
from shithead.reports.move_words import PRESENT, event_in_words, move_in_words
from shithead.reports.narration import narrate
from shithead.web.commentary import pile_demands, tell

NOTHING = Event(0, "", None, 0, False, None, False, False)


@pytest.mark.parametrize(
    ("move", "effects", "button", "replay", "table"),
    [
        ("10", {"burned": True}, "lay 10", "lays 10; the pile burns", "You laid 10. The pile burns."),
        ("5", {"went_out": True, "seat": 1}, "lay 5", "lays 5; goes out", "Al laid 5. They are out."),
        (
            "pickup 4",
            {"taken": 3},
            "pick up with 4",
            "picks up 3 cards, with the face-up 4",
            "You picked up 3 cards with 4.",
        ),
        (
            "flip",
            {"turned": "4", "taken": 2},
            "flip a card",
            "flips 4 and picks up 2 cards",
            "You flipped 4, and picked up 2 cards.",
        ),
        ("chance", {"turned": "K"}, "take a chance", "takes a chance, turns K", "You took a chance and turned K."),
        (
            "at 1",
            {"given_to": 1},
            "attack seat 1",
            "attacks seat 1; seat 1 is given the pile",
            "You aimed at Al. The pile goes to Al.",
        ),
        ("joker=9", {}, "lay a joker as a 9", "lays a joker as a 9", "You laid a joker as a 9."),
        ("8 8 2=8", {}, "lay 8 8 and a 2 as an 8", "lays 8 8 and a 2 as an 8", "You laid 8 8 and a 2 as an 8."),
        ("call 6r", {}, "name it a red 6", "names it a red 6", "You named it a red 6."),
        ("call lower", {}, "call lower", "calls lower", "You called lower."),
        ("call back", {"reversed": True}, "send play back", "sends play back", "You sent play back."),
        (
            "at nobody",
            {"burned": True},
            "aim at nobody",
            "aims at nobody; the pile burns",
            "You aimed at nobody. The pile burns.",
        ),
    ],
)
def test_a_move_in_each_voice(move, effects, button, replay, table):
    event = replace(NOTHING, move=move, **effects)
    assert move_in_words(move) == button
    assert "; ".join(event_in_words(event, PRESENT)) == replay
    assert tell(event, ["you", "Al"], 0) == table


@pytest.mark.parametrize(
    ("top", "table", "words"),
    [
        ("9", {}, "9 or higher"),
        ("2", {}, ""),
        ("7", {"rules": "online"}, "7 or lower"),
        ("7", {"with_": "seven-strictly-lower"}, "lower than 7"),
        ("7", {"with_": "seven-calls", "called_lower": True}, "7 or lower"),
        ("J", {"rules": {"not_on": {"K": "J"}}}, "J, Q or A"),
        ("A", {"rules": {"not_on": {"A": "A"}}}, "only a wild card"),
        ("joker=9", {"with_": "joker-any"}, "9 or higher"),
        ("9", {"with_": "fours-go-anywhere,three-of-a-kind"}, "9 or higher, or three of a kind"),
    ],
)
def test_the_pile_demands_what_goes_on_it(top, table, words):
    game = Game.from_position(["4", "5"], pile=top, **table)
    assert pile_demands(game.view(), game.rules) == words


def test_a_reason_counts_the_cards_that_burn():
    lines = []
    narrate(Game.deal(seed=1, strategies="lowest,play=complete-fours", with_="three-of-a-kind"), lines.append)
    assert "Complete three of a kind" in (told := " ".join(lines)) and "four of a kind" not in told
