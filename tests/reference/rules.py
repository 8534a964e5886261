"""Rule sets as plain dicts: the presets, the named house rules, validity, and random rule sets."""

import copy
import random

ORDERED_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
RANKS = [*ORDERED_RANKS, "joker"]

PILE_POWERS = ["reset", "burn", "transparent", "lower", "strictly-lower", "give-pile"]
TURN_POWERS = ["skip", "skip-each", "again"]
DIRECTION_POWERS = ["reverse", "reverse-each"]
POWER_GROUPS = [["wild"], PILE_POWERS, TURN_POWERS, DIRECTION_POWERS]
JOKER_PILE_POWERS = ["reset", "burn", "transparent", "give-pile"]

LIMITS = {"decks": (1, 3), "jokers": (0, 6), "hand": (1, 6), "face_up": (1, 6), "face_down": (1, 6)}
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
    "powers": {rank: [] for rank in RANKS}
    | {"2": ["wild", "reset"], "10": ["wild", "burn"], "joker": ["wild", "transparent", "reverse-each"]},
    "not_on": {rank: [] for rank in RANKS},
}


def overridden(base, changes):
    """What a rule file does to its base: a rank it names replaces the base's entry."""
    rules = copy.deepcopy(base)
    for key, value in copy.deepcopy(changes).items():
        if key in ("powers", "not_on"):
            rules[key].update(value)
        else:
            rules[key] = value
    return rules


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
}


def patched(rules, house_rule_name):
    """A copy of the rules with one house rule added. It may be invalid: a later patch can still mend it."""
    result = copy.deepcopy(rules)
    for key, value in HOUSE_RULES[house_rule_name].items():
        if key == "powers":
            for rank, powers in value.items():
                for power in powers:
                    group = next(group for group in POWER_GROUPS if power in group)
                    kept = [old for old in result["powers"][rank] if old not in group]
                    result["powers"][rank] = [*kept, power]
        elif key == "not_on":
            for rank, tops in value.items():
                result["not_on"][rank] += [top for top in tops if top not in result["not_on"][rank]]
        else:
            result[key] = value
    return result


def has_any(powers, wanted):
    return any(power in wanted for power in powers)


def powers_go_together(powers):
    if not all(any(power in group for group in POWER_GROUPS) for power in powers):
        return False
    if any(len(set(powers) & set(group)) > 1 for group in POWER_GROUPS):
        return False
    return not (has_any(powers, ["burn", "give-pile"]) and has_any(powers, TURN_POWERS + DIRECTION_POWERS))


def is_valid(rules):
    if set(rules) != set(CLASSIC):
        return False
    if not all(low <= rules[key] <= high for key, (low, high) in LIMITS.items()):
        return False
    if not all(rules[key] in values for key, values in CHOICES.items()):
        return False
    if (rules["sequence"] != 0 and rules["sequence"] < 3) or rules["max_turns"] < 1:
        return False
    named_ranks = [*rules["powers"], *rules["not_on"], *(top for tops in rules["not_on"].values() for top in tops)]
    if not all(rank in RANKS for rank in named_ranks):
        return False
    if not all(powers_go_together(powers) for powers in rules["powers"].values()):
        return False
    joker = rules["powers"]["joker"]
    return rules["jokers"] == 0 or ("wild" in joker and has_any(joker, JOKER_PILE_POWERS))


def all_cards(rules):
    return ORDERED_RANKS * 4 * rules["decks"] + ["joker"] * rules["jokers"]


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
    """A valid rule set with an entry for every rank, and a number of players that fits it."""
    rules = {key: rng.choice(values) for key, values in CHOICES.items()}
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
