"""What the page can ask for. Every change is on disk before it is answered, or else has not happened."""

import random
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from ..analysis.experiments.review.game_review import Verdict
from ..errors import InputError, located
from ..play.game import boards_of
from ..play.hints import hints
from ..play.judge import USUAL_DEPTH
from ..play.lineup import MAX_SEED
from ..play.reasons import why_best
from ..sim.rules.ranks import check_seats
from ..sim.rules.schema import Rules
from . import replies
from .menu import Menu
from .replies import JUDGE, Reply
from .saved_games import Log, SavedGames
from .sitting import Sitting


class OutOfStepError(InputError):
    """The page is behind the game, as when that is open twice."""


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Host:
    def __init__(self, menu: Menu, saved: SavedGames, seed: int | None) -> None:
        self._menu, self._saved, self._seed = menu, saved, seed
        self._lock = threading.RLock()
        self._current: Sitting | None = None  # as it is on disk

    @contextmanager
    def _at(self, number: int, step: int | None = None) -> Iterator[Sitting]:
        with self._lock:
            if not self._current or self._current.number != number:
                game = self._saved.read(number)
                with located(f"game {number}"):
                    self._current = Sitting(number, game.record.rules, game.log, self._menu)
            if step not in (None, len(self._current.scenes)):
                raise OutOfStepError("the game has moved on in another window")
            try:
                yield self._current
            except BaseException:
                self._current = None  # it may be half changed
                raise

    def _keep(self, sitting: Sitting) -> Sitting:
        self._saved.write(sitting.number, sitting.record(), sitting.log)
        self._current = sitting
        return sitting

    def unfinished(self) -> int | None:
        """The latest game, if it is still going on."""
        with suppress(InputError):  # the history says what is wrong with it
            for number in self._saved.numbers()[-1:]:
                return None if self._saved.read(number).log.over else number
        return None

    def deal(self, rules: Rules, opponents: list[str]) -> Reply:
        check_seats(rules, len(opponents) + 1)
        names = [self._menu.opponent(name).name for name in opponents]
        seed = secrets.randbelow(MAX_SEED) if self._seed is None else self._seed
        with self._lock:
            number = self._saved.next_number()
            seat = random.Random(f"{seed} {number}").randrange(len(names) + 1)
            log = Log(seed=seed, deal=number, seat=seat, opponents=names, started=_now())
            sitting = Sitting(number, rules, log, self._menu)
            sitting.let_others_play()
            return replies.table(self._keep(sitting), 0)

    def deal_again(self, number: int) -> Reply:
        with self._at(number) as sitting:
            sitting.check_opponents()
            return self.deal(sitting.game.rules, sitting.log.opponents)

    def table(self, number: int) -> Reply:
        with self._at(number) as sitting:
            return replies.table(sitting)

    def move(self, number: int, step: int, move: str, cards: list[str], tutor: bool) -> Reply:
        """A tutor holds a blunder back, and answers with a `query`."""
        with self._at(number, step) as sitting:
            if tutor:
                judged = Verdict.on(sitting.game, sitting.game.copy().apply(move).move, JUDGE, USUAL_DEPTH)
                if judged.mark == "blunder":
                    sitting.log.hints += 1
                    return {"query": replies.verdict(self._keep(sitting), judged)}
            sitting.play(move, cards)
            return replies.table(self._keep(sitting), step)

    def hint(self, number: int, step: int) -> Reply:
        with self._at(number, step) as sitting:
            method, moves = hints(sitting.game, JUDGE, USUAL_DEPTH)
            sitting.log.hints += 1
            why = why_best(boards_of(sitting.game), moves)
            return {"options": replies.options(self._keep(sitting), moves), "method": method, "why": why}

    def undo(self, number: int, step: int) -> Reply:
        with self._at(number, step) as sitting:
            if sitting.game.over:
                raise InputError("the game is over; its review lets you play on from any move")
            earlier = sitting.before(len(sitting.moments) - 1, number, undos=sitting.log.undos + 1)
            return replies.table(self._keep(earlier))

    def review(self, number: int) -> Reply:
        with self._at(number) as sitting:
            if not sitting.game.over:
                raise InputError("this game is still going on; its review comes after it")
            return replies.review(sitting)

    def play_on(self, number: int, decision: int) -> Reply:
        """As a new game, so that the old one stays as it was."""
        with self._at(number) as sitting:
            branch = sitting.before(
                decision, self._saved.next_number(), branch_of=number, started=_now(), hints=0, undos=0
            )
            return replies.table(self._keep(branch))
