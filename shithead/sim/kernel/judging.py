"""Judging a strategy's conditions, as `layout.PLAN` holds them."""

from . import codes
from .bits import at, either, ranks_with, trailing_zeros
from .compiling import compiled, inlined
from .layout import Cards, Record
from .legality import stock_size
from .view import cards_fact, number_fact


@inlined
def open_terms(game: Record, plan: Record) -> int:
    """The terms that can hold with this many players in and this much stock."""
    return int(plan.open_by_stock[at(stock_size(game))] & plan.open_by_players[at(game.players_in)])


@compiled
def _other_side(game: Record, rules: Record, me: Record, test: Record) -> int:
    return number_fact(game, rules, me, test.less_fact, test.less_who, test.less_ranks)


@inlined
def cards_passing(game: Record, rules: Record, plan: Record, me: Record, term: Record, cards: Cards) -> Cards:
    """Those of `cards` for which an open term holds. Tests of a rank go first, since they mostly fail."""
    cards &= term.ranks
    index = term.first_rank_test
    while index < term.end_rank_test:
        test = plan.rank_tests[at(index)]
        cards &= ranks_with(cards_fact(game, rules, me, test.fact, test.who, cards), test.at_least) ^ test.flip
        index += 1
    index = term.first_table_test
    while index < term.end_table_test and cards:
        check = plan.table_tests[at(index)]
        value = number_fact(game, rules, me, check.fact, check.who, check.ranks)
        if check.less_fact != codes.NOTHING:
            value -= _other_side(game, rules, me, check)
        cards = either((check.low <= value) & (value <= check.high), cards, 0)
        index += 1
    return cards


@compiled
def first_term_met(game: Record, rules: Record, plan: Record, me: Record, terms: int, card: Cards) -> int:
    """The first of `terms` that holds for this card; -1 if none does."""
    terms &= open_terms(game, plan)
    while terms:
        if cards_passing(game, rules, plan, me, plan.terms[at(trailing_zeros(terms))], card):
            return trailing_zeros(terms)
        terms &= terms - 1
    return -1


@inlined
def option_holds(game: Record, rules: Record, plan: Record, me: Record, terms: int, card: Cards) -> bool:
    return first_term_met(game, rules, plan, me, terms, card) >= 0
