"""Following a record through the kernel, and objecting where it breaks the rules."""

from collections import Counter
from collections.abc import Callable

from ..errors import IllegalMoveError, InputError, located
from ..sim.cards import packed, written
from ..sim.kernel.entries.single_game import judge_deal, open_game
from ..sim.kernel.layout import REAL, Array
from ..sim.records.notation import decisions_in
from ..sim.records.positions import load_position
from ..sim.records.record import Record
from ..sim.rules.encoding import encode_rules
from ..sim.rules.schema import Rules, pack_of
from ..sim.words import listed
from .table import Table


def _check_layers(record: Record, rules: Rules) -> None:
    # A record with cards missing may be short in any layer; one with the whole pack must be dealt exactly.
    whole_pack = len(record.position.cards) == len(pack_of(rules))
    for number, (seat, dealt_up) in enumerate(zip(record.position.seats, record.dealt_up, strict=True)):
        for layer in ("hand", "face_up", "face_down"):
            held, dealt = len(getattr(seat, layer)), getattr(rules, layer)
            if held > dealt or (held < dealt and whole_pack):
                raise InputError(f"seat {number} has {held} cards where {rules.name} has {layer} = {dealt}")
        if dealt_up is not None and rules.deal != "choose":
            sources = seat.face_up + (seat.hand if rules.deal == "swap" else [])
            if len(dealt_up) != len(seat.face_up) or Counter(dealt_up) - Counter(sources):
                raise InputError(f"seat {number} cannot have been dealt {written(dealt_up)} face up")


def _set_up(record: Record, rules: Rules) -> Array:
    _check_layers(record, rules)
    position = record.position
    workspace = load_position(position, rules)
    claims = []
    for number, (seat, dealt_up) in enumerate(zip(position.seats, record.dealt_up, strict=True)):
        shown = dealt_up if dealt_up is not None and rules.deal == "swap" else seat.face_up
        claim, by_lot, known = judge_deal(encode_rules(rules), packed(seat.hand), packed(seat.face_up), packed(shown))
        workspace[0]["games"][REAL]["players"][number]["known"] = known
        claims.append(claim)
    leaders = [seat for seat, claim in enumerate(claims) if claim == min(claims)][: None if by_lot else 1]
    unseen_exchange = rules.lead == "lowest-face-up" and rules.deal == "swap" and None in record.dealt_up
    if position.to_move not in leaders and not unseen_exchange:
        raise InputError(f"seat {position.to_move} leads, but the lead belongs to seat {listed(leaders, 'or')}")
    open_game(workspace, encode_rules(rules), position.to_move)
    return workspace


def opening_workspace(record: Record, rules: Rules) -> Array:
    """The kernel's state before a record's first move."""
    try:
        return _set_up(record, rules)
    except InputError as error:
        raise IllegalMoveError(f"the deal: {error}") from None


def follow(table: Table, record: Record, apply: Callable[[str], object], turns: int | None = None) -> None:
    """Pass each decision in a record's first `turns` to `apply`, which must make it at `table`."""
    for number, (seat, turn) in enumerate(record.turns[:turns], 1):
        with located(f"move {number}, seat {seat} plays {turn[:40]!r}"):
            if seat != table.seat and not table.over:
                raise IllegalMoveError(f"it is seat {table.seat}'s turn")
            for decision in decisions_in(turn):
                apply(decision)
            if table.turns < number:
                apply("stop")
    if turns is None and record.finish not in (None, table.finish):
        raise IllegalMoveError(f"finish: the record says {record.finish}, but its moves give {table.finish}")
