"""Finding a playbook: one change at a time against casual players, who are quick to play, then against good ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import pairwise

from ....sim.rules.schema import Rules
from ....strategies.language.decisions import DECISIONS
from ....strategies.tips import Tip, card_tips, habits, option_tips, plain_ranks, special_ranks
from ...estimates import Estimate
from .fields import Field
from .playbook import Playbook, is_habit, moved

MOST_HABITS = 3
WORTH_LEARNING = 0.001
SHORTLIST = 2
SKIM_SHARE, CONFIRM_SHARE = 16, 2  # the games for each choice are divided by these
FIELDS_DIFFER_BY = 0.02  # taken as the 95% margin between a tip's gains against casual and good players
PAIR_BONUSES = (2, 3, 4, 6)

Change = Callable[[Playbook], Playbook]


def _reordered(book: Playbook, key: str, card: int, after: int | None) -> Playbook:
    order = moved(getattr(book, key), card, after)
    return replace(book, order=order) if key == "order" else replace(book, face_up=order)


def _moves(rules: Rules, key: str) -> Iterator[list[Change]]:
    """For each card worth moving, its other places in the order. Low cards with no power are best left alone."""
    for card in dict.fromkeys(special_ranks(rules) + plain_ranks(rules)[-1:]):
        places = [None, *(each for each in Playbook.usual(rules).order if each != card)]
        yield [partial(_reordered, key=key, card=card, after=after) for after in places]


def _following(tips: Sequence[Tip]) -> list[Change]:
    return [partial(Playbook.following, tip=tip) for tip in tips]


def _questions(rules: Rules, players: int) -> Iterator[list[Change]]:
    """The changes to try, in groups of which at most one is made."""
    yield from _moves(rules, "order")
    known = habits(rules, players)
    for topic in dict.fromkeys(tip.topic for tip in known):
        yield _following([tip for tip in known if tip.topic == topic])
    yield from (_following(card_tips(rules, players, card)) for card in special_ranks(rules))
    yield from (_following(answers[1:]) for answers in option_tips(rules))
    if Playbook.usual(rules).face_up:
        yield from _moves(rules, "face_up")
        if rules.face_up > 1:
            yield [partial(replace, pair_bonus=bonus) for bonus in PAIR_BONUSES]


def _best(field: Field, book: Playbook, changes: list[Change], games: int) -> tuple[Change, float] | None:
    """The change that gains most, and what it gains, if that is clear and worth learning."""

    def ranked(some: list[Change], share: int) -> list[tuple[Change, Estimate]]:
        books, pairs = [book, *(change(book) for change in some)], [(arm + 1, 0) for arm in range(len(some))]
        gains = field.gains([each.strategy() for each in books], pairs, games // share, "Trying tips")
        return sorted(zip(some, gains, strict=True), key=lambda tried: -(tried[1].value or 0))

    changes = [change for change in changes if change(book) != book and change(book).fits]
    if len(changes) > SHORTLIST:
        changes = [change for change, _ in ranked(changes, SKIM_SHARE)[:SHORTLIST]]
    if not changes or field.session.interrupted:
        return None
    change, gain = ranked(changes, CONFIRM_SHARE)[0]
    # A question that the rules ask needs some answer, so a better one is nothing more to learn.
    is_answer = any(tip.key in DECISIONS for tip in change(book).tips[len(book.tips) :])
    value = gain.value or 0
    return (change, value) if (value > 0 if is_answer else gain.sign > 0 and value >= WORTH_LEARNING) else None


def _against_good(measured: Estimate, casual_gain: float) -> float:
    """The gain against good players, from few games, shrunk toward the casual gain by how uncertain it is."""
    trust = FIELDS_DIFFER_BY**2 / (FIELDS_DIFFER_BY**2 + measured.half_width**2)
    return trust * (measured.value or 0) + (1 - trust) * casual_gain


def find_playbook(start: Playbook, casual: Field, good: Field, games: int, good_games: int) -> Playbook:
    """A change stays unless it costs more against good players than it gains against casual ones."""
    books, found = [start], []
    for changes in _questions(casual.rules, casual.players):
        if not casual.session.interrupted and (best := _best(casual, books[-1], changes, games)):
            found.append(best)
            books.append(best[0](books[-1]))
    worth = [gain for _, gain in found]
    if found and not casual.session.interrupted:
        steps = [(after, before) for before, after in pairwise(range(len(books)))]
        checked = good.gains(
            [each.strategy() for each in books], steps, good_games // len(books), "Trying tips on good players"
        )
        worth = [gain + _against_good(other, gain) for gain, other in zip(worth, checked, strict=True)]
    kept = [step for step in range(len(found)) if worth[step] > 0]
    new_habits = [step for step in kept if any(map(is_habit, books[step + 1].tips[len(books[step].tips) :]))]
    spare = sorted(new_habits, key=lambda step: -worth[step])[MOST_HABITS:]
    return reduce(lambda book, step: found[step][0](book), (step for step in kept if step not in spare), books[0])
