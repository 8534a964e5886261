"""Ranks and sets of cards: reading them as people write them, and packing them for the kernel."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..errors import InputError
from .codes import JOKER
from .words import folded, quoted, read_list

RANK_NAMES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "joker")
_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_SPELLINGS = (
    {name.lower(): rank for rank, name in enumerate(RANK_NAMES)}
    | {word + plural: rank for rank, word in enumerate(_WORDS) for plural in ("", "s")}
    | {"t": 8, "sixes": 4, "deuce": 0, "jokers": 13, "jk": 13, "🃏": 13}
)
_SUIT = re.compile(r"-?(?:of-)?(?:spades?|hearts?|diamonds?|clubs?|[♠♥♦♣♤♡♢♧]\ufe0f?)-?")
_COLOUR = re.compile(r"^(?:red|black)-|-(?:red|black)$")
UNSEEN = "?"  # in a player's notes, a card that they never saw. The kernel holds it as one of NO_RANK
COLOURS = {"r": "red", "b": "black"}

CardsLike = str | int | Iterable[str | int]


@lru_cache(maxsize=1024)
def _parts(value: str) -> tuple[int, str]:
    """A card's rank, and whatever is written of its suit or colour."""
    word, mark = folded(value), ""
    if word not in _SPELLINGS and (found := _SUIT.search(word) or _COLOUR.search(word) or re.search("[shdcrb]$", word)):
        word, mark = word[: found.start()] + word[found.end() :], found[0].strip("-").removeprefix("of-")
    if word in _SPELLINGS:
        return _SPELLINGS[word], mark
    if word == UNSEEN:
        raise InputError(
            "this card must be named; a ? is only for the hands, face-down cards and stock in notes for `sim review`"
        )
    if word == "1":
        raise InputError("rank 1 could be an ace or a ten; write A or 10")
    raise InputError(f"unknown rank {quoted(value)}. The ranks are {' '.join(RANK_NAMES)}")


def read_card(value: str) -> int:
    """The rank of a card, which may have a suit or a colour: `10`, `T`, `ten`, `10h`, `K♠`, `6r`."""
    return _parts(value)[0]


def colour_of(value: str) -> str:
    """`r` or `b`, if the card is written with a suit or a colour."""
    mark = _parts(value)[1]
    return mark and ("r" if mark[0] in "rhd♥♦♡♢" else "b")


def read_coloured(value: str) -> tuple[int, str]:
    """A rank in a rule or a strategy, with any colour. A suit would be ignored, and so is refused."""
    rank, mark = _parts(value)
    if mark and rank == JOKER:
        raise InputError("jokers cannot be split by colour; write joker")
    if mark and mark not in (*COLOURS, *COLOURS.values()):
        raise InputError(
            f"{quoted(value)} names a suit, and powers by suit are not supported; write {RANK_NAMES[rank]} for all, "
            f"or {COLOURS[colour_of(value)]} {RANK_NAMES[rank]} for two suits"
        )
    return rank, colour_of(value)


def read_rank(value: object) -> int:
    rank, colour = read_coloured(str(value))
    if colour:
        raise InputError(f"no colour can be named here; write {RANK_NAMES[rank]}, not {quoted(value)}")
    return rank


def card_words(value: object) -> list[str]:
    """`red 6` is one word, and `???` is three."""
    text = re.sub(r"(?i)\b(red|black) (?=\w)", r"\1-", " ".join(" ".join(map(str, read_list(value))).split()))
    return [word for word in re.split(r"[ ,]+|(?<=\?)(?=\?)", text) if word]


def read_cards(value: object) -> list[int]:
    """Cards in the order given, as a list or set apart by spaces or commas."""
    return [read_card(word) for word in card_words(value)]


def written(ranks: Iterable[int]) -> str:
    return " ".join([RANK_NAMES[rank] for rank in ranks])


def packed(ranks: Iterable[int]) -> int:
    cards = sum(1 << 4 * rank for rank in ranks)
    return cards - (cards >> 63 << 64)  # eight cards of NO_RANK reach the sign


def unpacked(cards: int) -> list[int]:
    """The cards of a packed set, upward."""
    ranks, cards = [], int(cards) % (1 << 64)
    while cards:
        rank = (cards.bit_length() - 1) // 4
        ranks.append(rank)
        cards -= 1 << 4 * rank
    return ranks[::-1]


def rank_mask(ranks: Iterable[int]) -> int:
    return 15 * packed(set(ranks))


def spelt_out(rank: int, *, plural: bool) -> str:
    """A rank as a word, which cannot be mistaken for a count beside it."""
    word = (*_WORDS, "joker")[rank]
    return word + ("es" if word == "six" else "s") if plural else word


def with_article(rank: int, colour: str = "") -> str:
    name = _WORDS[rank] if 9 <= rank < JOKER else RANK_NAMES[rank]
    return f"a {COLOURS[colour]} {name}" if colour else f"{'an' if name in ('8', 'ace') else 'a'} {name}"
