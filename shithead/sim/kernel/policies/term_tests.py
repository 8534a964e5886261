"""Testing a strategy's conditions, as a `Plan` holds them."""

from ...codes import A_NUMBER, NO_RANK
from ..bits import at, either, lowest_if_any, ranks_with, size, trailing_zeros
from ..builds import outlined
from ..game.layers import actor, cards_left, stock_size, usable
from ..layout import Cards, GameState, Plan, Player, Ranks, RuleCodes, TermCodes
from .facts import blocking_ranks, completing_ranks, read_fact


def open_terms(game: GameState, plan: Plan, me: Player) -> int:
    """The terms that the sizes of things leave open."""
    terms = plan.open_by_stock[at(stock_size(game))] & plan.open_by_players[at(game.players_in)]
    if terms & plan.next_cards_terms:
        terms &= plan.open_by_next_cards[at(cards_left(game.players[at(me.ahead)]))]
    return int(terms & plan.open_by_pile[at(game.pile_size)] & plan.open_by_repeated[at(game.repeated)])


def open_by_unplayable(plan: Plan, me: Player, legal: Cards) -> int:
    return int(plan.open_by_unplayable[at(size(usable(me) - legal))])


def terms_open_to(game: GameState, rules: RuleCodes, plan: Plan, me: Player, legal: Cards) -> int:
    """The open terms, less those that the legal cards rule out. Those on copies still need `open_by_unplayable`."""
    terms = open_terms(game, plan, me)
    terms &= either(legal & plan.needed_ranks != 0, -1, plan.open_without_needed)
    terms &= either(legal & plan.barring_ranks != 0, plan.open_with_barring, -1)
    if terms & plan.unplayable_terms:
        terms &= open_by_unplayable(plan, me, legal)
    if terms & ~plan.open_by_lowest_four[NO_RANK]:
        terms &= plan.open_by_lowest_four[at(lowest_if_any(legal & completing_ranks(game, rules, plan, me)))]
    if terms & ~plan.open_by_lowest_block[NO_RANK]:
        terms &= plan.open_by_lowest_block[at(lowest_if_any(legal & blocking_ranks(game, rules, plan, me)))]
    return int(terms)


@outlined
def _read(game: GameState, rules: RuleCodes, plan: Plan, fact: int, who: int, wanted: Cards) -> int:
    """A fact about the player `who` places ahead among those still in; -1 is the one behind."""
    player = actor(game)
    if who < 0:
        player = game.players[at(player.behind)]
    for _ in range(who):
        player = game.players[at(player.ahead)]
    return read_fact(fact, game, rules, plan, player, wanted)


def _count(game: GameState, rules: RuleCodes, plan: Plan, fact: int, who: int, ranks: Ranks) -> int:
    value = _read(game, rules, plan, fact, who, ranks)
    return either(ranks == A_NUMBER, value, size(value & ranks))


@outlined
def _passing_tests(game: GameState, rules: RuleCodes, plan: Plan, term: TermCodes, cards: Cards) -> Cards:
    """Tests of a rank go first, since they mostly fail."""
    index = term.first_rank_test
    while index < term.end_rank_test:
        test = plan.rank_tests[at(index)]
        cards &= ranks_with(_read(game, rules, plan, test.fact, test.who, cards), test.at_least) ^ test.flip
        index += 1
    index, total = term.first_table_test, 0
    while index < term.end_table_test and cards:
        check = plan.table_tests[at(index)]
        total += int(check.times) * _count(game, rules, plan, check.fact, check.who, check.ranks)
        if check.ends_sum:
            cards, total = either((check.low <= total) & (total <= check.high), cards, 0), 0
        index += 1
    return cards


def cards_passing(game: GameState, rules: RuleCodes, plan: Plan, term: TermCodes, cards: Cards) -> Cards:
    """Those of `cards` for which an open term holds."""
    cards &= term.ranks
    return _passing_tests(game, rules, plan, term, cards) if term.has_tests else cards


def first_term_met(game: GameState, rules: RuleCodes, plan: Plan, terms: int, card: Cards) -> int:
    """The first of the open `terms` that holds for this card; -1 if none does."""
    while terms:
        if cards_passing(game, rules, plan, plan.terms[at(trailing_zeros(terms))], card):
            return trailing_zeros(terms)
        terms &= terms - 1
    return -1


@outlined
def cards_wanted(game: GameState, rules: RuleCodes, plan: Plan, terms: int, cards: Cards) -> Cards:
    """Those of `cards` for which any of the terms holds."""
    terms, wanted = terms & open_terms(game, plan, actor(game)), 0
    while terms:
        wanted |= cards_passing(game, rules, plan, plan.terms[at(trailing_zeros(terms))], cards)
        terms &= terms - 1
    return wanted


def option_holds(game: GameState, rules: RuleCodes, plan: Plan, terms: int, card: Cards) -> bool:
    return terms != 0 and cards_wanted(game, rules, plan, terms, card) != 0
