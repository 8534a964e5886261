"""Rule sets as plain dicts: the presets, the named house rules, validity, and random rule sets."""

import copy
import random

from .cards import COLOUR_NAMES, ORDERED_RANKS, RANKS, as_list, split_ranks
from .contradictions import contradictions
from .powers import (
    BY_COUNT_NAMES,
    DIRECTION_POWERS,
    JOKER_PILE_POWERS,
    PILE_POWERS,
    POWERS,
    TURN_AND_DIRECTION_POWERS,
    TURN_POWERS,
    has_any,
    shares_a_group,
)

# Seeded tables are drawn from LIMITS and the tables of choices, so adding to one changes them all.
LIMITS = {
    "decks": (1, 3),
    "jokers": (0, 6),
    "hand": (1, 10),
    "face_up": (0, 6),
    "face_down": (0, 6),
    "face_up_to_hand": (0, 10),
}
CHOICES = {
    "deal": ["swap", "choose", "fixed"],
    "lead": ["lowest-in-hand", "lowest-face-up", "left-of-dealer", "random"],
    "lead_ties": ["random", "first-seat"],
    "lead_plays_lowest": [False, True],
    "starter_card": [False, True],
    "voluntary_pickup": [True, False],
    "face_up_pickup": ["with-card", "pile-only"],
    "chance": ["off", "when-stuck", "any-time"],
    "drawn_match": [False, True],
    "hand_with_face_up": [False, True],
    "four_of_a_kind": ["on-pile", "at-once", "through-transparent", "off"],
    "burn_plays_again": [True, False],
    "end": ["last-loses", "first-wins"],
}
ALL_CHOICES = CHOICES | {
    "lead": [*CHOICES["lead"], "face-up-only", "lowest-of-all"],
    "lead_ties": [*CHOICES["lead_ties"], "next-lowest"],
    "face_up_pickup": [*CHOICES["face_up_pickup"], "with-lowest", "with-copies", "optional"],
    "chance": [*CHOICES["chance"], "forced"],
    "stacking": [False, True],
    "lead_counts_wild": [False, True],
    "lead_plays_all": [False, True],
    "singly": ["off", "face-up", "always"],
    "transparent_alone": ["open", "own-rank"],
    "pickup_for_flip": [False, True],
    "after_pickup": ["next", "taker", "last-layer"],
    "chance_to_hand": [False, True],
    "out_of_turn": ["off", "fours", "matches"],
}
ATTACK_CHOICES = {
    "target": ["next", "chosen"],
    "on_answer": ["pass-on", "cancel"],
    "then": ["after-target", "target", "attacker", "after-attacker"],
}

# `draw_to` is left out, or None, for "as `hand`".
CLASSIC = {
    "decks": 1,
    "jokers": 0,
    "hand": 3,
    "face_up": 3,
    "face_down": 3,
    "deal": "swap",
    "lead": "lowest-in-hand",
    "lead_ties": "random",
    "lead_plays_lowest": False,
    "starter_card": False,
    "voluntary_pickup": True,
    "face_up_pickup": "with-card",
    "chance": "off",
    "drawn_match": False,
    "hand_with_face_up": False,
    "sequence": 0,
    "four_of_a_kind": "on-pile",
    "burn_plays_again": True,
    "end": "last-loses",
    "max_turns": 5000,
    "rank_order": " ".join(ORDERED_RANKS),
    "stacking": False,
    "lead_counts_wild": False,
    "lead_plays_all": False,
    "singly": "off",
    "transparent_alone": "open",
    "no_finish_on": [],
    "face_up_to_hand": 0,
    "pickup_for_flip": False,
    "after_pickup": "next",
    "chance_to_hand": False,
    "out_of_turn": "off",
    "attack": {"target": "next", "answers": [], "on_answer": "pass-on", "then": "after-target"},
    "powers": {rank: [] for rank in RANKS}
    | {"2": ["wild", "reset"], "10": ["wild", "burn"], "joker": ["wild", "transparent", "reverse-each"]},
    "not_on": {rank: [] for rank in RANKS},
}

# A rule set may leave these out, and CLASSIC does, so that seeded tables that do not use them stay as they are.
OPTIONAL = {
    "burn_count": 4,
    "burn_goes_on_all": False,
    "most_in_lay": 0,
    "sequence_with_powers": False,
    "starter_not": [],
}
OPTIONAL_ATTACK = {"cancels": [], "cards": "gone"}
ALLOWED = ALL_CHOICES | {
    "four_of_a_kind": [*CHOICES["four_of_a_kind"], "counting-transparent"],
    "burn_count": list(range(3, 9)),
    "burn_goes_on_all": [False, True],
    "most_in_lay": [0, *range(2, 13)],
    "sequence_with_powers": [False, True],
}
ALLOWED_ATTACK = ATTACK_CHOICES | {
    "target": [*ATTACK_CHOICES["target"], "chosen-or-nobody"],
    "cards": ["gone", "taken"],
}


def completed(rules):
    """The rules, with the default of each optional setting that they leave out."""
    return OPTIONAL | rules | {"attack": OPTIONAL_ATTACK | rules["attack"]}


def overridden(base, changes):
    """What a rule file does to its base: a rank it names replaces the base's entry."""
    rules = copy.deepcopy(base)
    for key, value in copy.deepcopy(changes).items():
        if key in ("powers", "not_on", "attack"):
            rules[key].update(value)
        else:
            rules[key] = value
    return rules


def rules_of_record(record):
    """The rules that a record carries, in which ranks that are not listed are plain."""
    return overridden(CLASSIC | {"powers": {rank: [] for rank in RANKS}}, record["rules"])


PRESETS = {
    "classic": overridden(CLASSIC, {}),
    "pagat": overridden(CLASSIC, {"lead": "lowest-face-up"}),
    "palace": overridden(CLASSIC, {"lead": "lowest-face-up", "not_on": {"10": ["J", "Q", "K", "A"]}}),
    "simple": overridden(CLASSIC, {"face_up_pickup": "pile-only"}),
    "backpacker": overridden(
        CLASSIC,
        {
            "powers": {"7": ["lower"], "8": ["wild", "transparent"]},
            "starter_card": True,
            "four_of_a_kind": "at-once",
            "voluntary_pickup": False,
            "face_up_pickup": "pile-only",
        },
    ),
    "idiot": overridden(
        CLASSIC,
        {"chance": "when-stuck", "drawn_match": True, "voluntary_pickup": False, "face_up_pickup": "pile-only"},
    ),
    "online": overridden(
        CLASSIC,
        {"powers": {"3": ["wild", "transparent"], "7": ["lower"], "8": ["skip"]}, "not_on": {"10": ["7"]}},
    ),
}

JOKER_ATTACK = {"jokers": 2, "powers_replaced": {"joker": ["wild", "give-pile"]}, "attack": {"target": "chosen"}}
HOUSE_RULES = {
    "seven-lower": {"powers": {"7": ["lower"]}},
    "seven-strictly-lower": {"powers": {"7": ["strictly-lower"]}},
    "eight-transparent": {"powers": {"8": ["wild", "transparent"]}},
    "three-transparent": {"powers": {"3": ["wild", "transparent"]}},
    "eight-skips": {"powers": {"8": ["skip"]}},
    "eight-reverses": {"powers": {"8": ["reverse"]}},
    "ten-not-on-faces": {"not_on": {"10": ["J", "Q", "K"]}},
    "ten-not-on-high": {"not_on": {"10": ["J", "Q", "K", "A"]}},
    "two-plays-again": {"powers": {"2": ["again"]}},
    "no-voluntary-pickup": {"voluntary_pickup": False},
    "burn-ends-turn": {"burn_plays_again": False},
    "jokers-reverse": {"jokers": 2},
    "six-card-deal": {"deal": "choose"},
    "no-swap": {"deal": "fixed"},
    "two-decks": {"decks": 2},
    "first-wins": {"end": "first-wins"},
    "chance-card": {"chance": "when-stuck"},
    "drawn-match": {"drawn_match": True},
    "sequences": {"sequence": 4},
    "starter-card": {"starter_card": True},
    "pile-only-pickup": {"face_up_pickup": "pile-only"},
    "hand-with-face-up": {"hand_with_face_up": True},
    "jump-in-fours": {"out_of_turn": "fours"},
    "jump-in": {"out_of_turn": "matches"},
    "joker-attack": JOKER_ATTACK,
    "joker-duel": JOKER_ATTACK | {"attack": {"target": "chosen", "answers": ["joker"]}},
    "seven-calls": {"powers": {"7": ["call"]}},
    "stacking": {"stacking": True},
    "no-wild-finish": {"no_finish_on": ["2", "10"]},
    "singly": {"singly": "always"},
    "layer-leads": {"after_pickup": "last-layer"},
    "three-mimics": {"powers": {"3": ["wild", "transparent", "mimic"]}},
    "joker-any": {"jokers": 2, "powers_replaced": {"joker": ["any"]}},
    "three-of-a-kind": {"burn_count": 3},
    "fours-go-anywhere": {"burn_goes_on_all": True},
    "any-run": {"sequence": 3, "sequence_with_powers": True},
}


def patched(rules, house_rule_name):
    """A copy of the rules with one house rule added. It may be invalid: a later patch can still mend it."""
    result = copy.deepcopy(rules)
    for key, value in HOUSE_RULES[house_rule_name].items():
        if key in ("powers", "not_on"):
            for rank, added in value.items():
                for name in {rank, f"red {rank}", f"black {rank}"} & set(result[key]):
                    old = as_list(result[key][name])
                    if key == "powers":
                        result[key][name] = [power for power in old if not shares_a_group(power, added)] + added
                    else:
                        result[key][name] = old + [top for top in added if top not in old]
        else:
            result = overridden(result, {"powers" if key == "powers_replaced" else key: value})
    return result


def is_valid(rules):
    rules = completed(rules)
    return values_are_known(rules) and ranks_are_known(rules) and powers_are_known(rules) and not contradictions(rules)


def values_are_known(rules):
    return (
        set(rules) - {"draw_to"} == {*CLASSIC, *OPTIONAL}
        and set(rules["attack"]) == {*CLASSIC["attack"], *OPTIONAL_ATTACK}
        and all(low <= rules[key] <= high for key, (low, high) in LIMITS.items())
        and all(rules[key] in values for key, values in ALLOWED.items())
        and all(rules["attack"][key] in values for key, values in ALLOWED_ATTACK.items())
        and rules.get("draw_to") in [None, *range(1, 11)]
        and (rules["sequence"] == 0 or rules["sequence"] >= 3)
        and rules["max_turns"] >= 1
        and sorted(rules["rank_order"].split()) in (sorted(ORDERED_RANKS), sorted(RANKS))
    )


def ranks_are_known(rules):
    names = {*RANKS, *COLOUR_NAMES.values()}
    return (
        set(rules["powers"]) <= {*names, *BY_COUNT_NAMES}
        and {*rules["not_on"], *rules["no_finish_on"], *rules["starter_not"]} <= names
        and {*rules["attack"]["answers"], *rules["attack"]["cancels"]} <= names
        and all(set(as_list(tops)) <= {*names, "empty"} for tops in rules["not_on"].values())
    )


def powers_are_known(rules):
    return all(
        set(as_list(entry)) <= (TURN_AND_DIRECTION_POWERS if name in BY_COUNT_NAMES else POWERS)
        for name, entry in rules["powers"].items()
    )


def all_cards(rules):
    split = split_ranks(rules)
    one_deck = [rank + colour if rank in split else rank for colour in "rrbb" for rank in ORDERED_RANKS]
    return one_deck * rules["decks"] + ["joker"] * rules["jokers"]


def most_players(rules):
    return min(10, len(all_cards(rules)) // (rules["hand"] + rules["face_up"] + rules["face_down"]))


def random_powers(rng, is_joker):
    powers = []
    if is_joker or rng.random() < 0.4:
        powers.append("wild")
    if is_joker or rng.random() < 0.6:
        powers.append(rng.choice(JOKER_PILE_POWERS if is_joker else PILE_POWERS))
    if not has_any(powers, ["burn", "give-pile"]):
        if rng.random() < 0.5:
            # skip-each twice: it is the one whose effect depends on how many cards were laid.
            powers.append(rng.choice([*TURN_POWERS, "skip-each"]))
        if rng.random() < 0.35:
            powers.append(rng.choice(DIRECTION_POWERS))
    return powers


def random_rules(rng: random.Random):
    """A valid rule set that varies only the basic settings, and a number of players that fits it."""
    rules = overridden(CLASSIC, {key: rng.choice(values) for key, values in CHOICES.items()})
    rules["end"] = rng.choice(["last-loses", "last-loses", "last-loses", "first-wins"])
    rules["decks"] = rng.choice([1, 1, 2, 2, 3])
    rules["jokers"] = rng.choice([0, rng.randint(1, 6)])
    for layer in ("hand", "face_up", "face_down"):
        rules[layer] = rng.randint(1, 6)
    rules["sequence"] = rng.choice([0, 0, 0, 3, 3, 3, 4, 5])
    rules["max_turns"] = rng.randint(30, 400)

    # Sequences need runs of ranks without powers, so most of those rule sets get few powers.
    sparse = rules["sequence"] > 0 and rng.random() < 0.8
    special = rng.sample(ORDERED_RANKS, rng.randint(0, 4) if sparse else rng.randint(2, 13))
    rules["powers"] = {rank: random_powers(rng, is_joker=False) if rank in special else [] for rank in ORDERED_RANKS}
    rules["powers"]["joker"] = random_powers(rng, is_joker=True)

    restricted = rng.sample(RANKS, rng.choice([0, 1, 2, 4, 8]))
    rules["not_on"] = {rank: rng.sample(RANKS, rng.randint(1, 5)) if rank in restricted else [] for rank in RANKS}

    # A full table leaves a short stock, so the face-up and face-down rows are reached within max_turns.
    players = rng.choice(
        [2, most_players(rules), rng.randint(2, most_players(rules)), rng.randint(2, most_players(rules))]
    )
    return rules, players
