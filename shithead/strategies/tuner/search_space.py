"""The strategies that the tuner can reach, as points in a space of real numbers.

Every choice is a gene, with 0 for a sensible start: which clauses, in what order, under which conditions, and the
orders of ranks for laying and for swapping.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ...sim.rules.powers import POWERS
from ...sim.rules.ranks import baseline_order, has_exchange, pack_of, powers_of, ranks_with
from ...sim.rules.schema import Rules
from ..catalogue import CATALOGUE
from ..language.clauses import (
    Block,
    Clause,
    CompleteFour,
    Highest,
    Hold,
    Lowest,
    PickUp,
    Random,
    Singly,
    Spend,
    Together,
)
from ..language.conditions import Condition, joined
from ..language.decisions import DECISIONS
from ..language.swaps import FaceUp
from ..language.vocabulary import (
    always,
    copies,
    hand,
    long_sequence,
    never,
    next_player,
    only_wild_is_legal,
    pile,
    players,
    rank,
    repeated,
    stock,
    stuck,
    unanswered,
    unplayable,
    wild,
)
from ..strategy import Strategy

Option = TypeVar("Option")
Guard = Sequence[Condition | None]  # options for one condition: the search starts at the middle, and None omits it

_OPTIONS_A_UNIT = 1.2
_PLACES_A_UNIT = 1.5
_MOVABLE_HIGH_RANKS = 2


@dataclass(frozen=True)
class Family:
    """A clause that may be on or off, with one condition from each guard."""

    axis: str
    kind: type[Clause]
    guards: tuple[Guard, ...]
    bias: float = -0.6  # added to its on/off gene: above zero, it starts out on
    is_fixed: bool = False  # always on, and first


def _from_rank(*names: str) -> Guard:
    return [rank >= name for name in names]


_LASTS, _GONE = stock.size > 0, stock.size == 0
_PLAIN: Guard = [~wild]
_PHASE: Guard = [_LASTS, None, None, None, _GONE]
_HEADS_UP: Guard = [players > 2, None, None, players == 2, players == 2]
_HIGH = _from_rank("7", "9", "J", "Q", "Q", "K", "A")
_NEARLY_OUT: Guard = [*(next_player.cards.size <= size for size in (1, 2, 3, 4, 6)), None, None]
_ALMOST_GONE: Guard = [next_player.cards.size <= size for size in (1, 1, 1, 2, 3)]
_PILE_WORTH_IT: Guard = [None, None, *(pile.size >= size for size in (2, 3, 5, 8, 12))]
_SMALL_PILE: Guard = [*(pile.size <= size for size in (1, 2, 3, 5, 8)), None, None]
_WILD_KINDS: Guard = [rank.among("reset"), rank.among("reset"), wild]

# Those of the tuner's first revision, which its stored results need as they are.
FIRST_FAMILIES = (
    Family("pickup", PickUp, ([stock.size > size for size in (0, 3, 6, 10, 14, 20, 28)], _SMALL_PILE, _HEADS_UP)),
    Family("pickup", PickUp, ([_LASTS], [only_wild_is_legal], _SMALL_PILE, _HEADS_UP)),
    Family("tens", Spend, ([pile.size >= size for size in (4, 6, 9, 12, 16, 22, 30)], _PHASE), bias=-1),
    Family("play", CompleteFour, (_PLAIN, _PHASE), bias=0.3),
    Family("play", Hold, ([_LASTS], [unanswered], _PLAIN, _HEADS_UP)),
    Family("play", Hold, (_from_rank("Q", "K", "A", "A", "A"), _PLAIN, _PHASE, [None, None, unplayable.size > 0])),
    Family("play", Block, (_PLAIN, [_GONE], _PILE_WORTH_IT, [None, players == 2, players == 2]), bias=0),
    Family("play", Block, (_PLAIN, _NEARLY_OUT, [rank <= "9", rank <= "Q", rank <= "K", None, None]), bias=0),
    Family("play", Lowest, (_PLAIN, [copies >= 2], _ALMOST_GONE, [players == 2])),
    Family("play", Highest, (_PLAIN, _ALMOST_GONE, _PILE_WORTH_IT, _HEADS_UP), bias=-1),
    Family("play", Singly, (_HIGH, _PLAIN, [None, unplayable.size > 0, unplayable.size > 0], _PHASE), bias=0.5),
    Family("play", Singly, (_HIGH, _PLAIN, [_LASTS, _LASTS, None, None, _GONE], _HEADS_UP), bias=0),
    Family("play", Together, (_WILD_KINDS, [unplayable.size == 0, None, None], _PHASE), bias=0),
    Family("play", Together, ([_GONE], [hand.count("plain") == 0], [wild]), bias=0),
)
_AHEAD: Guard = [None, *(hand.size + lead < next_player.hand.size for lead in (0, 2, 5))]
_LAST_CARDS: Guard = [next_player.cards.size <= size for size in (1, 1, 2, 2, 3)]

FAMILIES = (
    Family("play", Random, ([repeated],), is_fixed=True),
    *(replace(each, guards=(*each.guards, [~repeated])) if each.kind is PickUp else each for each in FIRST_FAMILIES),
    Family("tens", Spend, ([stock.size > size for size in (6, 10, 14, 20, 28)], _HEADS_UP)),
    Family("play", Block, ([unplayable.size > 0], _HEADS_UP[1:]), bias=0.3),
    Family("play", Lowest, (_PLAIN, _from_rank("6", "7", "9", "9", "J"), _LAST_CARDS, [players == 2]), bias=0.3),
    Family("play", Block, (_PLAIN, _AHEAD, _PILE_WORTH_IT)),
)


def _pick(options: Sequence[Option], genes: Iterator[float]) -> Option:
    if len(options) == 1:
        return options[0]
    place = round((len(options) - 1) / 2 + _OPTIONS_A_UNIT * next(genes))
    return options[min(max(place, 0), len(options) - 1)]


class SearchSpace:
    def __init__(self, rules: Rules, families: Sequence[Family]) -> None:
        self._rules, self._order, self._families = rules, baseline_order(rules), families
        plain = [rank for rank in self._order if rank not in ranks_with(rules, "wild")]
        # Low cards with no power are best laid upward, and searching that only adds noise.
        self._movable = {*ranks_with(rules, *POWERS), *plain[-_MOVABLE_HIGH_RANKS:]}
        counter = iter(range(10**6))
        self._decode(0.0 for _ in counter)
        self.size = next(counter)

    def strategy_at(self, point: Sequence[float]) -> Strategy:
        return self._decode(iter(point))

    def _shifted_order(self, genes: Iterator[float]) -> list[int]:
        """A low card with a power may belong anywhere, so it moves in longer strides."""
        places = {}
        for place, card in enumerate(self._order):
            stride = _PLACES_A_UNIT * (1 + (bool(powers_of(self._rules, card)) and place < len(self._order) - 6))
            places[card] = place + (stride * next(genes) if card in self._movable else 0)
        return sorted(self._order, key=places.__getitem__)

    def _clauses(self, genes: Iterator[float]) -> dict[str, list[Clause]]:
        chosen = []
        for place, family in enumerate(self._families):
            is_on, priority = next(genes) + family.bias > 0, place + _PLACES_A_UNIT * next(genes)
            parts = [part for part in (_pick(guard, genes) for guard in family.guards) if part is not None]
            if is_on or family.is_fixed:
                chosen.append((not family.is_fixed, family.kind in (Singly, Together), priority, family, parts))
        clauses: dict[str, list[Clause]] = {"pickup": [], "tens": [], "play": []}
        for *_, family, parts in sorted(chosen, key=lambda entry: entry[:3]):
            clauses[family.axis].append(family.kind(joined("and", *parts) if parts else always))
        return clauses

    def _decode(self, genes: Iterator[float]) -> Strategy:
        rules, written = self._rules, pack_of(self._rules).written
        declared: dict[str, Any] = {"order": written(self._shifted_order(genes)), **self._clauses(genes)}
        if has_exchange(rules):
            declared["swap"] = FaceUp(written(self._shifted_order(genes)[::-1]), _pick(range(7), genes))
        if rules.chance != "off":
            declared["chance"] = _pick([never, stuck, stuck, stuck | only_wild_is_legal, always], genes)
        if rules.drawn_match:
            declared["drawn_match"] = _pick([never, ~wild & (rank < "J"), ~wild, always, always], genes)
        if rules.sequence:
            declared["sequence"] = _pick([never, long_sequence & (rank <= "6"), long_sequence, always, always], genes)
        for key in (key for key in CATALOGUE if key in DECISIONS and DECISIONS[key].arises(rules)):
            usual, *others = (choice.value for name, choice in CATALOGUE[key].items() if name != "random")
            declared[key] = _pick([*others[::2], *[usual] * (1 + len(others) % 2), *others[1::2]], genes)
        return Strategy(name="tuned", **declared)
