"""The entry point that turns millions of numbered words into text."""

from typing import Annotated

import numpy as np

from ..bits import at
from ..layout import Array, Ints

OVERRUN = 16  # bytes are copied in runs of so many however short a word is, since exact lengths would cost more


def spell(
    words: Annotated[Array, np.int32, 1],
    starts: Ints,
    ends: Ints,
    edges: Ints,
    letters: Annotated[Array, np.uint8, 1],
    text: Annotated[Array, np.uint8, 1],
) -> None:
    """Write the `words` from each start to its end. A word's letters lie between two `edges`."""
    written = 0
    for part in range(len(starts)):
        for word in words[starts[part] : ends[part]]:
            start, length = edges[at(word)], edges[at(word + 1)] - edges[at(word)]
            for offset in range(0, length, OVERRUN):
                copy_run(letters, start + offset, text, written + offset)
            written += length


def copy_run(source: Array, start: int, target: Array, place: int) -> None:
    target[place : place + OVERRUN] = source[start : start + OVERRUN]
