"""Passing a legal record in one call of the kernel. Whatever does not pass goes to the referee, which says why."""

import json
from array import array
from functools import lru_cache
from itertools import starmap
from typing import Any

import numpy as np

from ..boards import NO_CARDS, Boards
from ..cards import packed
from ..codes import EVERYTHING, MAX_PLAYERS, NOBODY
from ..kernel.entries.single_game import AFTER_EXCHANGE
from ..kernel.layout import Array
from ..rules.ranks import pack_of
from ..rules.schema import Rules
from ..words import folded
from .notation import decisions_in, read_move
from .positions import Question, write_question
from .record import own_rules

_KEYS = {"deal", "stock", "lead", "moves", "finish", "rules", "hand", "up", "down", "dealt_up"}
UNREADABLE = ValueError, TypeError, LookupError, AttributeError, RecursionError  # what a screener may raise
_FOLDED_KEYS = set(map(folded, _KEYS))


@lru_cache(maxsize=64)
def _are_plain(*keys: str) -> bool:
    """Whether each is spelt as we write it, or is none of ours."""
    return all(key in _KEYS or folded(key) not in _FOLDED_KEYS for key in keys)


def _are_among(some: list[int], cards: list[int]) -> bool:
    return all(some.count(rank) <= cards.count(rank) for rank in some)


def _is_seat(value: object, seats: int) -> bool:
    return type(value) is int and 0 <= value < seats


class Screener:
    """Of the records under one rule set. It raises at anything that is not written as a program would write it."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._pack, self.boards = rules, pack_of(rules), Boards(rules)
        self._whole_pack, state = sorted(self._pack.cards), self.boards.state
        write_question(state, Question())
        state["remembers"] = EVERYTHING
        state["clockwise"], self.memory = 1, self.boards.array.view(np.uint8).data
        self._blank, self._places = bytes(self.memory), state["players"]["place"]
        self._ranks = {self._pack.names[rank]: rank for rank in self._pack.ranks}
        self._turn = lru_cache(maxsize=4096, typed=True)(self._read_turn)

    def _cards(self, text: str) -> list[int]:
        return [self._ranks[word] for word in text.split()]

    def _read_turn(self, seat: int, turn: str) -> bytes:
        if not _is_seat(seat, MAX_PLAYERS):
            raise ValueError(seat)
        moves = (read_move(decision, self._pack) for decision in decisions_in(turn))
        return b"".join(array("q", [NOBODY if added else seat, move]) for added, move in enumerate(moves))

    def set_up(self, record: dict[str, Any]) -> Array | None:
        """Deal it in `boards`, and give its moves for `apply_written`. None only means that it needs a closer look."""
        rules, deal, moves, lead = self._rules, record["deal"], record["moves"], record["lead"]
        if not (type(moves) is list and 2 <= len(deal) <= MAX_PLAYERS and _is_seat(lead, len(deal))):
            return None
        if not _are_plain(*record):
            return None
        cards, rows = [], []
        for seat in deal:
            up, hand, down = self._cards(seat["up"]), self._cards(seat["hand"]), self._cards(seat["down"])
            row = self._cards(seat["dealt_up"]) if "dealt_up" in seat else up
            fits = len(up) == len(row) == rules.face_up and len(hand) == rules.hand and len(down) == rules.face_down
            if not (
                fits and _are_plain(*seat) and (row == up or (rules.deal == "swap" and _are_among(row, up + hand)))
            ):
                return None
            cards += up + hand + down
            rows.append((len(up), len(hand), len(down), packed(row)))
        cards += self._cards(record["stock"])
        if sorted(cards) != self._whole_pack:
            return None
        written, boards = np.frombuffer(b"".join(starmap(self._turn, moves)), np.int64).reshape(-1, 2), self.boards
        self.memory[:], boards.state["seat"] = self._blank, lead
        boards.set_up(np.array(rows), np.array(cards), NO_CARDS, AFTER_EXCHANGE)
        return written

    def has_lead(self, record: dict[str, Any]) -> bool:
        return bool(self.boards.state["lead"] == record["lead"])

    def is_legal(self, record: dict[str, Any]) -> bool:
        if (written := self.set_up(record)) is None or self.boards.apply_written(written) or not self.has_lead(record):
            return False
        finish, places = record.get("finish"), self._places.tolist()
        are_seats = type(finish) is list and all(type(seat) is int for seat in finish)
        return finish is None or (are_seats and finish == [places.index(place + 1) for place in range(max(places))])


class Screen:
    """It judges under these rules, or else each record's own."""

    def __init__(self, rules: Rules | None) -> None:
        self._given, self._screener = rules, lru_cache(maxsize=16)(Screener)

    def passes(self, record: Any) -> Rules | None:
        """The rules under which it is legal. None only means that it needs a closer look."""
        try:
            rules = self._given or own_rules(json.dumps(record.get("rules")))[0]
            return rules if self._screener(rules).is_legal(record) else None
        except UNREADABLE:
            return None
