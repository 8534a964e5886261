"""A move in a record, as the player who made it saw the table."""

from itertools import islice
from pathlib import Path

from ....errors import InputError, located
from ....play.lineup import MAX_GAMES, Count
from ....play.referee import follow, opening_workspace
from ....play.table import Table
from ....play.view import View
from ....sim.records.notation import decisions_in, read_move, write_move
from ....sim.records.record import Record, read_records
from ....sim.rules.schema import Rules
from ....sim.words import counted, read_count
from ...study import Row


def _record(path: Path, game: int) -> Record:
    number = 0
    for number, (_, record) in enumerate(islice(read_records(path), game), 1):
        if number == game:
            return record
    raise InputError(f"{path}: it holds {counted(number, 'record')}, so there is no game {game}")


def _as_arguments(view: View) -> Row:
    me, step = view.seats[view.seat], 1 if view.clockwise else -1
    in_order = (view.seats[(view.seat + step * ahead) % len(view.seats)] for ahead in range(1, len(view.seats)))
    others = [
        {"up": seat.face_up, "known": seat.known, "hand": seat.hand_size, "down": seat.face_down_size}
        for seat in in_order
        if not seat.out
    ]
    mine = {"hand": view.hand, "up": me.face_up, "down": me.face_down_size}
    return mine | {"pile": view.pile, "gone": view.gone, "stock": view.stock_size, "others": others}


def _is_legal(record: Record, rules: Rules) -> bool:
    table = Table(rules, opening_workspace(record, rules))
    try:
        follow(table, record, table.apply)
    except InputError:
        return False
    return True


def recorded_position(path: Path, game: Count, move: Count, rules: Rules) -> Row:
    """The arguments of `Advise` before this move. It may be the move after the last, where a record stops early."""
    with located("--game"):
        number = read_count(game, 1, MAX_GAMES)
    record = _record(path, number)
    with located(f"{path}: game {number}"):
        with located("--move"):
            before = read_count(move, 1, len(record.turns) + 1) - 1
        table = Table(rules, opening_workspace(record, rules))
        follow(table, record, table.apply, before)
        if table.over:
            raise InputError(f"it was over after {counted(before, 'move')}")
        position = _as_arguments(table.view()) | {"opening": not before, "recorded": True}
        if before < len(record.turns):
            again = Table(rules, opening_workspace(record, rules))
            follow(again, record, again.apply, before + 1)  # an illegal move is refused, as in a replay
            position["played"] = write_move(read_move(decisions_in(record.turns[before][1])[0]))
    return position | {"illegal_later": not _is_legal(record, rules)}
