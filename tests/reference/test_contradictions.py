"""Which rule sets the reference refuses, and which two sides it names."""

import random

import pytest

from .contradictions import contradictions
from .random_full_tables import random_full_changes
from .rules import CLASSIC, is_valid, overridden

# Changes to `classic`, with the pair that a refusal must name.
REFUSED = [
    ({"burn_goes_on_all": True, "four_of_a_kind": "off"}, ("burn_goes_on_all", "four_of_a_kind")),
    ({"starter_not": ["2"]}, ("starter_not", "starter_card")),
    ({"powers": {"9": ["give-pile"]}, "attack": {"cancels": ["9"]}}, ("attack.cancels", "give-pile")),
    ({"powers": {"red 9": ["give-pile"]}, "attack": {"cancels": ["9"]}}, ("attack.cancels", "give-pile")),
    ({"powers": {"9": ["any", "wild"]}}, ("any", "wild")),
    ({"powers": {"9": ["any"], "9 9": ["skip"]}}, ("9 9", "any")),
    ({"powers": {"red 9": ["any"]}}, ("any", "9")),
    ({"powers": {"9": ["any"]}, "no_finish_on": ["black 9"]}, ("any", "9")),
    ({"powers": {"9": ["choose-direction", "call"]}}, ("choose-direction", "call")),
    ({"powers": {"9": ["call"], "9 9": ["choose-direction"]}}, ("choose-direction", "call")),
    ({"powers": {"9": ["choose-direction", "reverse"]}}, ("choose-direction", "reverse")),
    ({"powers": {"9": ["choose-direction", "transparent", "mimic"]}}, ("choose-direction", "mimic")),
    ({"powers": {"9": ["choose-direction", "burn"]}}, ("burn", "choose-direction")),
    ({"starter_card": True, "starter_not": ["red 6"], "attack": {"cancels": ["black 7"]}}, ("6", "7")),
]
ACCEPTED = [
    {"jokers": 2, "powers": {"joker": ["any"]}},
    {"out_of_turn": "fours", "four_of_a_kind": "counting-transparent"},
    {"powers": {"red 9": ["give-pile"]}, "attack": {"cancels": ["black 9"]}},
    # These are idle, which is a matter for a warning.
    {"sequence_with_powers": True},
    {"burn_count": 3, "four_of_a_kind": "off"},
    {"burn_goes_on_all": True, "most_in_lay": 3},
    {"most_in_lay": 2, "singly": "always"},
    {"powers": {"9": ["any"]}, "attack": {"answers": ["9"]}, "not_on": {"9": ["K"]}},
]


@pytest.mark.parametrize(("changes", "pair"), REFUSED)
def test_a_contradiction_names_both_sides(changes, pair):
    rules = overridden(CLASSIC, changes)
    assert (contradictions(rules), is_valid(rules)) == ([pair], False)


@pytest.mark.parametrize("changes", ACCEPTED)
def test_what_is_no_contradiction(changes):
    assert is_valid(overridden(CLASSIC, changes))


@pytest.mark.parametrize(("key", "allowed"), [("burn_count", range(3, 9)), ("most_in_lay", [0, *range(2, 13)])])
def test_the_range_of_a_number(key, allowed):
    assert [value for value in range(-1, 15) if is_valid(CLASSIC | {key: value})] == list(allowed)


def test_random_changes_are_often_valid_and_often_not():
    assert 15 < sum(is_valid(random_full_changes(random.Random(seed))) for seed in range(60)) < 45
