"""All that the sheet tells a player to do: as one strategy, and as lines that can each be left out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ....sim.codes import MAX_CLAUSES
from ....sim.rules.ranks import baseline_order, has_exchange, pack_of
from ....sim.rules.schema import Rules
from ....sim.words import counted
from ....strategies.builtin import Steady
from ....strategies.ending_tips import steadys_tips
from ....strategies.language.clauses import Clause, Hold, PickUp, Random
from ....strategies.language.swaps import FaceUp
from ....strategies.language.vocabulary import repeated
from ....strategies.plans import order_of
from ....strategies.strategy import Strategy
from ....strategies.tips import Tip, all_of, any_of, option_tips, plain_ranks, special_ranks

Order = tuple[int, ...]


def moved(order: Order, card: int, after: int | None) -> Order:
    """With the card just after another, or else first."""
    others = [each for each in order if each != card]
    others.insert(0 if after is None else others.index(after) + 1, card)
    return tuple(others)


def is_habit(tip: Tip) -> bool:
    return isinstance(tip.value, Clause) and tip.card is None and not tip.place


@dataclass(frozen=True)
class Playbook:
    rules: Rules
    order: Order  # from the first to shed
    face_up: Order | None  # from the most wanted; None keeps the cards as dealt
    pair_bonus: int = 0
    tips: tuple[Tip, ...] = ()
    varies: bool = False  # whether it plays at random where a position comes round again

    @classmethod
    def usual(cls, rules: Rules) -> "Playbook":
        """It plays as `lowest` does."""
        order = tuple(baseline_order(rules))
        return cls(rules, order, order[::-1] if has_exchange(rules) else None)

    @classmethod
    def steady(cls, rules: Rules, seats: int) -> "Playbook":
        """It plays as `steady` does."""
        steady = Steady()
        order, tips = tuple(order_of(steady, rules)), tuple(steadys_tips(rules, seats))
        return cls(rules, order, order[::-1] if has_exchange(rules) else None, steady.swap.keep_pairs, tips, True)

    @property
    def asked(self) -> list[Tip]:
        """The tips for the ending come first. After those, a card is held back before any is chosen."""
        return sorted(
            self.tips, key=lambda tip: (not tip.place, tip.place, not isinstance(tip.value, Hold), tip.card is None)
        )

    @property
    def fits(self) -> bool:
        """Whether a strategy can hold all its clauses."""
        return self.varies + sum(isinstance(tip.value, Clause) for tip in self.tips) <= MAX_CLAUSES

    def following(self, tip: Tip) -> "Playbook":
        return replace(self, tips=(*self.without(tip).tips, tip))

    def without(self, tip: Tip) -> "Playbook":
        return replace(self, tips=tuple(each for each in self.tips if each.topic != tip.topic))

    def strategy(self, name: str = "sheet") -> Strategy:
        written = pack_of(self.rules).written
        keys: dict[str, Any] = {"pickup": [], "play": [Random(repeated)] * self.varies}
        for tip in self.asked:
            keys[tip.key] = [*keys[tip.key], tip.value] if isinstance(tip.value, Clause) else tip.value
        if self.varies:
            keys["pickup"] = [PickUp(clause.when & ~repeated) for clause in keys["pickup"]]
        swap = FaceUp(written(self.face_up), self.pair_bonus) if self.face_up else "none"
        return Strategy(name=name, order=written(self.order), swap=swap, **keys)


@dataclass(frozen=True)
class Line:
    """One piece of advice, with the playbook that differs only in not taking it."""

    kind: str  # swap, order, card, exception, option, ending or habit
    topic: str
    cards: Order
    words: str
    instead: str  # follows "instead of"
    otherwise: Playbook


def _swap_line(book: Playbook, wanted: Order) -> Line:
    rules, bonus = book.rules, book.pair_bonus
    words = f"From your hand and face-up cards, put up the {counted(rules.face_up, 'card')} furthest left in this row."
    if bonus:
        more = [f"{copies} of a kind as {bonus * (copies - 1)}" for copies in range(3, rules.face_up + 1)]
        pair = f"A pair that fits goes up together, and counts as {counted(bonus, 'place')} further left"
        words += f" {'; '.join([pair, *more[: 4 * rules.decks - 2]])}. In a tie, go by the row."
    return Line("swap", "What to put face up", wanted, words, "not swapping", replace(book, face_up=None))


def _order_line(book: Playbook) -> Line:
    rules, plain = book.rules, plain_ranks(book.rules)
    words = "Of the cards that will go, lay the one that is furthest left in this row"
    if rules.singly != "always":
        wilds = [card for card in pack_of(rules).ranks if card not in plain]
        words += ", with all its copies" + (f" (but {all_of(rules, wilds)} one at a time)" if wilds else "")
    upward = tuple(pack_of(rules).ranks)
    other, instead = (upward, "going by rank") if upward != book.order else (upward[::-1], "high cards first")
    return Line("order", "What to lay first", book.order, f"{words}.", instead, replace(book, order=other))


def _card_line(book: Playbook, card: int) -> Line:
    order, name = book.order, pack_of(book.rules).with_article
    place = order.index(card)
    is_saved = 2 * place >= len(order)
    if place == 0:
        words = "Get rid of it first."
    elif place == len(order) - 1:
        words = "Save it until nothing else will go."
    elif set(order[place + 1 :]).isdisjoint(plain_ranks(book.rules)):
        words = (
            f"Save it until no ordinary card will go, but spend it before {any_of(book.rules, [*order[place + 1 :]])}."
        )
    else:
        between = f"choose it ahead of {name(order[place + 1])}, but not ahead of {name(order[place - 1])}."
        words = f"Hold it back a while: {between}" if is_saved else f"Do not save it: {between}"
    otherwise = replace(book, order=moved(order, card, None if is_saved else order[-1]))
    instead = "laying it at once" if is_saved else "saving it for last"
    return Line("card", f"The {pack_of(book.rules).names[card]}", (card,), words, instead, otherwise)


def _option_lines(book: Playbook) -> Iterator[Line]:
    for usual, other, *_ in option_tips(book.rules):
        chosen = next((tip for tip in book.tips if tip.topic == usual.topic), usual)
        if chosen != usual or usual.key != "take_copies":  # everyone takes the copies without being told
            passed_over = other if chosen == usual else usual
            words = f"{chosen.topic}: {chosen.words}."
            yield Line("option", chosen.topic, (), words, f"“{passed_over.words}”", book.following(passed_over))


def lines_of(book: Playbook) -> list[Line]:
    lines = [_swap_line(book, book.face_up)] if book.face_up else []
    lines.append(_order_line(book))
    for card in special_ranks(book.rules):
        lines.append(_card_line(book, card))
        exceptions = (tip for tip in book.tips if tip.card == card)
        lines += [Line("exception", tip.topic, (card,), tip.words, "", book.without(tip)) for tip in exceptions]
    lines += _option_lines(book)
    asked = sorted(book.asked, key=lambda tip: tip.key != "pickup")
    for kind, tips in (("ending", [tip for tip in asked if tip.place]), ("habit", filter(is_habit, asked))):
        lines += [Line(kind, tip.topic, (), tip.words, "", book.without(tip)) for tip in tips]
    return lines
