"""How clauses pick a move: the first that applies and names a legal one, or else as `lowest` would."""

from .. import codes
from ..bits import at, earliest, either, latest, nth_card, one, one_of_each, rarely, size, trailing_zeros
from ..codes import ADD, BY_FALLBACK, BY_FORCE, BY_OPTION, CHANCE, FLIP, LAY, MATCH, NO_RANK, PICKUP, SEQUENCE, STOP
from ..game.layers import usable
from ..game.legality import (
    against_chance,
    against_pickup,
    legal_cards,
    longest_sequence,
    most_copies,
    pickup_takes_card,
)
from ..layout import Array, Bot, Cards, GameState, Move, Plan, Player, RuleCodes
from ..moves import move_of, with_reason
from ..streams import below
from .term_tests import cards_passing, first_term_met, option_holds, terms_open_to


def card_to_take(rules: RuleCodes, plan: Plan, me: Player) -> tuple[int, int]:
    """The rank and number (none or one) of the face-up cards that go with a pickup."""
    takes = pickup_takes_card(rules, me)
    return either(takes, earliest(usable(me), plan.take_tiers), 0), int(takes)


def _pickup(rules: RuleCodes, plan: Plan, me: Player, reason: int) -> Move:
    rank, count = card_to_take(rules, plan, me)
    return with_reason(move_of(PICKUP, rank, count), reason)


def _usual_lay(
    game: GameState, rules: RuleCodes, plan: Plan, me: Player, rank: int, reason: int, terms: int, counts: Array
) -> Move:
    """Lay a rank for which the deciding clause named no number of copies."""
    if rarely(rules.sequence != 0):
        length = longest_sequence(game, rules, me, rank)
        if length and option_holds(game, rules, plan, plan.sequence_terms, one(rank)):
            return with_reason(move_of(SEQUENCE, rank, length), reason)
    most, wanted = most_copies(game, rules, me, rank), plan.usual_copies[at(rank)]
    terms &= either(most > 1, plan.copies_terms, 0) & plan.open_by_rank[at(rank)]
    term = first_term_met(game, rules, plan, terms, one(rank)) if rarely(terms != 0) else -1
    if term >= 0:
        number = plan.terms[at(term)].clause
        counts[at(number)] += 1
        wanted, reason = plan.clauses[at(number)].copies, number if reason == BY_FALLBACK else reason
    return with_reason(move_of(LAY, rank, min(most, wanted)), reason)


def _by_clauses(
    game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, me: Player, legal: Cards, counts: Array
) -> Move:
    open_cards, rank, copies, reason = legal, NO_RANK, codes.USUAL_COPIES, BY_FALLBACK
    all_open = terms_open_to(game, rules, plan, me, legal)
    terms, gathered = plan.clause_terms & all_open, 0
    while rarely(terms != 0):
        term = plan.terms[at(trailing_zeros(terms))]
        terms &= terms - 1
        gathered |= cards_passing(game, rules, plan, term, open_cards)
        number = term.clause
        clause = plan.clauses[at(number)]
        if not gathered or terms & clause.terms:  # a clause acts once all its alternatives are in
            continue
        passing, gathered = gathered, 0
        if clause.action == codes.DO_HOLD:
            if passing != open_cards:
                open_cards -= passing
                counts[at(number)] += 1
            continue
        if clause.action == codes.DO_PICK_UP and against_pickup(game, rules, legal):
            continue
        counts[at(number)] += 1
        if clause.action == codes.DO_PICK_UP:
            return _pickup(rules, plan, me, number)
        open_cards, copies, reason = passing, clause.copies, number
        if clause.action == codes.DO_HIGHEST:
            rank = latest(passing, plan.tiers, plan.tier_count)
        elif clause.action == codes.DO_RANDOM:
            ranks = one_of_each(passing)
            rank = nth_card(ranks, below(bot, size(ranks)))
            copies = 1 + below(bot, most_copies(game, rules, me, rank))
        break
    if rank == NO_RANK:
        rank = earliest(open_cards, plan.tiers)
    if copies == codes.USUAL_COPIES:
        return _usual_lay(game, rules, plan, me, rank, reason, all_open, counts)
    return with_reason(move_of(LAY, rank, min(copies, most_copies(game, rules, me, rank))), reason)


def choose_by_clauses(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, me: Player, counts: Array) -> Move:
    """Any decision after the exchange. `counts` notes the clauses that fire."""
    if rarely(usable(me) == 0):
        return with_reason(move_of(FLIP, 0, 0), BY_FORCE)
    legal = legal_cards(game, rules, me)
    if rarely(plan.has_options != 0):
        if game.phase == MATCH:
            adds = option_holds(game, rules, plan, plan.drawn_match_terms, one(game.uppermost))
            return with_reason(move_of(ADD, game.uppermost, game.matchable) if adds else move_of(STOP, 0, 0), BY_OPTION)
        if not against_chance(game, rules, legal) and option_holds(game, rules, plan, plan.chance_terms, one(0)):
            return with_reason(move_of(CHANCE, 0, 0), BY_OPTION)
    if rarely(not legal):
        return _pickup(rules, plan, me, BY_FORCE)
    return _by_clauses(game, rules, plan, bot, me, legal, counts)
