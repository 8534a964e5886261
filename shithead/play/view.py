"""What one player knows, and what everyone saw a move do."""

from dataclasses import dataclass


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


@dataclass(frozen=True)
class Event:
    """What a move did."""

    seat: int
    move: str
    turned: str | None  # the card that a flip or a chance showed
    taken: int  # cards that the mover picked up
    burned: bool
    given_to: int | None
    reversed: bool
    went_out: bool
