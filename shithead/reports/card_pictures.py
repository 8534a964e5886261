"""Cards and positions as a block of a report."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..play.view import View
from ..sim.cards import COLOURS
from ..sim.words import counted
from .blocks import Card, CardGroup, CardRow, Cards, SideBySide
from .move_words import a_card, as_held

PILE_SHOWN = 5


def faces(names: Iterable[str], marked: Iterable[str] = ()) -> tuple[Card, ...]:
    """Cards face up, named as a `View` names them. Each name in `marked` marks one copy."""
    cards, to_mark = [], Counter(marked)
    for name in names:
        coloured = name != "joker" and name[-1] in COLOURS
        rank, colour = (name[:-1], COLOURS[name[-1]]) if coloured else (name, "")
        cards.append(Card(rank, colour, to_mark[name] > 0))
        to_mark[name] -= 1
    return tuple(cards)


def backs(count: int) -> tuple[Card, ...]:
    return (Card(count=count),) if count else ()


def _groups(*labelled: tuple[tuple[Card, ...], str]) -> tuple[CardGroup, ...]:
    return tuple(CardGroup(cards, label) for cards, label in labelled if cards)


def _player_row(view: View, seat: int, label: str, marked: Iterable[str] = ()) -> CardRow:
    player = view.seats[seat]
    seen = view.hand if seat == view.seat else player.known
    in_hand, face_up = Counter(marked) & Counter(seen), Counter(marked) - Counter(seen)
    groups = _groups(
        (faces(seen, in_hand.elements()) + backs(player.hand_size - len(seen)), "hand"),
        (faces(player.face_up, face_up.elements()), "face up"),
        (backs(player.face_down_size), "face down"),
    )
    return CardRow(label, groups)


def _middle_row(view: View, pile_shown: int) -> CardRow:
    size = len(view.pile)
    label = "pile" if size <= 1 else f"pile of {size}, top on the right"
    shown, turned = view.pile[-pile_shown:], faces(filter(None, [view.unnamed]))
    groups = _groups((faces(as_held(shown)), label), (turned, "to be named"), (backs(view.stock_size), "stock"))
    stand_ins = [a_card(card) for card in shown if "=" in card]
    notes = {
        f"The pile has {', then '.join(stand_ins)}.": stand_ins,
        "No pile.": not size,
        "No stock.": not view.stock_size,
        "Lower was called.": view.called_lower,
        f"You drew {counted(view.matchable, 'matching card')}.": view.matchable,
    }
    return CardRow("Table", groups, " ".join(note for note, holds in notes.items() if holds))


def in_pairs(pictures: Sequence[Cards]) -> list[SideBySide]:
    return [SideBySide(tuple(pictures[first : first + 2])) for first in range(0, len(pictures), 2)]


def others_in_order(view: View) -> list[int]:
    """The seats of the other players who are still in, from the next to play."""
    size, step = len(view.seats), 1 if view.clockwise else -1
    seats = ((view.seat + step * places) % size for places in range(1, size))
    return [seat for seat in seats if not view.seats[seat].out]


def position_picture(
    view: View,
    title: str = "",
    caption: str = "",
    *,
    marked: Iterable[str] = (),
    names: Sequence[str] | None = None,
    pile_shown: int = PILE_SHOWN,
) -> Cards:
    """All that a player sees: the others in playing order, the table, and their own cards.

    `marked` are cards of their own, from the hand first. `names` label the rows, by seat.
    """
    others = others_in_order(view)
    labels = {seat: "Then" if place else "Next" for place, seat in enumerate(others)}
    labels = dict(enumerate(names)) if names else labels | {view.seat: "You"}
    rows = [_player_row(view, seat, labels[seat]) for seat in others]
    own = _player_row(view, view.seat, labels[view.seat], as_held(marked))
    return Cards(title, (*rows, _middle_row(view, pile_shown), own), caption)
