"""Moves as they are written: `5 5`, `5 6 7 8`, `pickup`, `pickup 4`, `chance`, `flip`, `+ 5` and `stop`."""

import re
from functools import cache, lru_cache

from ...errors import IllegalMoveError, InputError, located
from ..cards import RANK_NAMES, read_cards, written
from ..kernel.codes import ADD, CHANCE, FLIP, LAY, MAX_CARDS, NO_RANK, PICKUP, SEQUENCE, STOP
from ..kernel.layout import Move
from ..words import folded, quoted

_WORDS = {"chance": CHANCE, "flip": FLIP, "stop": STOP}
_PICKUP = re.compile(r"pick[-_ ]?up\b(.*)", re.IGNORECASE | re.DOTALL)
MOVE_BITS = 0xFFFF  # a move without its reason


def encode_move(kind: int, rank: int = 0, count: int = 0) -> Move:
    return kind | rank << 4 | count << 8


def decode_move(move: Move) -> tuple[int, int, int]:
    """Its kind, rank and count."""
    return move & 15, move >> 4 & 15, move >> 8 & 255


def cards_laid(move: Move) -> list[int]:
    kind, rank, count = decode_move(move)
    return list(range(rank, rank + count)) if kind == SEQUENCE else [rank] * count * (kind in (LAY, ADD))


@cache
def write_move(move: Move) -> str:
    kind, rank, count = decode_move(move)
    if kind == PICKUP:
        return f"pickup {RANK_NAMES[rank]}" if count else "pickup"
    if cards := written(cards_laid(move)):
        return f"+ {cards}" if kind == ADD else cards
    return next(word for word, code in _WORDS.items() if code == kind)


@lru_cache(maxsize=4096)
def read_move(text: str) -> Move:
    """One decision. Cards that make no move under any rules are illegal, rather than unreadable."""
    text = text.strip()
    if folded(text) in _WORDS:
        return encode_move(_WORDS[folded(text)])
    pickup = _PICKUP.fullmatch(text)
    with located(f"cannot read the move {quoted(text)}"):
        cards = sorted(read_cards(pickup[1] if pickup else text.removeprefix("+")))
        if len(cards) > MAX_CARDS or not (cards or pickup):
            raise InputError("write cards, pickup, chance or flip")
    if pickup:
        if len(cards) > 1:
            raise IllegalMoveError("at most one face-up card goes with the pile")
        return encode_move(PICKUP, cards[0] if cards else NO_RANK, len(cards))
    if len(set(cards)) == 1:
        return encode_move(ADD if text.startswith("+") else LAY, cards[0], len(cards))
    if cards == list(range(cards[0], cards[-1] + 1)) and not text.startswith("+"):
        return encode_move(SEQUENCE, cards[0], len(cards))
    raise IllegalMoveError(f"{written(cards)} are neither of one rank nor a sequence")


def decisions_in(turn: str) -> list[str]:
    """A record writes a lay and its drawn matches as one turn, `5 + 5`."""
    first, *additions = turn.split("+")
    return [first, *(f"+{addition}" for addition in additions)]


def turns_of(seats: list[int], moves: list[Move]) -> list[tuple[int, str]]:
    """Decisions as a record's turns."""
    turns: list[tuple[int, str]] = []
    for seat, move in zip(seats, moves, strict=True):
        if move & 15 == ADD:
            turns[-1] = (seat, f"{turns[-1][1]} {write_move(move & MOVE_BITS)}")
        elif move & 15 != STOP:
            turns.append((seat, write_move(move & MOVE_BITS)))
    return turns
