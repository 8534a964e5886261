"""The entry points that help to turn millions of codes into text."""

from ..bits import at, earliest, hashed, one
from ..layout import Array

SLOT_BITS = 14
OVERRUN = 16  # bytes that are copied however short a word is, since a test of its length would cost more
_SPACE, _NEW_LINE = b" \n"


def pool_values(values: Array, slots: Array, pool: Array, places: Array) -> int:
    """Make `pool[places]` equal `values`, with few repeats in the pool, and return its size. Sorting is far slower."""
    pool[0], count = values[0], 1
    for index in range(len(values)):
        slot = at(hashed(values[index], SLOT_BITS))
        if pool[at(slots[slot])] != values[index]:
            pool[at(count)], slots[slot] = values[index], count
            count += 1
        places[index] = slots[slot]
    return count


def spell_sets(sets: Array, tiers: Array, names: Array, text: Array) -> int:
    """Write a line for each set of cards, and return their length. `names` has each rank's letters, padded with 0."""
    end = 0
    for cards in sets:
        end += cards == 0
        while cards:
            rank = earliest(cards, tiers)
            for place in range(names.shape[1]):
                text[at(end)] = names[at(rank), place]
                end += names[at(rank), place] != 0
            text[at(end)] = _SPACE
            cards, end = cards - one(rank), end + 1
        text[at(end - 1)] = _NEW_LINE
    return end


def _copy_words(words: Array, edges: Array, letters: Array, text: Array, end: int) -> int:
    for word in words:
        start, length = edges[at(word)], edges[at(word + 1)] - edges[at(word)]
        text[at(end)], text[at(end + 8)] = letters[at(start)], letters[at(start + 8)]
        for offset in range(OVERRUN, length, 8):
            text[at(end + offset)] = letters[at(start + offset)]
        end += length
    return end


def join_words(
    heads: Array, middles: Array, ends: Array, tails: Array, edges: Array, letters: Array, text: Array
) -> None:
    """Write each row of `heads`, the `middles` up to its end, and its tail. A word lies between two `edges`.

    Element i of `letters` or of `text` is the eight bytes from byte i on.
    """
    start = written = 0
    for row in range(len(heads)):
        written = _copy_words(heads[row], edges, letters, text, written)
        written = _copy_words(middles[start : ends[row]], edges, letters, text, written)
        start, written = ends[row], _copy_words(tails[row], edges, letters, text, written)
