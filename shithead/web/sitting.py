"""One game among people and strategies, and each person's place at it."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..analysis.store.saved_games import YOU, Log
from ..errors import InputError, flag
from ..play.game import Game
from ..play.view import Event
from ..sim.rules.loader import rules_for_record
from ..sim.rules.schema import Rules
from .menu import Menu
from .scenes import Scenes

_STEPS_BETWEEN_UNDOS = 10**6


class Bookmark(NamedTuple):
    """Just before one of a person's decisions."""

    decisions: int
    scene: int


class Chair:
    """The game as one person has seen it."""

    def __init__(self, sitting: "Sitting", seat: int) -> None:
        self.sitting, self.game, self.seat = sitting, sitting.game, seat
        self.names = [YOU if each == seat else name for each, name in enumerate(sitting.log.names)]
        self.scenes = Scenes(self.game.view(seat), self.game.rules, self.names, sitting.log.deal)
        self.moments: list[Bookmark] = []

    @property
    def step(self) -> int:
        """The name of the question that they face. No other in this game has it, even after an undo."""
        return len(self.scenes) + _STEPS_BETWEEN_UNDOS * self.sitting.log.undos

    def own(self, cards: Sequence[str]) -> list[str]:
        held = {card for place, some in self.scenes.layout.items() if place.seat == self.seat for card in some}
        return [card for card in cards if card in held]


def _started(rules: Rules, log: Log) -> Game:
    if log.position:
        return Game.from_position(**log.position, rules=rules, seed=log.seed)
    players = len(log.opponents) + 1
    return Game.deal(
        seed=log.seed, game=log.deal, players=players, rules=rules, strategies="lowest", exchanging=range(players)
    )


class Sitting:
    def __init__(self, number: int, rules: Rules, log: Log, menu: Menu, seats: Iterable[int] = ()) -> None:
        """Deal, and make the decisions of the `log` again. The keeper and any other `seats` get a chair."""
        self.number, self._menu, self.game = number, menu, _started(rules, log)
        self.log = log.model_copy(update={"decisions": [], "stood_in": list(log.stood_in), "over": False})
        self.chairs = {seat: Chair(self, seat) for seat in {log.seat, *seats}}
        self.keeper = self.chairs[log.seat]
        for move, cards in log.decisions:
            self.make(move, cards)

    def make(self, move: str, cards: Sequence[str] = ()) -> Event:
        """`cards` are the very ones that a person chose, among equals."""
        return self._note(self.game.apply(move), cards)

    def _note(self, event: Event, cards: Sequence[str]) -> Event:
        if mover := self.chairs.get(event.seat):
            mover.moments.append(Bookmark(len(self.log.decisions), len(mover.scenes) - 1))
        self.log.decisions.append((event.move, list(cards)))
        self.log.over, finish = self.game.over, self.game.finish
        for seat, chair in self.chairs.items():
            chair.scenes.add(event, self.game.view(seat), finish, cards if seat == event.seat else ())
        return event

    def let_bot_play(self) -> Event:
        """A strategy's own error may tell its cards, so the page is not given it."""
        seat, name = self.game.seat, self.log.strategies[self.game.seat]
        try:
            event = self.game.play(self._menu.opponent(name))
        except InputError as error:
            logging.getLogger("shithead").warning("%s", error)
            raise InputError(f"{name} could not make its move; the terminal says why") from None
        if seat in self.log.people:
            self.log.stood_in.append(len(self.log.decisions))
        return self._note(event, ())

    def check_opponents(self) -> None:
        for name in self.log.opponents:
            if name not in self._menu.opponents:
                raise InputError(f"to go on against {name}, open the table with its {flag('strategies')} again")

    def let_others_play(self) -> None:
        while not self.game.over and self.game.seat != self.log.seat:
            self.let_bot_play()

    def play(self, move: str, cards: Sequence[str]) -> None:
        """The keeper's decision, and all the others' up to the next."""
        self.check_opponents()
        self.make(move, self.keeper.own(cards))
        self.let_others_play()

    def log_before(self, decision: int, **changes: object) -> Log:
        """As it stood before one of the keeper's decisions, counted from 0."""
        if decision not in range(len(self.keeper.moments)):
            raise InputError("there is no such move of yours to go back to")
        made = self.keeper.moments[decision].decisions
        kept = {"decisions": self.log.decisions[:made], "stood_in": [at for at in self.log.stood_in if at < made]}
        return self.log.model_copy(update=kept | {"over": False} | changes)

    def record(self) -> dict[str, Any]:
        """A record starts after the exchange, so until then it shows the cards as if nobody had swapped any more."""
        if self.log.position:
            return {"rules": rules_for_record(self.game.rules)}
        game = self.game.copy()
        while game.phase == "exchange":
            game.play("lowest,swap=none")
        bots = zip(self.log.strategies, self.log.names, strict=True)
        names = [self.log.people.get(seat) or (name if bot == YOU else bot) for seat, (bot, name) in enumerate(bots)]
        names[self.log.seat] = f"{YOU}, playing on" if self.log.branch_of else YOU
        return game.record() | {"strategies": names}
