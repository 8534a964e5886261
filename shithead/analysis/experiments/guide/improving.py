"""Improving on `steady`: tips for the ending, then the usual search, then a check that may reject both."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ....strategies.ending_tips import ending_of, ending_tips
from ....strategies.lookup import load_strategy
from ....strategies.strategy import varied
from ....strategies.tips import Tip
from ...estimates import Estimate
from ...study import Row
from .fields import Field, SlowField
from .playbook import Playbook
from .playbook_search import WORTH_LEARNING, Steps, biggest_first

SPARRING_SPEED = 8  # times that of a table of networks
MOST_COST = 0.001  # of a tip in one field, for the sake of the other
_COSTS_COUNT = 4  # times as much as gains, in weighing one field against the other
_SKIM_SHARE, _CONFIRM_SHARE = 8, 2  # the games for each tip are divided by these
_ENDING_SHARE, _CHANGES_SHARE, _CHECK_SHARE = 0.3, 0.2, 0.4  # of the games against good players
_TRIALS_OF_TIPS = 7  # about what the search for the ending comes to, in whole trials


def sparring(good: Field) -> SlowField:
    """Opponents who are `steady` until the ending and good in it. They are several times as quick to play."""
    network = replace(good.others.network, when=ending_of(good.rules, good.players))
    return SlowField(good.session, good.rules, varied(load_strategy("steady"), network=network), good.players)


def _merit(gains: Iterable[float]) -> float:
    return sum(gain if gain > 0 else _COSTS_COUNT * gain for gain in gains)


def _best_tip(fields: dict[Field, int], book: Playbook, tips: Sequence[Tip]) -> Tip | None:
    """The one that gains most in both fields together, if it clearly gains in one and costs next to nothing in any."""

    def gains(some: Sequence[Tip], share: int) -> list[tuple[Estimate, ...]]:
        strategies = [each.strategy() for each in (book, *map(book.following, some))]
        pairs = [(arm, 0) for arm in range(1, len(strategies))]
        found = (field.gains(strategies, pairs, games // share, "Trying tips") for field, games in fields.items())
        return list(zip(*found, strict=True))

    if len(tips) > 1:
        merits = [_merit(gain.value or 0 for gain in both) for both in gains(tips, _SKIM_SHARE)]
        tips = [tips[merits.index(max(merits))]]
    [found] = gains(tips, _CONFIRM_SHARE)
    is_clear = max(gain.low or 0 for gain in found) >= WORTH_LEARNING / 2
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


def _changed(book: Playbook, casual: Field, good: Field, games: int, good_games: int) -> list[Playbook]:
    """With the changes that gain in both fields together, and with only those that cost next to nothing in either."""
    steps = Steps.found(book, casual, biggest_first(book, casual, games), games)
    gains = [(gain, other.value or 0) for gain, other in steps.gains_in(sparring(good), SPARRING_SPEED * good_games)]
    bold = [_merit(both) for both in gains]
    careful = [worth if min(both) >= -MOST_COST else 0 for worth, both in zip(bold, gains, strict=True)]
    return [steps.keeping(bold), steps.keeping(careful)]


def _over_steady(book: Playbook, fields: dict[str, tuple[Field, int]]) -> list[Row]:
    """The gains over `steady`, or none if the interval in either field reaches below zero."""
    rows = []
    for name, (field, games) in fields.items():
        [gain] = field.gains([load_strategy("steady"), book.strategy()], [(1, 0)], games, "Checking the sheet")
        if gain.sign <= 0:
            return []
        rows.append({"field": name, "games": games} | gain.columns("gain"))
    return rows


def improved(casual: Field, good: SlowField, games: int, good_games: int) -> tuple[Playbook, list[Row]]:
    """A playbook, and its gains over `steady`. With no gains, nothing better was found, and it is `steady`."""
    steady = Playbook.steady(casual.rules, casual.players)
    with_ending = _with_ending(steady, casual, good, games, round(_ENDING_SHARE * good_games))
    changed = _changed(with_ending, casual, good, 2 * games // 5, round(_CHANGES_SHARE * good_games))
    fields = {"casual": (casual, games), "good": (good, max(round(_CHECK_SHARE * good_games) // 2, 1))}
    for book in dict.fromkeys([*changed, with_ending]):
        if book != steady and not casual.session.interrupted and (gains := _over_steady(book, fields)):
            return book, gains
    return steady, []
