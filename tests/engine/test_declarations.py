"""Whatever is declared has its step in the kernel and its place in the manual."""

from dataclasses import replace
from pathlib import Path

import pytest

from shithead import Rules, strategies
from shithead.sim.kernel.builds import names_read_by
from shithead.sim.kernel.entries.bulk import play_chunk
from shithead.sim.kernel.layout import field_name
from shithead.sim.kernel.policies import facts
from shithead.sim.rules.encoding import encode_rules
from shithead.sim.rules.powers import POWERS
from shithead.sim.rules.schema import SETTINGS
from shithead.strategies.language.vocabulary import WORDS

DOCS = Path(__file__).parents[2] / "docs"
READ = names_read_by(play_chunk)


def changes_what_the_kernel_reads(rules):
    ours, classic = encode_rules(rules), encode_rules(Rules())
    return any((ours[name] != classic[name]).any() for name in ours.dtype.names if name in READ)


@pytest.mark.parametrize("key", SETTINGS)
def test_a_setting_reaches_the_kernel_and_the_manual(key):
    assert field_name(key) in READ or changes_what_the_kernel_reads(replace(Rules(), **{key: SETTINGS[key].limits[1]}))
    setting = SETTINGS[key]
    assert f"| `{key}` | {setting.allowed()} | {setting.meaning} |" in (DOCS / "rules.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("power", POWERS)
def test_a_power_has_a_step_or_changes_what_goes_on_what(power):
    legal_on = [encode_rules(Rules(powers=powers))["legal_on"] for powers in ({"7": power}, {})]
    assert field_name(power) in READ or (legal_on[0] != legal_on[1]).any()
    assert f"`{power}`" in (DOCS / "rules.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("word", WORDS)
def test_a_word_is_public_and_in_the_manual(word):
    assert word in strategies.__all__
    assert f"`{word}" in (DOCS / "strategies.md").read_text(encoding="utf-8")


def test_a_fact_needs_memory_if_it_reads_known_cards():
    remembering = {name for name, code in facts.FACT_CODES.items() if code in facts.NEED_MEMORY}
    assert remembering == {"known", "unseen", "unanswered", "blocks", "answers", "hidden"}
