"""Whatever is declared has its step in the kernel and its place in the manual."""

from pathlib import Path

import pytest

from shithead import Rules, strategies
from shithead.sim.encoding import encode_rules
from shithead.sim.kernel.builds import names_read_by
from shithead.sim.kernel.entries.bulk import play
from shithead.sim.kernel.layout import field_name
from shithead.sim.kernel.policies import facts
from shithead.sim.rules.powers import POWERS
from shithead.sim.rules.schema import SETTINGS
from shithead.strategies.language.vocabulary import WORDS

DOCS = Path(__file__).parents[2] / "docs"
READ = names_read_by(play)
THROUGH_TABLES = {  # settings that the kernel meets only in what follows from them
    "decks": {"decks": 2},
    "jokers": {"jokers": 2},
    "rank_order": {"rank_order": "A K Q J 10 9 8 7 6 5 4 3 2"},
    "attack.on_answer": {"attack": {"answers": ["2"], "on_answer": "cancel"}},
    "lead_counts_wild": {"lead_counts_wild": True},
    "transparent_alone": {"transparent_alone": "own-rank", "powers": {"3": "transparent"}},
}


def changes_what_the_kernel_reads(rules):
    ours, classic = encode_rules(rules), encode_rules(Rules(powers=rules.powers))
    return any((ours[name] != classic[name]).any() for name in ours.dtype.names if name in READ)


@pytest.mark.parametrize("key", SETTINGS)
def test_a_setting_reaches_the_kernel_and_the_manual(key):
    assert field_name(key) in READ or changes_what_the_kernel_reads(Rules(**THROUGH_TABLES[key]))
    setting = SETTINGS[key]
    assert f"| `{key}` | {setting.allowed()} | {setting.meaning} |" in (DOCS / "rules.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("power", POWERS)
def test_a_power_has_a_step_or_changes_what_goes_on_what(power):
    if field_name(power) not in READ:
        assert (
            encode_rules(Rules(powers={"7": power}))["legal_on"] != encode_rules(Rules(powers={}))["legal_on"]
        ).any()
    assert f"`{power}`" in (DOCS / "rules.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("word", WORDS)
def test_a_word_is_public_and_in_the_manual(word):
    assert word in strategies.__all__
    assert f"`{word}" in (DOCS / "strategies.md").read_text(encoding="utf-8")


def test_a_fact_needs_memory_if_it_reads_known_cards():
    reading = {name for name, fact in facts.FACTS.items() if {"known", "repeated"} & names_read_by(fact)}
    assert {name for name, code in facts.FACT_CODES.items() if code in facts.NEED_MEMORY} == reading
