"""Game records: JSON objects, read as a stream."""

import json
import logging
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ...errors import InputError, located
from ..cards import UNSEEN, card_words, unpacked
from ..codes import MAX_PLAYERS, NO_RANK
from ..kernel.layout import Array
from ..rules.loader import load_rules, presets, rules_for_record, rules_of_record
from ..rules.pack import Pack
from ..rules.ranks import pack_of
from ..rules.schema import SETTINGS, Rules
from ..words import CURLY_QUOTE, MAX_NAME, folded, listed, quoted, read_count, read_table, refuse_repeats
from .positions import Layers, Position, deck_in, finish_in

Warn = Callable[[str], object]

RECORDS_ENDING = ".jsonl"
MAX_RECORD_CHARACTERS = 4 * 2**20
_REST_UNSEEN = ("...", "…")
_BETWEEN_RECORDS = re.compile(r"(?:[\s\ufeff,\]]|\[(?=\s*[{\]]))++")  # so an array of any length is a stream too
_DECODER = json.JSONDecoder(parse_float=str)  # as a float, 1.000 could not be told from 1
_PLAIN_JSON = "each record is one JSON object, with no comment and no comma after a last item"
_KEYS = ("deal", "stock", "lead", "moves"), ("finish", "rules", "strategies")  # required, and optional
_SEAT_KEYS = ("hand", "up", "down"), ("dealt_up",)
_ALL_KEYS = (*_KEYS[0], *_KEYS[1], "game", "table")  # with those that we write for information
_MEANT = dict.fromkeys(["with", "house-rules", "base", "preset", "powers", "not-on", *map(folded, SETTINGS)], "rules")
_MEANT |= {"names": "strategies", "players": "strategies"}
_log = logging.getLogger("shithead").warning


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
    """The keys that we know, in any spelling. `doubts_about` names the rest."""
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
    """Any that make no sense are ignored. Those that look alike must be equal, since a review counts by name."""
    given = names if isinstance(names, list) and len(names) == seats else []
    return [" ".join(unicodedata.normalize("NFC", str(name)).split())[:MAX_NAME] for name in given]


def _seat(value: object, where: str) -> int:
    with located(where):
        return read_count(value, 0, MAX_PLAYERS - 1)


def _turn(value: object, where: str) -> tuple[int, str]:
    if not (isinstance(value, list | tuple) and len(value) == 2 and isinstance(value[1], str | int)):
        raise InputError(f'{where}: expected a seat and a move, such as [0, "5 5"], not {quoted(value)}')
    return _seat(value[0], where), str(value[1])


@lru_cache(maxsize=16)
def own_rules(text: str) -> tuple[Rules, list[str]]:
    """With any warning. A file's records mostly share them. A name must be a preset's: a record never opens a file."""
    given = json.loads(text)
    if isinstance(given, dict):
        with located("rules"):
            rules, plain = rules_of_record(given)
        warning = (
            f'A record\'s rules have no "base", so a {listed(plain, "or a")} is a plain card there, with no power. '
            'To keep the usual powers, add "base": "classic" to its rules.'
        )
        return rules, [warning] if plain else []
    if given is None or folded(given) in presets():
        return load_rules(folded(given or "classic")), []
    return load_rules(), [  # it may be another program's, which must still open
        f"A record's rules, {quoted(given)}, are neither a preset nor a table of settings, so it is judged under "
        "classic. Write out any others in the record, or give them to the command."
    ]


@lru_cache(maxsize=64)
def _unknown(keys: tuple[object, ...], known: tuple[str, ...]) -> list[str]:
    warnings = []
    for key in (key for key in keys if folded(key) not in map(folded, known)):
        near = get_close_matches(_MEANT.get(folded(key), folded(key)[:MAX_NAME]), known, n=1)
        advice = f"Did you mean {near[0]!r}?" if near else f"The keys there are {listed(known)}."
        advice += " It takes a preset's name, or the settings of a rule file." * (near == ["rules"])
        warnings.append(f"A record's key {quoted(key)} is unknown, so it is ignored. {advice}")
    return warnings


def doubts_about(record: Mapping[str, Any], rules: Rules | None) -> Iterator[str]:
    """Warnings of whatever a readable record may mean otherwise than it is read."""
    yield from _unknown(tuple(record), _ALL_KEYS)
    for key, item in record.items():
        if folded(key) == "deal":
            for seat in item:
                yield from _unknown(tuple(seat), sum(_SEAT_KEYS, ()))
        elif folded(key) == "rules" and not rules:
            yield from own_rules(json.dumps(item, default=str))[1]


def parse_record(value: Any, rules: Rules | None = None, *, notes: bool = False, warn: Warn = _log) -> Record:
    """Under these rules, or else its own, or else classic. A player's `notes` may leave out cards never seen."""
    fields, given = _fields(value, *_KEYS), rules
    rules = given or own_rules(json.dumps(fields.get("rules"), default=str))[0]
    seats, dealt_up, pack = [], [], pack_of(rules)
    hidden = _hidden_cards if notes else _cards
    for number, dealt in enumerate(_items(fields, "deal")):
        with located(f"deal, seat {number}"):
            layers = _fields(dealt, *_SEAT_KEYS)
            seats.append(Layers(hidden(layers, "hand", pack), _cards(layers, "up", pack), hidden(layers, "down", pack)))
            dealt_up.append(_cards(layers, "dealt_up", pack) if "dealt_up" in layers else None)
    for doubt in doubts_about(value, given):
        warn(doubt)
    undealt, moves = len(pack.cards) - sum(len(seat.cards) for seat in seats), _items(fields, "moves")
    stock = _hidden_cards(fields, "stock", pack, undealt) if notes else _cards(fields, "stock", pack)
    seen = _seen_in(moves, pack) if notes else {}
    return Record(
        rules,
        Position(seats, stock, to_move=_seat(fields["lead"], "lead")),
        dealt_up,
        [_turn(turn[:2] if number in seen else turn, f"move {number}") for number, turn in enumerate(moves, 1)],
        [_seat(seat, "finish") for seat in _items(fields, "finish")] if "finish" in fields else None,
        _names(fields.get("strategies"), len(seats)),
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


def _decode(text: str, start: int) -> tuple[Any, int]:
    """The value that starts here, and where it ends."""
    limit = start + MAX_RECORD_CHARACTERS
    try:
        value, end = _DECODER.raw_decode(text, start)
        if end <= limit:
            return value, end
    except json.JSONDecodeError as error:
        if error.pos <= limit:
            *above, before = text[start : error.pos].split("\n")
            place = f"character {len(before) + 1}" + (f" of the record's line {len(above) + 1}" if above else "")
            near = before[-20:] + text[error.pos : error.pos + 20].partition("\n")[0]
            remedy = "make its curly quotes straight" if CURLY_QUOTE.search(near) else _PLAIN_JSON
            cause = f"{error.msg.removesuffix(' at')}, at {place}, in {near!r}"
            raise InputError(f"not valid JSON ({cause}); {remedy}") from None
    except (ValueError, RecursionError):  # a number of thousands of digits, or brackets as deep
        pass
    raise InputError(
        f"a record is over the limit of {MAX_RECORD_CHARACTERS // 2**20} MB, or its numbers or brackets run on"
    )


def record_lines(path: Path) -> Iterator[tuple[int, Any]]:
    """Each record as JSON gives it, with the number of its first line."""
    text, start, line = "", 0, 1
    with located(path), path.open(encoding="utf-8-sig") as file:
        while True:
            if len(text) - start <= MAX_RECORD_CHARACTERS and (more := file.read(2 * MAX_RECORD_CHARACTERS)):
                text, start = text[start:] + more, 0
            if start == len(text):
                return
            if gap := _BETWEEN_RECORDS.match(text, start):
                end = gap.end()
            else:
                with located(f"line {line}"):
                    value, end = _decode(text, start)
                yield line, value
            start, line = end, line + text.count("\n", start, end)


def read_records(
    path: Path, rules: Rules | None, *, notes: bool = False, warn: Warn = _log
) -> Iterator[tuple[int, Record]]:
    """Each record with its line number."""
    warn = cache(warn)  # once for the file
    for line, value in record_lines(path):
        with located(f"{path}: line {line}"):
            record = parse_record(value, rules, notes=notes, warn=warn)
        yield line, record
