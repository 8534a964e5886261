"""How a strategy picks its move: the first clause that applies and names a legal move, or else as `lowest` would."""

from .. import codes
from ..bits import at, earliest, either, has, latest, nth_card, one, one_of_each, rarely, size, trailing_zeros
from ..codes import ADD, BY_FALLBACK, BY_FORCE, CHANCE, FLIP, LAY, NO_RANK, PICKUP, SEQUENCE, STOP, THINK
from ..compiler import inlined
from ..game.legality import (
    legal_cards,
    longest_sequence,
    may_chance,
    may_pick_up,
    most_copies,
    move_of,
    pickup_takes_card,
    usable,
)
from ..layout import Array, Cards, Move, Record
from ..streams import below
from .term_tests import cards_passing, first_term_met, option_holds, terms_open_to


@inlined
def card_to_take(rules: Record, plan: Record, me: Record) -> tuple[int, int]:
    """The rank and number (none or one) of the face-up cards that go with a pickup."""
    takes = pickup_takes_card(rules, me)
    return either(takes, earliest(usable(me), plan.take_tiers), NO_RANK), int(takes)


@inlined
def _pickup(rules: Record, plan: Record, me: Record, reason: int) -> Move:
    rank, count = card_to_take(rules, plan, me)
    return move_of(PICKUP, rank, count, reason)


@inlined
def _lay(
    game: Record, rules: Record, plan: Record, me: Record, rank: int, reason: int, terms: int, counts: Array
) -> Move:
    """Lay a rank for which the deciding clause named no number of copies."""
    if rarely(rules.sequence != 0):
        length = longest_sequence(rules, me, rank)
        if length and option_holds(game, rules, plan, me, plan.sequence_terms, one(rank)):
            return move_of(SEQUENCE, rank, length, reason)
    most = most_copies(game, rules, me, rank)
    terms &= either(most > 1, plan.copies_terms, 0) & plan.open_by_rank[at(rank)]
    if rarely(terms != 0):
        term = first_term_met(game, rules, plan, me, terms, one(rank))
        if term >= 0:
            number = plan.terms[at(term)].clause
            counts[at(number)] += 1
            copies = min(most, plan.clauses[at(number)].copies)
            return move_of(LAY, rank, copies, number if reason == BY_FALLBACK else reason)
    return move_of(LAY, rank, min(most, rules.usual_copies[at(rank)]), reason)


@inlined
def _drawn_match(game: Record, rules: Record, plan: Record, me: Record) -> Move:
    if option_holds(game, rules, plan, me, plan.match_terms, one(game.uppermost)):
        return move_of(ADD, game.uppermost, game.matchable, codes.BY_MATCH_OPTION)
    return move_of(STOP, 0, 0, codes.BY_MATCH_OPTION)


@inlined
def _by_clauses(game: Record, rules: Record, plan: Record, me: Record, legal: Cards, counts: Array) -> Move:
    open_cards, rank, copies, reason = legal, NO_RANK, codes.USUAL_COPIES, BY_FALLBACK
    all_open = terms_open_to(game, rules, plan, me, legal)
    terms, gathered = plan.clause_terms & all_open, 0
    while rarely(terms != 0):
        term = plan.terms[at(trailing_zeros(terms))]
        terms &= terms - 1
        gathered |= cards_passing(game, rules, plan, me, term, open_cards)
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
        if clause.action == codes.DO_PICK_UP and not may_pick_up(game, rules, legal):
            continue
        counts[at(number)] += 1
        if clause.action == codes.DO_PICK_UP:
            return _pickup(rules, plan, me, number)
        open_cards, copies, reason = passing, clause.copies, number
        if clause.action == codes.DO_HIGHEST:
            rank = latest(passing, plan.tiers, plan.tier_count)
        elif clause.action == codes.DO_RANDOM:
            ranks = one_of_each(passing)
            rank = nth_card(ranks, below(me, size(ranks)))
            copies = 1 + below(me, most_copies(game, rules, me, rank))
        break
    if rank == NO_RANK:
        rank = earliest(open_cards, plan.tiers)
    if copies == codes.USUAL_COPIES:
        return _lay(game, rules, plan, me, rank, reason, all_open, counts)
    return move_of(LAY, rank, min(copies, most_copies(game, rules, me, rank)), reason)


@inlined
def choose_move(game: Record, rules: Record, plan: Record, me: Record, counts: Array) -> Move:
    if rarely(usable(me) == 0):
        return move_of(FLIP, 0, 0, BY_FORCE)
    legal = legal_cards(game, me)
    if rarely(plan.has_options != 0):
        if plan.playout_terms and option_holds(game, rules, plan, me, plan.playout_terms, one(0)):
            return move_of(THINK, 0, 0, 0)
        if game.matchable:
            return _drawn_match(game, rules, plan, me)
        if may_chance(game, rules, legal) and option_holds(game, rules, plan, me, plan.chance_terms, one(0)):
            return move_of(CHANCE, 0, 0, codes.BY_CHANCE_OPTION)
    if rarely(not legal):
        return _pickup(rules, plan, me, BY_FORCE)
    return _by_clauses(game, rules, plan, me, legal, counts)


@inlined
def count_use(game: Record, rules: Record, me: Record, move: Move, counts: Array) -> None:
    """Count the moves that a rule allows and a player might never make."""
    kind, rank, count = move & 15, move >> 4 & 15, move >> 8 & 255
    if kind == LAY:
        if rules.hand_with_face_up and has(me.hand, rank) and count > me.hand_size:
            counts[codes.USED_HAND_WITH_FACE_UP] += 1
    elif kind == PICKUP:
        counts[codes.USED_VOLUNTARY_PICKUP] += legal_cards(game, me) != 0
    else:
        counts[codes.USED_CHANCE] += kind == CHANCE
        counts[codes.USED_DRAWN_MATCH] += kind == ADD
        counts[codes.USED_SEQUENCE] += kind == SEQUENCE
