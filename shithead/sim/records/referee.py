"""Following a record through the kernel, and objecting where it breaks the rules."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ...errors import IllegalMoveError, InputError, located
from .. import codes
from ..kernel.entries.single_game import AFTER_EXCHANGE, unwritten_before
from ..kernel.moves import kind_of
from ..rules.ranks import pack_of
from ..rules.schema import Rules
from ..words import listed
from .notation import decisions_in, read_move, write_move
from .notes import Notes, is_unseen_in
from .positions import Question, finish_in, load_position
from .record import Record

Apply = Callable[[str], object]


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


class Referee:
    """It sets `boards` up before a record's first move, and then has the moves made. The record may be notes."""

    def __init__(self, record: Record) -> None:
        self.number = 0  # of the move that the decision in hand is part of, or comes before
        self._notes = Notes(record) if record.seen or codes.NO_RANK in record.position.cards else None
        self.record = record = self._notes.opening if self._notes else record
        rules, position = record.rules, record.position
        # Where the claims were not written down, anyone's will do.
        rows_unknown = (
            rules.lead == "lowest-face-up" and rules.deal == "swap" and rules.face_up and None in record.dealt_up
        )
        anyone_leads = rows_unknown or any(codes.NO_RANK in seat.hand for seat in position.seats)
        rows = record.dealt_up if rules.deal == "swap" else [None] * len(position.seats)
        seats = [replace(seat, dealt_up=row) for seat, row in zip(position.seats, rows, strict=True)]
        try:
            _check_layers(record, rules)
            dealt = replace(position, seats=seats, question=Question(leaders=-bool(anyone_leads)))
            self.boards = load_position(dealt, rules, AFTER_EXCHANGE)
            self._state = self.boards.state
            self._check_lead()
        except InputError as error:
            raise IllegalMoveError(f"the deal: {error}") from None
        if self._notes:
            self._notes.check_all_shown(self._state)

    def follow(self, apply: Apply, turns: int | None = None, *, leaves_open: bool = False) -> None:
        """Pass each decision up to the end of move `turns` to `apply`, which must make it in `boards`.

        If it `leaves_open` the last move, its player may still add a drawn match.
        """
        for number in range(self.number + 1, len(self.record.turns[:turns]) + 1):
            seat, turn = self.record.turns[number - 1]
            with located(f"move {number}, seat {seat} plays {turn[:40]!r}"):
                self.number = number
                self.reach(apply, number)
                for decision in decisions_in(turn):
                    if self._notes:
                        self._notes.prepare(self._state)
                    self._make(apply, decision)
                if self._state["phase"] == codes.MATCH and not (leaves_open and number == len(self.record.turns)):
                    self._make(apply, "stop")
        if turns is None:
            self._check_lead()
            if (said := self.record.finish) not in (None, finish := finish_in(self._state)):
                raise IllegalMoveError(f"finish: the record says {said}, but its moves give {finish}")

    def reach(self, apply: Apply, number: int) -> None:
        """Make the passes that a record leaves out before its move `number`, counted from 1."""
        (seat, turn), state, pack = self.record.turns[number - 1], self._state, self.boards.pack
        kind = kind_of(read_move(decisions_in(turn)[0], pack))
        while (left_out := unwritten_before(int(state["phase"]), int(state["seat"]), seat, kind)) != codes.NO_MOVE:
            self._make(apply, write_move(left_out, pack))
        if not state["turns"]:
            self._check_lead()
        if seat >= state["seats"]:
            raise IllegalMoveError(f"there is no seat {seat}: the seats are 0 to {state['seats'] - 1}")
        if seat != state["seat"] and state["phase"] != codes.OVER:
            cannot = f"seat {seat} cannot do that here, and " * (kind in (codes.STACKS, codes.ANSWERS, codes.JUMPS))
            raise IllegalMoveError(f"{cannot}it is seat {state['seat']}'s turn")

    def pass_for_unseen_hands(self, apply: Apply) -> None:
        """Where notes stop, nobody can be asked about a hand with a `?`, so those who do not go on have passed."""
        state, (seat, turn) = self._state, [*self.record.turns[self.number :], (codes.NOBODY, "pass")][0]
        while is_unseen_in(state["players"][state["seat"]]["hand"]):
            kind = kind_of(read_move(decisions_in(turn)[0], self.boards.pack))
            if unwritten_before(int(state["phase"]), int(state["seat"]), seat, kind) == codes.NO_MOVE:
                return
            self._make(apply, "pass")

    def _make(self, apply: Apply, decision: str) -> None:
        apply(decision)
        if self._notes:
            self._notes.check_all_shown(self._state)

    def _check_lead(self) -> None:
        state, said = self._state, self.record.position.to_move
        if state["phase"] != codes.STACK and state["lead"] != said:
            leaders = [seat for seat in range(state["seats"]) if state["leaders"] >> seat & 1]
            raise IllegalMoveError(f"seat {said} leads, but the lead belongs to seat {listed(leaders, 'or')}")
