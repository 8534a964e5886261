"""Seeded rule sets: those that the networks train under, and some that they never see."""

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


def _rare_rule(rng: random.Random, table: dict) -> None:
    rank = rng.choice(RANKS)
    attack = {"powers": table["powers"] | {rng.choice(["3", "A", rank]): ["wild", "give-pile"]}}
    table.update(
        rng.choice(
            [
                {"burn_count": rng.choice([3, 3, 5, 6])},
                {"most_in_lay": rng.choice([2, 3, 4])},
                {"burn_goes_on_all": True},
                {"four_of_a_kind": "counting-transparent"},
                {"sequence": rng.choice([3, 4]), "sequence_with_powers": rng.random() < 0.6},
                {"jokers": rng.choice([1, 2, 4]), "powers": table["powers"] | {"joker": ["any"]}},
                {"powers": table["powers"] | {rank: rng.choice([["any"], ["choose-direction"]])}},
                {"powers": table["powers"] | {rng.choice(RANKS[-4:]): [rng.choice(["skip", "again", "skip-each"])]}},
                attack | {"attack": table["attack"] | {"cancels": [rng.choice(["2", "10", rank])]}},
                attack | {"attack": table["attack"] | {"cards": "taken"}},
                attack | {"attack": table["attack"] | {"target": "chosen-or-nobody"}},
            ]
        )
    )


@cache
def table_of_rare_rules(number: int) -> Rules:
    """It has some of the rules that the other tables seldom or never draw."""
    rng = random.Random(f"rare {number}")
    rules = _random_table(f"rare {number}") if number % 2 else load_rules(rng.choice(["classic", *presets()]))
    for _ in range(rng.choice([1, 1, 2, 3])):
        _rare_rule(rng, table := rules.to_dict())
        with suppress(InputError):
            changed = load_rules(table)
            check_seats(changed, 4)
            rules = changed
    return load_rules() if rules in kept_out() + kept_out(1) else rules


HIGH_POWERS = {
    "kings and aces skip": {"K": "skip", "A": "skip"},
    "jacks to aces move again": dict.fromkeys("JQKA", "again"),
}


@cache
def table_of_high_powers(number: int) -> Rules:
    """Several high ranks give a player of two another move. Those of `HIGH_POWERS` are kept out."""
    rng = random.Random(f"high {number}")
    table = load_rules(rng.choice(["classic", "classic", "online", *presets()])).to_dict()
    power = rng.choice(["skip", "skip", "again", "again", "skip-each", None])
    for rank in rng.sample(["9", "J", "Q", "K", "A"], rng.randint(1, 4)) + ["A"] * rng.randrange(2):
        table["powers"][rank] = [power or rng.choice(["skip", "again", "reverse"])]
    with suppress(InputError):
        rules = load_rules(table)
        if rules not in [*kept_out(), *kept_out(1), *(load_rules({"powers": each}) for each in HIGH_POWERS.values())]:
            return rules
    return load_rules()


@cache
def table_where_taker_leads(number: int) -> Rules:
    """A pickup costs no turn there, which changes the whole game."""
    rng = random.Random(f"taker {number}")
    base = training_table(number) if number % 2 else load_rules(rng.choice(list(presets())))
    with suppress(InputError):
        rules = load_rules(base.to_dict() | {"after_pickup": "taker"})
        if rules not in kept_out() + kept_out(1):
            return rules
    return load_rules()
