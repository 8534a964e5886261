"""A rule set as a network reads it. A card is known by its traits, not its name, so one network plays any rules.

Stored weights depend on every list here. A new power or setting is left out of them until a new format takes it in.
"""

from functools import lru_cache

import numpy as np

from ...sim.cards import unpacked
from ...sim.codes import CARD_WORDS, RANKS, WORDS
from ...sim.core import Array, field_name
from ...sim.encoding import encode_rules
from ...sim.rules.by_rank import count_named
from ...sim.rules.ranks import pack_of
from ...sim.rules.schema import Rules, code_of

_POWERS: tuple[str, ...] = ("wild", "reset", "burn", "transparent", "lower", "strictly-lower", "give-pile", "call")
_POWERS += ("skip", "skip-each", "again", "reverse", "reverse-each", "mimic")
_OTHER_TRAITS: tuple[str, ...] = ("any", "fussy", "very fussy", "not on empty", "no finish", "answers", "scarce")
_OTHER_TRAITS += ("hard to beat", "goes under", "too high to go under", "by count")
TRAITS = (*range(RANKS), *_POWERS, *_OTHER_TRAITS)  # a number is a place from the top, among ranks that are not wild

# The settings that the network sees, each with the highest code that it can tell from the others.
_SETTINGS = {"decks": 3, "jokers": 3, "draw_to": 7, "face_up": 4, "face_down": 4, "deal": 2, "stacking": 1}
_SETTINGS |= {"starter_card": 1, "lead": 5, "singly": 2, "drawn_match": 1, "hand_with_face_up": 1, "sequence": 5}
_SETTINGS |= {"transparent_alone": 1, "face_up_to_hand": 3, "voluntary_pickup": 1, "face_up_pickup": 4}
_SETTINGS |= {"pickup_for_flip": 1, "after_pickup": 2, "chance": 3, "chance_to_hand": 1, "four_of_a_kind": 3}
_SETTINGS |= {"burn_plays_again": 1, "out_of_turn": 2, "end": 1}
_SETTINGS |= {"attack.target": 1, "attack.on_answer": 1, "attack.then": 3}

# The first layer's parts, which are stored: those of cards, of numbers, of the rules, and a constant.
_COUNTED = 5  # any further card of a rank adds what the fifth does
_NUMBERS_AT = CARD_WORDS * _COUNTED * len(TRAITS)
_SETTINGS_AT = _NUMBERS_AT + (WORDS - CARD_WORDS) * 15 * 15
_POWERS_AT = _SETTINGS_AT + sum(_SETTINGS.values())
_MOST_RANKS = 2  # the network counts the ranks that have each power, up to this many
PARTS = _POWERS_AT + _MOST_RANKS * len(_POWERS) + 1


def _ranks_in(mask: int) -> set[int]:
    return set(unpacked(int(mask) & 0x111111111111111))


def _traits(rules: Rules) -> dict[int, list[int]]:
    codes, pack = encode_rules(rules)[0], pack_of(rules)
    having = {power: _ranks_in(codes[field_name(power)]) for power in _POWERS}
    # The network never trained on `any`. The nearest power is transparent, which goes anywhere and is never the top.
    having["transparent"] |= _ranks_in(codes["any"])
    wild, goes_on = having["wild"], {top: _ranks_in(codes["legal_on"][top]) for top in pack.ranks}
    tops = set(pack.ranks) - having["transparent"] - _ranks_in(codes["clearing"])
    going_lower = having["lower"] | having["strictly-lower"] | having["call"]
    under = {rank for top in going_lower for rank in _ranks_in(codes["legal_called_lower"][top])} - wild
    barred = {rank: len(pack.entry(rules.not_on, rank)) for rank in pack.ranks}
    having |= {
        "any": set(pack.ranks),
        "fussy": {rank for rank in pack.ranks if barred[rank]},
        "very fussy": {rank for rank in pack.ranks if barred[rank] > 2},
        "not on empty": set(pack.ranks) - _ranks_in(codes["legal_on_empty"]),
        "no finish": _ranks_in(codes["no_finish_on"]),
        "answers": _ranks_in(codes["attack_answers"]),
        "scarce": {rank for rank in pack.ranks if pack.cards.count(rank) < 4 * rules.decks},
        "hard to beat": {rank for rank in wild & tops if 2 * len(goes_on[rank]) < len(pack.ranks)},
        "goes under": under,
        "too high to go under": set(pack.ranks) - wild - under if going_lower else set(),
        "by count": pack.named(name.split()[0] for name in rules.powers if count_named(name) > 1),
    }
    heights = sorted({pack.heights[rank] for rank in pack.ranks if rank not in wild}, reverse=True)
    return {
        rank: [TRAITS.index(trait) for trait, ranks in having.items() if rank in ranks]
        + ([] if rank in wild else [heights.index(pack.heights[rank])])
        for rank in pack.ranks
    }


def _constant_parts(rules: Rules) -> list[int]:
    codes, parts, start = encode_rules(rules)[0], [PARTS - 1], _SETTINGS_AT
    settings = {key: int(codes[field_name(key)]) for key in _SETTINGS}
    if rules.four_of_a_kind == "counting-transparent":
        settings["four_of_a_kind"] = code_of("four_of_a_kind", "through-transparent")
    # Without these, it would collect fours that do not burn, or that it cannot lay.
    if rules.burn_count > 4:
        settings["four_of_a_kind"] = code_of("four_of_a_kind", "off")
    if 0 < rules.most_in_lay < min(4, rules.burn_count):
        settings["singly"] = code_of("singly", "always")
    levels = [(settings[key], most) for key, most in _SETTINGS.items()]
    levels += [(len(_ranks_in(codes[field_name(power)])), _MOST_RANKS) for power in _POWERS]
    for level, most in levels:
        parts += range(start, start + min(level, most))
        start += most
    return parts


@lru_cache(maxsize=64)
def recipe_for(rules: Rules) -> Array:
    """Pairs of a first-layer row and a stored part, by row.

    A row is the one before it in its slot plus its parts, so neighbouring values learn from each other. Row 0, which
    play needs no parts for, stands for the layer's constant.
    """
    cards, traits = pack_of(rules).cards, _traits(rules)
    pairs = [(0, part) for part in _constant_parts(rules)]
    for word in range(CARD_WORDS):
        for rank in sorted(traits):
            for count in range(1, max(cards.count(rank), 4) + 1):
                first = (word * _COUNTED + min(count, _COUNTED) - 1) * len(TRAITS)
                pairs += [(256 * word + 16 * rank + count, first + trait) for trait in traits[rank]]
    for number in range((WORDS - CARD_WORDS) * 15):
        slot = 16 * (CARD_WORDS + number // 15) + number % 15
        pairs += [(16 * slot + value, _NUMBERS_AT + 15 * number + value - 1) for value in range(1, 16)]
    return np.array(pairs, np.int32)
