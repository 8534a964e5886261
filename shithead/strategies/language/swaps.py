"""The ways to choose face-up cards."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...errors import InputError, located
from ...sim.cards import packed, read_card
from ...sim.codes import BLACK, MAX_HAND, MAX_ROW
from ...sim.core import count_of, one
from ...sim.rules.pack import Pack
from ...sim.words import counted, is_flag, quoted, read_count, read_flag, read_keys
from .rank_words import REST, RankWords, order_in_english, read_preference

USUAL_PAIR_BONUS = 3


@dataclass(frozen=True)
class NoSwap:
    """Keep the cards where they were dealt."""

    def __str__(self) -> str:
        return "Keep your cards where they were dealt."


@dataclass(frozen=True)
class RandomSwap:
    """Put random cards face up."""

    def __str__(self) -> str:
        return "Put random cards face up."


@dataclass(frozen=True, init=False, repr=False)
class FaceUp:
    """Put up the ranks named first in `order`, then the latest in the strategy's own order.

    With `keep_pairs`, a rank counts that many places better for each further copy that fits beside it (True is 3),
    and its copies go up together. `reverse` turns the whole preference round.
    """

    order: RankWords
    keep_pairs: int
    reverse: bool

    def __init__(self, order: str | Iterable[str | int] = (), keep_pairs: int = False, reverse: bool = False) -> None:
        with located("order"):
            object.__setattr__(self, "order", read_preference(order))
        with located("keep_pairs"):
            bonus = USUAL_PAIR_BONUS * read_flag(keep_pairs) if is_flag(keep_pairs) else read_count(keep_pairs, 0, 14)
            object.__setattr__(self, "keep_pairs", bonus)
        with located("reverse"):
            object.__setattr__(self, "reverse", read_flag(reverse))

    def _arguments(self) -> dict[str, Any]:
        given = {"order": " ".join(self.order), "keep_pairs": self.keep_pairs, "reverse": self.reverse}
        return {key: value for key, value in given.items() if value}

    def __repr__(self) -> str:
        return f"FaceUp({', '.join(f'{key}={value!r}' for key, value in self._arguments().items())})"

    def __str__(self) -> str:
        if self.order:
            text = f"Put face up, from {'least to most' if self.reverse else 'most to least'} wanted: "
            is_whole = len(self.order) >= 13 or REST in self.order
            text += f"{order_in_english(self.order)}{'' if is_whole else ', then the rest from high to low'}."
        else:
            text = f"Put face up the cards that you would lay {'first' if self.reverse else 'last'}."
        pairs = (
            f" Keep pairs together, and count a rank {counted(self.keep_pairs, 'place')} better for each extra copy."
        )
        return text + pairs if self.keep_pairs else text


def _read_chart_line(line: str, pack: Pack) -> tuple[int, int]:
    face_up, slash, hand = line.partition("/")
    layers = pack.read(face_up), pack.read(hand)
    if not slash or not (0 < len(layers[0]) <= MAX_ROW and 0 < len(layers[1]) <= MAX_HAND):
        raise InputError(f"write the face-up cards, a slash and the hand, as in `K A 10 / 3 3 7`, not {quoted(line)}")
    return packed(layers[0] + layers[1]), packed(layers[0])


@dataclass(frozen=True, init=False, repr=False)
class SwapChart:
    """Look the choice up in lines of `face up / hand`. A deal that the chart lacks is swapped as by `FaceUp()`."""

    _rows: tuple[tuple[int, int], ...]  # packed: all the cards, and those that go face up
    _split: int | None  # the rank that it writes by colour

    def __init__(self, chart: str | Iterable[str]) -> None:
        if not isinstance(chart, str | list | tuple):
            raise InputError(f"chart: expected lines such as `K A 10 / 3 3 7`, not {quoted(chart)}")
        choices: dict[int, int] = {}
        lines = chart.splitlines() if isinstance(chart, str) else list(map(str, chart))
        coloured = re.search(r"\b(?:10|[2-9JQKA])[rb]\b", " ".join(lines), re.IGNORECASE)
        pack = Pack(split=read_card(coloured[0]) if coloured else None)
        object.__setattr__(self, "_split", pack.split)
        for number, line in enumerate(lines, 1):
            if line.strip():
                with located(f"chart line {number}"):
                    cards, face_up = _read_chart_line(line, pack)
                    if choices.setdefault(cards, face_up) != face_up:
                        raise InputError(f"an earlier line makes another choice for {pack.shown(cards)}")
        if not choices:
            raise InputError("the chart is empty")
        object.__setattr__(self, "_rows", tuple(sorted(choices.items())))

    def _arguments(self) -> dict[str, Any]:
        shown = Pack(split=self._split).shown
        lines = (f"{shown(up)} / {shown(cards - up)}\n" for cards, up in self._rows)
        return {"chart": "".join(lines)}

    def __repr__(self) -> str:
        return f'SwapChart("""\n{self._arguments()["chart"]}""")'

    def __str__(self) -> str:
        return f"Look your face-up cards up in a chart of {counted(len(self._rows), 'deal')}."


Swap = NoSwap | RandomSwap | FaceUp | SwapChart


def chart_from_rows(rows: Iterable[tuple[int, int]], split: int | None) -> SwapChart:
    """A chart from packed (all the cards, face-up cards), without the cost of writing and reading it."""
    chart = object.__new__(SwapChart)
    object.__setattr__(chart, "_rows", tuple(sorted(rows)))
    object.__setattr__(chart, "_split", split)
    return chart


def _in_every_colour(cards: int, face_up: int, rank: int) -> Iterator[tuple[int, int]]:
    """A line about plain cards, for each way in which they could be coloured. Black ones go up first."""
    to_black = one(BLACK) - one(rank)
    for black in range(count_of(cards, rank) + 1):
        yield cards + black * to_black, face_up + min(black, count_of(face_up, rank)) * to_black


def chart_rows(chart: SwapChart, split: int | None) -> Iterable[tuple[int, int]]:
    """Its lines in order, for a pack in which this rank is split by colour."""
    if chart._split == split:
        return chart._rows
    if chart._split is not None or split is None:
        raise InputError(
            "its swap chart tells colours apart that these rules do not; make another with `sim swap --chart`"
        )
    return sorted(line for row in chart._rows for line in _in_every_colour(*row, split))


def swap_from_dict(table: Mapping[str, Any]) -> Swap:
    keys = read_keys(table, ("order", "keep_pairs", "reverse", "chart"))
    if "chart" not in keys:
        return FaceUp(**keys)
    if len(keys) > 1:
        raise InputError("a chart goes with no other key")
    return SwapChart(keys["chart"])


def swap_as_data(swap: Swap) -> str | dict[str, Any]:
    if isinstance(swap, FaceUp | SwapChart):
        return swap._arguments()
    return "none" if isinstance(swap, NoSwap) else "random"
