"""Random rule sets over every setting: valid ones to play, and doubtful ones to judge."""

from .cards import ORDERED_RANKS, RANKS, split_ranks
from .powers import DIRECTION_POWERS, PILE_POWERS, TURN_POWERS
from .rules import ALL_CHOICES, ATTACK_CHOICES, LIMITS, is_valid, most_players, overridden, random_powers, random_rules


def random_more_rules(rng):
    """A valid rule set that mixes basic and further settings, and a number of players that fits it."""
    rules, _ = random_rules(rng)
    if rng.random() < 0.6:
        # Few special cards leave room for the long piles that jumps and attacks act on.
        rules = overridden(rules, {"powers": {rank: [] for rank in rng.sample(ORDERED_RANKS, 9)}})
    # A short stock lets most games reach the rows and the finish.
    rules["decks"] = rng.choice([1, 1, 1, rules["decks"]])
    changes = [change for change, share in CHANGES if rng.random() < share]
    for change in changes:
        rules = changed_validly(rng, rules, change)
    rules["max_turns"] = rng.randint(5, 60) if rng.random() < 0.15 else rng.randint(300, 400)
    most = most_players(rules)
    return rules, rng.choice([2, min(3, most), min(4, most), most, rng.randint(2, most)])


def changed_validly(rng, rules, change):
    for _ in range(5):
        changed = overridden(rules, change(rng, rules))
        if is_valid(changed):
            return changed
    return rules


def random_changes(rng):
    """A valid rule set with a change or two that nothing has checked. Many are invalid."""
    rules, _ = random_more_rules(rng)
    for _ in range(rng.choice([1, 1, 2])):
        change = rng.choice([near_contradiction] * 12 + [doubtful_value] * 6 + [change for change, _ in CHANGES])
        rules = overridden(rules, change(rng, rules))
    return rules


# Each change is what a rule file might say over these rules.


def any_names(rng, rules, count):
    """Ranks for a list, with a colour now and then if a rank is split."""
    colours = [f"{colour} {rank}" for rank in sorted(split_ranks(rules)) for colour in ("red", "black")]
    return list(dict.fromkeys(rng.sample(RANKS + colours * 3, count)))


def any_powers(rng):
    return rng.choice([[], ["call"], ["wild", "give-pile"], ["transparent"], random_powers(rng, is_joker=False)])


def layers(rng, rules):
    return {
        "hand": rng.choice([1, 2, 3, 3, 5, rng.randint(1, 10)]),
        "face_up": rng.choice([0, 1, 3, rng.randint(0, 6)]),
        "face_down": rng.choice([0, 0, 1, rng.randint(0, 6)]),
    }


def draw_to(rng, rules):
    return {"draw_to": rng.choice([1, 3, min(rules["hand"] + 2, 10), rng.randint(1, 10)])}


def rank_order(rng, rules):
    order = rng.choice([list(ORDERED_RANKS), [*ORDERED_RANKS[1:], "2"], rng.sample(ORDERED_RANKS, 13)])
    if rng.random() < 0.4:
        return {"rank_order": " ".join(order), "sequence": 0}
    order.insert(rng.choice([0, 13, rng.randint(0, 13)]), "joker")
    joker = rng.choice([rules["powers"]["joker"], any_powers(rng)])
    return {"rank_order": " ".join(order), "sequence": 0, "jokers": rng.randint(1, 6), "powers": {"joker": joker}}


def colours(rng, rules):
    rank = rng.choice(ORDERED_RANKS)
    names = rng.sample([f"red {rank}", f"black {rank}"], rng.choice([1, 1, 2]))
    return rng.choice(
        [{"powers": {name: any_powers(rng) for name in names}}] * 5
        + [{"not_on": {names[0]: rng.sample(RANKS, 3)}}, {"not_on": {rng.choice(RANKS): names}}]
        + [{"no_finish_on": names[:1]}]
    )


def calls(rng, rules):
    powers = rng.choice([[], [], ["wild"], [rng.choice(TURN_POWERS)], [rng.choice(DIRECTION_POWERS)]])
    return {"powers": {name: [*powers, "call"] for name in any_names(rng, rules, 2)}}


def mimics(rng, rules):
    mimic, *others = any_names(rng, rules, 4)
    copied = {name: [rng.choice(TURN_POWERS + DIRECTION_POWERS)] for name in others}
    return {"powers": copied | {mimic: [*rng.choice([["wild"], ["wild"], []]), "transparent", "mimic"]}}


def by_count(rng, rules):
    def entry():
        return rng.sample([rng.choice(TURN_POWERS), rng.choice(DIRECTION_POWERS)], rng.choice([0, 1, 1, 2]))

    return {"powers": {" ".join([rng.choice(RANKS)] * rng.choice([2, 2, 2, 3, 4])): entry() for _ in range(3)}}


def attacks(rng, rules):
    attacking = any_names(rng, rules, rng.randint(1, 2))
    attack = {key: rng.choice(values) for key, values in ATTACK_CHOICES.items()}
    answers = any_names(rng, rules, rng.choice([0, 1, 3, 5]))
    if attack["on_answer"] == "pass-on" and rng.random() < 0.5:
        answers = list(dict.fromkeys(attacking + answers))
    powers = {name: rng.choice([["wild", "give-pile"], ["wild", "give-pile"], ["give-pile"]]) for name in attacking}
    return {"powers": powers, "attack": attack | {"answers": answers}}


def not_on_empty(rng, rules):
    names = any_names(rng, rules, rng.choice([1, 3, 6]))
    return {"not_on": {name: ["empty", *any_names(rng, rules, rng.randint(0, 2))] for name in names}}


def no_finish_on(rng, rules):
    return {"no_finish_on": any_names(rng, rules, rng.choice([1, 2, 4, 8]))}


def face_up_to_hand(rng, rules):
    return {"face_up_to_hand": rng.choice([1, 1, 2, 3, rng.randint(1, 10)])}


def transparent_alone(rng, rules):
    powers = rng.choice([[], ["wild"], ["wild", "skip"]])
    return {"transparent_alone": "own-rank", "powers": {rng.choice(ORDERED_RANKS): [*powers, "transparent"]}}


def singly(rng, rules):
    always = {"singly": "always", "drawn_match": False, "sequence": 0}
    return rng.choice([{"singly": "face-up"}, always]) | {"hand_with_face_up": False}


def lead_plays_all(rng, rules):
    return {"lead_plays_lowest": True, "lead_plays_all": True}


def setting(key, *values):
    return lambda rng, rules: {key: rng.choice(values or ALL_CHOICES[key])}


# With the share of tables that try it. Colours come early so that later changes can name them.
CHANGES = [
    (layers, 0.5),
    (draw_to, 0.35),
    (rank_order, 0.25),
    (colours, 0.4),
    (calls, 0.35),
    (mimics, 0.3),
    (transparent_alone, 0.3),
    (attacks, 0.5),
    (by_count, 0.35),
    (not_on_empty, 0.25),
    (no_finish_on, 0.35),
    (face_up_to_hand, 0.25),
    (singly, 0.2),
    (lead_plays_all, 0.25),
    (setting("stacking", True), 0.4),
    (setting("lead", "face-up-only", "lowest-of-all", "lowest-in-hand"), 0.5),
    (setting("lead_ties", "next-lowest"), 0.4),
    (setting("lead_counts_wild", True), 0.35),
    (setting("face_up_pickup", "with-lowest", "with-copies", "optional"), 0.6),
    (setting("pickup_for_flip", True), 0.3),
    (setting("after_pickup", "taker", "last-layer", "last-layer"), 0.45),
    (setting("chance", "forced"), 0.25),
    (setting("chance_to_hand", True), 0.35),
    (setting("out_of_turn", "fours", "matches"), 0.55),
]


def near_contradiction(rng, rules):
    """Settings that the rules speak of together, with values that may or may not agree."""
    rank = rng.choice(ORDERED_RANKS)
    answer = rng.choice([rank, f"red {rank}", f"black {rank}"])
    groups = [
        ["stacking", "deal", "face_up"],
        ["lead", "face_up"],
        ["lead", "lead_ties"],
        ["lead_plays_all", "lead_plays_lowest"],
        ["singly", "drawn_match"],
        ["singly", "sequence"],
        ["singly", "lead_plays_all"],
        ["singly", "hand_with_face_up"],
        ["chance_to_hand", "chance"],
        ["out_of_turn", "four_of_a_kind"],
    ]
    values = ALL_CHOICES | {"face_up": [0, 3], "sequence": [0, 3]}
    return rng.choice(
        [
            *({key: rng.choice(values[key]) for key in group} for group in groups),
            rank_order(rng, rules) | {"sequence": 3},
            {"jokers": 2, "powers": {"joker": any_powers(rng)}},
            {"powers": {rank: ["mimic", *rng.sample(["transparent", "wild", "skip", "reverse"], rng.randint(1, 2))]}},
            {"powers": {rank: ["call", rng.choice(PILE_POWERS + TURN_POWERS)]}},
            {"powers": {f"{rank} {rank}": ["skip"], answer: rng.choice([["burn"], ["transparent", "mimic"], []])}},
            {"powers": {answer: ["give-pile"]}, "attack": {"answers": [rank], "on_answer": "cancel"}},
        ]
    )


def doubtful_value(rng, rules):
    """A value at, or just past, what its setting allows."""
    key, (low, high) = rng.choice([*LIMITS.items(), ("draw_to", (1, 10))])
    name = rng.choice(["red joker", "red 6", "green 6", "empty", "joker", "1"])
    count_name = rng.choice(["8 8", "8 9", "8 8 8 8", "8 8 8 8 8", "red 8 red 8", "joker joker"])
    return rng.choice(
        [
            {key: rng.choice([low - 1, low, high, high + 1])},
            {key: rng.choice([low - 1, high + 1])},
            {rng.choice(list(ALL_CHOICES)): "sometimes"},
            {"attack": {rng.choice(list(ATTACK_CHOICES)): "sometimes"}},
            {"rank_order": " ".join(rng.sample(RANKS, rng.randint(12, 14)) + rng.choice([[], [], ["5"]]))},
            {"no_finish_on": [name]},
            {"attack": {"answers": [name]}},
            {"not_on": {"5": [name]}},
            {rng.choice(["powers", "not_on"]): {name: []}},
            {"powers": {count_name: [rng.choice(["again", "reverse", "wild", "lower", "mimic"])]}},
        ]
    )
