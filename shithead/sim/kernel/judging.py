"""Judging a strategy's conditions, as `layout.PLAN` holds them."""

from . import codes
from .bits import at, ranks_with, trailing_zeros
from .compiling import compiled, inlined
from .layout import Cards, Record
from .view import cards_fact, number_fact


@compiled
def _other_side(game: Record, rules: Record, me: Record, probe: Record) -> int:
    return number_fact(game, rules, me, probe.less_fact, probe.less_who, probe.less_ranks)


@inlined
def standing_terms(game: Record, rules: Record, plan: Record, me: Record, standing: int) -> int:
    """Of the terms in `standing`, those whose tests of the table all pass. Their tests of a rank are still to come."""
    for index in range(plan.probe_count):
        probe = plan.probes[at(index)]
        if not standing & probe.terms:
            continue
        value = number_fact(game, rules, me, probe.fact, probe.who, probe.ranks)
        if probe.less_fact != codes.NOTHING:
            value -= _other_side(game, rules, me, probe)
        standing &= plan.standing[at(probe.table_at + min(max(value, probe.low), probe.high))]
    return standing


@inlined
def cards_passing(game: Record, rules: Record, plan: Record, me: Record, terms: int, cards: Cards) -> Cards:
    """Those of `cards` whose rank meets at least one of `terms`."""
    passing = 0
    while terms:
        term = plan.terms[at(trailing_zeros(terms))]
        terms &= terms - 1
        left = cards & term.ranks
        for index in range(term.first_test, term.end_test):
            test = plan.tests[at(index)]
            left &= ranks_with(cards_fact(game, rules, me, test.fact, test.who, left), test.at_least) ^ test.flip
        passing |= left
    return passing


@compiled
def first_term_met(game: Record, rules: Record, plan: Record, me: Record, terms: int, card: Cards) -> int:
    """The first of `terms` that holds for this card; -1 if none does."""
    terms = standing_terms(game, rules, plan, me, terms)
    while terms:
        if cards_passing(game, rules, plan, me, terms & -terms, card):
            return trailing_zeros(terms)
        terms &= terms - 1
    return -1


@inlined
def option_holds(game: Record, rules: Record, plan: Record, me: Record, terms: int, card: Cards) -> bool:
    return first_term_met(game, rules, plan, me, terms, card) >= 0
