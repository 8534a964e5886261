"""A position that was tapped into the page: advice on it, or a game from it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..analysis.experiments.advise.advise import Advise
from ..api.advice import advise
from ..errors import InputError
from ..reports.move_words import line_in_words
from ..sim.rules.schema import Rules
from .host import Host
from .menu import USUAL_OPPONENT, Menu
from .replies import Reply, described
from .serving import Body, RulesChoice

MOST_SHOWN = 6
_ON_THE_PAGE = {  # what the page calls each flag that a refusal may name
    "--players, --stock and --other": "the number of players, their cards and the stock",
    "--other": "opponent",
    "other player": "opponent",
    "--hand": "your hand",
    "--up": "your face-up cards",
    "--down": "your face-down cards",
    "--pile": "the pile",
    "--gone": "the cards that are gone",
    "--stock": "the stock",
}


@contextmanager
def _in_the_pages_words() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(re.sub("|".join(_ON_THE_PAGE), lambda found: _ON_THE_PAGE[found[0]], str(error))) from None


class _Player(Body):
    hand: list[str]  # of another player, the cards that are known
    hidden: int = 0  # more cards in another player's hand
    up: list[str]
    down: int = 0


class TypedPosition(RulesChoice):
    me: _Player
    others: list[_Player]
    pile: list[str]
    gone: list[str]
    stock: int = 0
    opponent: str = USUAL_OPPONENT

    def _arguments(self, rules: Rules) -> dict[str, Any]:
        """While the stock lasts everyone has a face-up row, so an empty one was left out."""
        if not self.others:
            raise InputError("add an opponent")
        rows = [each.up or (None if self.stock else []) for each in (self.me, *self.others)]
        others = [
            {"known": each.hand, "hand": len(each.hand) + each.hidden, "up": row, "down": each.down}
            for each, row in zip(self.others, rows[1:], strict=True)
        ]
        table = {"pile": self.pile, "gone": self.gone, "stock": self.stock, "rules": rules, "others": others}
        return {"hand": self.me.hand, "up": rows[0], "down": self.me.down} | table

    def advice(self, menu: Menu) -> Reply:
        arguments = self._arguments(menu.rules(self.rules, self.house_rules))
        with _in_the_pages_words():
            result = advise(**arguments, seed=1, progress=False).to_dict()
        rate, stem = result["measure"], result["measure"].removesuffix("_rate")
        names = ["you", *(f"opponent {number}" for number in range(1, len(self.others) + 1))]
        moves = [
            described(row["move"], names)
            | {"chance": row[rate], "low": row[f"{stem}_low"], "high": row[f"{stem}_high"], "why": row["why"]}
            | {"is_worse": not (row["from_best_low"] or 0) <= 0 <= (row["from_best_high"] or 0)}
            for row in result["moves"][:MOST_SHOWN]
        ]
        line = line_in_words((step["yours"], step["move"]) for step in result["best_line"])
        notes = [row["note"] for row in result["assumptions"]]
        return {"moves": moves, "of": stem, "method": result["method"], "line": line, "assumed": notes}

    def play(self, host: Host) -> Reply:
        rules = host.menu.rules(self.rules, self.house_rules)
        with _in_the_pages_words():
            position = Advise(**self._arguments(rules), policy="lowest").imagined()
        return host.practise(rules, position, self.opponent)
