"""A position as its player types it, in which anything may be left out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ....errors import InputError, located
from ....sim.cards import CardsLike
from ....sim.codes import MAX_CARDS
from ....sim.rules.pack import Pack
from ....sim.words import read_count, read_keys, refuse_repeats

OtherLike = str | Mapping[str, Any]

_KEY = re.compile(r"\b([A-Za-z_]+)\s*[=:]")


def read_layer(cards: CardsLike | None, where: str, pack: Pack, *, in_order: bool = False) -> str | None:
    """Cards in their one spelling. None stays None, for left out; `none` and `-` are no cards."""
    if cards is None:
        return None
    with located(where):
        ranks = (
            [] if str(cards).strip().lower() in ("none", "-") else (pack.read_laid if in_order else pack.read)(cards)
        )
    return pack.written(ranks if in_order else pack.upward(ranks))


def read_size(size: object, where: str) -> int | None:
    with located(f"{where} (a number of cards)"):
        return None if size is None else read_count(size, 0, MAX_CARDS)


@dataclass(frozen=True)
class Description:
    """What is said of one player. None is left out."""

    up: str | None = None
    known: str | None = None
    hand: int | None = None
    down: int | None = None

    def __str__(self) -> str:
        return ", ".join(f"{key}={value}" for key, value in vars(self).items() if value is not None)


def _parts(text: str) -> dict[str, str]:
    """`up=K A 2, hand=5`. Cards before any key are the face-up ones."""
    bare, *rest = (part.strip(" ,;") for part in _KEY.split(text))
    pairs = ([("up", bare)] if bare else []) + list(zip(rest[::2], rest[1::2], strict=True))
    refuse_repeats((key, key) for key, _ in pairs)
    return dict(pairs)


def read_other(other: OtherLike, pack: Pack) -> Description:
    if not isinstance(other, str | Mapping):
        raise InputError('describe a player as in "up=K A 2, known=5 9, hand=4, down=3"')
    parts = read_keys(_parts(other) if isinstance(other, str) else other, ("up", "known", "hand", "down"))
    up, known = (read_layer(parts.get(key), key, pack) for key in ("up", "known"))
    return Description(up, known, *(read_size(parts.get(key), key) for key in ("hand", "down")))
