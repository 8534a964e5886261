"""A rule set as a network reads it. A card is known by its traits, not its name, so one network plays any rules.

Stored weights depend on every list here. A new power or setting is left out of them until a new format takes it in.
Format 2 has the parts of format 1, and more after them.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ...sim.cards import unpacked
from ...sim.codes import RANKS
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
_CARD_WORDS, _NUMBER_SLOTS = range(11), dict.fromkeys(range(11, 15), 15)
_NUMBERS_AT = len(_CARD_WORDS) * _COUNTED * len(TRAITS)
_SETTINGS_AT = _NUMBERS_AT + 15 * sum(_NUMBER_SLOTS.values())
_POWERS_AT = _SETTINGS_AT + sum(_SETTINGS.values())
_MOST_RANKS = 2  # the network counts the ranks that have each power, up to this many
_CONSTANT = _POWERS_AT + _MOST_RANKS * len(_POWERS)

# What format 2 adds, in the same order.
_LATER_TRAITS = ("stands in", "chooses direction", "cancels", "high and skips")
_THIRD_PLAYER, _LATER_NUMBER_SLOTS = 15, {16: 11, 17: 11, 18: 12}
_LATER_SETTINGS = {"fewer burn": 2, "more burn": 2, "burn_goes_on_all": 1, "short lays": 3, "counts transparent": 1}
_LATER_SETTINGS |= {"attack.cards": 1, "attacks nobody": 1, "attack.cancels": 1, "sequence_with_powers": 1}
_LATER_SETTINGS |= {"any": 1, "choose-direction": 1, "skipping ranks": 4, "many wild": 3, "three of a kind": 1}
_THIRD_PLAYER_AT = _CONSTANT + 1
_LATER_TRAITS_AT = _THIRD_PLAYER_AT + _COUNTED * len(TRAITS)
_LATER_NUMBERS_AT = _LATER_TRAITS_AT + (len(_CARD_WORDS) + 1) * _COUNTED * len(_LATER_TRAITS)
_LATER_SETTINGS_AT = _LATER_NUMBERS_AT + 15 * sum(_LATER_NUMBER_SLOTS.values())

PARTS = {1: _CONSTANT + 1, 2: _LATER_SETTINGS_AT + sum(_LATER_SETTINGS.values())}  # by format

Pair = tuple[int, int]  # a row and a part


def _ranks_in(mask: int) -> set[int]:
    return set(unpacked(int(mask) & 0x111111111111111))


def _traits(rules: Rules) -> dict[int, list[int]]:
    codes, pack = encode_rules(rules)[0], pack_of(rules)
    having = {power: _ranks_in(codes[field_name(power)]) for power in _POWERS}
    # Format 1 has no trait for `any`. The nearest power is transparent, which goes anywhere and is never the top.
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


def _skipping(rules: Rules) -> set[int]:
    codes = encode_rules(rules)[0]
    return _ranks_in(codes["skip"] | codes["skip_each"] | codes["again"])


def _later_traits(rules: Rules) -> dict[int, list[int]]:
    codes, pack = encode_rules(rules)[0], pack_of(rules)
    high = {rank for rank in pack.ranks if 3 * len(_ranks_in(codes["legal_on"][rank])) < 2 * len(pack.ranks)}
    having = [_ranks_in(codes[field]) for field in ("any", "choose_direction", "attack_cancels")]
    having.append(_skipping(rules) & high)
    return {rank: [trait for trait, ranks in enumerate(having) if rank in ranks] for rank in pack.ranks}


def _level_parts(start: int, levels: Iterable[tuple[int, int]]) -> list[int]:
    """A level, given with the highest that is told from the others, takes a part for each step up to it."""
    parts: list[int] = []
    for level, most in levels:
        parts += range(start, start + min(level, most))
        start += most
    return parts


def _constant_parts(rules: Rules) -> list[int]:
    codes = encode_rules(rules)[0]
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
    return [_CONSTANT, *_level_parts(_SETTINGS_AT, levels)]


def _later_constant_parts(rules: Rules) -> list[int]:
    codes = encode_rules(rules)[0]
    levels = {
        "fewer burn": 4 - rules.burn_count,
        "more burn": rules.burn_count - 4,
        "short lays": rules.most_in_lay and 5 - rules.most_in_lay,
        "counts transparent": rules.four_of_a_kind == "counting-transparent",
        "attacks nobody": rules.attack.target == "chosen-or-nobody",
        "skipping ranks": len(_skipping(rules)),
        "many wild": len(_ranks_in(codes["wild"])) - _MOST_RANKS,
        "three of a kind": any(count_named(name) == 3 for name in rules.powers),
    }
    found = {key: int(levels[key] if key in levels else codes[field_name(key)] != 0) for key in _LATER_SETTINGS}
    return _level_parts(_LATER_SETTINGS_AT, zip(found.values(), _LATER_SETTINGS.values(), strict=True))


def _card_pairs(rules: Rules, words: Iterable[int], start: int, traits: dict[int, list[int]], kinds: int) -> list[Pair]:
    cards, pairs = pack_of(rules).cards, []
    for place, word in enumerate(words):
        for rank in sorted(traits):
            for count in range(1, max(cards.count(rank), 4) + 1):
                first = start + (place * _COUNTED + min(count, _COUNTED) - 1) * kinds
                pairs += [(256 * word + 16 * rank + count, first + trait) for trait in traits[rank]]
    return pairs


def _number_pairs(slots: dict[int, int], start: int) -> list[Pair]:
    rows = [256 * word + 16 * slot + value for word in slots for slot in range(slots[word]) for value in range(1, 16)]
    return [(row, part) for part, row in enumerate(rows, start)]


@lru_cache(maxsize=64)
def recipe_for(rules: Rules, version: int) -> Array:
    """Pairs of a first-layer row and a stored part, by row.

    A row is the one before it in its slot plus its parts, so neighbouring values learn from each other. Row 0, which
    play needs no parts for, stands for the layer's constant.
    """
    traits, pairs = _traits(rules), [(0, part) for part in _constant_parts(rules)]
    pairs += _card_pairs(rules, _CARD_WORDS, 0, traits, len(TRAITS)) + _number_pairs(_NUMBER_SLOTS, _NUMBERS_AT)
    if version > 1:
        words = [*_CARD_WORDS, _THIRD_PLAYER]
        pairs += _card_pairs(rules, [_THIRD_PLAYER], _THIRD_PLAYER_AT, traits, len(TRAITS))
        pairs += _card_pairs(rules, words, _LATER_TRAITS_AT, _later_traits(rules), len(_LATER_TRAITS))
        pairs += _number_pairs(_LATER_NUMBER_SLOTS, _LATER_NUMBERS_AT)
        pairs += [(0, part) for part in _later_constant_parts(rules)]
    return np.array(sorted(pairs, key=lambda pair: pair[0]), np.int32)
