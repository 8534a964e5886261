"""Conditions as values. They are built with operators, print as TOML, Python or English, and never run."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, NoReturn

from ...errors import InputError
from ...sim.cards import RANK_NAMES, read_coloured, with_article
from ...sim.codes import JOKER, MAX_CARDS
from ...sim.words import listed, read_count
from .rank_words import RankWords, kind_of_card, kinds_of_card, read_rank_words

MAX_NESTING = 20
MAX_SUM = 8  # parts
NO_DIVISION = "there is no division; multiply the other side instead, as in 2 * hand.size > pile.size"


class _Sign(NamedTuple):
    """A way to compare, with its English."""

    test: Callable[[Any, Any], Any]
    opposite: str
    amount: str  # before a constant
    balance: str  # between two counts
    relation: str  # between two sums


_SIGNS = {
    "==": _Sign(operator.eq, "!=", "exactly", "exactly as many {} as {}", "equals"),
    "!=": _Sign(operator.ne, "==", "more or fewer than", "more or fewer {} than {}", "differs from"),
    "<=": _Sign(operator.le, ">", "at most", "no more {} than {}", "is at most"),
    ">=": _Sign(operator.ge, "<", "at least", "at least as many {} as {}", "is at least"),
    "<": _Sign(operator.lt, ">=", "fewer than", "fewer {} than {}", "is less than"),
    ">": _Sign(operator.gt, "<=", "more than", "more {} than {}", "is more than"),
}
COMPARISONS = {sign: each.test for sign, each in _SIGNS.items()}
OPPOSITES = {sign: each.opposite for sign, each in _SIGNS.items()}
_HEIGHTS = {"==": "{}", "<=": "{} or lower", ">=": "{} or higher", "<": "below {}", ">": "above {}"}


class Condition:
    """Something that holds or does not. Combine conditions with `&`, `|` and `~`."""

    depth = 0

    def _text(self, python: bool) -> str:
        raise NotImplementedError

    def _english(self, holds: bool, about_a_card: bool) -> str:
        """A sentence which says that it holds, or that it does not."""
        raise NotImplementedError

    def _operand(self, python: bool) -> str:
        """Its text, bracketed where it would not otherwise hold together."""
        loose = isinstance(self, Joined) or (python and isinstance(self, Comparison | RankComparison))
        return f"({self._text(python)})" if loose else self._text(python)

    def __and__(self, other: "Condition") -> "Condition":
        return joined("and", self, other)

    def __or__(self, other: "Condition") -> "Condition":
        return joined("or", self, other)

    def __invert__(self) -> "Condition":
        return self.part if isinstance(self, Not) else Not(self)

    def __bool__(self) -> NoReturn:
        raise InputError(
            "in Python, join conditions with &, | and ~, and bracket each comparison: (pile.size > 2) & wild"
        )

    __rand__, __ror__ = __and__, __or__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bool):
            raise InputError(f"a condition needs no comparing: write {self!r} or {~self!r}")
        return isinstance(other, Condition) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return self._text(python=False)

    def __repr__(self) -> str:
        return self._text(python=True)


class Comparable:
    def _compare(self, sign: str, other: object) -> Condition:
        raise NotImplementedError

    def __eq__(self, other: object) -> Condition:  # type: ignore[override]
        return self._compare("==", other)

    def __ne__(self, other: object) -> Condition:  # type: ignore[override]
        return self._compare("!=", other)

    def __le__(self, other: object) -> Condition:
        return self._compare("<=", other)

    def __ge__(self, other: object) -> Condition:
        return self._compare(">=", other)

    def __lt__(self, other: object) -> Condition:
        return self._compare("<", other)

    def __gt__(self, other: object) -> Condition:
        return self._compare(">", other)

    def __and__(self, other: object) -> NoReturn:
        raise InputError("in Python, bracket each comparison: (pile.size > 2) & (stock.size == 0)")

    __or__ = __rand__ = __ror__ = __and__

    def __bool__(self) -> NoReturn:
        raise InputError('compare each number or rank with something, as in pile.size > 0 or top == "A"')


def _call(words: RankWords, python: bool) -> str:
    return f'("{" ".join(words)}")' if python else f"({' '.join(words)})"


Part = tuple[int, "Number | None"]  # so many times a number or, with none, a constant


class Amount(Comparable):
    """A number or a sum. It can be added to, taken from, and multiplied by a constant."""

    per_rank = False

    def text(self, python: bool = False) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.text(python=True)

    def __add__(self, other: object) -> "Sum":
        return Sum((*parts_of(self), *parts_of(other)))

    def __radd__(self, other: object) -> "Sum":
        return Sum((*parts_of(other), *parts_of(self)))

    def __sub__(self, other: object) -> "Sum":
        return Sum((*parts_of(self), *parts_of(other, -1)))

    def __rsub__(self, other: object) -> "Sum":
        return Sum((*parts_of(other), *parts_of(self, -1)))

    def __mul__(self, other: object) -> "Sum":
        if isinstance(other, Amount):
            raise InputError(f"multiply {self.text()} only by a plain number, as in 2 * pile.size")
        return Sum(parts_of(self, read_count(other, 1, MAX_CARDS)))

    __rmul__ = __mul__

    def __truediv__(self, other: object) -> NoReturn:
        raise InputError(NO_DIVISION)

    __floordiv__ = __truediv__

    def _compare(self, sign: str, other: object) -> Condition:
        if not isinstance(other, Amount):
            return Comparison(self, sign, read_count(other, 0, 14 if self.per_rank else MAX_CARDS))
        for side in (self, other):
            _refuse_per_rank(side)
        return Comparison(self, sign, other)


def _refuse_per_rank(amount: Amount) -> None:
    if amount.per_rank:
        raise InputError(f"{amount.text()} differs from rank to rank, so compare it with a plain number")


def parts_of(value: object, times: int = 1) -> tuple[Part, ...]:
    """A sum, a number or a constant, as the parts of so many times it."""
    if isinstance(value, Sum):
        return tuple((times * weight, number) for weight, number in value.parts)
    if isinstance(value, Number):
        _refuse_per_rank(value)
        return ((times, value),)
    return ((times * read_count(value, 0, MAX_CARDS), None),)


@dataclass(frozen=True, eq=False, repr=False)
class Sum(Amount):
    """Its parts stay as they were written, so the first is never negative."""

    parts: tuple[Part, ...]

    def __post_init__(self) -> None:
        if len(self.parts) > MAX_SUM or any(abs(times) > MAX_CARDS for times, _ in self.parts):
            raise InputError(f"a sum may have at most {MAX_SUM} parts, and no constant over {MAX_CARDS}")

    def text(self, python: bool = False) -> str:
        return _written_sum(self, "+", "-", "*", lambda number: number.text(python))


def _written_sum(value: object, plus: str, minus: str, by: str, name: Callable[["Number"], str]) -> str:
    words = []
    for times, number in parts_of(value):
        words.append(minus if times < 0 else plus)
        if number is None:
            words.append(str(abs(times)))
        else:
            words.append(name(number) if abs(times) == 1 else f"{abs(times)} {by} {name(number)}")
    return " ".join(words[1:])


def _sum_in_english(value: object) -> str:
    return _written_sum(value, "plus", "minus", "times", lambda number: f"the number of {number._counted()}")


@dataclass(frozen=True, eq=False, repr=False)
class Number(Amount):
    """A number that a player knows. One that is `per_rank` has a value for each rank that they might lay."""

    path: str
    english: str  # a sentence with a place for the {cards}, or for their {amount} and a plural {s}
    fact: str
    who: int = 0
    ranks: RankWords = ()  # the cards counted, where not all
    per_rank: bool = False
    noun: str = ""  # what it counts, as in "{cards} in the pile"
    of_cards: bool = False  # whether the fact is a set of cards, to be counted

    def text(self, python: bool = False) -> str:
        return self.path + (_call(self.ranks, python) if self.ranks else "")

    def _sentence(self, amount: str, *, plural: bool) -> str:
        cards = f"{amount} {kinds_of_card(self.ranks, plural=plural)}"
        return self.english.format(cards=cards, amount=amount, s="s" if plural else "", are="are" if plural else "is")

    def _counted(self) -> str:
        return self.noun.format(cards=kinds_of_card(self.ranks, plural=True))


@dataclass(frozen=True, eq=False)
class RankOf(Comparable):
    """The rank of the card being considered, or of the top."""

    path: str
    english: str

    def among(self, ranks: object) -> Condition:
        """Whether it is one of these ranks, or has one of these powers."""
        return Among(self, read_rank_words(ranks))

    def _compare(self, sign: str, other: object) -> Condition:
        if isinstance(other, Comparable) or other in ("rank", "top"):
            raise InputError(f"compare {self.path} with a rank, as in {self.path} >= J; or use matches_top")
        rank, colour = read_coloured(str(other))
        if colour and sign in ("==", "!="):
            return self.among(other) if sign == "==" else ~self.among(other)
        if rank == JOKER and sign not in ("==", "!="):
            raise InputError("a joker is neither higher nor lower than any rank; use == or !=")
        return RankComparison(self, sign, rank)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Condition):
    left: Amount
    sign: str
    right: Amount | int

    def _text(self, python: bool) -> str:
        right = self.right.text(python) if isinstance(self.right, Amount) else self.right
        return f"{self.left.text(python)} {self.sign} {right}"

    def _english(self, holds: bool, about_a_card: bool) -> str:
        left, sign, right = self.left, self.sign if holds else OPPOSITES[self.sign], self.right
        if not isinstance(left, Number) or not isinstance(right, Number | int):
            return f"{_sum_in_english(left)} {_SIGNS[sign].relation} {_sum_in_english(right)}"
        if isinstance(right, Number):
            if sign == "==" and left.noun == right.noun and right.ranks and not left.ranks:
                return f"all the {left._counted()} are {kinds_of_card(right.ranks, plural=True)}"
            return "there are " + _SIGNS[sign].balance.format(left._counted(), right._counted())
        if (sign, right) in (("==", 0), ("<=", 0), ("<", 1)):
            return "the stock is gone" if left.fact == "stock" else left._sentence("no", plural=True)
        if (sign, right) in ((">", 0), ("!=", 0), (">=", 1)):
            return "the stock lasts" if left.fact == "stock" else left._sentence("at least 1", plural=False)
        return left._sentence(f"{_SIGNS[sign].amount} {right}", plural=right != 1)


@dataclass(frozen=True, eq=False, repr=False)
class RankComparison(Condition):
    subject: RankOf
    sign: str
    rank: int

    def _text(self, python: bool) -> str:
        name = RANK_NAMES[self.rank]
        return f"{self.subject.path} {self.sign} " + (f'"{name}"' if python else name)

    def _english(self, holds: bool, about_a_card: bool) -> str:
        sign, holds = ("==", not holds) if self.sign == "!=" else (self.sign, holds)
        return f"{self.subject.english} {'is' if holds else 'is not'} {_HEIGHTS[sign].format(with_article(self.rank))}"


@dataclass(frozen=True, eq=False, repr=False)
class Among(Condition):
    subject: RankOf
    ranks: RankWords

    def _text(self, python: bool) -> str:
        return f"{self.subject.path}.among{_call(self.ranks, python)}"

    def _english(self, holds: bool, about_a_card: bool) -> str:
        kinds = [kind_of_card(word, plural=False) for word in self.ranks]
        kinds = [f"{'an' if kind[0] in 'ae' else 'a'} {kind}" for kind in kinds]
        return f"{self.subject.english} {'is' if holds else 'is not'} {listed(kinds, 'or')}"


@dataclass(frozen=True, eq=False, repr=False)
class Named(Condition):
    """A condition with a name of its own. It may mean something else where no card is being considered."""

    name: str
    english: str
    opposite: str
    meaning: Condition
    meaning_without_card: Condition | None = None

    def _text(self, python: bool) -> str:
        return self.name

    def _english(self, holds: bool, about_a_card: bool) -> str:
        if self.meaning_without_card is not None and not about_a_card:
            return self.meaning_without_card._english(holds, about_a_card)
        return self.english if holds else self.opposite


@dataclass(frozen=True, eq=False, repr=False)
class Not(Condition):
    part: Condition

    def __post_init__(self) -> None:
        _set_depth(self, self.part.depth + 1)

    def _text(self, python: bool) -> str:
        return ("~" if python else "not ") + self.part._operand(python)

    def _english(self, holds: bool, about_a_card: bool) -> str:
        return self.part._english(not holds, about_a_card)


@dataclass(frozen=True, eq=False, repr=False)
class Joined(Condition):
    word: str  # "and" or "or"
    parts: tuple[Condition, ...]

    def __post_init__(self) -> None:
        _set_depth(self, max((part.depth for part in self.parts), default=0) + 1)

    def _text(self, python: bool) -> str:
        joiner = {"and": "&", "or": "|"}[self.word] if python else self.word
        return f" {joiner} ".join(part._operand(python) for part in self.parts)

    def _english(self, holds: bool, about_a_card: bool) -> str:
        said = [
            ("({})" if is_compound(part) else "{}").format(part._english(holds, about_a_card)) for part in self.parts
        ]
        return listed(said, "and" if (self.word == "and") == holds else "or")


def _set_depth(nested: Condition, depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(f"a condition may be nested at most {MAX_NESTING} deep")
    object.__setattr__(nested, "depth", depth)


def joined(word: str, *parts: Condition) -> Condition:
    flat: list[Condition] = []
    for part in parts:
        if not isinstance(part, Condition):
            raise InputError("in Python, bracket each comparison: (pile.size > 2) & (stock.size == 0)")
        flat += part.parts if isinstance(part, Joined) and part.word == word else [part]
    return flat[0] if len(flat) == 1 else Joined(word, tuple(flat))


def in_english(when: Condition, *, about_a_card: bool = True) -> str:
    return when._english(True, about_a_card)


def is_compound(when: Condition) -> bool:
    return isinstance(when.part if isinstance(when, Not) else when, Joined)


def requirements(when: Condition) -> tuple[Condition, ...]:
    """The parts that must all hold."""
    return when.parts if isinstance(when, Joined) and when.word == "and" else (when,)


def is_about_a_card(when: Condition) -> bool:
    """Whether it speaks of the card being considered, and so makes no sense for a pickup or a chance."""
    match when:
        case Not():
            return is_about_a_card(when.part)
        case Joined():
            return any(map(is_about_a_card, when.parts))
        case Named():
            return is_about_a_card(when.meaning if when.meaning_without_card is None else when.meaning_without_card)
        case Comparison():
            return when.left.per_rank
    return isinstance(when, Among | RankComparison) and when.subject.path == "rank"
