"""What one player knows, and what a decision was seen to do."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from ..sim.cards import unpacked
from ..sim.codes import CHANCE, FLIP, NO_RANK, NOBODY, PHASES
from ..sim.core import Array, Cards, Move, kind_of
from ..sim.records.notation import write_move
from ..sim.records.positions import pile_in
from ..sim.rules.pack import Pack

_PRIVATE_MOVES = ("stop", "up", "pass")


class _Plain:
    def to_json(self) -> str:
        return json.dumps(self, default=vars)

    def to_dict(self) -> dict[str, Any]:
        """As plain lists and dicts, which is how it is read back from a stored result."""
        return dict(json.loads(self.to_json()))


@dataclass(frozen=True)
class SeatView:
    """What anyone can tell about a player."""

    hand_size: int
    known: tuple[str, ...]  # cards seen to enter the hand, and not laid since
    face_up: tuple[str, ...]
    face_down_size: int
    out: bool


@dataclass(frozen=True)
class View(_Plain):
    """Everything that the player in `seat` knows, and nothing else."""

    seat: int
    hand: tuple[str, ...]
    seats: tuple[SeatView, ...]
    pile: tuple[str, ...]  # bottom to top; a card that stands for a nine is `joker=9`
    top: str | None  # the uppermost card that is not transparent
    gone: tuple[str, ...]
    stock_size: int
    clockwise: bool
    to_move: int | None  # whose turn it is, whoever is asked meanwhile; nobody's while cards are being stacked
    matchable: int  # cards just drawn that this player may add to their lay
    phase: str = "turn"
    called_lower: bool = False
    last_layer: int | None = None  # who laid the uppermost card, where that decides who starts the new pile
    attacker: int | None = None  # who began the attack in progress
    unnamed: str | None = None  # a card with `any` that has been turned, and waits for its player to name a rank


@dataclass(frozen=True)
class Event(_Plain):
    """What a decision did."""

    seat: int
    move: str
    turned: str | None  # the card that a flip or a chance showed
    taken: int  # cards that the mover picked up
    burned: bool
    given_to: int | None
    reversed: bool
    went_out: bool
    drawn: tuple[str, ...] = ()  # only in the mover's own `Game.events`
    took_row: bool = False  # the face-up row joined the hand


def view_from_data(data: dict[str, Any]) -> View:
    return replace(View(**data), seats=tuple(SeatView(**seat) for seat in data["seats"]))


@lru_cache(maxsize=4096)
def _names(cards: Cards, pack: Pack) -> tuple[str, ...]:
    return tuple([pack.names[rank] for rank in pack.upward(unpacked(cards))]) if cards else ()


def _seat(seat: int) -> int | None:
    return None if seat == NOBODY else int(seat)


def view_of(knowledge: Array, pack: Pack) -> View:
    seat, state = int(knowledge["seat"]), knowledge["game"]
    players = state["players"][: state["seats"]][["hand_size", "known", "face_up", "face_down_size", "place"]].tolist()
    return View(
        seat=seat,
        hand=_names(state["players"][seat]["hand"], pack),
        seats=tuple(
            SeatView(held, _names(known, pack), _names(up, pack), down, bool(out))
            for held, known, up, down, out in players
        ),
        pile=tuple(pack.names[rank] for rank in pile_in(state)),
        top=None if state["top"] == NO_RANK else pack.names[state["top"]],
        gone=_names(state["gone"], pack),
        stock_size=int(state["stock_end"] - state["stock_at"]),
        clockwise=bool(state["clockwise"]),
        to_move=_seat(knowledge["to_move"]),
        matchable=int(state["matchable"]),
        phase=PHASES[state["phase"]],
        called_lower=bool(state["called_lower"]),
        last_layer=_seat(knowledge["last_layer"]),
        attacker=_seat(state["attacker"]),
        unnamed=_names(state["unnamed"], pack)[0] if state["unnamed"] else None,
    )


def event_of(state: Array, seat: int, move: Move, pack: Pack) -> tuple[Event, tuple[str, ...]]:
    """What the kernel noted of the decision just made: as everyone saw it, and the cards that it drew."""
    turned, drawn, taken, burned, given_to, reversed_, went_out, took_row = state["event"].item()
    card = _names(turned, pack)[0] if turned and kind_of(move) in (FLIP, CHANCE) else None
    effects = taken, bool(burned), _seat(given_to), bool(reversed_), bool(went_out)
    event = Event(seat, write_move(move, pack), card, *effects, took_row=bool(took_row))
    return event, _names(drawn, pack)


def as_seen_by(seat: int, events: list[tuple[Event, tuple[str, ...]]]) -> list[Event]:
    """Whatever follows from another player's private decision is seen as part of the event before."""
    seen: list[Event] = []
    for event, drawn in events:
        if event.seat == seat:
            seen.append(replace(event, drawn=drawn))
        elif not event.move.startswith(_PRIVATE_MOVES):
            seen.append(event)
        elif event.given_to is not None:
            seen[-1] = replace(seen[-1], given_to=event.given_to)
        elif event.move == "stop":
            seen[-1] = replace(seen[-1], reversed=event.reversed, took_row=event.took_row)
    return seen
