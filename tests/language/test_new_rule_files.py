"""Rule files with stand-ins and the like, and house rules that undo each other."""

import pickle
from itertools import permutations
from pathlib import Path

import pytest

import shithead
from shithead import Game, Games, InputError, load_rules, load_strategy
from shithead.sim.rules.conflicts import overruled
from shithead.sim.rules.loader import house_rules, rules_for_record
from shithead.sim.rules.rule_sheet import idle_settings
from shithead.strategies.strategy import play_alike
from tests.own_code.tables import RULEBOOK
from tests.reference.test_contradictions import ACCEPTED, REFUSED

RIVALS = [
    {"seven-lower", "seven-strictly-lower", "seven-calls"},
    {"six-card-deal", "no-swap"},
    {"sequences", "any-run"},
    {"jump-in", "jump-in-fours"},
    {"jokers-reverse", "joker-any", "joker-attack"},
    {"jokers-reverse", "joker-any", "joker-duel"},
]
BOTH = ["six-card-deal", "no-swap"]
WARNING = "six-card-deal and no-swap disagree on deal, and no-swap wins."


@pytest.mark.parametrize(("changes", "pair"), REFUSED)
def test_a_contradiction_names_both_sides(changes, pair):
    with pytest.raises(InputError) as refusal:
        load_rules(changes)
    assert all(side in str(refusal.value) for side in pair)


def test_an_idle_setting_draws_a_warning():
    assert [bool(idle_settings(load_rules(changes))) for changes in ACCEPTED] == [False, True, False] + [True] * 5


@pytest.mark.parametrize("spelling", ["any", "any card", "Any-Card", ["any rank"]])
def test_any_card(spelling):
    assert load_rules({"jokers": 2, "powers": {"joker": spelling}}) == load_rules(with_="joker-any")


def test_the_sheet_explains_them():
    sheet = " ".join(repr(shithead.explain_rules(RULEBOOK)).split())
    for words in (
        "A 2 may be laid on anything, and stays a 2.",
        "A joker can be any card: you name a rank",
        "as a starter it is covered",
        "Three equal cards laid together go on any pile.",
        "or nobody, which burns the pile",
        "cancel the attack by laying a 2",
    ):
        assert words in sheet
    assert "Four" not in sheet and "joker ✓" not in sheet


@pytest.mark.parametrize("ending", [".toml", ".py"])
def test_files_read_back(tmp_path, ending):
    shithead.explain_rules(RULEBOOK, output=tmp_path / "rules.toml")
    assert load_rules(tmp_path / "rules.toml") == RULEBOOK
    choices = "joker=large-pile,joker_as=burn,joker_with=burn,fours=always,direction=most-cards,nobody=small-pile"
    shithead.explain_strategies(f"lowest,{choices}", output=(path := tmp_path / f"mine{ending}"), rules=RULEBOOK)
    assert play_alike(load_strategy(path), load_strategy(f"lowest,{choices}"))


def test_a_record_leaves_out_attack_settings_that_earlier_releases_lack():
    assert list(rules_for_record(load_rules(with_="joker-duel"))["attack"]) == [
        "target",
        "answers",
        "on_answer",
        "then",
    ]


def test_exactly_the_rival_house_rules_draw_a_warning():
    for first, second in permutations(house_rules(), 2):
        try:
            warnings = list(overruled(load_rules(with_=[first, second])))
        except InputError:
            continue
        winner = first if second == "jokers-reverse" else second  # that one only adds the cards
        expected = [f"{winner} wins."] * any({first, second} <= each for each in RIVALS)
        assert [warning.rpartition(" and ")[2] for warning in warnings] == expected


def test_the_last_word_wins():
    sevens = load_rules(with_="seven-lower,seven-strictly-lower,seven-calls")
    assert [warning.endswith("seven-calls wins.") for warning in overruled(sevens)] == [True, True]
    ours = load_rules({"name": "ours", "powers": {"joker": "any"}}, "jokers-reverse")
    assert next(overruled(ours)).endswith("what a joker does, and ours wins.")
    assert not list(overruled(load_rules({"name": "no-swap"})))
    assert next(overruled(load_rules({"name": "x" * 195}, BOTH))).endswith(WARNING)


@pytest.mark.parametrize(
    "make",
    [
        lambda: load_rules(with_=BOTH),
        lambda: load_rules(load_rules(with_=BOTH[0]), BOTH[1]),
        lambda: Game.deal(seed=1, with_=BOTH),
        lambda: Game.from_position(["4", "5"], with_=BOTH),
        lambda: Game.from_record(Game.deal(seed=1, with_="no-swap").record(), with_=BOTH),
        lambda: Games(2, with_=BOTH),
    ],
)
def test_python_logs_the_warning_once(make, caplog):
    make()
    assert caplog.text.count(WARNING) == 1


def test_the_warning_goes_wherever_the_rules_do(sim):
    flags = ["--with", ",".join(BOTH), "--seed", 1]
    for command in (
        ["rules", BOTH[0], "--with", BOTH[1]],
        ["run", *flags, "--games", 5, "--out", "run", "--records", "games.jsonl"],
        ["rerun", "run"],
        ["replay", "run"],
        ["replay", *flags],
        ["replay", "games.jsonl", "--check"],
        ["impact", *BOTH, "--combine", "-s", "lowest", "--games", 20, "--seed", 1],
    ):
        assert sim(*command).err.count(WARNING) == 1, command
    for rules in shithead.load(Path("run")).rules, pickle.loads(pickle.dumps(load_rules(with_=BOTH))):
        assert idle_settings(rules)[0].endswith(WARNING)
