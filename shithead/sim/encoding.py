"""A rule set as the struct that the kernel reads."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from .cards import packed, rank_mask
from .codes import ALL_RANKS, MOST_BY_COUNT, NO_RANK, RANKS
from .kernel.layout import RULES, Array, field_name
from .rules.powers import CLEARING, POWERS, REDIRECTING
from .rules.ranks import (
    answering,
    goes_on,
    goes_on_empty,
    nameable_ranks,
    pack_of,
    ranks_with,
    sequence_ranks,
    standing_alone,
)
from .rules.schema import SETTINGS, Rules, changed_settings, code_of, value_of
from .rules.settings import LAYING, PICKING_UP

# What the basic build plays, and what its short path does. Anything else is safe: it takes the general code.
_BASIC_POWERS = {"wild", "reset", "burn", "transparent", "lower", "strictly-lower", "give-pile", "again"}
_BASIC_POWERS |= {"skip", "skip-each", "reverse", "reverse-each"}
_BASIC = {"decks", "jokers", "hand", "face_up", "face_down", "draw_to", "rank_order", "deal", "starter_card"}
_BASIC |= {"lead", "lead_ties", "lead_counts_wild", "lead_plays_lowest", "voluntary_pickup", "face_up_pickup"}
_BASIC |= {"chance", "drawn_match", "hand_with_face_up", "sequence"}
_BASIC |= {"four_of_a_kind", "burn_plays_again", "end", "max_turns"}
_SHORT_TURNS = {"voluntary_pickup", "face_up_pickup", "after_pickup", "face_up_to_hand", "transparent_alone"}
CHECKED_EACH_TURN = {
    "sequence",
    "sequence_with_powers",
    "any",
    "burn_goes_on_all",
}  # the short path serves the turns without them


def _all_go_on_empty(rules: Rules) -> bool:
    return all(goes_on_empty(rules, rank) for rank in pack_of(rules).ranks)


def _is_basic(rules: Rules) -> bool:
    if pack_of(rules).split is not None or not _all_go_on_empty(rules):
        return False
    powers = {power for entry in rules.powers.values() for power in entry}
    return (
        changed_settings(rules).keys() <= _BASIC
        and rules.four_of_a_kind != "counting-transparent"
        and powers <= _BASIC_POWERS
    )


def options_in_turns(rules: Rules) -> set[str]:
    """What the short path does not know of these rules."""
    options = {key for key in changed_settings(rules) if SETTINGS[key].moment in (LAYING, PICKING_UP)} - _SHORT_TURNS
    others = {"not_on": not _all_go_on_empty(rules), "any": ranks_with(rules, "any")}
    others |= {key: getattr(rules, key) for key in ("lead_plays_all", "burn_goes_on_all")}
    return options | {key for key, is_on in others.items() if is_on}


def tiers_of(order: list[int]) -> list[int]:
    """An order as masks of ranks that run upward, padded to one for each rank."""
    cuts = [0, *(place for place, (a, b) in enumerate(pairwise(order), 1) if b < a), len(order)]
    return [rank_mask(order[start:end]) for start, end in pairwise(cuts)] + [0] * (RANKS + 1 - len(cuts))


def redirecting_ranks(rules: Rules) -> set[int]:
    """Those after which the next player may not be the one to move, or may not just have to beat them."""
    return {rank for count in range(1, MOST_BY_COUNT + 1) for rank in ranks_with(rules, *REDIRECTING, count=count)}


def _write_settings(encoded: Array, rules: Rules) -> None:
    for key, setting in SETTINGS.items():
        value = value_of(rules, key)
        if isinstance(value, tuple):
            value = rank_mask(pack_of(rules).named(value))
        elif isinstance(value, str):
            value = code_of(key, value) if setting.choices else value != setting.default
        encoded[field_name(key)] = value or 0
    encoded["draw_to"] = rules.draw_to or rules.hand
    for power in POWERS:
        encoded[field_name(power)] = rank_mask(ranks_with(rules, power))
        encoded["by_count"][field_name(power)] = [
            rank_mask(ranks_with(rules, power, count=count)) for count in range(MOST_BY_COUNT + 2)
        ]


def _write_lead(encoded: Array, rules: Rules) -> None:
    pack, above = pack_of(rules), [] if rules.lead_counts_wild else ranks_with(rules, "wild")
    heights = [RANKS if rank in above else pack.heights[rank] for rank in range(RANKS)]
    tiers = tiers_of(sorted(sorted(pack.ranks), key=heights.__getitem__))
    tiers[np.count_nonzero(tiers) - 1] |= packed([NO_RANK])
    encoded["lead_tiers"][:RANKS], encoded["lead_height"] = tiers, [*heights, RANKS]
    encoded["ties_for_lead"][:RANKS] = [rank_mask(r for r in pack.ranks if heights[r] == each) for each in heights]


@lru_cache(maxsize=256)
def encode_rules(rules: Rules) -> Array:
    """An array of one struct, which callers share and must not change."""
    array: Array = np.zeros(1, RULES)
    encoded, pack, ranks = array[0], pack_of(rules), range(RANKS)
    _write_settings(encoded, rules)
    _write_lead(encoded, rules)
    encoded["extended"], encoded["pack"] = not _is_basic(rules), packed(pack.cards)
    encoded["clearing"] = rank_mask(ranks_with(rules, *CLEARING))
    encoded["in_sequences"], encoded["stands_alone"] = (
        rank_mask(sequence_ranks(rules)),
        rank_mask(standing_alone(rules)),
    )
    encoded["nameable"], encoded["attack_answers"] = (
        rank_mask(nameable_ranks(rules)),
        rank_mask(pack.named(answering(rules))),
    )
    encoded["attack_cancels"] |= encoded["attack_answers"] * (rules.attack.on_answer == "cancel")
    encoded["starter_not"] |= encoded["any"]
    for name in ("no_finish_on", "attack_answers"):  # only the rank that is named counts
        encoded[name] &= ~encoded["any"]
    encoded["unusual_lays"] = bool(encoded["any"] or rules.burn_goes_on_all or rules.most_in_lay)
    encoded["by_height"] = sorted(ranks, key=pack.heights.__getitem__)
    encoded["equal"][:RANKS] = [rank_mask(r for r in pack.ranks if pack.face(r) == pack.face(rank)) for rank in ranks]

    eventful = {*ranks_with(rules, *CLEARING), *redirecting_ranks(rules)}
    counts_through = rules.four_of_a_kind.endswith("transparent") and ranks_with(rules, "transparent")
    encoded["eventful_run"] = [1 if rank in eventful or counts_through else rules.burn_count for rank in ranks]
    for name, lower in (("legal_on", False), ("legal_called_lower", True)):
        masks = [rank_mask(r for r in pack.ranks if goes_on(rules, r, top, called_lower=lower)) for top in ranks]
        encoded[name] = [*masks, ALL_RANKS]
    encoded["legal_on_empty"] = rank_mask(rank for rank in ranks if goes_on_empty(rules, rank))
    return array
