"""A condition as alternatives ("terms"), each a plain list of tests that must all pass."""

from dataclasses import dataclass

from ...errors import InputError
from ...sim import codes
from ...sim.cards import rank_mask
from ...sim.codes import ALL_RANKS, MAX_TERMS
from ...sim.core import FACT_CODES
from ...sim.rules.ranks import pack_of
from ...sim.rules.schema import Rules
from .conditions import (
    COMPARISONS,
    OPPOSITES,
    Among,
    Comparison,
    Condition,
    Joined,
    Named,
    Not,
    Number,
    RankComparison,
    parts_of,
)
from .rank_words import ranks_named

_BEYOND = 1 << 30  # any sum

Test = tuple[int, ...]  # the fields of a `TableTest` or a `RankTest`


@dataclass(frozen=True)
class Term:
    ranks: int = ALL_RANKS
    table_tests: tuple[Test, ...] = ()
    rank_tests: tuple[Test, ...] = ()

    def __and__(self, other: "Term") -> "Term":
        return Term(self.ranks & other.ranks, self.table_tests + other.table_tests, self.rank_tests + other.rank_tests)


def check_term_count(count: int) -> None:
    if count > MAX_TERMS:
        raise InputError(f"its conditions come to more than {MAX_TERMS} alternatives; use fewer `or`s")


def _reading(number: Number, rules: Rules) -> Test:
    ranks = rank_mask(ranks_named(number.ranks, rules)) if number.ranks else ALL_RANKS
    return FACT_CODES[number.fact], number.who, ranks if number.of_cards else codes.A_NUMBER


def _of_table(readings: list[Test], sign: str, value: int) -> list[Term]:
    """Each reading is a fact, a player, ranks, and how many times it counts toward the sum."""
    below, above = (-_BEYOND, value - 1), (value + 1, _BEYOND)
    ranges = {
        "<": [below],
        ">": [above],
        "!=": [below, above],
        "==": [(value, value)],
        "<=": [(-_BEYOND, value)],
        ">=": [(value, _BEYOND)],
    }
    earlier = [(*reading, False, 0, 0) for reading in readings[:-1]]
    return [Term(table_tests=(*earlier, (*readings[-1], True, *bounds))) for bounds in ranges[sign]]


def _per_rank(number: Number, sign: str, value: int) -> list[Term]:
    def at_least(count: int) -> Term:
        return Term(rank_tests=((FACT_CODES[number.fact], number.who, count, 0),)) if count else Term()

    def under(count: int) -> Term:
        return Term(rank_tests=((FACT_CODES[number.fact], number.who, count, ALL_RANKS),)) if count else Term(ranks=0)

    return {
        ">=": [at_least(value)],
        ">": [at_least(value + 1)],
        "<": [under(value)],
        "<=": [under(value + 1)],
        "==": [at_least(value) & under(value + 1)],
        "!=": [under(value), at_least(value + 1)],
    }[sign]


def _comparison(test: Comparison, holds: bool, rules: Rules) -> list[Term]:
    sign = test.sign if holds else OPPOSITES[test.sign]
    if isinstance(test.left, Number) and test.left.per_rank and isinstance(test.right, int):
        return _per_rank(test.left, sign, test.right)
    parts = [*parts_of(test.left), *parts_of(test.right, -1)]
    readings = [(*_reading(number, rules), times) for times, number in parts if number is not None]
    return _of_table(readings, sign, -sum(times for times, number in parts if number is None))


def _rank_test(test: Among | RankComparison, holds: bool, rules: Rules) -> list[Term]:
    if isinstance(test, Among):
        ranks = rank_mask(ranks_named(test.ranks, rules))
    else:
        sign, holds = ("==", not holds) if test.sign == "!=" else (test.sign, holds)
        pack = pack_of(rules)
        ordered = [rank for rank in pack.ranks if sign == "==" or pack.has_place(rank)]
        ranks = rank_mask(rank for rank in ordered if COMPARISONS[sign](pack.heights[rank], pack.heights[test.rank]))
    if test.subject.path == "rank":
        return [Term(ranks=ranks if holds else ALL_RANKS ^ ranks)]
    return _of_table([(FACT_CODES["top"], 0, ranks, 1)], "==", int(holds))


def terms_of(when: Condition, rules: Rules, *, about_a_card: bool, holds: bool = True) -> list[Term]:
    """The alternatives under which `when` holds (or, with `holds` false, fails). Impossible ones are left out."""
    if isinstance(when, Not):
        return terms_of(when.part, rules, about_a_card=about_a_card, holds=not holds)
    if isinstance(when, Named):
        meaning = when.meaning if about_a_card or when.meaning_without_card is None else when.meaning_without_card
        return terms_of(meaning, rules, about_a_card=about_a_card, holds=holds)
    if not isinstance(when, Joined):
        assert isinstance(when, Comparison | Among | RankComparison)
        terms = _comparison(when, holds, rules) if isinstance(when, Comparison) else _rank_test(when, holds, rules)
        return [term for term in terms if term.ranks]

    needs_all = (when.word == "and") == holds
    terms = [Term()] if needs_all else []
    for part in when.parts:
        more = terms_of(part, rules, about_a_card=about_a_card, holds=holds)
        terms = [a & b for a in terms for b in more if a.ranks & b.ranks] if needs_all else terms + more
        check_term_count(len(terms))
    return terms
