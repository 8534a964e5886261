import pytest

import shithead
from shithead.sim.rules.loader import house_rules

SMALL = {"strategies": ["hasty", "lowest"], "games": 300, "seed": 1}


def statuses(result):
    return dict(result.changes.select("rule", "status").rows())


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_by_default_every_house_rule_is_tried_at_a_mixed_table(players):
    result = shithead.impact(players=players, games=40, seed=1)
    assert set(statuses(result)) == set(house_rules())
    assert result.effects["strategy"].drop_nulls().n_unique() == players
    assert set(result.changes.filter(same_deals=False)["rule"]) == {"jokers-reverse", "two-decks"}


def test_an_unused_rule_is_not_said_to_do_nothing():
    result = shithead.impact("no-voluntary-pickup", **SMALL)
    assert statuses(result) == {"no-voluntary-pickup": "unused"}
    assert result.findings[0].startswith("No strategy made use of no-voluntary-pickup")
    picker = shithead.impact("no-voluntary-pickup", **SMALL | {"strategies": "lowest,pickup=any-pile"})
    assert statuses(picker) == {"no-voluntary-pickup": "measured"}


def test_a_rule_is_not_called_unused_because_no_game_finished():
    result = shithead.impact("seven-lower", rules={"max_turns": 20}, **SMALL)
    assert statuses(result) == {"seven-lower": "measured"}


def test_a_rule_that_does_not_fit_is_skipped_with_a_note(tmp_path):
    result = shithead.impact("two-decks", "classic", players=6, with_="two-decks", out=tmp_path, **SMALL)
    assert statuses(result) == {"two-decks": "skipped", "classic": "skipped"}
    assert "already so" in repr(result) and "54 cards" in repr(result)
    assert shithead.rerun(tmp_path).reproduced


def test_a_house_rule_a_preset_and_a_file_that_say_the_same_have_the_same_effects(tmp_path):
    (tmp_path / "ours.toml").write_text('face_up_pickup = "pile-only"')
    effects = shithead.impact("pile-only-pickup", "simple", tmp_path / "ours.toml", **SMALL).effects
    first, *others = (effects.filter(rule=rule).drop("rule") for rule in ("pile-only-pickup", "simple", "ours"))
    assert first["diff"].abs().max() > 0
    assert all(first.equals(other) for other in others)


def test_strongest_and_weakest_are_fixed_under_the_base_rules():
    result = shithead.impact("no-swap", **SMALL | {"strategies": ["lowest,swap=reverse", "lowest"], "games": 2000})
    gap = result.effects.filter(measure="skill_gap").row(0, named=True)
    assert (result.strongest, result.weakest) == ("lowest", "lowest,swap=reverse")
    assert gap["base_low"] > 0.1 and gap["value_low"] < 0 < gap["value_high"]
    assert "narrows the skill gap" in result.findings[0]


def test_a_table_of_equals_is_not_said_to_have_a_skill_gap():
    result = shithead.impact("two-decks", **SMALL | {"strategies": "lowest"})
    assert "skill gap" not in result.findings[0] and "lengthens the game" in result.findings[0]


def test_a_combination_is_set_against_the_sum_of_its_parts():
    result = shithead.impact("seven-lower", "eight-transparent", combine=True, **SMALL)
    seven, eight, both = result.effects.filter(measure="mean_turns")["diff"]
    row = result.interactions.filter(measure="mean_turns").row(0, named=True)
    assert (row["together"], row["sum"], row["diff"]) == pytest.approx((both, seven + eight, both - seven - eight))
    together = shithead.run(with_=["seven-lower", "eight-transparent"], **SMALL)
    assert result.effects.filter(measure="mean_turns")["value"][-1] == together.mean_turns


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["seven-lower", "--combine"], "two or more"),
        (["seven-lowr"], "Did you mean 'seven-lower'"),
        (["no-swap", "no-swap"], "two of the rule sets"),
        (["absent.toml"], "absent.toml"),
    ],
)
def test_bad_changes_are_refused(sim, arguments, message):
    refused = sim("impact", *arguments)
    assert refused.code == 2
    assert message in refused.err
