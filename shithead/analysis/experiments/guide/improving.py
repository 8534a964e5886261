"""Improving on `steady`: tips for the ending, then the usual search, then a check that may reject both."""

from collections.abc import Sequence
from dataclasses import replace

from ....strategies.ending_tips import ending_of, ending_tips
from ....strategies.lookup import load_strategy
from ....strategies.strategy import varied
from ....strategies.tips import Tip
from ...estimates import Estimate
from ...study import Row
from .fields import Field, SlowField
from .playbook import Playbook
from .playbook_search import WORTH_LEARNING, find_playbook

SPARRING_SPEED = 8  # times that of a table of networks
MOST_COST = 0.001  # of a tip in one field, for the sake of the other
_COSTS_COUNT = 4  # times as much as gains, in choosing among the ways to put one tip
_SKIM_SHARE, _CONFIRM_SHARE = 8, 2  # the games for each tip are divided by these
_ENDING_SHARE, _CHANGES_SHARE, _CHECK_SHARE = 0.3, 0.15, 0.55  # of the games against good players
_TRIALS_OF_TIPS = 7  # about what the search for the ending comes to, in whole trials


def sparring(good: Field) -> SlowField:
    """Opponents who are `steady` until the ending and good in it. They are several times as quick to play."""
    network = replace(good.others.network, when=ending_of(good.rules, good.players))
    return SlowField(good.session, good.rules, varied(load_strategy("steady"), network=network), good.players)


def _best_tip(fields: dict[Field, int], book: Playbook, tips: Sequence[Tip]) -> Tip | None:
    """The one that gains most in both fields together, if it clearly gains in one and costs next to nothing in any."""

    def gains(some: Sequence[Tip], share: int) -> list[tuple[Estimate, ...]]:
        strategies = [each.strategy() for each in (book, *map(book.following, some))]
        pairs = [(arm, 0) for arm in range(1, len(strategies))]
        found = (field.gains(strategies, pairs, games // share, "Trying tips") for field, games in fields.items())
        return list(zip(*found, strict=True))

    def merit(gains: Sequence[Estimate]) -> float:
        return sum(value if value > 0 else _COSTS_COUNT * value for value in (gain.value or 0 for gain in gains))

    if len(tips) > 1:
        tips = [max(zip(tips, gains(tips, _SKIM_SHARE), strict=True), key=lambda tried: merit(tried[1]))[0]]
    [found] = gains(tips, _CONFIRM_SHARE)
    is_clear = max(gain.low or 0 for gain in found) >= WORTH_LEARNING
    return tips[0] if is_clear and min(gain.value or 0 for gain in found) >= -MOST_COST else None


def _with_ending(book: Playbook, casual: Field, good: Field, games: int, good_games: int) -> Playbook:
    tips = ending_tips(casual.rules, casual.players)
    fields = {casual: games, sparring(good): SPARRING_SPEED * good_games // _TRIALS_OF_TIPS * _CONFIRM_SHARE}
    for topic in dict.fromkeys(tip.topic for tip in tips):
        if casual.session.interrupted:
            break
        if tip := _best_tip(fields, book, [tip for tip in tips if tip.topic == topic]):
            book = book.following(tip)
    return book


def _checked(books: list[Playbook], fields: dict[str, tuple[Field, int]]) -> tuple[Playbook | None, list[Row]]:
    """The first whose interval for its gain over `steady` reaches below zero in neither field, with those gains."""
    strategies, pairs = [load_strategy("steady"), *(book.strategy() for book in books)], [(1, 0), (2, 0)][: len(books)]
    found = {
        name: field.gains(strategies, pairs, games, "Checking the sheet") for name, (field, games) in fields.items()
    }
    for place, book in enumerate(books):
        if all(gains[place].sign > 0 for gains in found.values()):
            rows = ({"field": name, "games": fields[name][1]} | found[name][place].columns("gain") for name in found)
            return book, list(rows)
    return None, []


def improved(casual: Field, good: SlowField, games: int, good_games: int) -> tuple[Playbook, list[Row]]:
    """A playbook, and its gains over `steady`. With no gains, nothing better was found, and it is `steady`."""
    steady = Playbook.steady(casual.rules, casual.players)
    with_ending = _with_ending(steady, casual, good, games, round(_ENDING_SHARE * good_games))
    whole = find_playbook(with_ending, casual, good, games // 2, round(_CHANGES_SHARE * good_games))
    books = [book for book in dict.fromkeys([whole, with_ending]) if book != steady]
    if not books or casual.session.interrupted:
        return steady, []
    each = max(round(_CHECK_SHARE * good_games) // (1 + len(books)), 1)
    book, gains = _checked(books, {"casual": (casual, games), "good": (good, each)})
    return book or steady, gains
