"""Seeded rule sets: those that the expert trains under, and some that it never sees."""

import random
from contextlib import suppress
from functools import cache

from shithead import InputError, Rules, load_rules
from shithead.sim.rules.loader import house_rules, presets
from shithead.sim.rules.ranks import check_seats
from shithead.sim.rules.schema import SETTINGS

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
POWERS = [["wild", "transparent"], ["lower"], ["skip"], ["reverse"], ["wild", "reset"], ["wild", "burn"]] * 3
POWERS += [["strictly-lower"], ["skip-each"], ["again"], ["reverse-each"], ["call"], ["transparent"], ["wild"]]
POWERS += [["burn"], ["reset"], ["wild", "give-pile"], ["give-pile"], ["wild", "transparent", "mimic"], [], []]
POWERS += [["wild", "reset", "again"], ["wild", "lower"], ["wild", "skip"], ["wild", "transparent", "skip"]]
NUMBERS = {
    "decks": [2, 2, 2, 3],
    "jokers": [1, 2, 2, 4, 6],
    "hand": [1, 2, 4, 4, 5, 5, 6, 7, 10],
    "face_up": [0, 1, 2, 4, 4, 5],
    "face_down": [0, 1, 2, 4, 4, 6],
    "draw_to": [1, 2, 3, 4, 5],
    "sequence": [3, 4, 5],
    "face_up_to_hand": [1, 2, 3],
}
CHOICES = {key: each.choices for key, each in SETTINGS.items() if each.choices}
CHOICES |= {key: [not each.default] for key, each in SETTINGS.items() if isinstance(each.default, bool)} | NUMBERS


def _setting(rng: random.Random, table: dict) -> None:
    key = rng.choice([*CHOICES, "decks", "hand"])
    (table["attack"] if "." in key else table)[key.removeprefix("attack.")] = rng.choice(CHOICES[key])


def _power(rng: random.Random, table: dict) -> None:
    name = rng.choice(["", "", "", "", "", "", "", "", "red ", "black "]) + rng.choice(RANKS)
    table["powers"][name] = rng.choice(POWERS)


def _oddity(rng: random.Random, table: dict) -> None:
    rank, some = rng.choice(RANKS), rng.sample(RANKS, rng.randint(1, 3))
    rng.choice(
        [
            lambda: table["not_on"].update({rng.choice(["10", "10", "2", rank]): some}),
            lambda: table["not_on"].update({rng.choice(["10", rank]): ["empty"]}),
            lambda: table.update(no_finish_on=rng.choice([some, ["10"], ["2", "10", "A"]])),
            lambda: table.update(rank_order=" ".join(rng.choice([[*RANKS[1:], "2"], ["A", *RANKS[:-1]]]))),
            lambda: table["attack"].update(answers=rng.choice([[rank], ["joker"], ["3"]])),
            lambda: table["powers"].update({f"{rank} {rank}": [rng.choice(["skip", "reverse", "again"])]}),
            lambda: table.update(jokers=2, powers=table["powers"] | {"joker": rng.choice(POWERS)}),
            lambda: table["powers"].update({rng.choice(["2", "10"]): rng.choice(POWERS)}),
        ]
    )()


def _random_table(seed: str, more: int = 0) -> Rules:
    """A preset with some house rules, and then some inventions; with so many `more` of each."""
    rng = random.Random(seed)
    rules = load_rules(rng.choice(["classic", "online", *presets()]))
    for name in rng.sample(list(house_rules()), more + rng.choice([0, 1, 1, 2, 3, 4, 6])):
        with suppress(InputError):
            rules = load_rules(rules, name)
    for _ in range(more + rng.choice([0, 1, 2, 3, 4, 6, 9])):
        table = rules.to_dict()
        rng.choice([_setting, _setting, _power, _power, _oddity])(rng, table)
        with suppress(InputError):
            changed = load_rules(table)
            check_seats(changed, 4)
            rules = changed
    return load_rules(rules.to_dict() | {"name": seed})


@cache
def _simple_tables() -> set[Rules]:
    simple = set(map(load_rules, presets()))
    for preset in presets():
        for name in house_rules():
            with suppress(InputError):
                simple.add(load_rules(preset, name))
    return simple


@cache
def kept_out(batch: int = 0) -> list[Rules]:
    """Twenty. Each differs from every preset by more than one house rule."""
    tables = (_random_table(f"kept out {number}") for number in range(40 * batch, 40 * batch + 40))
    return [rules for rules in dict.fromkeys(tables) if rules not in _simple_tables()][:20]


@cache
def training_table(number: int, more: int = 0) -> Rules:
    rules = _random_table(f"training {number}", more)
    return load_rules() if rules in kept_out() + kept_out(1) else rules


@cache
def table_of_odd_powers(number: int) -> Rules:
    """A few ranks, mostly high ones, have a power that does not make them wild."""
    rng = random.Random(f"powers {number}")
    rules = load_rules(rng.choice(["classic", "online", *presets()]))
    with suppress(InputError):
        rules = load_rules(rules, rng.choice([(), (), (), "first-wins", "singly"]))
    for rank in rng.choices(RANKS, [1] * 9 + [2, 2, 3, 4], k=rng.randint(1, 3)):
        table = rules.to_dict()
        table["powers"][rank] = rng.choice([each for each in POWERS if "wild" not in each] + [["again"]] * 3)
        with suppress(InputError):
            rules = load_rules(table | {"decks": rng.choice([1, 1, 1, 1, 1, 2])})
    return load_rules() if rules in kept_out() + kept_out(1) else rules
