"""How clauses pick a move: the first that applies and names a legal one, or else as `lowest` would."""

from ... import codes
from ...codes import ADD, BY_FALLBACK, BY_FORCE, BY_OPTION, CHANCE, FLIP, LAY, MATCH, NO_RANK, PICKUP, SEQUENCE, STOP
from ..bits import (
    at,
    count_of,
    earliest,
    either,
    has,
    latest,
    one,
    only,
    rarely,
    trailing_zeros,
    usually,
)
from ..builds import EXTENDED, outlined
from ..game.layers import actor, usable
from ..game.legality import against_chance, against_pickup, refusal
from ..game.options import (
    CARDS_OPTIONAL,
    cards_to_take,
    fewest_copies,
    fours,
    layable,
    legal_cards,
    longest_sequence,
    most_with_stand_in,
)
from ..game.pile import FOUR_OFF, completing
from ..layout import Array, Bot, Cards, GameState, Move, Plan, Player, RuleCodes
from ..moves import count_in, kind_of, move_of, rank_of, reason_of, with_reason, with_stand_in
from ..streams import below, random_rank
from .naming import name_for
from .reply_policy import choose_reply, says_yes
from .term_tests import cards_passing, first_term_met, open_by_unplayable, option_holds, terms_open_to


def pickup_by(rules: RuleCodes, plan: Plan, bot: Bot, me: Player) -> Move:
    """The pickup, with whichever face-up cards the plan takes."""
    cards, way = cards_to_take(rules, me), plan.take_copies_way
    fewest = int(rules.face_up_pickup != CARDS_OPTIONAL)
    if usually(not cards):
        return move_of(PICKUP, 0, 0)
    if way == codes.AT_RANDOM:
        rank = random_rank(bot, cards)
        count = fewest + below(bot, count_of(cards, rank) - fewest + 1)
    else:
        rank = earliest(cards, plan.take_tiers)
        count = 1 if way == codes.ONE_COPY else fewest if way == codes.FEWEST_COPIES else count_of(cards, rank)
    return move_of(PICKUP, rank if count else 0, count)


def _lay(game: GameState, rules: RuleCodes, me: Player, rank: int, most: int, wanted: int, reason: int) -> Move:
    count = max(fewest_copies(game, rules, me, rank), min(most, wanted))
    return with_reason(move_of(LAY, rank, count), reason)


def _lays_sequence(game: GameState, rules: RuleCodes, plan: Plan, me: Player, rank: int, length: int) -> bool:
    if plan.lays_long_sequences:
        return length > count_of(me.hand, rank)
    return option_holds(game, rules, plan, plan.sequence_terms, one(rank))


def _usual_lay(
    game: GameState, rules: RuleCodes, plan: Plan, me: Player, rank: int, reason: int, terms: int, counts: Array
) -> Move:
    """Lay a rank for which the deciding clause named no number of copies."""
    if rarely(rules.sequence != 0) and not (EXTENDED and not has(game.allowed, rank)):
        length = longest_sequence(game, rules, me, rank)
        if length and _lays_sequence(game, rules, plan, me, rank, length):
            return with_reason(move_of(SEQUENCE, rank, length), reason)
    most, wanted = count_of(layable(game, rules, me), rank), either(has(rules.wild, rank), 1, codes.ALL_COPIES)
    terms &= either(most > 1, plan.copies_terms, 0) & plan.open_by_rank[at(rank)]
    term = first_term_met(game, rules, plan, terms, one(rank)) if rarely(terms != 0) else -1
    if term >= 0:
        number = plan.terms[at(term)].clause
        counts[at(number)] += 1
        wanted, reason = plan.clauses[at(number)].copies, number if reason == BY_FALLBACK else reason
    return _lay(game, rules, me, rank, most, wanted, reason)


@outlined
def lay_by_clauses(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, all_open: int, counts: Array) -> Move:
    """For an actor who can lay. `all_open` is from `terms_open_to`."""
    me = actor(game)
    legal = legal_cards(game, rules, me)
    rank, copies, reason = NO_RANK, codes.USUAL_COPIES, BY_FALLBACK
    open_cards = _preferred(game, rules, plan, bot, legal) if EXTENDED and rarely(rules.unusual_lays != 0) else legal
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
            return with_reason(pickup_by(rules, plan, bot, me), number)
        open_cards, copies, reason = passing, clause.copies, number
        if clause.action == codes.DO_HIGHEST:
            rank = latest(passing, plan.tiers, plan.tier_count)
        elif clause.action == codes.DO_RANDOM:
            rank = random_rank(bot, passing)
            copies = 1 + below(bot, count_of(layable(game, rules, me), rank))
        break
    if rank == NO_RANK:
        rank = earliest(open_cards, plan.tiers)
    if copies == codes.USUAL_COPIES:
        return _usual_lay(game, rules, plan, me, rank, reason, all_open & open_by_unplayable(plan, me, legal), counts)
    return _lay(game, rules, me, rank, count_of(layable(game, rules, me), rank), copies, reason)


@outlined
def _preferred(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, legal: Cards) -> Cards:
    """The cards that the clauses choose among, where some may be stand-ins or go only as four of a kind."""
    me = actor(game)
    unfitting = usable(me) & fours(game, rules, me) & ~game.allowed if rules.burn_goes_on_all else 0
    if unfitting and (unfitting == legal or says_yes(game, rules, plan, bot, plan.fours_way, plan.fours_terms)):
        return unfitting & only(earliest(unfitting, plan.tiers))
    if legal & rules.any and plan.joker_way == codes.LAST:
        return legal & ~rules.any or legal
    if legal & rules.any and option_holds(game, rules, plan, plan.joker_terms, one(0)):
        return legal & rules.any
    return legal


@outlined
def _completed(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, move: Move) -> Move:
    """Name the rank of a stand-in, make four of a rank that goes no other way, or add a stand-in to a lay."""
    me, rank, count, reason = actor(game), rank_of(move), count_in(move), reason_of(move)
    if kind_of(move) != LAY:
        return move
    if has(rules.any, rank):
        return with_reason(with_stand_in(move_of(LAY, name_for(game, rules, plan, bot, one(rank)), 1), rank), reason)
    is_four = not has(game.allowed, rank)
    count = count_of(layable(game, rules, me), rank) if is_four else count
    lay, stand_ins = move_of(LAY, rank, count), usable(me) & rules.any
    if stand_ins and not (is_four and count >= rules.burn_count):
        card = earliest(stand_ins, plan.tiers)
        count = min(count + 1, most_with_stand_in(game, rules, me, card, rank)) if is_four else count + 1
        joined = with_stand_in(move_of(LAY, rank, count), card)
        if is_four or (not refusal(game, rules, joined) and _joins(game, rules, plan, bot, rank, count)):
            lay = joined
    return with_reason(lay, reason)


def _joins(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, rank: int, count: int) -> bool:
    if plan.joker_with_way == codes.TO_BURN:
        fours_made = completing(game, rules, one(rank) * count) & ~completing(game, rules, one(rank) * (count - 1))
        return has(fours_made, rank) and rules.four_of_a_kind != FOUR_OFF
    return says_yes(game, rules, plan, bot, plan.joker_with_way, plan.joker_with_terms)


def choose_by_clauses(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, me: Player, counts: Array) -> Move:
    """Any decision after the exchange. `counts` notes the clauses that fire."""
    if EXTENDED and rarely(game.phase > MATCH or (rules.pickup_for_flip != 0 and game.pile != 0 and not usable(me))):
        return with_reason(choose_reply(game, rules, plan, bot), BY_OPTION)
    if rarely(usable(me) == 0):
        return with_reason(move_of(FLIP, 0, 0), BY_FORCE)
    legal = legal_cards(game, rules, me)
    if rarely(plan.has_options != 0):
        if game.phase == MATCH:
            adds = option_holds(game, rules, plan, plan.drawn_match_terms, one(game.uppermost))
            return with_reason(move_of(ADD, game.uppermost, game.matchable) if adds else move_of(STOP, 0, 0), BY_OPTION)
        if not against_chance(game, rules, legal):
            if not legal and against_pickup(game, rules, legal):
                return with_reason(move_of(CHANCE, 0, 0), BY_FORCE)
            if option_holds(game, rules, plan, plan.chance_terms, one(0)):
                return with_reason(move_of(CHANCE, 0, 0), BY_OPTION)
    if rarely(not legal):
        return with_reason(pickup_by(rules, plan, bot, me) if game.pile else move_of(codes.WAIT, 0, 0), BY_FORCE)
    move = lay_by_clauses(game, rules, plan, bot, terms_open_to(game, rules, plan, me, legal), counts)
    return _completed(game, rules, plan, bot, move) if EXTENDED and rarely(rules.unusual_lays != 0) else move
