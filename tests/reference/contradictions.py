"""Which two things in a rule set contradict each other. A setting that is merely idle contradicts nothing."""

from itertools import combinations, permutations

from .cards import ORDERED_RANKS, RANKS, as_list, cards_of, is_listed, powers_of, split_ranks
from .powers import BY_COUNT_NAMES, JOKER_PILE_POWERS, TURN_AND_DIRECTION_POWERS, has_any, shares_a_group


def contradictions(rules):
    """Every such pair of settings, powers or ranks, in a rule set whose names and values are all known."""
    return sorted({*between_settings(rules), *between_powers(rules), *with_ranks(rules)})


def between_settings(rules):
    singly, fours = rules["singly"], rules["four_of_a_kind"]
    pairs = {
        ("sequence", "rank_order"): rules["sequence"] and rules["rank_order"].split() != ORDERED_RANKS,
        ("stacking", "deal"): rules["stacking"] and rules["deal"] == "fixed",
        ("stacking", "face_up"): rules["stacking"] and rules["face_up"] == 0,
        ("lead", "face_up"): rules["lead"] == "face-up-only" and rules["face_up"] == 0,
        ("lead", "lead_ties"): rules["lead"] == "lowest-face-up" and rules["lead_ties"] == "next-lowest",
        ("lead_plays_all", "lead_plays_lowest"): rules["lead_plays_all"] and not rules["lead_plays_lowest"],
        ("singly", "drawn_match"): singly == "always" and rules["drawn_match"],
        ("singly", "sequence"): singly == "always" and rules["sequence"],
        ("singly", "lead_plays_all"): singly == "always" and rules["lead_plays_all"],
        ("singly", "hand_with_face_up"): singly != "off" and rules["hand_with_face_up"],
        ("chance_to_hand", "chance"): rules["chance_to_hand"] and rules["chance"] == "off",
        ("out_of_turn", "four_of_a_kind"): rules["out_of_turn"] == "fours" and fours in ("at-once", "off"),
        ("burn_goes_on_all", "four_of_a_kind"): rules.get("burn_goes_on_all") and fours == "off",
        ("starter_not", "starter_card"): rules.get("starter_not") and not rules["starter_card"],
    }
    return [pair for pair, holds in pairs.items() if holds]


def excludes(power, other):
    return (
        power == "any"
        or (power < other and shares_a_group(power, [other]))
        or (power in ("burn", "give-pile") and other in TURN_AND_DIRECTION_POWERS)
        or (power, other) == ("choose-direction", "call")
    )


def between_powers(rules):
    for name, entry in rules["powers"].items():
        powers = set(as_list(entry))
        yield from (pair for pair in permutations(powers, 2) if excludes(*pair))
        if "mimic" in powers and "transparent" not in powers:
            yield "mimic", "transparent"
        if name in BY_COUNT_NAMES:
            own = {power for card in cards_of(rules, BY_COUNT_NAMES[name]) for power in powers_of(rules, card)}
            yield from ((name, power) for power in own & {"burn", "give-pile", "mimic", "any"})
            if "choose-direction" in powers and "call" in own:
                yield "choose-direction", "call"


def with_ranks(rules):
    attack, split = rules["attack"], split_ranks(rules)
    yield from combinations(sorted(split, key=RANKS.index), 2)
    for rank in RANKS:
        for card in cards_of(rules, rank):
            powers = powers_of(rules, card)
            if "any" in powers and rank in split:
                yield "any", rank
            if "give-pile" in powers and is_listed(card, attack.get("cancels", [])):
                yield "attack.cancels", "give-pile"
            if "give-pile" in powers and is_listed(card, attack["answers"]) and attack["on_answer"] == "cancel":
                yield "attack.on_answer", "attack.answers"
    joker = powers_of(rules, "joker")
    needs_no_place = "any" in joker or ("wild" in joker and has_any(joker, JOKER_PILE_POWERS))
    if rules["jokers"] and "joker" not in rules["rank_order"].split() and not needs_no_place:
        yield "joker", "rank_order"
