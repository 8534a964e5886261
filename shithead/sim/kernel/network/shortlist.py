"""The few moves that are worth a closer look."""

from ...codes import MOST_TRIED
from ..bits import at
from ..layout import Move, Shortlist


def consider(shortlist: Shortlist, move: Move, score: int) -> None:
    place = shortlist.count
    while place and score < shortlist.scores[at(place - 1)]:
        shortlist.moves[at(place)] = shortlist.moves[at(place - 1)]
        shortlist.scores[at(place)] = shortlist.scores[at(place - 1)]
        place -= 1
    shortlist.moves[at(place)], shortlist.scores[at(place)] = move, score
    shortlist.count = min(shortlist.count + 1, MOST_TRIED)


def keep_within(shortlist: Shortlist, margin: int) -> None:
    while shortlist.scores[at(shortlist.count - 1)] > shortlist.scores[0] + margin:
        shortlist.count -= 1
