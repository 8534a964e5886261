"""The cards in play under a rule set: their names, their order, and which rank is split by colour."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from ...errors import InputError
from ..cards import COLOURS, RANK_NAMES, UNSEEN, card_words, colour_of, read_card, read_coloured, unpacked, with_article
from ..codes import BLACK, JOKER, RANKS, STAND_IN

USUAL_ORDER = " ".join(RANK_NAMES[:JOKER])


@dataclass(frozen=True)
class Pack:
    decks: int = 1
    jokers: int = 0
    order: str = USUAL_ORDER
    split: int | None = None  # its red cards keep its number, and its black ones are the rank BLACK

    def face(self, rank: int) -> int:
        """The rank, whatever its colour."""
        return self.split or 0 if rank == BLACK else rank

    def colour(self, rank: int) -> str:
        return "b" if rank == BLACK else "r" if rank == self.split else ""

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Those of the ranks, and then of each card standing for each rank."""
        own = (*(RANK_NAMES[self.face(rank)] + self.colour(rank) for rank in range(RANKS)), UNSEEN)
        return (*own, *(f"{card}={name}" for card in own[:RANKS] for name in own))

    @cached_property
    def heights(self) -> tuple[int, ...]:
        """A joker with no place is highest, and only an unseen card comes after it."""
        order = [*self.order.split(), "joker"]
        return (*(order.index(RANK_NAMES[self.face(rank)]) for rank in range(RANKS)), RANKS)

    def has_place(self, rank: int) -> bool:
        return rank != JOKER or "joker" in self.order

    @cached_property
    def cards(self) -> list[int]:
        """In the order in which they go into a shuffle, which a split does not change."""
        half = 2 * self.decks
        halves = ((rank, BLACK if rank == self.split else rank) for rank in range(JOKER))
        return [card for red, black in halves for card in [red] * half + [black] * half] + [JOKER] * self.jokers

    @cached_property
    def ranks(self) -> list[int]:
        return self.upward(set(self.cards))

    def upward(self, ranks: Iterable[int]) -> list[int]:
        """Red goes before black."""
        return sorted(sorted(ranks), key=self.heights.__getitem__)

    def read(self, value: object) -> list[int]:
        """Cards in the order given, as a list or set apart by spaces or commas."""
        return [self._read_card(word) for word in card_words(value)]

    def read_laid(self, value: object) -> list[int]:
        """As `read`, where a card may stand for a rank: `joker=9`. See `codes.STAND_IN` for what that gives."""
        words = card_words(re.sub(r"\s*=\s*", "=", " ".join(card_words(value))))
        return [self._read_laid(*word.split("=", 1)) for word in words]

    def _read_laid(self, card: str, name: str | None = None) -> int:
        return self._read_card(card) if name is None else self._read_card(name) + STAND_IN * (self._read_card(card) + 1)

    def _read_card(self, word: str) -> int:
        rank = read_card(word)
        if rank == self.split and not colour_of(word):
            name = RANK_NAMES[rank]
            raise InputError(f"a red {name} differs from a black one under these rules; write {name}r or {name}b")
        return BLACK if rank == self.split and colour_of(word) == "b" else rank

    def named(self, names: Iterable[str]) -> set[int]:
        """The ranks that a file means: `6` is both colours, and `red 6` is every 6 unless the rank is split."""
        wanted = set(map(read_coloured, names))
        known = range(RANKS if self.split is not None else BLACK)
        return {
            rank
            for rank in known
            for face, colour in wanted
            if face == self.face(rank) and ("" in (colour, self.colour(rank)) or colour == self.colour(rank))
        }

    def entry(self, table: Mapping[str, tuple[str, ...]], rank: int) -> tuple[str, ...]:
        """A rank's entry under `powers` or `not_on`: that of its colour, if it has one."""
        name = RANK_NAMES[self.face(rank)]
        return table.get(f"{COLOURS.get(self.colour(rank))} {name}", table.get(name, ()))

    def written(self, ranks: Iterable[int]) -> str:
        return " ".join([self.names[rank] for rank in ranks])

    def shown(self, cards: int) -> str:
        """A packed set, written upward."""
        return self.written(self.upward(unpacked(cards)))

    def with_article(self, rank: int) -> str:
        return with_article(self.face(rank), self.colour(rank))


def as_held(laid: int) -> int:
    return laid // STAND_IN - 1 if laid >= STAND_IN else laid
