"""Suits for the cards on show. The game has none, but a card should keep its face while it stays in sight.

A card is named `RANK-SUIT-COPY`, as in `10-h-0`. The page moves each from where it was by that name.
"""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..play.view import View
from ..reports.move_words import as_held
from ..sim.rules.pack import Pack

_SUITS = {"": "shcd", "r": "hd", "b": "sc"}


class Place(NamedTuple):
    layer: str
    seat: int | None = None


Layout = dict[Place, list[str]]
PILE, GONE, UNNAMED = Place("pile"), Place("gone"), Place("unnamed")


def rank_in(card: str) -> str:
    return card.partition("-")[0]


def _ranks_by_place(view: View) -> dict[Place, Sequence[str]]:
    rows = {Place("face_up", seat): each.face_up for seat, each in enumerate(view.seats)}
    hands = {
        Place("hand", seat): view.hand if seat == view.seat else each.known for seat, each in enumerate(view.seats)
    }
    return {PILE: as_held(view.pile), GONE: view.gone, UNNAMED: [view.unnamed] if view.unnamed else [], **rows, **hands}


def _in_order(cards: list[str], ranks: Sequence[str]) -> list[str]:
    by_rank = {rank: [card for card in cards if rank_in(card) == rank] for rank in set(ranks)}
    return [by_rank[rank].pop(0) for rank in ranks]


class Suits:
    def __init__(self, pack: Pack, deal: int) -> None:
        shuffler = random.Random(deal)
        self._cards: dict[str, list[str]] = {}
        for rank in pack.ranks:
            name, suits = pack.names[rank], _SUITS[pack.colour(rank)]
            cards = [
                f"{name}-{suits[each % len(suits)]}-{each // len(suits)}" for each in range(pack.cards.count(rank))
            ]
            self._cards[name] = shuffler.sample(cards, len(cards))

    def _find(self, rank: str, place: Place, loose: dict[str, Place], in_sight: set[str]) -> str:
        """A card that has just left a place, or one not yet seen. None goes straight from one player to another."""
        moving = [card for card in loose if rank_in(card) == rank]
        near = [card for card in moving if None in (loose[card].seat, place.seat) or loose[card].seat == place.seat]
        return (near or [card for card in self._cards[rank] if card not in in_sight] or moving)[0]

    def lay_out(self, view: View, before: Layout, chosen: Sequence[str] = ()) -> Layout:
        """Cards stay where they were if they can, but the player's `chosen` ones are the first to move."""
        wanted = _ranks_by_place(view)
        loose = {card: place for place, cards in before.items() for card in cards if card in chosen}
        layout: Layout = {place: [] for place in wanted}
        for place, cards in before.items():
            room = Counter(wanted[place])
            for card in cards:
                if card not in loose and room[rank_in(card)]:
                    room[rank_in(card)] -= 1
                    layout[place].append(card)
                else:
                    loose[card] = place
        in_sight = {card for cards in before.values() for card in cards}
        for place, ranks in wanted.items():
            for rank in (Counter(ranks) - Counter(map(rank_in, layout[place]))).elements():
                layout[place].append(card := self._find(rank, place, loose, in_sight))
                loose.pop(card, None)
                in_sight.add(card)
        return {place: cards if place == GONE else _in_order(cards, wanted[place]) for place, cards in layout.items()}
