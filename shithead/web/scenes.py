"""A game as the person saw it, one picture after another. Views and events are all it has, so no card can leak."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from ..play.view import Event, View, as_seen_by
from ..reports.move_words import PAST, move_in_words, parts_of, rank_named
from ..sim.rules.ranks import pack_of
from ..sim.rules.schema import Rules
from .commentary import pile_demands, tell
from .suits import GONE, PILE, UNNAMED, Layout, Place, Suits

_ONTO_PILE = ("", "+", "jump", "answer")
_RECALLED = 40  # scenes


class Scene(NamedTuple):
    view: View
    layout: Layout
    finish: list[int]
    event: Event | None = None  # that led to it
    is_glimpse: bool = False  # of cards on a pile that is about to go


def _glimpse(before: View, event: Event, after: View) -> View | None:
    """The cards as they land, if the pile is then burnt or taken at once."""
    word = parts_of(event.move)[0]
    turned = f"{before.unnamed}={rank_named(event.move)}" if before.unnamed else event.turned
    pile = (*before.pile, *(event.move.removeprefix(word) if word in _ONTO_PILE else turned or "").split())
    if after.unnamed or pile in (before.pile, after.pile):
        return None
    seats, taker = list(after.seats), event.seat if event.taken else event.given_to
    if taker is not None:
        seats[taker] = replace(seats[taker], hand_size=before.seats[taker].hand_size, known=before.seats[taker].known)
    hand = before.hand if taker == before.seat else after.hand
    landed = replace(before, pile=pile, unnamed=None, to_move=event.seat)
    return replace(landed, hand=hand, seats=tuple(seats), stock_size=after.stock_size)


class Scenes:
    def __init__(self, view: View, rules: Rules, names: Sequence[str], deal: int) -> None:
        self._rules, self._names, self._suits = rules, names, Suits(pack_of(rules), deal)
        self._scenes = [Scene(view, self._suits.lay_out(view, {}), [])]
        self._settled = 1  # the scenes before those of the latest event
        self._latest: list[Event] = []  # that event, and the others' private decisions since
        self._chosen: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self._scenes)

    @property
    def layout(self) -> Layout:
        return self._scenes[-1].layout

    @property
    def to_move(self) -> int | None:
        return self._scenes[-1].view.to_move

    def add(self, event: Event, view: View, finish: list[int], chosen: Sequence[str]) -> None:
        """Another player's private decision gets no scene, since even a pause would give a card away."""
        seen = as_seen_by(view.seat, [(each, ()) for each in [*self._latest, event]])
        if len(seen) > bool(self._latest):
            self._settled, self._latest, self._chosen = len(self._scenes), [event], chosen
        elif self._latest:
            self._latest.append(event)
        else:
            self._scenes = [Scene(view, self._suits.lay_out(view, self.layout), finish)]
            return
        del self._scenes[self._settled :]
        before, chosen = self._scenes[-1], self._chosen
        if glimpse := _glimpse(before.view, seen[-1], view):
            layout, chosen = self._suits.lay_out(glimpse, before.layout, chosen), ()
            self._scenes.append(Scene(glimpse, layout, before.finish, seen[-1], is_glimpse=True))
        self._scenes.append(Scene(view, self._suits.lay_out(view, self.layout, chosen), finish, seen[-1]))

    def _said(self, scene: Scene) -> str:
        return tell(scene.event, self._names, scene.view.seat) if scene.event else ""

    def commentary(self, start: int, end: int | None = None) -> list[str]:
        return [self._said(scene) for scene in self._scenes[start:end] if scene.event and not scene.is_glimpse]

    def _latest_turns(self, index: int) -> dict[int, list[str]]:
        """What each player did when they last moved, in a few words."""
        turns: dict[int, list[str]] = {}
        earlier = (
            scene.event
            for scene in reversed(self._scenes[max(index - _RECALLED, 0) : index + 1])
            if not scene.is_glimpse
        )
        for seat, events in groupby(filter(None, earlier), lambda event: event.seat):
            if seat not in turns:
                turns[seat] = [move_in_words(event.move, PAST, self._names, event) for event in events][::-1]
        return turns

    def for_page(self, index: int) -> dict[str, Any]:
        view, layout, finish, event, is_glimpse = scene = self._scenes[index]
        turns = self._latest_turns(index)
        seats = [
            {
                "hand": layout[Place("hand", seat)],
                "hand_size": each.hand_size,
                "face_up": layout[Place("face_up", seat)],
                "face_down_size": each.face_down_size,
                "place": finish.index(seat) + 1 if seat in finish else None,
                "did": ", ".join(turns.get(seat, ())),
            }
            for seat, each in enumerate(view.seats)
        ]
        return {
            "seats": seats,
            "pile": layout[PILE],
            "stands_for": {
                card: rank_named(laid) for card, laid in zip(layout[PILE], view.pile, strict=True) if "=" in laid
            },
            "unnamed": layout[UNNAMED],
            "demands": pile_demands(view, self._rules),
            "gone": layout[GONE],
            "stock_size": view.stock_size,
            "clockwise": view.clockwise,
            "to_move": view.to_move,
            "mover": event.seat if event else None,
            "from_stock": bool(event and event.move == "chance"),
            "burned": bool(event and event.burned),
            "is_glimpse": is_glimpse,
            "said": self._said(scene),
        }
