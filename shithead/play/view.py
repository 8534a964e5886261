"""What one player knows, and what a decision was seen to do."""

from dataclasses import dataclass, replace

from ..sim.cards import RANK_NAMES, unpacked
from ..sim.kernel.codes import CHANCE, FLIP, MATCH, NO_RANK, NOBODY, PHASES, TURN
from ..sim.kernel.layout import Array, Cards, Move
from ..sim.kernel.moves import kind_of
from ..sim.records.notation import write_move
from ..sim.records.positions import pile_in

_PRIVATE_PHASES = (MATCH,)  # being asked would give a hidden card away
_PRIVATE_MOVES = ("stop", "up")


@dataclass(frozen=True)
class SeatView:
    """What anyone can tell about a player."""

    hand_size: int
    known: tuple[str, ...]  # cards seen to enter the hand, and not laid since
    face_up: tuple[str, ...]
    face_down_size: int
    out: bool


@dataclass(frozen=True)
class View:
    """Everything that the player in `seat` knows, and nothing else."""

    seat: int
    hand: tuple[str, ...]
    seats: tuple[SeatView, ...]
    pile: tuple[str, ...]  # bottom to top
    top: str | None  # the uppermost card that is not transparent
    gone: tuple[str, ...]
    stock_size: int
    clockwise: bool
    to_move: int
    matchable: int  # cards just drawn that this player may add to their lay
    phase: str = "turn"


@dataclass(frozen=True)
class Event:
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


def _names(cards: Cards) -> tuple[str, ...]:
    return tuple([RANK_NAMES[rank] for rank in unpacked(cards)])


def view_of(state: Array, seat: int) -> View:
    players = state["players"][: state["seats"]][["hand_size", "known", "face_up", "face_down_size", "place"]].tolist()
    is_asked, phase = seat == state["seat"], int(state["phase"])
    return View(
        seat=seat,
        hand=_names(state["players"][seat]["hand"]),
        seats=tuple(
            SeatView(held, _names(known), _names(up), down, bool(out)) for held, known, up, down, out in players
        ),
        pile=tuple(RANK_NAMES[rank] for rank in pile_in(state)),
        top=None if state["top"] == NO_RANK else RANK_NAMES[state["top"]],
        gone=_names(state["gone"]),
        stock_size=int(state["stock_end"] - state["stock_at"]),
        clockwise=bool(state["clockwise"]),
        to_move=int(state["seat"]),
        matchable=int(state["matchable"]) if is_asked else 0,
        phase=PHASES[TURN if phase in _PRIVATE_PHASES and not is_asked else phase],
    )


def event_of(state: Array, seat: int, move: Move) -> tuple[Event, tuple[str, ...]]:
    """What the kernel noted of the decision just made: as everyone saw it, and the cards that it drew."""
    turned, drawn, taken, burned, given_to, reversed_, went_out = state["event"].item()
    card = _names(turned)[0] if turned and kind_of(move) in (FLIP, CHANCE) else None
    given_to = None if given_to == NOBODY else given_to
    event = Event(seat, write_move(move), card, taken, bool(burned), given_to, bool(reversed_), bool(went_out))
    return event, _names(drawn)


def as_seen_by(seat: int, events: list[tuple[Event, tuple[str, ...]]]) -> list[Event]:
    """Whatever follows from another player's private decision is seen as part of the event before."""
    seen: list[Event] = []
    for event, drawn in events:
        if event.seat == seat:
            seen.append(replace(event, drawn=drawn))
        elif not event.move.startswith(_PRIVATE_MOVES):
            seen.append(event)
        elif event.reversed or event.given_to is not None:
            seen[-1] = replace(seen[-1], reversed=event.reversed, given_to=event.given_to)
    return seen
