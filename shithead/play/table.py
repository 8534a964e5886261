"""One game, stepped through the kernel a decision at a time."""

from collections.abc import Iterable
from typing import Self

from ..errors import IllegalMoveError, located
from ..sim.cards import RANK_NAMES, unpacked
from ..sim.kernel.codes import CHANCE, FLIP, NO_RANK
from ..sim.kernel.entries.single_game import apply_move, list_moves
from ..sim.kernel.layout import REAL, Array, Move, Record
from ..sim.records.notation import cards_laid, read_move, write_move
from ..sim.records.positions import Position, read_position
from ..sim.rules.encoding import encode_rules
from ..sim.rules.schema import Rules
from ..sim.words import read_count
from .objections import objection
from .view import Event, SeatView, View


def _names(ranks: Iterable[int]) -> tuple[str, ...]:
    return tuple(RANK_NAMES[rank] for rank in ranks)


class Table:
    """The rules' side of a game: what may be done, and what that does. It knows of no strategy."""

    def __init__(self, rules: Rules, workspace: Array, pile: list[int] | None = None) -> None:
        self.rules = rules
        self._encoded_rules = encode_rules(rules)
        self._workspace = workspace
        self._pile = unpacked(self._state["pile"]) if pile is None else list(pile)

    def copy(self) -> Self:
        """An independent game at the same position."""
        return type(self)(self.rules, self._workspace.copy(), self._pile)

    @property
    def _state(self) -> Record:
        """Never kept, since a pickle would part this view from its array."""
        return self._workspace[0]["games"][REAL]

    @property
    def seat(self) -> int:
        """The seat whose decision it is."""
        return int(self._state["seat"])

    @property
    def turns(self) -> int:
        return int(self._state["turns"])

    @property
    def over(self) -> bool:
        return not self._state["running"]

    @property
    def unfinished(self) -> bool:
        """Whether the game was cut off at `max_turns`."""
        needed = 1 if self.rules.end == "first-wins" else int(self._state["seats"]) - 1
        return self.over and len(self.finish) < needed

    @property
    def finish(self) -> list[int]:
        """The seats that have gone out, in order."""
        return [seat for place, seat in sorted((place, seat) for seat, place in enumerate(self._places())) if place]

    @property
    def losers(self) -> list[int]:
        """Whoever holds cards when a `last-loses` game is over."""
        judged = self.over and self.rules.end == "last-loses"
        return [seat for seat, place in enumerate(self._places()) if judged and not place]

    def view(self, seat: int | None = None) -> View:
        """What a player knows; by default, the one to move."""
        position = self._position()
        with located("seat"):
            seat = self.seat if seat is None else read_count(seat, 0, len(position.seats) - 1)
        top = int(self._state["top"])
        return View(
            seat=seat,
            hand=_names(position.seats[seat].hand),
            seats=tuple(
                SeatView(len(each.hand), _names(each.known), _names(each.face_up), len(each.face_down), not each.cards)
                for each in position.seats
            ),
            pile=_names(position.pile),
            top=None if top == NO_RANK else RANK_NAMES[top],
            gone=_names(position.gone),
            stock_size=len(position.stock),
            clockwise=position.clockwise,
            to_move=self.seat,
            matchable=int(self._state["matchable"]) if seat == self.seat else 0,
        )

    def legal_moves(self) -> list[str]:
        """Every move open to the player in `seat`. After drawing a match they are `stop`, `+ 5` and so on."""
        return [write_move(move) for move in self._legal_moves()]

    def apply(self, move: str) -> Event:
        """Make a move, or raise IllegalMoveError with the reason and change nothing."""
        if self.over:
            raise IllegalMoveError("the game is over")
        encoded = read_move(str(move))
        if encoded not in self._legal_moves():
            raise IllegalMoveError(
                f"{objection(encoded, self.view(), self.rules)} (legal: {', '.join(self.legal_moves())})"
            )
        return self._step(encoded)

    def _position(self) -> Position:
        return read_position(self._workspace, self._pile)

    def _places(self) -> list[int]:
        return list(self._state["players"]["place"][: self._state["seats"]].tolist())

    def _legal_moves(self) -> list[Move]:
        count = 0 if self.over else list_moves(self._workspace, self._encoded_rules)
        return list(self._workspace[0]["moves"][:count].tolist())

    def _step(self, move: Move) -> Event:
        state, seat = self._state, self.seat
        player = state["players"][seat]
        turned = None
        if move & 15 in (FLIP, CHANCE):
            place = player["face_down_at"] if move & 15 == FLIP else state["stock_at"]
            (turned,) = unpacked(state["deck"][place + 1] - state["deck"][place])
        burns, pickups, clockwise, held = state["burns"], state["pickups"], state["clockwise"], player["hand_size"]
        self._pile += cards_laid(move) if turned is None else [turned]

        apply_move(self._workspace, self._encoded_rules, move)
        burned, picked_up = bool(state["burns"] > burns), bool(state["pickups"] > pickups)
        given = not (state["pile"] or burned or picked_up)
        if not state["pile"]:
            self._pile = []
        return Event(
            seat=seat,
            move=write_move(move),
            turned=None if turned is None else RANK_NAMES[turned],
            taken=int(player["hand_size"] - held) if picked_up else 0,
            burned=burned,
            given_to=int(player["ahead"]) if given else None,
            reversed=bool(state["clockwise"] != clockwise),
            went_out=bool(player["place"]),
        )
