"""Judging a strategy's conditions, as `layout.PLAN` holds them."""

from .. import codes
from ..bits import at, either, lowest_if_any, ranks_with, trailing_zeros
from ..codes import NO_RANK
from ..compiler import compiled, inlined
from ..game.legality import stock_size
from ..layout import Cards, Record
from .facts import blocking_ranks, cards_fact, cards_left, completing_ranks, number_fact


@inlined
def open_terms(game: Record, plan: Record, me: Record) -> int:
    """The terms that the sizes of things leave open."""
    terms = plan.open_by_stock[at(stock_size(game))] & plan.open_by_players[at(game.players_in)]
    next_cards = cards_left(game.players[at(me.ahead)])
    return int(terms & plan.open_by_pile[at(game.pile_size)] & plan.open_by_next_cards[at(next_cards)])


@inlined
def terms_open_to(game: Record, rules: Record, plan: Record, me: Record, legal: Cards) -> int:
    """The open terms, less those that need a four or a block which these cards cannot make."""
    terms = open_terms(game, plan, me)
    if terms & ~plan.open_by_lowest_four[NO_RANK]:
        terms &= plan.open_by_lowest_four[at(lowest_if_any(legal & completing_ranks(game, rules, me)))]
    if terms & ~plan.open_by_lowest_block[NO_RANK]:
        terms &= plan.open_by_lowest_block[at(lowest_if_any(legal & blocking_ranks(game, rules, me)))]
    return terms


@compiled
def _other_side(game: Record, rules: Record, me: Record, test: Record) -> int:
    return number_fact(game, rules, me, test.less_fact, test.less_who, test.less_ranks)


@compiled
def _passing_tests(game: Record, rules: Record, plan: Record, me: Record, term: Record, cards: Cards) -> Cards:
    """Tests of a rank go first, since they mostly fail."""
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


@inlined
def cards_passing(game: Record, rules: Record, plan: Record, me: Record, term: Record, cards: Cards) -> Cards:
    """Those of `cards` for which an open term holds."""
    cards &= term.ranks
    return _passing_tests(game, rules, plan, me, term, cards) if term.has_tests else cards


@inlined
def first_term_met(game: Record, rules: Record, plan: Record, me: Record, terms: int, card: Cards) -> int:
    """The first of the open `terms` that holds for this card; -1 if none does."""
    while terms:
        if cards_passing(game, rules, plan, me, plan.terms[at(trailing_zeros(terms))], card):
            return trailing_zeros(terms)
        terms &= terms - 1
    return -1


@compiled
def option_holds(game: Record, rules: Record, plan: Record, me: Record, terms: int, card: Cards) -> bool:
    return first_term_met(game, rules, plan, me, terms & open_terms(game, plan, me), card) >= 0
