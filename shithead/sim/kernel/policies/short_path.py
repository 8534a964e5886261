"""Turns in which a strategy has nothing to weigh: the moves that its clauses would make, without encoding them."""

from ...codes import SHORT_PATH, TURN
from ..bits import at, count_of, earliest_given, either, one_if_among, only, ranks_with, rarely, trailing_zeros, usually
from ..builds import EXTENDED, outlined
from ..game.layers import draw_up, lay_from_layer, turn_face_down_card, usable
from ..game.options import run_in_hand
from ..game.pile import put_on_pile
from ..game.turn import end_lay, pick_up, pick_up_from_row, play_turned_card
from ..layout import Array, Board, Bot, Cards, Counts, GameState, Plan, Player, RuleCodes
from ..moves import count_in, rank_of
from .clause_policy import pickup_by
from .term_tests import open_by_unplayable, terms_open_to


def _has_unusual_lay(rules: RuleCodes, plan: Plan, me: Player, legal: Cards, rank: int) -> bool:
    """Whether a sequence from this rank, a stand-in or a four that goes on anything is to be thought of."""
    unusual = rules.sequence != 0 and (legal != 0) & (run_in_hand(rules, me, rank) >= rules.sequence)
    if EXTENDED and rules.unusual_lays:
        fours = ranks_with(usable(me) - legal, rules.burn_count - (rules.any != 0)) * rules.burn_goes_on_all
        minded = either((plan.minds_unusual != 0) | (legal == 0), -1, only(rank))
        unusual |= (usable(me) & rules.any | fours) & minded != 0
    return unusual


def _play_without_lay(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, me: Player) -> None:
    if me.hand:
        pick_up(game, rules, me, 0, 0)
    elif me.face_up:
        move = pickup_by(rules, plan, bot, me)
        pick_up_from_row(game, rules, me, rank_of(move), count_in(move))
    else:
        play_turned_card(game, rules, me, turn_face_down_card(game, me))


def play_short_turns(board: Board, rules: RuleCodes, plans: Array, counts: Counts, is_mixed: bool) -> int:
    """Play until a turn needs more. Returns its open terms if it needs only its clauses, or else 0."""
    game = board.game
    seat, allowed = game.seat, game.allowed
    while game.phase == TURN:
        bot, me = board.bots[at(seat)], game.players[at(seat)]
        plan, legal = plans[at(bot.plan)], usable(me) & allowed
        if rarely(legal == 0):
            if is_mixed and rarely(not bot.path or (plan.has_options != 0 and _has_unusual_lay(rules, plan, me, 0, 0))):
                return 0
            _play_without_lay(game, rules, plan, bot, me)
            seat, allowed = game.seat, game.allowed
            continue
        rank = earliest_given(legal, bot.first_tier, bot.second_tier, plan.tiers)
        count = count_of(one_if_among(legal, rules.wild), rank)
        if is_mixed and bot.path != SHORT_PATH:
            if rarely(not bot.path or (plan.has_options != 0 and _has_unusual_lay(rules, plan, me, legal, rank))):
                return 0
            terms = (
                terms_open_to(game, rules, plan, me, legal)
                if usually(plan.clause_terms | plan.copies_terms != 0)
                else 0
            )
            on_copies = terms & either(count_of(legal, rank) > 1, plan.copies_terms, 0) & plan.open_by_rank[at(rank)]
            if rarely(terms & plan.clause_terms | on_copies != 0):
                on_copies &= open_by_unplayable(plan, me, legal)
                if terms & plan.clause_terms | on_copies & plan.tested_terms:
                    return 0 if plan.has_options else terms
                if on_copies:
                    term = plan.terms[at(trailing_zeros(on_copies))]
                    counts.by_chair[at(bot.chair), at(term.clause)] += 1
                    count = min(count_of(legal, rank), term.copies)
        lay_from_layer(game, me, rank, count)
        draw_up(game, rules, me)
        put_on_pile(game, rules, rank, count)
        seat, allowed = end_lay(game, rules, me, rank, count), game.allowed
    return 0


@outlined
def play_plain_turns(board: Board, rules: RuleCodes, plans: Array, counts: Counts) -> None:
    """A copy for a table with no clauses, which leaves the loop more registers."""
    play_short_turns(board, rules, plans, counts, False)
