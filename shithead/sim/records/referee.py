"""Following a record through the kernel, and objecting where it breaks the rules."""

from collections import Counter
from collections.abc import Callable
from typing import Protocol

from ...errors import IllegalMoveError, InputError, located
from ..cards import packed, written
from ..kernel.builds import build, features_for
from ..kernel.entries.single_game import open_game
from ..kernel.layout import REAL, Array
from ..rules.encoding import encode_rules
from ..rules.ranks import pack_of
from ..rules.schema import Rules
from ..words import listed
from .notation import decisions_in
from .positions import load_position
from .record import Record


class Followed(Protocol):
    """What the referee needs to know of a `Game`."""

    @property
    def seat(self) -> int: ...
    @property
    def phase(self) -> str: ...
    @property
    def finish(self) -> list[int]: ...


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
    workspace, encoded_rules = load_position(record.position, rules), encode_rules(rules)
    state = workspace[0]["boards"][REAL]["game"]
    for player, dealt_up in zip(state["players"], record.dealt_up, strict=False):
        if rules.deal == "swap" and dealt_up is not None:
            player["dealt_up"] = player["face_up"] = packed(dealt_up)
    if rules.lead == "lowest-face-up" and rules.deal == "swap" and None in record.dealt_up:
        state["leaders"] = -1  # the claims were not written down, so anyone's will do
    build(open_game, features_for(encoded_rules, watched=True))(workspace, encoded_rules, True)
    if state["lead"] != record.position.to_move:
        leaders = [seat for seat in range(state["seats"]) if state["leaders"] >> seat & 1]
        raise InputError(f"seat {record.position.to_move} leads, but the lead belongs to seat {listed(leaders, 'or')}")
    return workspace


def opening_workspace(record: Record, rules: Rules) -> Array:
    """The kernel's state before a record's first move."""
    try:
        return _set_up(record, rules)
    except InputError as error:
        raise IllegalMoveError(f"the deal: {error}") from None


def follow(game: Followed, record: Record, apply: Callable[[str], object], turns: int | None = None) -> None:
    """Pass each decision in a record's first `turns` to `apply`, which must make it in `game`."""
    for number, (seat, turn) in enumerate(record.turns[:turns], 1):
        with located(f"move {number}, seat {seat} plays {turn[:40]!r}"):
            if seat != game.seat and game.phase != "over":
                raise IllegalMoveError(f"it is seat {game.seat}'s turn")
            for decision in decisions_in(turn):
                apply(decision)
            if game.phase == "match":
                apply("stop")
    if turns is None and record.finish not in (None, game.finish):
        raise IllegalMoveError(f"finish: the record says {record.finish}, but its moves give {game.finish}")
