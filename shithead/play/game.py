"""The public `Game`: one game, stepped through the same kernel that plays millions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..errors import IllegalMoveError, InputError, located
from ..sim.cards import CardsLike, read_cards
from ..sim.kernel import codes
from ..sim.kernel.entries.single_game import choose_moves, deal_game
from ..sim.kernel.layout import REAL, WORKSPACE, Array, Move
from ..sim.records.notation import MOVE_BITS, write_move
from ..sim.records.positions import Layers, Position, load_position
from ..sim.records.record import parse_record
from ..sim.rules.loader import HouseRules, RulesLike, load_rules
from ..sim.rules.schema import Rules
from ..sim.words import read_count
from ..strategies.language.plans import PlanLibrary, lower
from ..strategies.lookup import StrategyLike, load_strategy
from ..strategies.strategy import Strategy, clauses_of
from .arm import Arm, encode_arm
from .lineup import MAX_GAMES, USUAL_PLAYERS, Count, Strategies, read_lineup, read_players, read_seed
from .referee import follow, opening_workspace
from .table import Table
from .view import Event

_REASONS = {
    codes.BY_FALLBACK: "no clause applies: the lowest card",
    codes.BY_FORCE: "nothing can be laid",
    codes.BY_CHANCE_OPTION: "its `chance` condition",
    codes.BY_MATCH_OPTION: "its `drawn_match` condition",
    codes.BY_PLAYOUTS: "the best in its playouts",
}


@dataclass(frozen=True)
class Suggestion:
    move: str
    reason: str  # the clause behind it, in plain English


def _reason(strategy: Strategy, move: Move) -> str:
    clauses, number = clauses_of(strategy), move >> 16
    if move & 15 == codes.FLIP:
        return "the only move"
    if number >= codes.MAX_CLAUSES:
        return _REASONS[number] if clauses or number != codes.BY_FALLBACK else "the lowest card"
    axis, clause = clauses[number]
    return f"{axis} clause {number - [axis for axis, _ in clauses].index(axis) + 1}: {clause}"


def _rows(name: str, rows: Sequence[CardsLike] | None, seats: int) -> list[list[int]]:
    with located(name):
        if rows is not None and (isinstance(rows, str) or len(rows) != seats):
            raise InputError(f'give a list with one entry for each of the {seats} seats; "" is no cards')
        return [read_cards(row) for row in rows or [""] * seats]


class Game(Table):
    """Make one with `deal`, `from_position` or `from_record`. Seats count from 0, clockwise from the dealer's left."""

    seated: tuple[Strategy, ...] = ()  # by seat, for a game that was dealt

    @classmethod
    def deal(
        cls,
        *,
        seed: Count,
        game: Count = 1,
        players: Count = USUAL_PLAYERS,
        rules: RulesLike = "classic",
        with_: HouseRules = (),
        strategies: Strategies | None = None,
    ) -> Self:
        """Game number `game` of the run with these arguments, after the strategies have made their exchanges."""
        rules = load_rules(rules, with_)
        arm = Arm.mixed(rules, read_lineup(strategies, read_players(players, rules)))
        with located("--game"):
            number = read_count(game, 1, MAX_GAMES) - 1
        library, workspace = PlanLibrary(), np.zeros(1, WORKSPACE)
        arms = encode_arm(arm, library)
        arms["remembers"] = True
        deal_game(workspace, arms, *library.arrays(), read_seed(seed) or 0, number)
        dealt = cls(rules, workspace)
        dealt.seated = tuple(arm.chairs[chair] for chair in dealt._state["players"]["chair"][: len(arm.chairs)])
        return dealt

    @classmethod
    def from_position(
        cls,
        hands: Sequence[CardsLike],
        *,
        face_up: Sequence[CardsLike] | None = None,
        face_down: Sequence[CardsLike] | None = None,
        known: Sequence[CardsLike] | None = None,
        pile: CardsLike = "",
        stock: CardsLike = "",
        gone: CardsLike = "",
        to_move: int = 0,
        clockwise: bool = True,
        rules: RulesLike = "classic",
        with_: HouseRules = (),
        seed: Count = 0,
    ) -> Self:
        """Any position. The pile reads bottom to top; the stock and face-down cards are taken from the left.

        `seed` serves strategies that use chance.
        """
        rules = load_rules(rules, with_)
        given = {"hands": hands, "face_up": face_up, "face_down": face_down, "known": known}
        layers = zip(*(_rows(name, rows, len(hands)) for name, rows in given.items()), strict=True)
        seats = [Layers(*seat) for seat in layers]
        position = Position(seats, read_cards(stock), read_cards(pile), read_cards(gone), to_move, clockwise)
        return cls._seeded(rules, load_position(position, rules), seed, position.pile)

    @classmethod
    def from_record(
        cls,
        record: Mapping[str, Any],
        *,
        moves: int | None = None,
        rules: RulesLike = "classic",
        with_: HouseRules = (),
        seed: Count = 0,
    ) -> Self:
        """The game after a record's first `moves` moves, or all of them. Raises IllegalMoveError at a wrong one."""
        rules, parsed = load_rules(rules, with_), parse_record(record)
        game = cls._seeded(rules, opening_workspace(parsed, rules), seed)
        with located("moves"):
            count = None if moves is None else read_count(moves, 0, len(parsed.turns))
        follow(game, parsed, game.apply, count)
        return game

    @classmethod
    def _seeded(cls, rules: Rules, workspace: Array, seed: Count, pile: list[int] | None = None) -> Self:
        streams = np.random.SeedSequence(read_seed(seed)).generate_state(codes.MAX_PLAYERS, np.uint64)
        workspace[0]["games"][REAL]["players"]["stream"] = streams
        return cls(rules, workspace, pile)

    def copy(self) -> Self:
        twin = super().copy()
        twin.seated = self.seated
        return twin

    def _decide(self, strategy: StrategyLike | None) -> tuple[Move, str, int]:
        """The move, its reason, and where the mover's random stream stands after it."""
        if self.over:
            raise IllegalMoveError("the game is over")
        chooser = load_strategy(strategy or (self.seated[self.seat] if self.seated else "lowest"))
        library, trial = PlanLibrary(), self._workspace.copy()
        players = trial[0]["games"][REAL]["players"]
        players["plan"] = library.add(lower(chooser, self.rules))
        moves = np.zeros(1, np.int64)
        choose_moves(trial, self._encoded_rules, library.arrays()[0], moves, np.zeros(1, np.int64))
        return int(moves[0]) & MOVE_BITS, _reason(chooser, int(moves[0])), players["stream"][self.seat]

    def suggest(self, strategy: StrategyLike | None = None) -> Suggestion:
        """What a strategy would do now, and why: by default the one in this seat, or else `lowest`."""
        move, reason, _ = self._decide(strategy)
        return Suggestion(write_move(move), reason)

    def play(self, strategy: StrategyLike | None = None) -> Event:
        """Make the move that `suggest` names."""
        move, _, stream = self._decide(strategy)
        self._state["players"]["stream"][self.seat] = stream
        return self._step(move)
