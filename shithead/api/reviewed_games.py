"""The games that `review` is asked about: from files, folders, or Python's own objects."""

import math
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, takewhile
from pathlib import Path

from ..analysis.store.saved_games import SavedGames, number_of
from ..analysis.study import Row
from ..errors import InputError, flag, located
from ..play.game import Game
from ..play.lineup import MAX_GAMES, as_items
from ..sim.files import user_path
from ..sim.records.record import RECORDS_ENDING, Record, Warn, parse_record, read_records, record_as_dict
from ..sim.rules.loader import rules_given
from ..sim.rules.schema import Rules
from ..sim.words import counted, listed, quoted, read_count
from .spec import Call

MOST_GAMES = 10_000  # a stored review holds them all
_ENDINGS = (RECORDS_ENDING, ".json")


def _as_at_the_table(file: Path, record: Record) -> Row:
    """What the table knows of one of its games: its number, the players' names, and what it shares with another."""
    saved, number = SavedGames(file.parent), number_of(file)
    about: Row = {}
    with suppress(InputError):
        if number and len((log := saved.read(number).log).names) == len(record.position.seats):
            about = {"number": number, "labels": log.names, "abandoned": not log.over}
            if log.branch_of:
                earlier = saved.read(log.branch_of).record
                seats = [seat for seat, each in enumerate(record.position.seats) if each in earlier.position.seats]
                pairs = zip(record.turns, earlier.turns, strict=False) if record.position == earlier.position else ()
                moves = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
                about["shares"] = {"with": log.branch_of, "exchanges": seats, "moves": moves}
    return about


def _records_in(source: object, rules: Rules | None, warn: Warn) -> Iterator[tuple[str, Record, bool, Row]]:
    """Each record, where it is, whether it is from a folder, whose bad records are skipped, and the table's notes."""
    if isinstance(source, Game | Mapping):
        written = source.record() if isinstance(source, Game) else source
        yield "", parse_record(written, rules, notes=True, warn=warn), False, {}
        return
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a file of records, a folder, a Game or a record, not {quoted(source)}")
    with located(path := user_path(source)):
        in_folder = path.is_dir()
        files = sorted(each for each in path.iterdir() if each.suffix.lower() in _ENDINGS) if in_folder else [path]
        files.sort(key=lambda file: number_of(file) or math.inf)
        if not files:
            raise InputError(f"this folder has no file of records, whose name would end in {listed(_ENDINGS, 'or')}")
    for file in files:
        line = 0
        try:
            for line, record in read_records(file, rules, notes=True, warn=warn):
                yield f" ({file.name}, line {line})", record, in_folder, _as_at_the_table(file, record)
            if in_folder and not line:
                raise InputError(f"{file}: it holds no record")
        except InputError as error:
            if not in_folder:
                raise
            warn(f"Left out: {'the rest of ' if line else ''}{error}")


def settle_records(call: Call, warn: Warn) -> None:
    """Put the records among the call's inputs, in full, so that a rerun needs no file."""
    inputs, options = call.inputs, call.options
    if options.get("jobs") is not None or options.get("device") not in (None, "cpu") or options.get("cluster"):
        raise InputError(f"a review uses one core; leave out {flag('jobs')}, {flag('device')} and {flag('cluster')}")
    rules, wanted = rules_given(inputs["rules"], inputs.pop("with_")), inputs.pop("game")
    with located(flag("game")):
        wanted = None if wanted is None else read_count(wanted, 1, MAX_GAMES)
    sources = as_items(inputs.pop("sources"))
    found = chain.from_iterable(_records_in(source, rules, warn) for source in sources)
    records: list[Row] = []
    number = count = 0
    for place, record, in_folder, at_table in found:
        kept_as = at_table.pop("number", 0)  # the table's own numbers have gaps where games were deleted
        number, count = max(number + 1, kept_as * (in_folder and len(sources) == 1)), count + 1
        if len(sources) > 1 or at_table.get("shares", {}).get("with") not in (each["game"] for each in records):
            at_table.pop("shares", None)
        if wanted in (None, number):
            inputs["rules"] = inputs["rules"] if records else record.rules
            about = {"strategies": record.names, "game": number, "source": f"game {number}{place}"} | at_table
            records.append(record_as_dict(record) | about | ({"optional": True} if in_folder and not wanted else {}))
        if number == wanted:
            break
        if len(records) > MOST_GAMES:
            raise InputError(f"a review takes at most {MOST_GAMES:,} games; choose one with {flag('game', 'N')}")
    if not records:
        there = f"there is no game {wanted}: " if wanted else ""
        raise InputError(f"{there}what was named holds {counted(count, 'record')}")
    inputs["records"] = records
