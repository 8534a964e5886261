"""Random rule sets that add `any`, `choose-direction` and the optional settings to those of `random_tables`."""

from .cards import ORDERED_RANKS, RANKS, powers_of
from .powers import PILE_POWERS, POWERS, TURN_POWERS
from .random_tables import any_names, attacks, calls, changed_validly, mimics, random_more_rules
from .rules import ALLOWED, ALLOWED_ATTACK, most_players, overridden, random_powers


def random_full_rules(rng):
    """A valid rule set over everything, and a number of players that fits it."""
    rules = with_full_changes(rng, random_more_rules(rng)[0])
    if rng.random() < 0.4:
        # Fours and sequences want large hands.
        rules["hand"] = rng.randint(6, 10)
    most = most_players(rules)
    return rules, rng.choice([2, min(3, most), min(4, most), most, rng.randint(2, most)])


def with_full_changes(rng, rules):
    """These rules with some of the changes below. No rank is split that was not, so `strategy` can play them."""
    for change in [change for change, share in CHANGES if rng.random() < share]:
        rules = changed_validly(rng, rules, change)
    return rules


def random_full_changes(rng):
    """A valid rule set with a change that nothing has checked. Many are invalid."""
    rules, _ = random_full_rules(rng)
    change = rng.choice([near_contradiction] * 16 + [doubtful_value] * 6 + [change for change, _ in CHANGES])
    return overridden(rules, change(rng, rules))


# Each change is what a rule file might say over these rules.


def stand_ins(rng, rules):
    rank, other = rng.sample(ORDERED_RANKS, 2)
    ranks = rng.choice([["joker"], ["joker"], [rank], ["joker", rank], [rank, other]])
    jokers = rng.randint(2, 6) if "joker" in ranks else rules["jokers"]
    return {"jokers": jokers, "powers": {rank: ["any"] for rank in ranks}}


def directions(rng, rules):
    def entry():
        others = rng.choice([[], [], ["wild"], ["lower"], ["wild", "transparent"], [rng.choice(TURN_POWERS)]])
        return [*others, "choose-direction"]

    pair = {" ".join([rng.choice(ORDERED_RANKS)] * 2): ["choose-direction"]} if rng.random() < 0.4 else {}
    return {"powers": {name: entry() for name in any_names(rng, rules, 2)} | pair}


def more_attacks(rng, rules):
    change = attacks(rng, rules)
    attack = {
        "target": rng.choice([*ALLOWED_ATTACK["target"], "chosen-or-nobody"]),
        "on_answer": rng.choice(["pass-on", "pass-on", "pass-on", "cancel"]),
        "cards": rng.choice(["gone", "taken", "taken"]),
        "cancels": any_names(rng, rules, rng.choice([0, 1, 2, 4])),
    }
    if rng.random() < 0.5:
        # A transparent answer lets the attack's own cards be the top.
        name = rng.choice(ORDERED_RANKS)
        change["powers"][name] = rng.choice([["transparent"], ["wild", "transparent", "mimic"]])
        attack["cancels"] = list(dict.fromkeys([*attack["cancels"], name]))
    return change | {"attack": change["attack"] | attack}


def counting_transparent(rng, rules):
    powers = {name: [*rng.choice([[], ["wild"], ["wild"]]), "transparent"] for name in any_names(rng, rules, 2)}
    out_of_turn = rng.choice([rules["out_of_turn"], "fours"])
    return {"four_of_a_kind": "counting-transparent", "powers": powers, "out_of_turn": out_of_turn}


def burn_count(rng, rules):
    count = rng.choice([3, 3, 3, 3, 5, rng.randint(3, 8)])
    return {"burn_count": count, "decks": max(rules["decks"], 2 if count > 4 else 1)}


def burn_goes_on_all(rng, rules):
    fours = "on-pile" if rules["four_of_a_kind"] == "off" else rules["four_of_a_kind"]
    return {"burn_goes_on_all": True, "four_of_a_kind": fours, "decks": rng.choice([rules["decks"], 2])}


def most_in_lay(rng, rules):
    cap = {"most_in_lay": rng.choice([2, 2, 2, 3, 4, rng.randint(2, 12)])}
    return cap | rng.choice([{}, {"drawn_match": True}, {"lead_plays_lowest": True, "lead_plays_all": True}])


def sequence_with_powers(rng, rules):
    powers = {rank: random_powers(rng, is_joker=False) for rank in rng.sample(ORDERED_RANKS, rng.randint(0, 3))}
    return {
        "sequence_with_powers": True,
        "sequence": rng.choice([3, 3, 3, 4]),
        "rank_order": " ".join(ORDERED_RANKS),
        "powers": powers,
    }


def starter_not(rng, rules):
    with_powers = [rank for rank in RANKS if powers_of(rules, rank)]
    some = any_names(rng, rules, rng.choice([1, 4, 8, 12]))
    return {"starter_card": True, "starter_not": rng.choice([some, some, with_powers, list(RANKS)])}


# With the share of tables that try it. Stand-ins come last so that no other change takes their ranks.
CHANGES = [
    (calls, 0.15),
    (mimics, 0.15),
    (sequence_with_powers, 0.45),
    (directions, 0.45),
    (counting_transparent, 0.35),
    (more_attacks, 0.55),
    (burn_count, 0.55),
    (burn_goes_on_all, 0.45),
    (most_in_lay, 0.35),
    (starter_not, 0.35),
    (stand_ins, 0.65),
]


def near_contradiction(rng, rules):
    """Settings that the rules speak of together, with values that may or may not agree."""
    rank = rng.choice(ORDERED_RANKS)
    name = rng.choice([rank, rank, f"red {rank}", f"black {rank}"])
    pair = f"{rank} {rank}"
    return rng.choice(
        [
            {"burn_goes_on_all": True, "four_of_a_kind": rng.choice(["off", "at-once"])},
            {"out_of_turn": "fours", "four_of_a_kind": rng.choice(ALLOWED["four_of_a_kind"])},
            {"starter_not": rng.choice([[], [name]]), "starter_card": rng.random() < 0.3},
            {"powers": {name: ["any"]}},
            {"powers": {rank: ["any", rng.choice(sorted(POWERS - {"any"}))]}},
            {"powers": {rank: ["any"], pair: rng.choice([[], ["skip"]])}},
            {"powers": {rank: ["any"]}, "starter_card": True, "starter_not": [name]},
            {"powers": {rank: ["any"]}, "attack": {rng.choice(["answers", "cancels"]): [name]}},
            {"powers": {name: ["choose-direction", rng.choice([*PILE_POWERS, "call", "call", "reverse", "skip"])]}},
            {"powers": {rank: ["choose-direction", "transparent", "mimic"]}},
            {"powers": {pair: ["choose-direction"], name: rng.choice([["call"], ["lower"]])}},
            {"powers": {name: [rng.choice(["give-pile", "burn"])]}, "attack": {"cancels": [rank]}},
            {"most_in_lay": 2, "burn_goes_on_all": True, "singly": rng.choice(ALLOWED["singly"])},
            {"sequence_with_powers": True, "sequence": 0},
        ]
    )


def doubtful_value(rng, rules):
    """A value at, or just past, what its setting allows."""
    name = rng.choice(["red joker", "red 6", "empty", "joker", "1"])
    return rng.choice(
        [
            {"burn_count": rng.choice([0, 2, 3, 8, 9])},
            {"most_in_lay": rng.choice([-1, 0, 1, 2, 12, 13])},
            {rng.choice(["burn_goes_on_all", "sequence_with_powers"]): "sometimes"},
            {"attack": {"cards": "sometimes"}},
            {"attack": {"cancels": [name]}},
            {"starter_card": True, "starter_not": [name]},
            {"powers": {"8 8": ["any"]}},
        ]
    )
