"""The fixed list of every decision that a rule set could allow, so that a model can name one by its number."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from . import codes
from .cards import packed
from .kernel.entries.many_games import slot_of
from .kernel.layout import Array, Move
from .kernel.moves import exchange_for, move_of, with_stand_in
from .records.notation import write_move
from .rules.ranks import (
    answering,
    chooses_direction,
    has_exchange,
    longest_sequence_from,
    nameable_ranks,
    pack_of,
    ranks_with,
)
from .rules.schema import Rules

_WORDS = (codes.FLIP, codes.CHANCE, codes.WAIT, codes.STOP, codes.PASS, codes.PICKUP)


@dataclass(frozen=True)
class Actions:
    names: tuple[str, ...]
    moves: Array
    slots: Array  # the way back, for the kernel


def _possible_moves(rules: Rules) -> Iterator[Move]:
    pack = pack_of(rules)
    ranks = sorted(pack.ranks)

    def with_cards(kind: int, *, several: bool) -> list[Move]:
        most = {rank: pack.cards.count(rank) if several else 1 for rank in ranks}
        return [move_of(kind, rank, count) for rank in ranks for count in range(1, most[rank] + 1)]

    yield from with_cards(codes.LAY, several=True)
    yield from (move_of(kind, 0, 0) for kind in _WORDS)
    yield from with_cards(codes.PICKUP, several=rules.face_up_pickup in ("with-copies", "optional"))
    if has_exchange(rules):
        yield from (exchange_for(packed(row)) for row in combinations_with_replacement(ranks, rules.face_up))
    for first in range(codes.JOKER) if rules.sequence else ():
        counts = range(rules.sequence, longest_sequence_from(rules, first) + 1)
        yield from (move_of(codes.SEQUENCE, first, count) for count in counts)
    if rules.drawn_match:
        yield from with_cards(codes.ADD, several=True)
    if rules.stacking:
        yield from with_cards(codes.STACKS, several=False)
    if rules.out_of_turn != "off":
        yield from with_cards(codes.JUMPS, several=True)
    if ranks_with(rules, "call"):
        yield from (move_of(codes.CALLS, lower, 0) for lower in range(2))
    yield from (move_of(codes.ANSWERS, rank, 1) for rank in sorted(pack.named(answering(rules))))
    if rules.attack.target != "next":
        seats = codes.MAX_PLAYERS + (rules.attack.target == "chosen-or-nobody")
        yield from (move_of(codes.AIMS, seat, 0) for seat in range(seats))
    if chooses_direction(rules):
        yield from (move_of(codes.CALLS, word, 0) for word in (codes.CALL_ONWARD, codes.CALL_BACK))
    for name in sorted(nameable_ranks(rules)):
        lays = [move_of(codes.LAY, name, count) for count in range(1, pack.cards.count(name) + 2)]
        yield from (with_stand_in(lay, card) for card in ranks_with(rules, "any") for lay in lays)
        yield move_of(codes.CALLS, name, 1)


@lru_cache(maxsize=64)
def actions_of(rules: Rules) -> Actions:
    """Those of the classic rules come first, so that an action keeps its number under any others."""
    listed = list(dict.fromkeys([*_possible_moves(Rules()), *_possible_moves(rules)]))
    slots = np.full((8 << len(listed).bit_length(), 2), codes.NO_MOVE)
    for action, move in enumerate(listed):
        slots[slot_of(move, slots)] = move, action
    return Actions(tuple(write_move(move, pack_of(rules)) for move in listed), np.array(listed), slots)
