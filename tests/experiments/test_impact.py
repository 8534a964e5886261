import pytest

import shithead
from shithead.sim.rules.loader import house_rules
from tests.experiments.kinds import figures_of
from tests.interrupting import ctrl_c_at

SMALL = {"strategies": ["hasty", "lowest"], "games": 300, "seed": 1}


def statuses(result):
    return dict(result.changes.select("rule", "status").rows())


def verdicts(result):
    return {row.pop("rule"): row for row in result.verdicts.to_dicts()}


@pytest.mark.parametrize("players", [2, 5])
def test_by_default_every_house_rule_is_tried_with_a_champion_among_lowest(players):
    result = shithead.impact(players=players, games=40, seed=1)
    assert set(statuses(result)) == set(house_rules())
    assert set(result.effects["strategy"].drop_nulls()) == {"champion", "lowest"}
    other_packs = {name for name, patch in house_rules().items() if {"jokers", "decks"} & set(patch)}
    assert set(result.changes.filter(same_deals=False)["rule"]) == other_packs
    assert set(verdicts(result)) == set(result.changes.filter(status="measured")["rule"])
    assert "Each rule in plain words" in repr(result)


def test_with_a_learned_player_the_games_fit_a_budget_and_the_printed_command_repeats_them(tmp_path, monkeypatch):
    monkeypatch.setattr("shithead.analysis.experiments.impact.impact.NETWORK_TURNS", 150_000)
    result = shithead.impact("eight-skips", seed=1, out=tmp_path)
    turns = result.effects.filter(measure="mean_turns")["base"][0]
    assert result.games == pytest.approx(150_000 / (2 * turns / 4), abs=600)
    assert (result.strongest, result.weakest) == ("champion", "lowest")
    assert f"--games {result.games} " in (tmp_path / "manifest.json").read_text(encoding="utf-8")
    assert shithead.rerun(tmp_path).reproduced


def test_each_rule_is_put_plainly():
    rules = "no-swap", "eight-reverses", "no-wild-finish"
    result = shithead.impact(*rules, **SMALL | {"strategies": ["lowest,swap=reverse", "lowest"], "games": 3000})
    no_swap, reverses, no_wild_finish = verdicts(result).values()
    assert (no_swap["skill"], no_swap["stall_rate"], result.stall_rate) == ("luckier", 0, 0)
    assert (reverses["length"], reverses["skill"]) == ("about the same", "too close to call")
    assert no_wild_finish["length"] == "longer" and no_wild_finish["stall_low"] > 0.005
    assert "luckier, and no game was seen to stall" in result.findings[0]
    assert "the game is longer" in result.findings[2] and "it can stall (1 game in " in result.findings[2]


def test_a_gap_that_turns_round_is_warned_of_and_not_called_luck():
    result = shithead.impact("online", **SMALL | {"strategies": ["sharp", "lowest"], "games": 3000})
    assert result.effects.filter(measure="skill_gap")["value_high"][0] < 0
    assert verdicts(result)["online"]["skill"] == "misfit"
    assert any("Under online, sharp does worse than lowest" in warning for warning in result.warnings)
    assert "luckier" not in result.findings[0]


def test_a_search_confirms_its_best_on_fresh_deals(tmp_path):
    table = SMALL | {"strategies": ["lowest,swap=none,jump=never", "lowest"], "games": 4000}
    rules = "jump-in", "three-transparent", "no-swap", "no-wild-finish", "first-wins", "chance-card"
    result = shithead.impact(*rules, search=True, out=tmp_path, **table)
    base, best, *others = result.combinations.to_dicts()
    assert (base["rule"], base["diff"]) == ("classic", 0)
    assert base["mean_turns"] != result.effects.filter(measure="mean_turns")["base"][0]
    assert "jump-in" in best["rule"] and any(" + " in row["rule"] for row in (best, *others))
    assert best["diff_low"] > 0 and best["rule"] in result.findings[0]
    assert best["skill_for_length"] == pytest.approx(100 * best["skill_gap"] / best["mean_turns"])
    used = {name for row in (best, *others) for name in row["rule"].split(" + ")}
    assert not used & {"no-wild-finish", "first-wins"}  # one stalls, and under the other nobody loses

    again = shithead.run(with_=best["rule"].split(" + "), **table | {"games": 20_000, "seed": 2})
    weak, strong = again.strategies["loss_rate"]
    assert best["skill_for_length_low"] < 100 * (weak - strong) / again.mean_turns < best["skill_for_length_high"]
    assert shithead.rerun(tmp_path).reproduced


def test_a_search_never_combines_rules_that_undo_each_other():
    result = shithead.impact("eight-skips", "joker-attack", "joker-duel", search=True, **SMALL)
    pairs = {"eight-skips + joker-attack", "eight-skips + joker-duel"}
    assert set(result.combinations["rule"]) == {"classic", "eight-skips", "joker-attack", "joker-duel", *pairs}
    assert result.combinations_tried == 5


@pytest.mark.parametrize("stage", ["Looking for stalls", "Combining rules", "Confirming the best"])
def test_a_search_that_was_stopped_carries_on(tmp_path, monkeypatch, stage):
    def search(**options):
        return shithead.impact("eight-skips", "chance-card", search=True, **SMALL, **options)

    with ctrl_c_at(monkeypatch, stage) as stop:
        search(out=tmp_path)
    assert "None" not in repr(stop.value.result)
    assert figures_of(search(out=tmp_path)) == figures_of(search())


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
        (["seven-lower", "--search"], "two or more"),
        (["seven-lower", "online", "--search"], "house rules, not online"),
        (["seven-lower", "no-swap", "--search", "--combine"], "not both"),
        (["--search", "-s", "lowest"], "two different strategies"),
        (["seven-lowr"], "Did you mean 'seven-lower'"),
        (["no-swap", "no-swap"], "two of the rule sets"),
        (["absent.toml"], "absent.toml"),
    ],
)
def test_bad_changes_are_refused(sim, arguments, message):
    refused = sim("impact", *arguments)
    assert refused.code == 2
    assert message in refused.err
