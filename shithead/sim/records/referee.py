"""Following a record through the kernel, and objecting where it breaks the rules."""

from collections import Counter
from collections.abc import Callable

from ...errors import IllegalMoveError, InputError, located
from ..cards import packed
from ..kernel import codes
from ..kernel.builds import build, features_for
from ..kernel.entries.single_game import open_game
from ..kernel.layout import REAL, Array
from ..kernel.moves import kind_of
from ..rules.encoding import encode_rules
from ..rules.ranks import pack_of
from ..rules.schema import Rules
from ..words import listed
from .notation import decisions_in, read_move
from .positions import finish_in, load_position
from .record import Record

_OPTIONAL = {codes.STACK: codes.STACKS, codes.ANSWER: codes.ANSWERS, codes.JUMP: codes.JUMPS}  # by phase


def _check_layers(record: Record, rules: Rules) -> None:
    # A record with cards missing may be short in any layer; one with the whole pack must be dealt exactly.
    whole_pack = len(record.position.cards) == len(pack_of(rules).cards)
    for number, (seat, dealt_up) in enumerate(zip(record.position.seats, record.dealt_up, strict=True)):
        for layer in ("hand", "face_up", "face_down"):
            held, dealt = len(getattr(seat, layer)), getattr(rules, layer)
            if held > dealt or (held < dealt and whole_pack):
                raise InputError(f"seat {number} has {held} cards where {rules.name} has {layer} = {dealt}")
        if dealt_up is not None and rules.deal != "choose":
            sources = seat.face_up + (seat.hand if rules.deal == "swap" else [])
            if len(dealt_up) != len(seat.face_up) or Counter(dealt_up) - Counter(sources):
                raise InputError(f"seat {number} cannot have been dealt {pack_of(rules).written(dealt_up)} face up")


def _set_up(record: Record, rules: Rules) -> Array:
    _check_layers(record, rules)
    workspace, encoded_rules = load_position(record.position, rules), encode_rules(rules)
    state = workspace[0]["boards"][REAL]["game"]
    for player, dealt_up in zip(state["players"], record.dealt_up, strict=False):
        if rules.deal == "swap" and dealt_up is not None:
            player["dealt_up"] = player["face_up"] = packed(dealt_up)
    if rules.lead == "lowest-face-up" and rules.deal == "swap" and rules.face_up and None in record.dealt_up:
        state["leaders"] = -1  # the claims were not written down, so anyone's will do
    if any(codes.NO_RANK in seat.hand for seat in record.position.seats):
        state["leaders"] = -1
    build(open_game, features_for(encoded_rules, watched=True))(workspace, encoded_rules, True)
    _check_lead(state, record)
    return workspace


def _check_lead(state: Array, record: Record) -> None:
    if state["phase"] != codes.STACK and state["lead"] != record.position.to_move:
        leaders = [seat for seat in range(state["seats"]) if state["leaders"] >> seat & 1]
        raise IllegalMoveError(
            f"seat {record.position.to_move} leads, but the lead belongs to seat {listed(leaders, 'or')}"
        )


def opening_workspace(record: Record) -> Array:
    """The kernel's state before a record's first move."""
    try:
        return _set_up(record, record.rules)
    except InputError as error:
        raise IllegalMoveError(f"the deal: {error}") from None


def reach(state: Array, record: Record, number: int, apply: Callable[[str], object]) -> None:
    """Make the passes that a record leaves out before its move `number`, counted from 1."""
    seat, turn = record.turns[number - 1]
    kind = kind_of(read_move(decisions_in(turn)[0], pack_of(record.rules)))
    while (optional := _OPTIONAL.get(int(state["phase"]))) and (state["seat"], optional) != (seat, kind):
        apply("pass")
    if not state["turns"]:
        _check_lead(state, record)
    if seat >= state["seats"]:
        raise IllegalMoveError(f"there is no seat {seat}: the seats are 0 to {state['seats'] - 1}")
    if seat != state["seat"] and state["phase"] != codes.OVER:
        cannot = f"seat {seat} cannot do that here, and " if kind in _OPTIONAL.values() else ""
        raise IllegalMoveError(f"{cannot}it is seat {state['seat']}'s turn")


def follow(state: Array, record: Record, apply: Callable[[str], object], turns: int | None = None) -> None:
    """Pass each decision in a record's first `turns` to `apply`, which must make it in the game whose state this is."""
    for number, (seat, turn) in enumerate(record.turns[:turns], 1):
        with located(f"move {number}, seat {seat} plays {turn[:40]!r}"):
            reach(state, record, number, apply)
            for decision in decisions_in(turn):
                apply(decision)
            if state["phase"] == codes.MATCH:
                apply("stop")
    if turns is None:
        _check_lead(state, record)
        if record.finish not in (None, finish_in(state)):
            raise IllegalMoveError(f"finish: the record says {record.finish}, but its moves give {finish_in(state)}")
