"""Game records: one JSON object a line, read as a stream."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...errors import InputError, flag, located
from ..cards import UNSEEN, card_words, unpacked
from ..codes import MAX_PLAYERS, NO_RANK
from ..kernel.layout import Array
from ..rules.loader import load_rules, presets, rules_for_record, rules_of_record
from ..rules.pack import Pack
from ..rules.ranks import pack_of
from ..rules.schema import Rules
from ..words import CURLY_QUOTE, MAX_NAME, folded, quoted, read_count, read_table, refuse_repeats
from .positions import Layers, Position, deck_in, finish_in

RECORDS_ENDING = ".jsonl"
MAX_RECORD_CHARACTERS = 4 * 2**20
_REST_UNSEEN = ("...", "…")
_BEGINS_A_RECORD = re.compile(r'\{(?!\s*"(?:hand|up|down)")', re.IGNORECASE)  # not a seat of its deal


@dataclass
class Record:
    rules: Rules
    position: Position  # after the exchange and before any stacking, with the leader to move
    dealt_up: list[list[int] | None]
    turns: list[tuple[int, str]]
    finish: list[int] | None
    names: list[str] = field(default_factory=list)  # by seat, if the record has them
    seen: dict[int, list[int]] = field(default_factory=dict)  # in notes, what a turn drew or turned, by its number


def _fields(value: object, required: tuple[str, ...], optional: tuple[str, ...]) -> dict[str, Any]:
    """The keys that we know, in any spelling. Readers ignore the rest."""
    known = {folded(key): key for key in required + optional}
    found = [(known[folded(key)], key, item) for key, item in read_table(value).items() if folded(key) in known]
    refuse_repeats((key, spelling) for key, spelling, _ in found)
    fields = {key: item for key, _, item in found if item is not None}
    for key in required:
        if key not in fields:
            raise InputError(f"the key {key!r} is missing")
    return fields


def _items(fields: Mapping[str, Any], key: str) -> list[Any]:
    items = fields.get(key, [])
    if not isinstance(items, list):
        raise InputError(f"{key}: expected a list, not {quoted(items)}")
    return items


def _cards(fields: Mapping[str, Any], key: str, pack: Pack) -> list[int]:
    with located(key):
        return pack.read(fields.get(key, ""))


def _hidden_cards(fields: Mapping[str, Any], key: str, pack: Pack, room: int | None = None) -> list[int]:
    """Notes may have `?` for any of them, and end in `...` for as many more as there is `room` for."""
    with located(key):
        words = card_words(fields[key])
        if room is not None and words and words[-1] in _REST_UNSEEN:
            words[-1:] = [UNSEEN] * (room - len(words) + 1)
        return [NO_RANK if word == UNSEEN else pack.read(word)[0] for word in words]


def _seen_in(moves: list[Any], pack: Pack) -> dict[int, list[int]]:
    """In notes, a move may have a third item."""
    noted = {number: move[2] for number, move in enumerate(moves, 1) if isinstance(move, list) and len(move) == 3}
    return {number: _cards({f"move {number}": cards}, f"move {number}", pack) for number, cards in noted.items()}


def _names(names: object, seats: int) -> list[str]:
    """They are written for information, so any that make no sense are ignored."""
    return [str(name)[:MAX_NAME] for name in names] if isinstance(names, list) and len(names) == seats else []


def _seat(value: object, where: str) -> int:
    with located(where):
        return read_count(value, 0, MAX_PLAYERS - 1)


def _turn(value: object, where: str) -> tuple[int, str]:
    if not (isinstance(value, list | tuple) and len(value) == 2 and isinstance(value[1], str | int)):
        raise InputError(f'{where}: expected a seat and a move, such as [0, "5 5"], not {quoted(value)}')
    return _seat(value[0], where), str(value[1])


@lru_cache(maxsize=16)
def own_rules(text: str) -> Rules:
    """A file's records mostly share them. A name must be a preset's, since a record never opens a file."""
    rules = json.loads(text)
    if isinstance(rules, dict):
        with located("rules"):
            return rules_of_record(rules)
    if isinstance(rules, str) and folded(rules) in presets():
        return load_rules(folded(rules))
    if rules is not None:  # it may be another program's, which must still open
        logging.getLogger("shithead").warning(
            f"A record's rules, {quoted(rules)}, are neither a preset nor a table of settings, so it is judged under "
            f"classic. Name any others with {flag('rules')}."
        )
    return load_rules()


def parse_record(value: object, rules: Rules | None = None, *, notes: bool = False) -> Record:
    """Under these rules, or else its own, or else classic. A player's `notes` may leave out cards never seen."""
    fields = _fields(value, ("deal", "stock", "lead", "moves"), ("finish", "rules"))
    rules = rules or own_rules(json.dumps(fields.get("rules"), default=str))
    seats, dealt_up, pack = [], [], pack_of(rules)
    hidden = _hidden_cards if notes else _cards
    for number, dealt in enumerate(_items(fields, "deal")):
        with located(f"deal, seat {number}"):
            layers = _fields(dealt, ("hand", "up", "down"), ("dealt_up",))
            seats.append(Layers(hidden(layers, "hand", pack), _cards(layers, "up", pack), hidden(layers, "down", pack)))
            dealt_up.append(_cards(layers, "dealt_up", pack) if "dealt_up" in layers else None)
    undealt, moves = len(pack.cards) - sum(len(seat.cards) for seat in seats), _items(fields, "moves")
    stock = _hidden_cards(fields, "stock", pack, undealt) if notes else _cards(fields, "stock", pack)
    seen = _seen_in(moves, pack) if notes else {}
    return Record(
        rules,
        Position(seats, stock, to_move=_seat(fields["lead"], "lead")),
        dealt_up,
        [_turn(turn[:2] if number in seen else turn, f"move {number}") for number, turn in enumerate(moves, 1)],
        [_seat(seat, "finish") for seat in _items(fields, "finish")] if "finish" in fields else None,
        _names(read_table(value).get("strategies"), len(seats)),
        seen,
    )


def dealt_record(state: Array, rules: Rules) -> Record:
    """The deal of a game that the kernel dealt, read at any time after the exchange. It has no moves."""
    deck, seats, rows, upward = deck_in(state), [], [], pack_of(rules).upward
    layers = state["players"][: state["seats"]][["dealt", "dealt_up", "chosen_up", "face_down_at", "face_down_size"]]
    for dealt, dealt_up, face_up, down_at, down in layers.tolist():
        face_down = deck[down_at + down - rules.face_down : down_at + down]
        seats.append(Layers(upward(unpacked(dealt - face_up)), upward(unpacked(face_up)), face_down))
        rows.append(upward(unpacked(dealt_up)) if rules.deal == "swap" else None)
    stock = deck[sum(len(seat.cards) for seat in seats) :]
    return Record(rules, Position(seats, stock, to_move=int(state["lead"])), rows, [], finish_in(state))


def record_as_dict(record: Record) -> dict[str, Any]:
    written, moves = pack_of(record.rules).written, list(map(list, record.turns))
    for number, cards in record.seen.items():
        moves[number - 1].append(written(cards))
    return {
        "rules": rules_for_record(record.rules),
        "deal": [
            {"down": written(seat.face_down), "up": written(seat.face_up), "hand": written(seat.hand)}
            | ({} if dealt_up is None else {"dealt_up": written(dealt_up)})
            for seat, dealt_up in zip(record.position.seats, record.dealt_up, strict=True)
        ],
        "stock": written(record.position.stock),
        "lead": record.position.to_move,
        "moves": moves,
        "finish": record.finish,
    }


def _place_of(error: json.JSONDecodeError) -> str:
    return f"character {error.colno}" + (f" of the record's line {error.lineno}" if error.lineno > 1 else "")


def _parse_line(line: str, rules: Rules | None, notes: bool) -> Record:
    if len(line) > MAX_RECORD_CHARACTERS:
        raise InputError(f"a record is over the limit of {MAX_RECORD_CHARACTERS // 2**20} MB")
    try:
        value = json.loads(line.rstrip(), parse_float=str)  # as a float, 1.000 could not be told from 1
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg}, at {_place_of(error)}" if isinstance(error, json.JSONDecodeError) else "too large"
        remedy = "make its curly quotes straight" if CURLY_QUOTE.search(line) else "each record is one JSON object"
        raise InputError(f"not valid JSON ({cause}); {remedy}") from None
    return parse_record(value, rules, notes=notes)


def record_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each record's text, with its first line's number. One typed by hand may run on until its braces close."""
    first, text, depth = 0, "", 0
    with located(path), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD_CHARACTERS + 1), ""), 1):
            runs_on = depth > 0 and len(text) <= MAX_RECORD_CHARACTERS and not _BEGINS_A_RECORD.match(line)
            if not runs_on:
                if text.strip():
                    yield first, text
                first, text, depth = number, "", 0
            text += line
            depth += line.count("{") - line.count("}")
    if text.strip():
        yield first, text


def record_on_line(path: Path, number: int, line: str, rules: Rules | None, *, notes: bool = False) -> Record:
    with located(f"{path}: line {number}"):
        return _parse_line(line, rules, notes)


def read_records(path: Path, rules: Rules | None, *, notes: bool = False) -> Iterator[tuple[int, Record]]:
    """Each record with its line number."""
    return ((number, record_on_line(path, number, line, rules, notes=notes)) for number, line in record_lines(path))
