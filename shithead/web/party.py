"""The people at a shared table: who they are, which seat is theirs, and what each is told."""

import gc
import logging
import random
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from ..analysis.store.saved_games import YOU, Log
from ..errors import InputError, located
from ..sim.codes import MAX_PLAYERS
from ..sim.rules.schema import Rules
from ..sim.words import folded, read_title
from . import judging, replies
from .host import Host, OutOfStepError
from .replies import Reply
from .shared_game import JUMP_SECONDS, SharedGame
from .sitting import Chair, Sitting

LONGEST_NAME = 20
MOST_STREAMS = 2  # for one person. A newer one ends the oldest, which a sleeping phone may have left open
QUIET_SECONDS = 5  # after which a stream is written to, to learn whether anyone still listens
USUAL_HOST = "Host"


class NotAllowedError(InputError):
    """The token is missing, wrong, or another's."""


@dataclass(eq=False)
class Person:
    number: int  # 0 is the host
    name: str
    token: str = field(default_factory=secrets.token_urlsafe)
    streams: list[object] = field(default_factory=list)
    seat: int | None = None  # in the game that is on
    review: Reply | None = None  # of that game, once asked for


def _is_same(secret: str, given: str) -> bool:
    return secrets.compare_digest(secret.encode(), given.encode(errors="replace"))


class Party:
    def __init__(self, host: Host, jump_seconds: float = JUMP_SECONDS) -> None:
        self._host, self._jump_seconds = host, jump_seconds
        self.invitation, self.link = secrets.token_urlsafe(12), ""
        self.host = Person(0, USUAL_HOST)
        self._people, self._joined = [self.host], 0
        self._changed = threading.Condition(host.lock)
        self._shared: SharedGame | None = None
        self._allows_hints, self._fault, self._is_closed = False, "", False

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._changed:
            try:
                yield
            finally:
                self._changed.notify_all()

    def close(self) -> None:
        with self._changing():
            self._is_closed = True

    def _read_name(self, given: str, whose: Person | None = None) -> str:
        with located("your name"):
            if len(name := read_title(given)) > LONGEST_NAME:
                raise InputError(f"use at most {LONGEST_NAME} letters")
        if folded(name) in {YOU, *(folded(each.name) for each in self._people if each is not whose)}:
            raise InputError(f"“{name}” would be mistaken for another player; choose another name")
        return name

    def join(self, invitation: str, name: str) -> Reply:
        with self._changing():
            if not _is_same(self.invitation, invitation):
                raise NotAllowedError("this link is not for the table that is open now; ask for a new one")
            if len(self._people) == MAX_PLAYERS:
                raise InputError(f"the table is full, with {MAX_PLAYERS} people")
            guest = Person(self._joined + 1, self._read_name(name))
            self._people, self._joined = [*self._people, guest], guest.number
            return {"person": guest.number, "token": guest.token}

    def person(self, number: int, token: str) -> Person:
        found = next((each for each in self._people if each.number == number and _is_same(each.token, token)), None)
        if not found:
            raise NotAllowedError("you have no seat at this table; open the link that the host has")
        return found

    def _guest(self, number: int) -> Person:
        if not (guest := next((each for each in self._people[1:] if each.number == number), None)):
            raise InputError("there is no such guest")
        return guest

    def hand_over(self, number: int, to_bot: bool) -> None:
        with self._changing():
            shared, chair = self._seated(self._guest(number))
            if not shared.game.over:
                shared.hand_over(chair.seat, to_bot)
                self._play_on(shared)

    def remove(self, number: int) -> None:
        with self._changing():
            if self._guest(number).seat is not None:
                self.hand_over(number, to_bot=True)
            self._people = [each for each in self._people if each.number != number]

    def deal(self, rules: Rules, opponents: list[str], name: str, allows_hints: bool) -> None:
        """Guests take the place of opponents, who stand in for them. A game that was on is left unfinished."""
        with self._changing():
            name, guests = self._read_name(name, self.host), self._people[1:]
            log = self._host.new_log(rules, opponents + opponents[-1:] * (len(guests) - len(opponents)))
            others = [seat for seat in range(len(log.opponents) + 1) if seat != log.seat]
            seats = [log.seat, *random.Random(f"{log.seed} {log.deal}").sample(others, len(guests))]
            self.host.name, self._allows_hints = name, allows_hints
            for person, seat in zip(self._people, seats, strict=True):
                log.people[seat], person.seat, person.review = person.name, seat, None
            self._seat_at(rules, log)

    def deal_again(self) -> None:
        with self._changing():
            shared, _ = self._seated(self.host)
            if not shared.game.over:
                raise InputError("this game is still going on")
            self.deal(shared.game.rules, shared.sitting.log.opponents, self.host.name, self._allows_hints)

    def _seat_at(self, rules: Rules, log: Log) -> None:
        def open_window() -> None:
            timer = threading.Timer(self._jump_seconds, self._close_window, [shared])
            timer.daemon = True
            timer.start()

        sitting = Sitting(log.deal, rules, log, self._host.menu, log.people)
        self._shared = shared = SharedGame(sitting, open_window, self._jump_seconds)
        gc.collect()  # or else old games pile up, and clearing them holds up some move for a second or two
        self._play_on(shared)

    def _close_window(self, shared: SharedGame) -> None:
        with self._changing():
            if shared is self._shared and not self._is_closed:
                shared.close_window()
                self._play_on(shared)

    def _play_on(self, shared: SharedGame) -> None:
        """A failure to save does not stop the game. Its words may name the host's files, so only the host is told."""
        sitting, self._fault = shared.sitting, ""
        shared.play_on()
        try:
            self._host.saved.write(sitting.number, sitting.record(), sitting.log)
        except InputError as error:
            logging.getLogger("shithead").warning("%s", error)
            self._fault = str(error)
        self._host.shared = None if shared.game.over else sitting.number

    def _seated(self, person: Person) -> tuple[SharedGame, Chair]:
        if not self._shared or person.seat is None:
            raise InputError("you will be dealt in with the next game")
        return self._shared, self._shared.sitting.chairs[person.seat]

    def _in_game(self, person: Person, game: int) -> tuple[SharedGame, Chair]:
        shared, chair = self._seated(person)
        if game != shared.sitting.number:
            raise OutOfStepError("another game has been dealt")
        return shared, chair

    def move(self, person: Person, game: int, step: int, move: str, cards: list[str]) -> None:
        with self._changing():
            shared, chair = self._in_game(person, game)
            shared.answer(chair.seat, step, move, cards)
            self._play_on(shared)

    def hint(self, person: Person, game: int, step: int) -> Reply:
        with self._changed:
            if not self._allows_hints:
                raise NotAllowedError("this table plays without hints")
            shared, chair = self._in_game(person, game)
            asked = shared.question_for(chair.seat, step).copy()
            shared.sitting.log.hints += person is self.host
        return judging.hint(chair, asked)

    def review(self, person: Person) -> Reply:
        with self._changed:
            shared, chair = self._seated(person)
            if not shared.game.over:
                raise InputError("this game is still going on; its review comes after it")
        if not (person.review and person.review["number"] == shared.sitting.number):
            person.review = judging.review(chair)
        return person.review

    def _roster(self, person: Person) -> list[Reply]:
        handed_over = self._shared.handed_over if self._shared else ()
        return [
            {"person": each.number, "name": each.name, "seat": each.seat, "is_you": each is person}
            | {"is_away": not each.streams, "is_bot": each.seat in handed_over}
            for each in self._people
        ]

    def state(self, person: Person, seen: tuple[int, int] | None = None) -> Reply:
        """With the scenes after those `seen`, which is a game's number and a count; or else with the last alone."""
        with self._changed:
            state: Reply = {"people": self._roster(person), "allows_hints": self._allows_hints, "table": None}
            if person is self.host:
                state |= {"link": self.link, "fault": self._fault}
            with suppress(InputError):
                shared, chair = self._seated(person)
                first = None if seen is None else seen[1] if seen[0] == shared.sitting.number else 0
                table = replies.table_at(chair, shared.asked(chair.seat), first)
                state["table"] = table | {"window": shared.window, "can_undo": False}
            return state

    def _outlook(self, person: Person) -> object:
        """All that could make a person's state differ. Nothing in it is hidden from them."""
        game = None
        if self._shared and person.seat is not None:
            shared, chair = self._seated(person)
            is_asked, in_window = bool(shared.asked(chair.seat)), shared.window is not None
            game = shared.sitting.number, chair.step, chair.scenes.layout, chair.scenes.to_move, is_asked, in_window
        return self._roster(person), person is self.host and self._fault, game

    def states(self, person: Person) -> Iterator[Reply | None]:
        """Their state now and whenever it changes for them, with a None after each quiet spell."""
        stream, told, seen = object(), object(), None

        def has_ended() -> bool:
            return self._is_closed or stream not in person.streams or person not in self._people

        with self._changing():
            person.streams = [*person.streams, stream][-MOST_STREAMS:]
        try:
            while True:
                with self._changed:
                    state = None
                    if self._changed.wait_for(lambda: has_ended() or self._outlook(person) != told, QUIET_SECONDS):  # noqa: B023
                        if has_ended():
                            return
                        told, state = self._outlook(person), self.state(person, seen)
                        seen = (state["table"]["number"], state["table"]["step"]) if state["table"] else (0, 0)
                yield state
        finally:
            with self._changing():
                person.streams = [each for each in person.streams if each is not stream]
