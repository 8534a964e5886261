"""Completing a typed position with stated assumptions, and refusing one that cannot come about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ....errors import InputError, flag, located
from ....sim.rules.pack import as_held
from ....sim.rules.ranks import check_in_pack, fewest_in_hand, pack_of
from ....sim.rules.schema import Rules
from ....sim.words import counted, listed
from .description import Description


@dataclass(frozen=True)
class Holding:
    """One player's cards: those that are seen, and how many there are."""

    known: list[int]
    hand: int
    up: list[int]
    unnamed_up: int  # face-up cards that were left out
    down: int

    @property
    def hidden(self) -> int:
        return self.hand - len(self.known) + self.unnamed_up + self.down


def _completed(seen: Description, rules: Rules) -> Holding:
    """What is left out is as dealt, unless the player is seen to be past that layer."""
    known, up = pack_of(rules).read(seen.known or ""), pack_of(rules).read(seen.up or "")
    down = rules.face_down if seen.down is None else seen.down
    unnamed = rules.face_up if seen.up is None and down == rules.face_down else 0
    usual_hand = (rules.draw_to or rules.hand) if len(up) + unnamed >= rules.face_up else 0
    return Holding(known, max(usual_hand, len(known)) if seen.hand is None else seen.hand, up, unnamed, down)


def _has_run_down(holding: Holding, rules: Rules) -> bool:
    """Whether it shows that the stock is used up."""
    return holding.hand < fewest_in_hand(rules) or len(holding.up) + holding.unnamed_up < rules.face_up


def _check_holding(holding: Holding, rules: Rules, unnamed: list[int]) -> None:
    if len(holding.known) > holding.hand:
        raise InputError(f"{counted(len(holding.known), 'known card')} cannot be in a hand of {holding.hand}")
    row = set(holding.up) if rules.stacking else holding.up
    for layer, count, most in (("up", len(row), rules.face_up), ("down", holding.down, rules.face_down)):
        if count > most:
            raise InputError(f"{count} cards face {layer}, but {rules.name} deals {most}")
    if not (holding.known or holding.up or holding.hidden or unnamed):
        raise InputError("a player with no cards is out of the game; describe only those who are still in")


def _who(seat: int) -> str:
    return f"other player {seat}" if seat else "your cards"


class Situation:
    """Seat 0 is to move, and the rest follow in playing order."""

    def __init__(
        self, rules: Rules, seen: Sequence[Description], pile: str, gone: str, stock: int | None, unnamed: list[int]
    ) -> None:
        self.unnamed = unnamed  # a card that has been turned, and waits for its name
        self.rules, self._seen, self._stock_was_given = rules, seen, stock is not None
        self.pile, self.gone = pack_of(rules).read_laid(pile), pack_of(rules).read(gone)
        self.holdings = [_completed(each, rules) for each in seen]
        for seat, holding in enumerate(self.holdings):
            with located(_who(seat)):
                _check_holding(holding, rules, [] if seat else unnamed)
        named = [*map(as_held, self.pile), *self.gone, *self.unnamed] + [
            card for each in self.holdings for card in each.known + each.up
        ]
        check_in_pack(rules, named)
        self.unseen = list(pack_of(rules).cards)
        for card in named:
            self.unseen.remove(card)

        spare = len(self.unseen) - sum(each.hidden for each in self.holdings)
        used_up = any(_has_run_down(each, rules) for each in self.holdings)
        self.stock = stock if stock is not None else 0 if used_up else max(spare, 0)
        self._unaccounted = spare - self.stock
        if self._unaccounted < 0:
            pack = len(pack_of(rules).cards)
            raise InputError(
                f"this position needs {pack - self._unaccounted} cards with {len(seen)} players, and the pack under "
                f"{rules.name} has {pack}. Check {flag('players')}, {flag('stock')} and {flag('others')}"
            )

    def check_reachable(self) -> None:
        """Refuse what no game with the whole pack leads to."""
        rules = self.rules
        for seat, holding in enumerate(self.holdings):
            with located(_who(seat)):
                if holding.up and holding.down < rules.face_down:
                    raise InputError("face-down cards are not played until the face-up ones have gone")
                if self.stock and _has_run_down(holding, rules):
                    raise InputError(
                        f"while the stock lasts, a player has at least {fewest_in_hand(rules)} cards in hand "
                        f"and all {rules.face_up} face up"
                    )

    def _left_out(self, key: str) -> list[int]:
        return [seat for seat, seen in enumerate(self._seen) if getattr(seen, key) is None]

    def assumptions(self) -> Iterator[str]:
        """What was filled in for whatever was left out."""
        rules, holdings = self.rules, self.holdings
        if unnamed := [seat for seat, holding in enumerate(holdings) if holding.unnamed_up]:
            best = f"the highest {rules.face_up} of {rules.face_up + rules.hand} unseen cards"
            row = "unseen cards" if rules.deal == "fixed" else best
            yield f"Face up for {_players(unnamed)}: {row}, drawn anew for each playout."
        if empty := [seat for seat in self._left_out("up") if seat not in unnamed]:
            yield f"Face up for {_players(empty)}: no cards."
        for size in sorted({holdings[seat].hand for seat in self._left_out("hand")}):
            seats = [seat for seat in self._left_out("hand") if holdings[seat].hand == size]
            yield f"In hand for {_players(seats)}: {counted(size, 'card')}."
        if seats := self._left_out("down"):
            yield f"Face down for {_players(seats)}: {counted(rules.face_down, 'card')}."
        if not self._stock_was_given:
            yield f"The stock holds the other {counted(self.stock, 'card')}." if self.stock else "The stock is used up."
        if self._unaccounted:
            yield f"Out of the game, of ranks unknown: {counted(self._unaccounted, 'card')}."


def _players(seats: list[int]) -> str:
    others = [seat for seat in seats if seat]
    named = f"other {'players' if others[1:] else 'player'} {listed(others)}"
    return f"you and {named}" if others and 0 in seats else named if others else "you"
