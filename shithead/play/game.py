"""The public `Game`: one game, stepped through the same kernel that plays millions."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple, Self

import numpy as np

from ..errors import IllegalMoveError, InputError, flag, located
from ..sim.boards import OTHER_VERSION, Boards
from ..sim.cards import CardsLike
from ..sim.codes import EVERYTHING, EXCHANGE, MAX_PLAYERS, NOBODY, OVER, PHASES
from ..sim.core import AT_OPENING, GAME_OVER, IN_PLAY, REFUSALS, Array, Board, Move, rank_of, without_reason
from ..sim.records.notation import cards_in, decisions_in, read_move, turns_of, write_move
from ..sim.records.notes import is_unseen_in, unnamed_turned_card
from ..sim.records.positions import Layers, Position, finish_in, load_position, read_question
from ..sim.records.record import Record, dealt_record, parse_record, record_as_dict
from ..sim.records.referee import Referee
from ..sim.rules.conflicts import load_rules
from ..sim.rules.loader import HouseRules, RulesLike
from ..sim.rules.pack import Pack
from ..sim.rules.ranks import pack_of
from ..sim.rules.rule_sheet import with_burn_count
from ..sim.words import read_count, read_list
from ..strategies.lookup import StrategyLike, load_strategy
from ..strategies.plans import PlanLibrary
from ..strategies.strategy import Strategy, misfits
from .arm import Arm, encode_arm
from .callers import Caller
from .judge import USUAL_DEPTH, Judge, read_depth
from .lineup import MAX_GAMES, USUAL_PLAYERS, Count, Strategies, read_lineup, read_players, read_seed
from .questions import Questions
from .suggestions import Suggestion, ask, is_for_function, reason_for
from .view import Event, View, as_seen_by, event_of, view_of


class _Step(NamedTuple):
    board_before: bytes
    move: Move
    event: Event
    drawn: tuple[str, ...]


def _rows(name: str, rows: Sequence[CardsLike] | None, seats: int, pack: Pack) -> list[list[int]]:
    with located(name):
        if rows is not None and (isinstance(rows, str) or len(rows) != seats):
            raise InputError(f'give a list with one entry for each of the {seats} seats; "" is no cards')
        return [pack.read(row) for row in rows or [""] * seats]


class Game:
    """Make one with `deal`, `from_position` or `from_record`. Seats count from 0, clockwise from the dealer's left."""

    def __init__(self, boards: Boards, seated: Iterable[Strategy] = (), start: Record | None = None):
        self.rules = boards.rules
        self.seated = tuple(seated)  # by seat, for a game that was dealt
        self._start, self._boards, self._state, self._pack = start, boards, boards.state, boards.pack
        self._steps: list[_Step] = []
        self._name, self._board = "a game", boards.array.view(np.uint8).data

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
        exchanging: int | Iterable[int] = (),
    ) -> Self:
        """Game number `game` of the run with these arguments. The `exchanging` seats have yet to exchange."""
        rules, library = load_rules(rules, with_), PlanLibrary(takes_functions=True)
        arm = Arm.mixed(rules, read_lineup(strategies, read_players(players, rules)))
        with located(flag("game")):
            number = read_count(game, 1, MAX_GAMES) - 1
        with located("exchanging"):
            waiting = {read_count(seat, 0, len(arm.chairs) - 1) for seat in read_list(exchanging)}
        for warning in misfits(arm.chairs, rules):
            logging.getLogger("shithead").warning(warning)
        arms, boards = encode_arm(arm, library), Boards(rules)
        arms["remembers"] = EVERYTHING
        boards.deal(arms, np.array([0]), read_seed(seed) or 0, np.array([number]))
        chairs = boards.array[0]["bots"]["chair"][: len(arm.chairs)]
        dealt = cls(boards, (arm.chairs[chair] for chair in chairs))
        dealt._name = f"game {number + 1} of seed {read_seed(seed) or 0}"
        for seat in range(len(chairs)):
            if seat not in waiting and dealt._state["phase"] == EXCHANGE:
                dealt._state["seat"] = seat
                dealt.play()
        dealt._steps.clear()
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
        opening: bool = False,
        called_lower: bool = False,
        last_layer: int | None = None,
        phase: str = "turn",
        pending: Mapping[str, Any] | None = None,
        rules: RulesLike = "classic",
        with_: HouseRules = (),
        seed: Count = 0,
    ) -> Self:
        """Any position. The pile reads bottom to top; the stock and face-down cards are taken from the left.

        `opening` makes it the first move, which some rules bind. `seed` serves strategies that use chance. A
        `phase` other than a turn takes `pending` as `sim vectors` writes it.
        """
        rules = load_rules(rules, with_)
        pack = pack_of(rules)
        given = {"hands": hands, "face_up": face_up, "face_down": face_down, "known": known}
        layers = zip(*(_rows(name, rows, len(hands), pack) for name, rows in given.items()), strict=True)
        seats = [Layers(*seat) for seat in layers]
        question = replace(
            read_question(phase, pending, pack),
            called_lower=called_lower,
            last_layer=NOBODY if last_layer is None else last_layer,
        )
        position = Position(
            seats, pack.read(stock), pack.read_laid(pile), pack.read(gone), to_move, clockwise, question
        )
        return cls(load_position(position, rules, AT_OPENING if opening else IN_PLAY))._seeded(seed)

    @classmethod
    def from_record(
        cls,
        record: Mapping[str, Any],
        *,
        moves: int | None = None,
        rules: RulesLike | None = None,
        with_: HouseRules = (),
        seed: Count = 0,
    ) -> Self:
        """The game after a record's first `moves` moves, or all of them. Raises IllegalMoveError at a wrong one.

        With no rules given, they are the record's own, or else classic. It may be one player's notes, with `?`.
        """
        given = None if rules is None and not with_ else load_rules("classic" if rules is None else rules, with_)
        parsed = parse_record(record, given, notes=True)
        referee = Referee(parsed)
        game = cls(referee.boards, start=parsed)._seeded(seed)
        with located("moves"):
            count = None if moves is None else read_count(moves, 0, len(parsed.turns))
        referee.follow(game.apply, count)
        referee.pass_for_unseen_hands(game.apply)
        return game

    def _seeded(self, seed: Count) -> Self:
        streams = np.random.SeedSequence(read_seed(seed)).generate_state(MAX_PLAYERS, np.uint64)
        self._boards.array["bots"]["stream"] = streams
        return self

    def __getstate__(self) -> tuple[Any, ...]:
        return copy(self._boards), self.seated, self._start, list(self._steps)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if not isinstance(state[0], Boards):
            raise InputError(OTHER_VERSION)
        Game.__init__(self, *state[:3])
        self._steps = state[3]

    def copy(self) -> Self:
        """An independent game at the same position."""
        return copy(self)

    @property
    def seat(self) -> int:
        """The seat whose decision it is."""
        return int(self._state["seat"])

    @property
    def phase(self) -> str:
        """What that seat is asked: `exchange`, `stack`, `turn`, `match`, `call`, `target`, `answer` or `jump`."""
        return PHASES[self._state["phase"]]

    @property
    def turns(self) -> int:
        return int(self._state["turns"])

    @property
    def over(self) -> bool:
        return int(self._state["phase"]) == OVER

    @property
    def unfinished(self) -> bool:
        """Whether the game was cut off at `max_turns`."""
        return self.over and len(self.finish) < (1 if self.rules.end == "first-wins" else int(self._state["seats"]) - 1)

    @property
    def finish(self) -> list[int]:
        """The seats that have gone out, in order."""
        return finish_in(self._state)

    @property
    def losers(self) -> list[int]:
        """Whoever holds cards when a `last-loses` game is over."""
        judged = self.over and self.rules.end == "last-loses"
        return [seat for seat in range(self._state["seats"]) if judged and seat not in self.finish]

    def view(self, seat: int | None = None) -> View:
        """What a player knows; by default, the one to move."""
        self._check_hand(seat := self._read_seat(seat))
        return view_of(self._boards.knowledge(seat), self._pack)

    def events(self, seat: int | None = None) -> list[Event]:
        """The decisions so far as a player saw them, with the cards that they drew; by default, the one to move."""
        return as_seen_by(self._read_seat(seat), [(step.event, step.drawn) for step in self._steps])

    def legal_moves(self) -> list[str]:
        """Every decision open to the player in `seat`, as it is written."""
        if not self.over:
            self._check_hand(self.seat)
        return self._written_moves()

    def chances(self, strategy: StrategyLike = "champion", *, depth: str | None = None) -> dict[str, float]:
        """Each legal move with a learned player's estimate of the chance of losing after it, best first.

        Under `first-wins` it is the chance of not winning. It rests only on what the player in `seat` knows. It is
        the network's first look, unless the judge is given a `depth` of quick, normal or deep, or the player searches.
        """
        chooser = self._chooser(strategy)
        depth = read_depth(depth) or (USUAL_DEPTH if chooser.network and chooser.network.search else None)
        return {move: each.losing for move, each in Judge(chooser).of_written(self._boards, depth)[1].items()}

    def apply(self, move: str) -> Event:
        """Make a decision, or raise IllegalMoveError with the reason and change nothing."""
        return self._step(read_move(str(move), self._pack), bytes(self._board))

    def suggest(self, strategy: StrategyLike | None = None) -> Suggestion:
        """What a strategy would do now, and why: by default the one in this seat, or else `lowest`."""
        chooser, before = self._chooser(strategy), bytes(self._board)
        move, self._board[:] = self._ask(chooser), before
        reason = with_burn_count(reason_for(chooser, move, self.phase), self.rules)
        return Suggestion(write_move(without_reason(move), self._pack), reason)

    def play(self, strategy: StrategyLike | None = None) -> Event:
        """Make the decision that `suggest` names."""
        before = bytes(self._board)
        return self._step(without_reason(self._ask(self._chooser(strategy))), before)

    def undo(self) -> Event:
        """Take back the last decision, and say what it had done."""
        if not self._steps:
            raise IllegalMoveError("there is no decision to take back")
        self._board[:], _, event, _ = self._steps.pop()
        return event

    def record(self) -> dict[str, Any]:
        """The game so far, as `from_record` and `sim replay` read it. It shows every card."""
        if not (self._start or self.seated):
            raise InputError("a record starts from a deal, and this game was made from a position")
        if self.phase == "exchange":
            raise InputError("a record starts after the exchange, which is still going on")
        turns = turns_of([step.event.seat for step in self._steps], [step.move for step in self._steps], self._pack)
        start = self._start or dealt_record(self._state, self.rules)
        opened = self.copy()
        while opened.phase == "stack":  # the lead, as it would be if nobody stacked any more
            opened.apply("pass")
        position = replace(start.position, to_move=int(opened._state["lead"]))
        seen = {number: cards for number, cards in start.seen.items() if number <= self._moves_as_noted(turns)}
        return record_as_dict(replace(start, position=position, turns=turns, finish=self.finish, seen=seen))

    def _moves_as_noted(self, turns: list[tuple[int, str]]) -> int:
        """How many of these are the first moves of the notes, whose remarks on the cards seen then still hold."""
        pairs = zip(turns, self._start.turns if self._start else (), strict=False)
        first_moves = ({read_move(decisions_in(turn)[0], self._pack) for _, turn in pair} for pair in pairs)
        return len(list(takewhile(lambda moves: len(moves) == 1, first_moves)))

    def _read_seat(self, seat: int | None) -> int:
        with located("seat"):
            return self.seat if seat is None else read_count(seat, 0, int(self._state["seats"]) - 1)

    def _chooser(self, strategy: StrategyLike | None) -> Strategy:
        if self.over:
            raise IllegalMoveError(REFUSALS[GAME_OVER])
        self._check_hand(self.seat)
        return self.seated[self.seat] if self.seated and not strategy else load_strategy(strategy or "lowest")

    def _check_hand(self, seat: int) -> None:
        if self._start and is_unseen_in(self._state["players"][seat]["hand"]):
            raise InputError(f"these notes have a ? in the hand of seat {seat}, so what that player knows is not known")

    def _ask(self, strategy: Strategy) -> Move:
        if not is_for_function(strategy, self.phase):
            return ask(strategy, self._boards)
        questions = Questions(self._boards, int(self._state["seats"]), lambda _: self._name)
        return int(Caller(strategy, questions).moves(np.array([0]), np.array([self.seat]))[0])

    def _written_moves(self) -> list[str]:
        return [write_move(move, self._pack) for move in self._boards.legal().tolist()]

    def _step(self, move: Move, board_before: bytes) -> Event:
        seat = self.seat
        if reason := self._boards.apply(move):
            raise IllegalMoveError(self._refusal(reason, move))
        if self._start and (remedy := unnamed_turned_card(self._state)):
            self._board[:] = board_before
            raise InputError(remedy)
        self._steps.append(_Step(board_before, move, *event_of(self._state, seat, move, self._pack)))
        return self._steps[-1].event

    def _refusal(self, reason: int, move: Move) -> str:
        view, legal = view_of(self._boards.knowledge(self.seat), self._pack), self._written_moves()
        words = REFUSALS[reason].format(
            rules=self.rules,
            view=view,
            cards=self._pack.written(cards_in(move, self._pack)),
            card=self._pack.with_article(rank_of(move)),
            top=view.top and self._pack.with_article(self._pack.names.index(view.top)),
            layer="hand" if view.hand else "face-up row",
            held=" ".join(view.hand or view.seats[view.seat].face_up),
        )
        return f"{words} (legal: {', '.join(legal[:20])}{', ...' if legal[20:] else ''})" if legal else words


def boards_of(game: Game) -> Boards:
    """Its state, hidden cards and all. This is no method, since those of `Game` are public."""
    return game._boards


def decisions_of(game: Game) -> list[tuple[Array, Move]]:
    """Each move so far, with the state before it."""
    return [(np.frombuffer(step.board_before, Board.dtype)[0]["game"], step.move) for step in game._steps]
