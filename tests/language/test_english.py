"""Conditions, clauses, rules and games, as a player reads them."""

import pytest

from shithead import Game, load_rules
from shithead.sim.rules.rule_sheet import explain_rules
from shithead.strategies import CompleteFour, Highest, Hold, Lowest, PickUp
from shithead.strategies.language.conditions import in_english
from shithead.strategies.language.parser import read_condition


@pytest.mark.parametrize(
    ("condition", "english"),
    [
        ("not pile.size > 3", "the pile has at most 3 cards"),
        ("not (wild and matches_top)", "it is not wild or it does not match the top"),
        ("not rank >= J", "it is not a jack or higher"),
        ("rank.among(8 A wild)", "it is an eight, an ace or a wild card"),
        ("gone.count(10) == 4", "exactly 4 tens are out of the game"),
        ("hand.count(reset) > 0", "you have at least 1 reset card in hand"),
        ("pile.size == pile.count(K A)", "all the cards in the pile are kings or aces"),
        ("hand.size > pile.size", "there are more cards in your hand than cards in the pile"),
        ("not repeated", "this position is new"),
        (
            "not hand.size > 2 * pile.count(A) - 1",
            "the number of cards in your hand is at most 2 times the number of aces in the pile minus 1",
        ),
        ("players > 2", "more than 2 players are still in"),
        ("wild and (stock.size == 0 or top == A)", "it is wild and (the stock is gone or the top is an ace)"),
    ],
)
def test_conditions(condition, english):
    assert in_english(read_condition(condition)) == english


@pytest.mark.parametrize(
    ("clause", "english"),
    [
        (Highest("not wild"), "Lay your highest card that is not wild."),
        (
            Lowest("rank < J and stock.size > 0", 1),
            "If the stock lasts, lay your lowest card that is below a jack, singly.",
        ),
        (Lowest("copies >= 2"), "Lay your lowest card such that you have at least 2 cards of its rank."),
        (Hold("wild"), "Hold back any card that is wild, unless nothing else can be laid."),
        (CompleteFour(), "Complete four of a kind."),
        (Lowest("stuck", "all"), "If you can lay only one rank, lay your lowest card, with every copy."),
        (PickUp("not stuck"), "If you can lay, take the pile."),
    ],
)
def test_clauses(clause, english):
    assert str(clause) == english


def test_each_power_of_a_card_has_a_sentence():
    assert (
        "A 10 may be laid on anything but a 7. It burns the pile."
        in explain_rules(load_rules("online"))["Special cards"]
    )


def test_a_replay_names_the_clause_behind_each_move(sim):
    lines = sim("replay", "--seed", 3, "-s", "hasty").out.splitlines()
    assert any("lays 10; the pile burns  (tens clause 1: Lay a burn card)" in line for line in lines)
    assert lines[-1].startswith(f"The game ends after {len(lines) - 7} turns.")


def test_a_block_that_burns_is_not_said_to_leave_anyone_stuck():
    game = Game.from_position(["4 9 9", ""], face_up=["", "3 5"], pile="3 9 9")
    reason = game.suggest("sharp").reason
    assert reason.endswith("lay your lowest card that is known to beat every card that the next player could use.")
    assert game.play("sharp").burned
