"""What the keeper's page can ask for. Every change is on disk before it is answered, or else has not happened."""

import random
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

from ..analysis.store.saved_games import PRACTICE, Log, SavedGames
from ..errors import InputError
from ..play.lineup import MAX_SEED
from ..sim.rules.schema import Rules
from . import judging, replies
from .menu import Menu
from .replies import Reply
from .sitting import Chair, Sitting


class OutOfStepError(InputError):
    """An answer is to a question that is no longer asked, as when a game is open twice."""


def check_step(chair: Chair, step: int) -> None:
    if step != chair.step:
        raise OutOfStepError("the game has moved on in another window")


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Host:
    def __init__(self, menu: Menu, saved: SavedGames, seed: int | None) -> None:
        self.menu, self.saved, self._seed = menu, saved, seed
        self.lock = threading.RLock()
        self.shared: int | None = None  # the game that friends are playing, which only their party may touch
        self._current: Sitting | None = None  # as it is on disk
        self._has_dealt = False

    def _check_not_shared(self, number: int) -> None:
        if number == self.shared:
            raise InputError(f"game {number} is still being played with your friends")

    def opened(self, number: int) -> Sitting:
        game = self.saved.read(number)
        rules = game.rules
        try:
            return Sitting(number, rules, game.log, self.menu)
        except (InputError, TypeError):  # whose words could tell the cards
            raise InputError(f"{game.file_name}: it is damaged: its moves cannot be followed") from None

    @contextmanager
    def _at(self, number: int, step: int | None = None) -> Iterator[Sitting]:
        with self.lock:
            self._check_not_shared(number)
            if not self._current or self._current.number != number:
                self._current = self.opened(number)
            try:
                if not self._current.game.over and self._current.game.seat != self._current.log.seat:
                    self._current.check_opponents()  # friends have left it, and their stand-ins take over
                    self._current.let_others_play()
                    self._keep(self._current)
                if step is not None:
                    check_step(self._current.keeper, step)
                yield self._current
            except BaseException:
                self._current = None  # it may be half changed
                raise

    def _keep(self, sitting: Sitting) -> Chair:
        self.saved.write(sitting.number, sitting.record(), sitting.log)
        self._current = sitting
        return sitting.keeper

    def opening(self) -> Reply:
        """The latest game if it is still going on, and whether the page should open at it."""
        with suppress(InputError):  # the history says what is wrong with it
            for game in map(self.saved.read, self.saved.numbers()[-1:]):
                if not game.log.over and game.number != self.shared:
                    is_wanted = self._has_dealt or self.menu.allows(game.rules, game.log.opponents)
                    return {"unfinished": game.number, "resumes": is_wanted}
        return {"unfinished": None, "resumes": False}

    def new_log(self, rules: Rules, opponents: list[str]) -> Log:
        """For the next game's number, which is its `deal`."""
        self.menu.check_room(rules, len(opponents) + 1)
        names, number = [self.menu.opponent(name).name for name in opponents], self.saved.next_number()
        seed, self._has_dealt = secrets.randbelow(MAX_SEED) if self._seed is None else self._seed, True
        seat = random.Random(f"{seed} {number}").randrange(len(names) + 1)
        return Log(seed=seed, deal=number, seat=seat, opponents=names, started=_now())

    def _begin(self, number: int, rules: Rules, log: Log) -> Reply:
        sitting = Sitting(number, rules, log, self.menu)
        sitting.let_others_play()
        return replies.table(self._keep(sitting), 0)

    def deal(self, rules: Rules, opponents: list[str]) -> Reply:
        with self.lock:
            log = self.new_log(rules, opponents)
            return self._begin(log.deal, rules, log)

    def practise(self, rules: Rules, position: dict[str, Any], opponent: str) -> Reply:
        """In the place of the last game from a position, whose steps it does not share."""
        with self.lock:
            undos, opponents = 0, [self.menu.opponent(opponent).name] * (len(position["hands"]) - 1)
            with suppress(InputError):
                undos = self.saved.read(PRACTICE).log.undos + 1
            log = Log(seed=0, deal=1, seat=0, opponents=opponents, started=_now(), undos=undos, position=position)
            return self._begin(PRACTICE, rules, log)

    def deal_again(self, number: int) -> Reply:
        with self._at(number) as sitting:
            sitting.check_opponents()
            return self.deal(sitting.game.rules, sitting.log.opponents)

    def table(self, number: int) -> Reply:
        with self._at(number) as sitting:
            return replies.table(sitting.keeper)

    def move(self, number: int, step: int, move: str, cards: list[str], tutor: bool) -> Reply:
        """A tutor holds a blunder back, and answers with a `query`."""
        with self._at(number, step) as sitting:
            if tutor and (judged := judging.verdict_on(sitting.game, move)).mark == "blunder":
                sitting.log.hints += 1
                return {"query": judging.verdict(self._keep(sitting), judged)}
            seen = len(sitting.keeper.scenes)
            sitting.play(move, cards)
            return replies.table(self._keep(sitting), seen)

    def hint(self, number: int, step: int) -> Reply:
        with self._at(number, step) as sitting:
            hint = judging.hint(sitting.keeper, sitting.game)
            sitting.log.hints += 1
            self._keep(sitting)
            return hint

    def undo(self, number: int, step: int) -> Reply:
        with self._at(number, step) as sitting:
            if sitting.game.over:
                raise InputError("the game is over; its review lets you play on from any move")
            log = sitting.log_before(len(sitting.keeper.moments) - 1, undos=sitting.log.undos + 1)
            return replies.table(self._keep(Sitting(number, sitting.game.rules, log, self.menu)))

    @contextmanager
    def _finished(self, number: int, then: str) -> Iterator[Sitting]:
        with self._at(number) as sitting:
            if number == PRACTICE:
                raise InputError("a game from a typed position has no review")
            if not sitting.game.over:
                raise InputError(f"this game is still going on; {then}")
            yield sitting

    def review(self, number: int) -> Reply:
        with self._finished(number, "its review comes after it"):
            sitting = self.opened(number)
        return judging.review(sitting.keeper)  # which is too slow to make everyone wait for

    def play_on(self, number: int, decision: int) -> Reply:
        """As a new game, so that the old one stays as it was."""
        with self._finished(number, "playing on from an earlier move would show its cards") as sitting:
            fresh = {"started": _now(), "hints": 0, "undos": 0, "people": {}, "stood_in": []}
            log = sitting.log_before(decision, branch_of=number, **fresh)
            return replies.table(self._keep(Sitting(self.saved.next_number(), sitting.game.rules, log, self.menu)))

    def delete(self, number: int) -> Reply:
        with self.lock:
            self._check_not_shared(number)
            self.saved.delete(number)
            self._current = None
        return {"deleted": number}
