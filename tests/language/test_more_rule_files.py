"""Rule files for real tables: spellings, contradictions, warnings, the sheet and the template."""

import random
import tomllib

import pytest

from shithead import InputError, load_rules
from shithead.sim.rules.rule_sheet import explain_rules, idle_settings
from shithead.sim.rules.schema import SETTINGS
from shithead.sim.rules.template import rules_as_toml

from ..reference.random_tables import random_more_rules


def from_text(tmp_path, text):
    (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
    return load_rules(tmp_path / "ours.toml")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('[powers]\nRed Six = "burn"', {"powers": {"red 6": ["burn"]}}),
        ('[powers]\n6b = "burn"', {"powers": {"black 6": ["burn"]}}),
        ('[powers]\n8 8 = "again"\n"K, K, K" = []', {"powers": {"8 8": ["again"], "K K K": []}}),
        ('[not_on]\n10 = "Empty, red 7 ace"', {"not_on": {"10": ["red 7", "A", "empty"]}}),
        ('No finish on = "ten, 2"', {"no_finish_on": ["2", "10"]}),
        ("no_finish_on = [2, 10]", {"no_finish_on": ["2", "10"]}),
        ('[Attack]\nAnswers = "Jack"\nOn answer = "Pass on"', {"attack": {"answers": ["J"]}}),
        ('attack.target = "chosen"', {"attack": {"target": "chosen"}}),
        ('rank_order = ["3,4,5,6,7,8,9,T", "j q k ace 2"]', {"rank_order": "3 4 5 6 7 8 9 10 J Q K A 2"}),
        ("out_of_turn = false\nsingly = false", {}),
    ],
)
def test_spellings(tmp_path, typed, meant):
    assert from_text(tmp_path, typed) == load_rules(meant)


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        ({"stacking": True, "deal": "fixed"}, ["stacking", "deal"]),
        ({"stacking": True, "face_up": 0}, ["stacking", "face_up"]),
        ({"lead": "face-up-only", "face_up": 0}, ["lead", "face_up"]),
        ({"lead": "lowest-face-up", "lead_ties": "next-lowest"}, ["lead_ties", "lead = "]),
        ({"lead_plays_all": True}, ["lead_plays_all", "lead_plays_lowest"]),
        ({"singly": "always", "sequence": 3}, ["singly", "sequence"]),
        ({"singly": "face-up", "hand_with_face_up": True}, ["singly", "hand_with_face_up"]),
        ({"rank_order": "A 2 3 4 5 6 7 8 9 10 J Q K", "sequence": 3}, ["rank_order", "sequence"]),
        ({"chance_to_hand": True}, ["chance_to_hand", "chance = off"]),
        ({"out_of_turn": "fours", "four_of_a_kind": "off"}, ["out_of_turn", "four_of_a_kind"]),
        ({"powers": {"9": "give-pile"}, "attack": {"answers": "9", "on_answer": "cancel"}}, ["on_answer", "answers"]),
        ({"powers": {"red 6": "burn", "black 7": "skip"}}, ["only one rank", "6 and 7"]),
        ({"powers": {"10 10": "skip"}}, ["powers.10 10", "burn"]),
        ({"powers": {"8 8": "wild"}}, ["powers.8 8", "turn and direction"]),
        ({"powers": {"3": "mimic"}}, ["mimic needs transparent"]),
        ({"rank_order": "2 3 4"}, ["rank_order", "leaves out 5"]),
        ({"target": "chosen"}, ["under the heading [attack]"]),
        ({"powers": {"red joker": "wild"}}, ["jokers cannot be split"]),
    ],
)
def test_a_contradiction_names_both_sides(rules, names):
    with pytest.raises(InputError) as refusal:
        load_rules(rules)
    assert [name for name in names if name not in str(refusal.value)] == []


@pytest.mark.parametrize(
    "rules",
    [
        {"teams": True},
        {"bluffing": True},
        {"swap_hands": True},
        {"lead_steals": True},
        {"dealer_drinks": True},
        {"powers": {"J": "swap-hands"}},
        {"powers": {"2": "draw-two"}},
        {"powers": {"J of spades": "burn"}},
    ],
)
def test_a_mechanic_that_is_lacking_says_so_and_suggests_no_other(rules):
    with pytest.raises(InputError, match="not supported") as refusal:
        load_rules(rules)
    assert "Did you mean" not in str(refusal.value)


@pytest.mark.parametrize(
    ("rules", "key"),
    [
        ({"attack": {"then": "target"}}, "attack.then"),
        ({"powers": {"9": "give-pile"}, "attack": {"on_answer": "cancel"}}, "attack.on_answer"),
        ({"transparent_alone": "own-rank"}, "transparent_alone"),
        ({"face_down": 0, "pickup_for_flip": True}, "pickup_for_flip"),
        ({"face_up": 0, "face_up_to_hand": 2}, "face_up_to_hand"),
        ({"lead": "random", "lead_counts_wild": True}, "lead_counts_wild"),
    ],
)
def test_a_setting_with_no_effect_draws_a_warning(rules, key):
    [warning] = idle_settings(load_rules(rules))
    assert f"{key} has no effect" in warning


def test_any_table_survives_its_template_and_has_a_sheet(tmp_path):
    for seed in range(60):
        rules = load_rules(random_more_rules(random.Random(seed))[0])
        assert from_text(tmp_path, rules_as_toml(rules, "ours")) == rules
        for sentence in (sentence for sentences in explain_rules(rules).values() for sentence in sentences):
            assert sentence[0].isupper() and sentence.endswith(".") and "{" not in sentence


def test_the_template_starts_with_a_dozen_common_settings():
    keys = list(tomllib.loads(rules_as_toml(load_rules(), "ours")))
    assert keys[1:13] == [key for key, setting in SETTINGS.items() if setting.common]
