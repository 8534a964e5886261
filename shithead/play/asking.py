"""What a strategy would do at the end of a record, with the memory that it would have had from playing it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any

import numpy as np

from ..errors import InputError, located
from ..sim import codes
from ..sim.boards import Boards
from ..sim.core import Array
from ..sim.records.notation import read_move
from ..sim.records.notes import is_unseen_in
from ..sim.records.positions import Question, load_position
from ..sim.records.record import Record, Warn, doubts_about, own_rules, parse_record
from ..sim.records.referee import Referee
from ..sim.records.screening import UNREADABLE, Screener
from ..sim.rules.ranks import has_exchange
from ..sim.rules.schema import Rules
from ..sim.words import folded, read_count, read_table
from ..strategies.learned.network import Network
from ..strategies.strategy import Strategy, looks_ahead
from .game import Game, boards_of
from .lineup import MAX_GAMES
from .suggestions import ask, encoded

_screener = lru_cache(maxsize=16)(Screener)


def _is_pass(move: object) -> bool:
    return type(move) is list and len(move) == 2 and move[1] == "pass"


def _as_a_record(given: Any) -> tuple[dict[str, Any], list[Any], bool]:
    """Without what only a request may have: passes, of which the last come apart, and a `+` that leaves a turn open.

    Its `finish` goes too, since that may be of a longer record.
    """
    record = {key: value for key, value in read_table(given).items() if folded(key) != "finish"}
    if not isinstance(moves := record.get("moves"), list):
        return record, [], False
    passing = [seat for seat, _ in takewhile(_is_pass, reversed(moves))][::-1]
    record["moves"] = turns = [move for move in moves if not _is_pass(move)]
    match turns:
        case [*_, [seat, str(turn), *seen]] if turn.rstrip().endswith("+"):
            turns[-1] = [seat, turn.rstrip()[:-1], *seen]
            return record, passing, not passing
    return record, passing, False


def _bots_of_run(record: Mapping[str, Any], rules: Rules, seats: int, strategy: Strategy, seed: int) -> Array:
    """Each seat's source of chance in that game of a run, after its exchange."""
    with located("game"):
        number = read_count(record.get("game", 1), 1, MAX_GAMES)
    dealt = Game.deal(seed=seed, game=number, players=seats, rules=rules, strategies=strategy)
    return boards_of(dealt).array["bots"]


@lru_cache(maxsize=16)
def _quick_twin(strategy: Strategy) -> Strategy:
    """One that is quick to ask, and remembers much what this one would."""
    if not (looks_ahead(strategy) or strategy.function):
        return strategy
    return Strategy(network=strategy.network and Network(strategy.network.weights))


class Followed:
    """The `game` at the end of a record or notes. With a run's `seed`, chance falls as it did in that run."""

    def __init__(self, record: Any, rules: Rules | None, strategy: Strategy, seed: int | None, warn: Warn) -> None:
        self._record, self._passing, self._is_open = _as_a_record(record)
        self._strategy, self._seed = strategy, None if strategy.function else seed
        self._thinker = _quick_twin(strategy) if self._seed is None else strategy
        self.game = self._followed_quickly(rules, warn) or self._followed(
            parse_record(self._record, rules, notes=True, warn=warn)
        )
        if self._seed is None:  # or a strategy that varies its play would vary it alike each time round
            boards_of(self.game).array["bots"]["stream"] = self.game.turns * 0x9E3779B9

    def _seat_bots(self, boards: Boards) -> None:
        if self._seed is not None:
            seats = int(boards.state["seats"])
            boards.array["bots"] = _bots_of_run(self._record, boards.rules, seats, self._strategy, self._seed)

    def _followed_quickly(self, given: Rules | None, warn: Warn) -> Game | None:
        """In two calls of the kernel, for a whole and legal record that is written as we would write it."""
        try:
            screener = _screener(given or own_rules(json.dumps(self._record.get("rules")))[0])
            written = screener.set_up(self._record)
        except UNREADABLE:
            return None
        boards, start = screener.boards, bytes(screener.memory)
        if written is None or self._passing or boards.apply_written(written) or not screener.has_lead(self._record):
            return None
        if boards.state["phase"] == codes.MATCH and not self._is_open:
            written = np.append(written, [[codes.NOBODY, stop := read_move("stop", boards.pack)]], axis=0)
            boards.apply(stop)
        seat, screener.memory[:] = int(boards.state["seat"]), start
        self._seat_bots(boards)
        boards.rethink(*encoded(self._thinker, boards.rules), written, seat)
        for doubt in doubts_about(self._record, given):
            warn(doubt)
        return Game(boards)

    def _followed(self, record: Record) -> Game:
        referee = Referee(record)
        game, state = Game(referee.boards, start=record), referee.boards.state
        self._seat_bots(referee.boards)

        def apply(decision: str) -> None:
            if not (game.over or is_unseen_in(state["players"][game.seat]["hand"])):
                ask(self._thinker, referee.boards)
            game.apply(decision)

        referee.follow(apply, leaves_open=self._is_open)
        for seat in self._passing:
            referee.pass_for_unseen_hands(apply)
            if seat == game.seat:
                apply("pass")
        referee.pass_for_unseen_hands(apply)
        return game


def at_exchange(record: Any, rules: Rules | None, seat: int, warn: Warn) -> Game:
    """A record's deal as it was dealt, with this seat about to choose its face-up cards."""
    dealt = parse_record({"moves": [], "lead": 0} | dict(read_table(record)), rules, notes=True, warn=warn)
    seats, rules = dealt.position.seats, dealt.rules
    if seat >= len(seats) or codes.NO_RANK in seats[seat].hand:
        raise InputError(f"the deal does not give the hand of seat {seat}")
    if not has_exchange(rules) or len(seats[seat].hand + seats[seat].face_up) != rules.hand + rules.face_up:
        raise InputError(f"there is no such exchange under {rules.name}")
    position = replace(dealt.position, to_move=seat, question=Question("exchange"))
    return Game(load_position(position, rules), start=dealt)
