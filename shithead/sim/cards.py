"""Ranks and sets of cards: reading them as people write them, and packing them for the kernel."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ..errors import InputError
from .kernel.codes import RANKS
from .words import folded, quoted, read_list

RANK_NAMES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "joker")
_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_SPELLINGS = (
    {name.lower(): rank for rank, name in enumerate(RANK_NAMES)}
    | {word + plural: rank for rank, word in enumerate(_WORDS) for plural in ("", "s")}
    | {"t": 8, "sixes": 4, "deuce": 0, "jokers": 13, "jk": 13, "🃏": 13}
)
_SUIT = re.compile(r"-?(?:of-)?(?:spades?|hearts?|diamonds?|clubs?|[♠♥♦♣♤♡♢♧]\ufe0f?)-?|^(?:red|black)-")

CardsLike = str | int | Iterable[str | int]


def _without_suit(word: str) -> str:
    bare = _SUIT.sub("", word, count=1)
    return word[:-1] if bare == word and word.endswith(("s", "h", "d", "c")) else bare


@lru_cache(maxsize=1024)
def read_card(value: str) -> int:
    """The rank of a card, which may have a suit: `10`, `T`, `ten`, `10h`, `K♠`."""
    word = folded(value)
    word = word if word in _SPELLINGS else _without_suit(word)
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    if word == "1":
        raise InputError("rank 1 could be an ace or a ten; write A or 10")
    raise InputError(f"unknown rank {quoted(value)}. The ranks are {' '.join(RANK_NAMES)}")


def read_rank(value: object) -> int:
    """A rank in a rule or a strategy, where a suit would be ignored and so is refused."""
    rank = read_card(str(value))
    if folded(value) not in _SPELLINGS:
        raise InputError(
            f"{quoted(value)} names a suit, and powers by suit cannot be simulated; write {RANK_NAMES[rank]} for all"
        )
    return rank


def card_words(value: object) -> list[str]:
    return [word for item in read_list(value) for word in re.split(r"[\s,]+", str(item)) if word]


def read_cards(value: object) -> list[int]:
    """Cards in the order given, as a list or set apart by spaces or commas."""
    return [read_card(word) for word in card_words(value)]


def written(ranks: Iterable[int]) -> str:
    return " ".join([RANK_NAMES[rank] for rank in ranks])


def packed(ranks: Iterable[int]) -> int:
    return sum(1 << 4 * rank for rank in ranks)


def unpacked(cards: int) -> list[int]:
    """The cards of a packed set, upward."""
    ranks, cards = [], int(cards)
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


def with_article(rank: int) -> str:
    name = _WORDS[rank] if 9 <= rank < RANKS - 1 else RANK_NAMES[rank]
    return f"{'an' if name in ('8', 'ace') else 'a'} {name}"
