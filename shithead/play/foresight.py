"""What a move can be seen to lead to. The kernel plays it in a game that has blanks for the hidden cards."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ..sim import codes
from ..sim.boards import Boards
from ..sim.cards import rank_mask, unpacked
from ..sim.core import Array, Move, kind_of, rank_of
from ..sim.records.notation import cards_in
from ..sim.rules.pack import as_held
from ..sim.rules.powers import CLEARING
from ..sim.rules.ranks import powers_of

_LAYS = (codes.LAY, codes.SEQUENCE, codes.ADD)


@dataclass(frozen=True)
class Foreseen:
    """A position as the player in `seat` knows it, and the move that led to it."""

    boards: Boards  # only somewhere to work
    board: Array
    seat: int
    unseen: list[int]
    move: Move = codes.NO_MOVE

    @classmethod
    def by_actor(cls, real: Boards) -> Self:
        seat, boards = int(real.state["seat"]), Boards(real.rules)
        knowledge = real.knowledge(seat)
        boards.array["game"] = knowledge["game"]
        state = boards.state
        state["deck"] = (np.arange(len(state["deck"]), dtype=np.uint64) << np.uint64(4 * codes.NO_RANK)).view(np.int64)
        state["turns"] = -2  # so that the limit on turns never ends it
        undrawn = (player["face_up"] for player in state["players"] if player["unnamed_up"])
        return cls(boards, boards.array.copy(), seat, unpacked(int(knowledge["unseen"] + sum(undrawn))))

    def after(self, move: Move) -> "Foreseen":
        """A card that would be turned is left unturned."""
        self.boards.array[:] = self.board
        if kind_of(move) not in (codes.FLIP, codes.CHANCE) and self.state["phase"] not in (codes.EXCHANGE, codes.STACK):
            self.boards.apply(move)
        else:
            self.boards.state["phase"], self.boards.state["event"] = codes.OVER, 0
        return Foreseen(self.boards, self.boards.array.copy(), self.seat, self.unseen, move)

    @property
    def state(self) -> Array:
        return self.board[0]["game"]

    @property
    def laid(self) -> list[int]:
        """As they were held."""
        return [*map(as_held, cards_in(self.move, self.boards.pack))] if kind_of(self.move) in _LAYS else []

    @property
    def is_pickup(self) -> bool:
        return kind_of(self.move) == codes.PICKUP

    @property
    def burned(self) -> bool:
        return bool(self.state["event"]["burned"])

    @property
    def made_four(self) -> bool:
        """Whether a lay burned the pile, though no power of its cards did."""
        ranks, counts = {rank_of(self.move), *self.laid}, (1, min(len(self.laid), 4))
        powers = (power for rank in ranks for count in counts for power in powers_of(self.boards.rules, rank, count))
        return self.burned and bool(self.laid) and set(powers).isdisjoint(CLEARING)

    @property
    def went_out(self) -> bool:
        return bool(self.state["event"]["went_out"])

    @property
    def pile(self) -> list[int]:
        return unpacked(int(self.state["pile"]))

    @property
    def to_move(self) -> int | None:
        """Nobody, while some other question is asked."""
        return int(self.state["seat"]) if self.state["phase"] == codes.TURN else None

    @property
    def is_mine(self) -> bool:
        """Whether the turn is theirs, and no hidden card could take it away."""
        rules, powers = self.boards.rules, powers_of(self.boards.rules, rank_of(self.move)) if self.laid else ()
        invites_reply = self.laid and ("give-pile" in powers or (rules.out_of_turn != "off" and not self.burned))
        others = (seat for seat in range(self.state["seats"]) if seat != self.seat)
        return self.to_move == self.seat and not (invites_reply and any(map(self.hidden, others)))

    @property
    def follower(self) -> int | None:
        """Whoever has the turn, if that is another player."""
        return None if self.to_move == self.seat else self.to_move

    def shown(self, seat: int) -> list[int]:
        """The cards that a player is known to play from."""
        player = self.state["players"][seat]
        row = 0 if player["unnamed_up"] else player["face_up"]
        return unpacked(int(player["hand"] if player["hand_size"] else row) & codes.ALL_RANKS)

    def hidden(self, seat: int) -> int:
        """How many of the cards that they play from are not known."""
        player = self.state["players"][seat]
        layer = player["hand_size"] or len(unpacked(int(player["face_up"]))) or player["face_down_size"]
        return int(layer) - len(self.shown(seat))

    def must_flip(self, seat: int) -> bool:
        return not (self.state["players"][seat]["hand_size"] or self.state["players"][seat]["face_up"])

    def going(self, cards: list[int]) -> list[int]:
        return [card for card in cards if self.state["allowed"] & rank_mask([card])]

    @cached_property
    def _legal(self) -> list[Move]:
        self.boards.array[:] = self.board
        return list(self.boards.legal().tolist())

    @cached_property
    def lays(self) -> "list[Foreseen]":
        """After each lay that whoever has the turn is known to have."""
        if self.to_move is None or not self.shown(self.to_move):
            return []
        lays = [self.after(move) for move in self._legal if kind_of(move) in _LAYS]
        return [each for each in lays if set(each.laid) <= set(self.shown(self.to_move))]

    @property
    def is_stuck(self) -> bool:
        """Whether whoever has the turn is sure to have nothing but the pile to take."""
        is_known = self.to_move is not None and bool(self.pile) and not self.hidden(self.to_move)
        return is_known and all(kind_of(move) == codes.PICKUP for move in self._legal)

    @property
    def blocks(self) -> bool:
        return self.follower is not None and self.is_stuck
