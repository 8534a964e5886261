"""Naming ranks by their powers, so that a strategy keeps its sense under other rules."""

from ...errors import InputError
from ...sim.cards import COLOURS, RANK_NAMES, card_words, colour_of, read_card, read_coloured, spelt_out
from ...sim.codes import JOKER
from ...sim.rules.powers import POWERS, power_words
from ...sim.rules.ranks import pack_of, ranks_with
from ...sim.rules.schema import Rules
from ...sim.words import folded, listed, read_name

RankWords = tuple[str, ...]

REST = "rest"
_GROUPS = ("plain", *POWERS)


def _is_rank(word: str) -> bool:
    return word not in (*_GROUPS, REST)


def _read_word(word: str, groups: RankWords) -> str:
    try:
        return RANK_NAMES[read_coloured(word)[0]] + colour_of(word)
    except InputError:
        if len(word) < 4 and folded(word) not in groups:
            raise
    return read_name(word, (*groups, *RANK_NAMES), "rank or power")


def read_rank_words(value: object, *, in_order: bool = False) -> RankWords:
    """Ranks and groups of ranks: a power, `plain` (not wild) or, in an order, `rest`."""
    words = tuple(_read_word(word, (*_GROUPS, REST) if in_order else _GROUPS) for word in power_words(value))
    if not words:
        raise InputError("name at least one rank or power")
    if repeated := [word for word in dict.fromkeys(words) if words.count(word) > 1]:
        raise InputError(f"{listed(repeated)} is named twice")
    return words


def read_preference(value: object) -> RankWords:
    """An order that need not name every rank, or any."""
    return read_rank_words(value, in_order=True) if value is not None and card_words(value) else ()


def read_whole_order(value: object) -> RankWords:
    words = read_preference(value)
    missing = [name for name in RANK_NAMES[:JOKER] if {name, f"{name}r"}.isdisjoint(words)]
    if words and missing and REST not in words and not {"plain", "wild"} <= set(words):
        raise InputError(f"it leaves out {listed(missing)}; name every rank, or put `rest` where the others go")
    return words


def kind_of_card(word: str, *, plural: bool) -> str:
    """`aces` or `wild cards`."""
    if _is_rank(word):
        return f"{COLOURS.get(colour_of(word), '')} {spelt_out(read_card(word), plural=plural)}".strip()
    return f"{'non-wild' if word == 'plain' else word} {'cards' if plural else 'card'}"


def kinds_of_card(words: RankWords, *, plural: bool) -> str:
    return listed((kind_of_card(word, plural=plural) for word in words), "or") or ("cards" if plural else "card")


def order_in_english(words: RankWords) -> str:
    groups = {word: kind_of_card(word, plural=True) for word in _GROUPS} | {REST: "the rest"}
    return ", ".join(groups.get(word, word) for word in words)


def ranks_named(words: RankWords, rules: Rules) -> set[int]:
    ranks = pack_of(rules).named(filter(_is_rank, words)) | set(ranks_with(rules, *words))
    if "plain" in words:
        ranks |= set(pack_of(rules).ranks) - set(ranks_with(rules, "wild"))
    return ranks


def arranged(words: RankWords, usual: list[int], rules: Rules) -> list[int]:
    """`usual` rearranged: a rank goes where it is named, else with its first group, else with the rest."""

    def place(rank: int) -> int:
        if pack_of(rules).names[rank] in words:
            return words.index(pack_of(rules).names[rank])
        places = [index for index, named in enumerate(members) if rank in named]
        places.sort(key=lambda index: not _is_rank(words[index]))
        return places[0] if places else words.index(REST) if REST in words else len(words)

    members = [ranks_named((word,), rules) for word in words]
    return sorted(usual, key=place)
