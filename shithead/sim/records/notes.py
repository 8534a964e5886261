"""Naming the cards in one player's notes: a record in which `?` stands for cards that they never saw.

The kernel holds such a card as one of no rank, which is never legal and so never obliges anyone. It is named just
before it shows itself. Whatever the player knew is therefore exactly as it was in the real game.
"""

from collections import Counter
from copy import deepcopy
from typing import NamedTuple

from ...errors import IllegalMoveError, InputError, located
from ..cards import packed, unpacked
from ..codes import ADD, ANSWERS, FLIP, JUMPS, LAY, NO_RANK, SEQUENCE, STACKS
from ..encoding import encode_rules
from ..kernel.bits import one
from ..kernel.layout import Array
from ..kernel.moves import kind_of
from ..rules.pack import as_held
from ..rules.ranks import pack_of
from ..words import counted
from .notation import cards_in, decisions_in, read_move
from .positions import deck_in
from .record import Record

_ASKED_IF_HELD = (STACKS, ANSWERS, JUMPS)  # so the card must be there before the decision that leads to the question
_FROM_HAND = (LAY, SEQUENCE, *_ASKED_IF_HELD)


class _Listed(NamedTuple):
    """A decision that the record writes out, as it does not a pass or a stop."""

    number: int  # of its turn, from 1
    seat: int
    kind: int
    cards: list[int]


def _listed(record: Record) -> list[_Listed]:
    pack, listed = pack_of(record.rules), []
    for number, (seat, turn) in enumerate(record.turns, 1):
        with located(f"move {number}"):
            moves = [read_move(decision, pack) for decision in decisions_in(turn)]
        listed += [_Listed(number, seat, kind_of(move), [*map(as_held, cards_in(move, pack))]) for move in moves]
    return listed


def is_unseen_in(cards: int) -> bool:
    return bool(int(cards) >> 4 * NO_RANK)


def unnamed_turned_card(state: Array) -> str:
    """The objection, if the last decision turned a card over that the notes do not name."""
    if not is_unseen_in(state["event"]["turned"]):
        return ""
    where = 'after the move, as in [0, "flip", "9"]' if state["turns"] else 'first in the stock, as in "7 ..."'
    return f"everyone saw the card that was turned over, so it cannot be a ?; name it {where}"


class Notes:
    """The referee starts from `opening`, calls `prepare` before each written decision, and checks after every one."""

    def __init__(self, record: Record) -> None:
        self.opening, self._pack = deepcopy(record), pack_of(record.rules)
        self._coming = _listed(record)[::-1]
        self._unnamed = Counter(self._pack.cards) - Counter(record.position.cards)
        self._number = self._noted_up_to = 0
        with located("the deal"):
            if (count := len(record.position.cards)) > len(self._pack.cards) and NO_RANK in record.position.cards:
                raise IllegalMoveError(f"it has {count} cards, but the pack has {len(self._pack.cards)}")
            for number, (seat, dealt_up) in enumerate(zip(self.opening.position.seats, record.dealt_up, strict=True)):
                if dealt_up and record.rules.deal == "swap":
                    seat.hand = self._named(seat.hand, list((Counter(dealt_up) - Counter(seat.face_up)).elements()))
                if self._coming and self._coming[-1].seat == number and self._coming[-1].kind == STACKS:
                    seat.hand = self._named(seat.hand, self._coming[-1].cards)

    def _named(self, cards: list[int], wanted: list[int]) -> list[int]:
        """These cards, with unseen ones named as far as they lack what is wanted."""
        cards = list(cards)
        for rank in list((Counter(wanted) - Counter(cards)).elements())[: cards.count(NO_RANK)]:
            if not self._unnamed[rank]:
                why = "all of those are accounted for" if rank in self._pack.cards else "the pack has none"
                raise IllegalMoveError(f"no ? can be {self._pack.with_article(rank)}: {why}")
            self._unnamed[rank] -= 1
            cards[cards.index(NO_RANK)] = rank
        return cards

    def _name_in_hand(self, player: Array, wanted: list[int]) -> None:
        if is_unseen_in(player["hand"]):
            player["hand"] = packed(self._named(unpacked(player["hand"]), wanted))

    def _name_in_deck(self, state: Array, start: int, end: int, wanted: list[int]) -> list[int]:
        cards = deck_in(state)[start:end]
        named = self._named(cards, wanted)
        for place, (old, new) in enumerate(zip(cards, named, strict=True), start):
            state["deck"][place + 1 :] += one(new) - one(old)
        return named

    def _note(self, state: Array, decision: _Listed, seen: list[int]) -> None:
        """Put in place the cards that a move is said to have drawn or turned."""
        start = state["players"][decision.seat]["face_down_at"] if decision.kind == FLIP else state["stock_at"]
        if decision.kind == FLIP and len(seen) > 1:
            raise InputError(f"a flip turns one card, not {len(seen)}")
        for place, rank in enumerate(seen, int(start)):
            if (found := self._name_in_deck(state, place, place + 1, [rank])) != [rank]:
                there = f"the deal has {self._pack.written(found)} there" if found else "the stock has run out"
                raise IllegalMoveError(f"it is said to show {self._pack.names[rank]}, but {there}")
        self._noted_up_to = 0 if decision.kind == FLIP else start + len(seen)

    def prepare(self, state: Array) -> None:
        decision = self._coming.pop()
        is_first, self._number = decision.number != self._number, decision.number
        if is_first and (seen := self.opening.seen.get(decision.number)):
            self._note(state, decision, seen)
        player, laid = state["players"][decision.seat], decision.cards if decision.kind in (*_FROM_HAND, ADD) else []
        if state["must_lay"] and is_unseen_in(player["hand"]):  # nobody can tell what their lowest card was
            rules = encode_rules(self.opening.rules)[0]
            state["must_lay"] = 0
            state["allowed"] = rules["legal_on"][state["top"]] if state["pile"] else rules["legal_on_empty"]
        self._name_in_hand(player, laid)
        if self._coming and (after := self._coming[-1]).kind in (ADD, *_ASKED_IF_HELD):
            if after.seat == decision.seat:
                self._name_for_same_player(state, player, laid, after)
            else:
                self._name_in_hand(state["players"][after.seat], after.cards)

    def _name_for_same_player(self, state: Array, player: Array, laid: list[int], after: _Listed) -> None:
        """What they need next may be in their hand, among the cards that they now draw, or in a row that joins it."""
        rules, start, lacking = self.opening.rules, int(state["stock_at"]), Counter(after.cards)
        kept, stock = int(player["hand_size"]) - len(laid), int(state["stock_end"]) - start
        drawing = min(max(0, (rules.draw_to or rules.hand) - kept), stock)
        if after.kind != ADD:
            if drawing == stock and kept + drawing < rules.face_up_to_hand:
                lacking -= Counter(unpacked(player["face_up"]))
            self._name_in_hand(player, laid + list(lacking.elements()))
            lacking -= Counter(unpacked(player["hand"])) - Counter(laid)
        self._name_in_deck(state, start, start + drawing, list(lacking.elements()))

    def check_all_shown(self, state: Array) -> None:
        if remedy := unnamed_turned_card(state):
            raise InputError(remedy)
        is_done = not self._coming or self._coming[-1].number != self._number
        if is_done and (extra := int(self._noted_up_to - state["stock_at"])) > 0:
            raise IllegalMoveError(f"it is said to draw {counted(extra, 'card')} more than it does")
