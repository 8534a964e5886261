"""The one way in which experiments play games: with progress, precision, checkpoints and Ctrl-C."""

import logging
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any, TypeVar

from ..sim.engines.contest import Tally
from ..sim.engines.threads import Engine
from ..sim.words import listed
from .checkpoints import Checkpoints
from .design import Design
from .estimates import Sums

Item = TypeVar("Item")
Progress = Callable[[str, int, int], None]  # what is being played, games done, games in all

BEFORE_STAGES = -1
FRESH_DEALS_APART = 1 << 40  # more than any stage may play
_STAGES_APART = 1 << 22  # more than any experiment has
FEWEST_FOR_PRECISION, MOST_FOR_PRECISION = 1000, 10**9
LONG_WAIT_SECONDS = 30
STEADY_SECONDS = 2  # of play at full speed, from which the wait is judged


def precision_stops() -> Iterator[int]:
    """The deal counts at which a run may stop. They are fixed, so that no result depends on timing."""
    deals = FEWEST_FOR_PRECISION
    while deals < MOST_FOR_PRECISION:
        yield deals
        deals = -(-deals * 9 // 8000) * 1000
    yield MOST_FOR_PRECISION


def in_words(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} seconds"


class Session:
    """Plays an experiment's stages in order. After a Ctrl-C, `interrupted` is set and the experiment should wind up."""

    def __init__(
        self,
        seed: int,
        engine: Engine,
        progress: Progress | None = None,
        checkpoints: Checkpoints | None = None,
        stop_at: tuple[int, int] | None = None,
    ) -> None:
        self.seed, self.engine, self.checkpoints = seed, engine, checkpoints
        self.stopped_at: tuple[int, int] | None = None
        self.stopped_in = ""  # the label of that stage
        self.notes: list[str] = []
        self.kept = checkpoints.kept if checkpoints else {}  # an experiment's own state, saved for resuming
        self.progress, self._stop_at = progress, stop_at
        self._stage = self._fresh_stages = self._games = 0
        self._seconds = 0.0
        self._asked_to_stop, self._said_how_long = False, ""
        self._usual_handler: Any = None

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *error: object) -> None:
        self._release_ctrl_c()

    @property
    def interrupted(self) -> bool:
        return self.stopped_at is not None

    @property
    def games_per_second(self) -> float | None:
        """The speed of this session's play, without start-up."""
        return self._games / self._seconds if self._games else None

    @property
    def _active_checkpoints(self) -> Checkpoints | None:
        """None after a Ctrl-C: the games played to wind up must not be counted when the run is resumed."""
        return None if self.interrupted else self.checkpoints

    def _catch_ctrl_c(self) -> None:
        """The first Ctrl-C stops at the end of a chunk; a second one stops at once."""

        def ask_to_stop(number: int, frame: object) -> None:
            self._asked_to_stop = True
            self._release_ctrl_c()

        on_main_thread = threading.current_thread() is threading.main_thread()
        is_usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if on_main_thread and is_usual and not self._asked_to_stop:
            self._usual_handler = signal.signal(signal.SIGINT, ask_to_stop)

    def _release_ctrl_c(self) -> None:
        if self._usual_handler:
            signal.signal(signal.SIGINT, self._usual_handler)
            self._usual_handler = None

    def deal_apart(self) -> None:
        """Give the stages that follow the same fresh deals, whichever stages came before. This may be done once."""
        self._fresh_stages = _STAGES_APART

    def keeps_going(self, label: str, done: int, expected: int) -> bool:
        """Report progress and check for Ctrl-C, between steps of work such as training that comes before any stage."""
        self._catch_ctrl_c()
        if self.progress:
            self.progress(label, done, expected)
        if self._asked_to_stop or self._stop_at == (BEFORE_STAGES, done):
            self.stopped_at, self.stopped_in = (BEFORE_STAGES, done), label
        return not self.interrupted

    def play(
        self,
        design: Design,
        games: int | None,
        precision: float | None = None,
        widest: Callable[[Sums], float] | None = None,
        *,
        fresh: bool = False,
        label: str = "Playing",
        engine: Engine | None = None,
    ) -> Sums:
        """Play `games` deals in every arm, or until `widest`, a half-width, is within `precision` points.

        Deals count from the first, as in `sim run`, unless `fresh` asks for some that no other stage plays.
        """
        engine = engine or self._engine_for(design)
        engine.prepare(design.contest)
        self._catch_ctrl_c()
        self._fresh_stages += fresh
        first = self._fresh_stages * FRESH_DEALS_APART if fresh else 0
        saved = self._active_checkpoints
        tally = saved.resume(self._stage, design.contest) if saved else Tally.empty(design.contest)
        stopped_before, expected = self.interrupted, games or FEWEST_FOR_PRECISION

        for stop in [games] if games else precision_stops():
            if stop < tally.deals:
                continue
            tally = self._play_up_to(engine, design, tally, first, stop, label, max(stop, expected))
            if not (precision and widest) or self.interrupted > stopped_before:
                break
            excess = 100 * widest(Sums(design, tally)) / precision
            if excess <= 1:
                break
            expected = min(round(stop * excess**2), MOST_FOR_PRECISION)
        else:
            self.notes.append(f"The intervals were still wider than was asked for at the cap of {tally.deals:,} games.")
        self._stage += 1
        return Sums(design, tally)

    def _engine_for(self, design: Design) -> Engine:
        if not design.functions:
            return self.engine
        from .function_engine import FunctionEngine  # views and events load only for a Python function

        return FunctionEngine(design)

    def each(self, games: Sequence[Item], label: str) -> Iterator[Item]:
        """A stage that takes its games one by one, with progress and Ctrl-C. It keeps no checkpoint."""
        self._catch_ctrl_c()
        for done, game in enumerate(games, 1):
            yield game
            if self.progress:
                self.progress(label, done, len(games))
            if (self._asked_to_stop and not self.interrupted) or self._stop_at == (self._stage, done):
                self.stopped_at, self.stopped_in = (self._stage, done), label
                break
        self._stage += 1

    def _play_up_to(
        self, engine: Engine, design: Design, tally: Tally, first: int, deals: int, label: str, expected: int
    ) -> Tally:
        contest, arms = design.contest, len(design.contest.arms)
        repeats_stop = self._stop_at is not None and self._stop_at[0] == self._stage and self._stop_at[1] <= deals
        if self._stop_at and repeats_stop:
            deals = expected = self._stop_at[1]
        started, seconds_before = time.perf_counter(), self._seconds
        last_size, steady_since, steady_deals = 0, 0.0, 0
        chunks = engine.play(contest, self.seed, first + tally.deals, deals - tally.deals)
        with warnings.catch_warnings(), closing(chunks):
            warnings.filterwarnings("ignore", module="joblib")  # it remarks on chunks left unread after a stop
            for chunk in chunks:
                tally += chunk
                elapsed = time.perf_counter() - started
                self._games, self._seconds = self._games + chunk.deals * arms, seconds_before + elapsed
                if self._active_checkpoints:
                    self._active_checkpoints.advance(self._stage, tally, chunk)
                if self.progress:
                    self.progress(label, tally.deals * arms, expected * arms)
                if chunk.deals > 2 * last_size:  # the engine's chunks are still growing, so this is not full speed
                    steady_since, steady_deals = elapsed, tally.deals
                elif (steady := elapsed - steady_since) > STEADY_SECONDS:
                    self._say_how_long(label, design, expected - tally.deals, steady / (tally.deals - steady_deals))
                last_size = chunk.deals
                if self._asked_to_stop and not self.interrupted:
                    self.stopped_at, self.stopped_in = (self._stage, tally.deals), label
                    break
        if repeats_stop:
            self.stopped_at, self.stopped_in = self._stop_at, label
        return tally

    def _say_how_long(self, label: str, design: Design, deals: int, seconds_a_deal: float) -> None:
        if deals * seconds_a_deal > LONG_WAIT_SECONDS and label != self._said_how_long:
            self._said_how_long, level = label, logging.INFO
            words = f"{label}: about {in_words(deals * seconds_a_deal)} to go. Ctrl-C gives the result so far."
            if names := listed(each.name for each in design.functions):  # a warning, so that a notebook shows it
                speed, level = len(design.contest.arms) / seconds_a_deal, logging.WARNING
                words = f"With {names} in Python, this plays {float(f'{speed:.2g}'):,.10g} games a second. {words}"
            logging.getLogger("shithead").log(level, "%s", words)
