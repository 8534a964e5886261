"""Reading what a rule file says of ranks: `[powers]`, `[not_on]`, lists of ranks, and their order."""

from collections.abc import Collection, Mapping

from ...errors import InputError, located
from ..cards import COLOURS, RANK_NAMES, card_words, read_coloured, read_rank
from ..codes import JOKER, MOST_BY_COUNT
from ..words import folded, listed, quoted, read_list, read_name, read_table, refuse_repeats
from .powers import POWERS, power_words
from .unsupported import refuse_unsupported

ByRank = Mapping[str, tuple[str, ...]]

EMPTY = "empty"


def _name(rank: int, colour: str) -> str:
    return f"{COLOURS[colour]} {RANK_NAMES[rank]}" if colour else RANK_NAMES[rank]


def _upward(ranks: Collection[tuple[int, str]]) -> tuple[str, ...]:
    return tuple(_name(*each) for each in sorted(ranks, key=lambda each: (each[0], ("", "r", "b").index(each[1]))))


def read_ranks(value: object) -> tuple[str, ...]:
    words = [] if folded(value) in ("none", "off", "false") else card_words(value)
    return _upward(set(map(read_coloured, words)))


def read_order(value: object) -> str:
    names = [RANK_NAMES[read_rank(word)] for word in card_words(value)]
    if repeated := [name for name in RANK_NAMES if names.count(name) > 1]:
        raise InputError(f"it names {listed(repeated)} twice")
    if missing := [name for name in RANK_NAMES[:JOKER] if name not in names]:
        raise InputError(f"it leaves out {listed(missing)}; name all 13 ranks, from low to high")
    return " ".join(names)


def _read_powers(value: object) -> tuple[str, ...]:
    for name in read_list(value):
        if not {*map(folded, power_words(name))} <= POWERS.keys():
            refuse_unsupported(name)
    named = {read_name(name, POWERS, "power") for name in power_words(value)}
    return tuple(power for power in POWERS if power in named)


def _read_tops(value: object) -> tuple[str, ...]:
    words = card_words(value)
    ranks = read_ranks([word for word in words if folded(word) != EMPTY])
    return (*ranks, EMPTY) if EMPTY in map(folded, words) else ranks


def count_named(name: str) -> int:
    """How many cards a key is about: 2 for `8 8`, and 1 for any rank or colour."""
    return len(card_words(name))


def _read_key(spelling: object, key: str) -> tuple[tuple[int, int, int], str]:
    """Its place among the keys, and its proper spelling."""
    parts = folded(spelling).replace(",", "-").replace("--", "-").split("-")
    if len(parts) > 1 and len(set(parts)) == 1:
        rank = read_rank(parts[0])
        if key != "powers" or len(parts) > MOST_BY_COUNT:
            raise InputError(f"{quoted(spelling)}: only [powers] has entries by count, for 2 to {MOST_BY_COUNT} cards")
        return (rank, len(parts), 0), " ".join([RANK_NAMES[rank]] * len(parts))
    rank, colour = read_coloured(str(spelling))
    return (rank, 1, ("", "r", "b").index(colour)), _name(rank, colour)


def read_by_rank(key: str, table: object, settings: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The `powers` or `not_on` table of a rule file, in rank order."""
    read_entry = _read_powers if key == "powers" else _read_tops
    with located(key):
        for spelling, entry in read_table(table).items():
            # `jokers` is also a way to write the rank, whose entry is never a number of cards.
            names_jokers = folded(spelling) == "jokers" and not isinstance(entry, int)
            if folded(spelling) in map(folded, ("name", "base", *settings)) and not names_jokers:
                raise InputError(f"{spelling} is a setting, not a rank; move it above the first [heading]")
        keys = {spelling: _read_key(spelling, key) for spelling in read_table(table)}
        refuse_repeats((name, spelling) for spelling, (_, name) in keys.items())
    entries = {}
    for spelling in sorted(keys, key=keys.__getitem__):
        with located(f"{key}.{spelling}"):
            entries[keys[spelling][1]] = read_entry(read_table(table)[spelling])
    return entries


def split_rank(names: Collection[str]) -> int | None:
    """The rank that is named with a colour among these keys and ranks."""
    split = sorted({read_coloured(name)[0] for name in names if name.startswith(tuple(COLOURS.values()))})
    if len(split) > 1:
        raise InputError(f"only one rank can be split by colour, not {listed(RANK_NAMES[rank] for rank in split)}")
    return split[0] if split else None
