"""Decisions as they are written: `5 5`, `5 6 7 8`, `pickup 4`, `flip`, `+ 5`, `up K A 10`, `jump 5`, `at 2`..."""

import re
from functools import lru_cache

from ...errors import IllegalMoveError, InputError, located
from ..cards import packed, read_card, unpacked
from ..codes import (
    ADD,
    AIMS,
    ANSWERS,
    AT_NOBODY,
    CALL_WORDS,
    CALLS,
    CHANCE,
    FLIP,
    JUMPS,
    LAY,
    MAX_CARDS,
    MAX_PLAYERS,
    MAX_ROW,
    NO_RANK,
    PASS,
    PICKUP,
    SEQUENCE,
    STACKS,
    STAND_IN,
    STOP,
    UP,
    WAIT,
)
from ..kernel.layout import Move
from ..kernel.moves import (
    count_in,
    exchange_for,
    kind_of,
    move_of,
    rank_of,
    row_of,
    stand_in_of,
    with_stand_in,
    without_reason,
)
from ..rules.pack import Pack, as_held
from ..words import folded, quoted, read_count, read_name

_WORDS = {
    "pickup": PICKUP,
    "chance": CHANCE,
    "flip": FLIP,
    "+": ADD,
    "stop": STOP,
    "up": UP,
    "wait": WAIT,
    "pass": PASS,
}
_WORDS |= {"stack": STACKS, "call": CALLS, "at": AIMS, "answer": ANSWERS, "jump": JUMPS}
_WORD_FOR = {kind: word for word, kind in _WORDS.items()}
_WITH_CARDS = (LAY, ADD, UP, STACKS, ANSWERS, JUMPS)
_MOVE = re.compile(
    rf"(\+|(?:picks?[-_ ]?up|{'|'.join(filter(str.isalpha, _WORDS))})\b)?(.*)", re.IGNORECASE | re.DOTALL
)


def cards_in(move: Move, pack: Pack) -> list[int]:
    """As they are laid; see `codes.STAND_IN`."""
    kind, rank, count = kind_of(move), rank_of(move), count_in(move)
    if kind == UP:
        return pack.upward(unpacked(row_of(move)))
    if kind == LAY and stand_in_of(move) != NO_RANK:
        return [rank] * (count - 1) + [rank + STAND_IN * (stand_in_of(move) + 1)]
    return list(range(rank, rank + count)) if kind == SEQUENCE else [rank] * count


@lru_cache(maxsize=4096)
def write_move(move: Move, pack: Pack) -> str:
    kind, rank, rest = kind_of(move), rank_of(move), pack.written(cards_in(move, pack))
    if kind == AIMS:
        rest = "nobody" if rank == AT_NOBODY else str(rank)
    elif kind == CALLS and not rest:
        rest = CALL_WORDS[rank]
    return f"{_WORD_FOR.get(kind, '')} {rest}".strip()


def _read_call(text: str, pack: Pack) -> Move:
    try:
        read_card(text)
    except InputError:
        return move_of(CALLS, CALL_WORDS.index(read_name(text, CALL_WORDS, "call")), 0)
    return move_of(CALLS, pack.read(text)[0], 1)


def _lay_with_stand_in(cards: list[int], pack: Pack) -> Move:
    *own, last = cards
    if {*own} - {last % STAND_IN}:
        raise IllegalMoveError(
            f"in {pack.written(cards)}, a stand-in must be alone or with cards of the rank that it names"
        )
    return with_stand_in(move_of(LAY, last % STAND_IN, len(cards)), as_held(last))


@lru_cache(maxsize=4096)
def read_move(text: str, pack: Pack) -> Move:
    """One decision. Cards that make no move under any rules are illegal, rather than unreadable."""
    _, word, rest, _ = _MOVE.split(text.strip(), maxsplit=1)
    kind = _WORDS[folded(word).replace("-", "").replace("picks", "pick")] if word else LAY
    with located(f"cannot read the move {quoted(text.strip())}"):
        if kind == CALLS:
            return _read_call(rest, pack)
        if kind == AIMS:
            return move_of(kind, AT_NOBODY if folded(rest) == "nobody" else read_count(rest, 0, MAX_PLAYERS - 1), 0)
        cards = sorted(pack.read_laid(rest))
        if len(cards) > MAX_CARDS or (kind != PICKUP and bool(cards) != (kind in _WITH_CARDS)):
            raise InputError("write cards, pickup, chance or flip, or another decision as in `jump 5 5` or `pass`")
    if cards and cards[-1] >= STAND_IN:
        if kind != LAY:
            raise IllegalMoveError("a card stands for another only in a lay")
        return _lay_with_stand_in(cards, pack)
    if kind == UP and len(cards) > MAX_ROW:
        raise IllegalMoveError(f"no face-up row has {len(cards)} cards")
    if kind == UP:
        return exchange_for(packed(cards))
    if len(set(cards)) <= 1:
        return move_of(kind, min(cards, default=0), len(cards))
    if kind == LAY and cards == list(range(cards[0], cards[-1] + 1)):
        return move_of(SEQUENCE, cards[0], len(cards))
    fault = "neither of one rank nor a sequence" if kind == LAY else "not of one rank"
    raise IllegalMoveError(f"{pack.written(cards)} are {fault}")


def decisions_in(turn: str) -> list[str]:
    """A record writes a lay and its drawn matches as one turn, `5 + 5`."""
    first, *additions = turn.split("+")
    return [first, *(f"+{addition}" for addition in additions)]


def turns_of(seats: list[int], moves: list[Move], pack: Pack) -> list[tuple[int, str]]:
    """Decisions as a record lists them."""
    turns: list[tuple[int, str]] = []
    for seat, move in zip(seats, map(without_reason, moves), strict=True):
        if kind_of(move) == ADD:
            turns[-1] = (seat, f"{turns[-1][1]} {write_move(move, pack)}")
        elif kind_of(move) not in (STOP, UP, PASS):
            turns.append((seat, write_move(move, pack)))
    return turns
