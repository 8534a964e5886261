"""Finding a playbook: one change at a time against casual players, who are quick to play, then against good ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import chain, pairwise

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


def _other_questions(rules: Rules, players: int) -> Iterator[list[Change]]:
    """The changes to try, in groups of which at most one is made."""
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


def biggest_first(start: Playbook, casual: Field, games: int) -> list[list[Change]]:
    """The questions, with those on the order sorted by promise, since a small gain there can shut out a large one."""
    moves = list(_moves(casual.rules, "order"))
    books = [start, *(places[end](start) for places in moves for end in (0, -1))]
    pairs = [(arm, 0) for arm in range(1, len(books))]
    gains = casual.gains([each.strategy() for each in books], pairs, games // SKIM_SHARE, "Trying tips")
    promise = [max(gain.value or 0 for gain in ends) for ends in zip(gains[::2], gains[1::2], strict=True)]
    by_promise = sorted(range(len(moves)), key=lambda card: -promise[card])
    return [*(moves[card] for card in by_promise), *_other_questions(casual.rules, casual.players)]


@dataclass(frozen=True)
class Steps:
    """Changes that each gained against casual players, on top of those before."""

    books: list[Playbook]  # from the start, and after each change
    changes: list[Change]
    gains: list[float]

    @classmethod
    def found(cls, start: Playbook, casual: Field, questions: Iterable[list[Change]], games: int) -> "Steps":
        steps = cls([start], [], [])
        for changes in questions:
            if not casual.session.interrupted and (best := _best(casual, steps.books[-1], changes, games)):
                steps.books.append(best[0](steps.books[-1]))
                steps.changes.append(best[0])
                steps.gains.append(best[1])
        return steps

    def gains_in(self, field: Field, games: int) -> list[tuple[float, Estimate]]:
        """Each step's casual gain, and its gain in this field. After Ctrl-C, there are none."""
        if not self.changes or field.session.interrupted:
            return []
        pairs = [(after, before) for before, after in pairwise(range(len(self.books)))]
        strategies = [each.strategy() for each in self.books]
        found = field.gains(strategies, pairs, games // len(self.books), "Trying tips on good players")
        return list(zip(self.gains, found, strict=True))

    def keeping(self, worth: Sequence[float]) -> Playbook:
        """With the changes that are worth something, but only the best few habits."""
        books, kept = self.books, [step for step, each in enumerate(worth) if each > 0]
        new_habits = [step for step in kept if any(map(is_habit, books[step + 1].tips[len(books[step].tips) :]))]
        spare = sorted(new_habits, key=lambda step: -worth[step])[MOST_HABITS:]
        return reduce(lambda book, change: change(book), (self.changes[n] for n in kept if n not in spare), books[0])


def find_playbook(start: Playbook, casual: Field, good: Field, games: int, good_games: int) -> Playbook:
    """A change stays unless it costs more against good players than it gains against casual ones."""
    questions = chain(_moves(casual.rules, "order"), _other_questions(casual.rules, casual.players))
    steps = Steps.found(start, casual, questions, games)
    worth = [gain + _against_good(other, gain) for gain, other in steps.gains_in(good, good_games)]
    return steps.keeping(worth or steps.gains)
