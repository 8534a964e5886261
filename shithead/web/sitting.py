"""One game between a person and some strategies. Between two calls it waits for the person, or is over."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..errors import InputError, flag
from ..play.game import Game
from ..sim.rules.schema import Rules
from .commentary import YOU
from .menu import Menu
from .saved_games import Log
from .scenes import Scenes


class Bookmark(NamedTuple):
    """Just before one of the person's decisions."""

    decisions: int
    scene: int


def _numbered(names: Sequence[str]) -> list[str]:
    return [
        f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


class Sitting:
    def __init__(self, number: int, rules: Rules, log: Log, menu: Menu) -> None:
        """Deal, and make the decisions of the `log` again."""
        self.number, self.seat, self._menu = number, log.seat, menu
        players = len(log.opponents) + 1
        self.log = log.model_copy(update={"decisions": [], "over": False})
        self.game = Game.deal(
            seed=log.seed, game=log.deal, players=players, rules=rules, strategies="lowest", exchanging=range(players)
        )
        self._strategies, self.names = (
            [names[(seat - log.seat) % players] for seat in range(players)]
            for names in ([YOU, *log.opponents], [YOU, *_numbered(log.opponents)])
        )
        self.scenes = Scenes(self.game.view(self.seat), rules, self.names, log.deal)
        self.moments: list[Bookmark] = []
        for move, cards in log.decisions:
            self._make(move, cards)

    def _make(self, move: str | None, cards: Sequence[str] = ()) -> None:
        """With no move, the strategy in the seat decides."""
        game, moment = self.game, Bookmark(len(self.log.decisions), len(self.scenes) - 1)
        event = game.play(self._menu.opponent(self._strategies[game.seat])) if move is None else game.apply(move)
        if event.seat == self.seat:
            self.moments.append(moment)
        self.log.decisions.append((event.move, list(cards)))
        self.log.over = game.over
        self.scenes.add(event, game.view(self.seat), game.finish, cards)

    def check_opponents(self) -> None:
        for name in self.log.opponents:
            if name not in self._menu.opponents:
                raise InputError(f"to go on against {name}, open the table with its {flag('strategies')} again")

    def let_others_play(self) -> None:
        while not self.game.over and self.game.seat != self.seat:
            self._make(None)

    def play(self, move: str, cards: Sequence[str]) -> None:
        """`cards` are the very ones that the person chose, among equals."""
        self.check_opponents()
        own = {card for place, held in self.scenes.layout.items() if place.seat == self.seat for card in held}
        self._make(move, [card for card in cards if card in own])
        self.let_others_play()

    def before(self, decision: int, number: int, **changes: object) -> "Sitting":
        """The game as it stood before one of the person's decisions, counted from 0."""
        if decision not in range(len(self.moments)):
            raise InputError("there is no such move of yours to go back to")
        log = self.log.model_copy(
            update={"decisions": self.log.decisions[: self.moments[decision].decisions]} | changes
        )
        return Sitting(number, self.game.rules, log, self._menu)

    def record(self) -> dict[str, Any]:
        """A record starts after the exchange, so until then it shows the cards as if nobody had swapped any more."""
        game = self.game.copy()
        while game.phase == "exchange":
            game.play("lowest,swap=none")
        names = list(self._strategies)
        if self.log.branch_of:  # or a review of the folder would count the same moves of theirs twice
            names[self.seat] = f"{YOU}, playing on"
        return game.record() | {"strategies": names}
