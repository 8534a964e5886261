"""A game among several people. Nobody waits for another's exchange, and the time for jumping in is always the same."""

import time
from collections.abc import Callable, Sequence

from ..errors import InputError
from ..play.game import Game
from ..play.view import Event
from .host import OutOfStepError, check_step
from .sitting import Sitting

JUMP_SECONDS = 2.5
_LETTING_GO = {"exchange": "lowest,swap=none", "jump": "lowest,jump=never"}  # in the phases that ask several at once


class SharedGame:
    """It has no lock and no clock of its own: `open_window` must see that `close_window` is called in time."""

    def __init__(self, sitting: Sitting, open_window: Callable[[], None], seconds: float) -> None:
        self.sitting, self.game, self._open_window, self._seconds = sitting, sitting.game, open_window, seconds
        self.handed_over: set[int] = set()  # the people's seats that a bot plays for now
        self._answers: dict[int, tuple[str, Sequence[str]]] = {}  # by seat, those that wait until the game asks
        self._closes_at: float | None = None

    @property
    def window(self) -> float | None:
        """The seconds left for jumping in."""
        return None if self._closes_at is None else max(self._closes_at - time.monotonic(), 0)

    def _is_person(self, seat: int) -> bool:
        return seat in self.sitting.chairs and seat not in self.handed_over

    def asked(self, seat: int) -> Game | None:
        """The game at this person's question, if they have one. Any who would be asked first have let it go."""
        game, phase = self.game, self.game.phase
        if not self._is_person(seat) or seat in self._answers or (self.window is not None and phase != "jump"):
            return None
        if phase in _LETTING_GO:
            game = game.copy()
            while game.phase == phase and game.seat != seat:
                game.play(_LETTING_GO[phase])
        return game if game.phase == phase and game.seat == seat and not game.over else None

    def question_for(self, seat: int, step: int) -> Game:
        check_step(self.sitting.chairs[seat], step)
        if not (asked := self.asked(seat)):
            raise OutOfStepError("it is not your move")
        return asked

    def answer(self, seat: int, step: int, move: str, cards: Sequence[str]) -> None:
        made = self.question_for(seat, step).copy().apply(move).move
        self._answers[seat] = made, self.sitting.chairs[seat].own(cards)

    def hand_over(self, seat: int, to_bot: bool) -> None:
        if seat not in self.sitting.chairs or seat == self.sitting.log.seat:
            raise InputError("that is no guest's seat")
        self.handed_over = self.handed_over | {seat} if to_bot else self.handed_over - {seat}

    def close_window(self) -> None:
        self._closes_at = None

    def _by_bot(self) -> Event:
        """A strategy that fails must not stop everyone's game."""
        try:
            return self.sitting.let_bot_play()
        except InputError:
            return self.sitting.make(self.game.suggest("lowest").move)

    def _decide(self) -> bool:
        """Make the next decision, and say whether it was one. A person who has not jumped by now has passed."""
        game, seat, was_jump = self.game, self.game.seat, self.game.phase == "jump"
        if seat in self._answers:
            event = self.sitting.make(*self._answers.pop(seat))
        elif not self._is_person(seat):
            event = self._by_bot()
        elif was_jump:
            event = self.sitting.make("pass")
        else:
            return False
        if was_jump and event.move == "pass":
            return True
        if was_jump:
            self._answers.clear()
        # It opens by what everyone can see, and so whether or not anyone could jump.
        if game.rules.out_of_turn != "off" and game.phase in ("turn", "jump") and game.view(seat).pile:
            self._closes_at = time.monotonic() + self._seconds
            self._open_window()
        return True

    def play_on(self) -> None:
        while not self.game.over and self._closes_at is None and self._decide():
            pass
