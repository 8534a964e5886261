"""Choosing a move by dealing the unseen cards at random and playing every legal move out."""

from ...codes import BY_PLAYOUTS, CERTAIN, EXCHANGE, NOBODY, OVER, RANKS, STACK, TO_THE_END, UNSCORED
from ..bits import at, count_of
from ..builds import LEARNED, outlined
from ..game.decisions import apply
from ..game.knowledge import copy_history, copy_table, know_all, unknown_in_hand
from ..game.layers import cards_between, stock_size
from ..game.legality import list_legal_moves
from ..game.order_of_play import has_failed
from ..game.setup import stack_deck
from ..layout import IMAGINED, REAL, TRIAL, Array, Board, Bot, Counts, Move, Plan, RuleCodes, Workspace
from ..moves import with_reason, without_reason
from ..network.scoring import chance_of
from ..streams import next_fraction, shuffle
from .loop import choose, plan_of_actor, play_until_thought
from .network_policy import best_by_network


def real_bot(work: Workspace) -> Bot:
    """The one who is deciding, from whose stream imagined deals are drawn."""
    return work.boards[REAL].bots[at(work.boards[REAL].game.seat)]


def recall(work: Workspace, rules: RuleCodes) -> None:
    know_all(work.boards[REAL].game, rules, work.boards[REAL].game.seat, work.knowledge)


def shuffle_unseen(work: Workspace) -> int:
    """Put the unseen cards into `work.cards`, in a random order. Returns how many."""
    count = 0
    for rank in range(RANKS):
        for _ in range(count_of(work.knowledge.unseen, rank)):
            work.cards[at(count)] = rank
            count += 1
    shuffle(real_bot(work), work.cards, 0, count)
    return count


@outlined
def imagine_deal(work: Workspace, rules: RuleCodes, policy: int) -> None:
    """Make the imagined game one that fits `work.knowledge`, with `policy` in every seat."""
    seen, game, me, place = work.knowledge.game, work.boards[IMAGINED].game, real_bot(work), 0
    copy_table(seen, game)
    copy_history(seen, game)
    stack_deck(game, work.cards, shuffle_unseen(work))
    for seat in range(game.seats):
        game.players[at(seat)] = seen.players[at(seat)]
        work.boards[IMAGINED].bots[at(seat)] = work.boards[REAL].bots[at(seat)]
        player, bot = game.players[at(seat)], work.boards[IMAGINED].bots[at(seat)]
        bot.plan, bot.stream = policy, next_fraction(me)
        player.face_down_at = place
        place += player.face_down_size
        if seat != game.seat:
            hidden = unknown_in_hand(player)
            player.hand = player.known + cards_between(game, place, place + hidden)
            player.dealt = player.hand + player.face_up
            if game.phase == EXCHANGE and not player.face_up:
                player.dealt_up = cards_between(game, place, place + rules.face_up)
            place += hidden
    game.stock_at, game.stock_end = place, place + stock_size(game)
    if game.phase in (EXCHANGE, STACK):  # the others' exchanges and the lots for the lead are hidden too
        game.exchanging, game.lead, game.stream = (1 << game.seats) - 1, NOBODY, next_fraction(me)


@outlined
def chance_at_horizon(
    work: Workspace, board: Board, rules: RuleCodes, plans: Array, charts: Array, nets: Array, seat: int, horizon: int
) -> int:
    """Play on, and say how likely the game is to end badly for this seat.

    Its network judges that once it has made `horizon` choices. Without one, or TO_THE_END, it is 0 or CERTAIN.
    """
    game, me = board.game, board.game.players[at(seat)]
    play_until_thought(board, rules, plans, charts, work.uncounted)
    while LEARNED and game.phase != OVER and not me.place:
        move = best_by_network(work, board, rules, nets, plan_of_actor(board, plans))
        if game.seat == seat and work.accumulator.best != UNSCORED:
            horizon -= 1
            if not horizon:
                return chance_of(work.accumulator.best)
        apply(game, rules, move)
        play_until_thought(board, rules, plans, charts, work.uncounted)
    return CERTAIN * has_failed(me)


@outlined
def chance_after(
    work: Workspace, rules: RuleCodes, plans: Array, charts: Array, nets: Array, move: Move, horizon: int
) -> int:
    """That chance for the actor of the imagined game, after `move`."""
    work.boards[TRIAL] = work.boards[IMAGINED]
    trial = work.boards[TRIAL]
    seat = trial.game.seat
    trial.game.remembers = plans[at(trial.bots[0].plan)].remembers | plan_of_actor(trial, plans).remembers
    apply(trial.game, rules, move)
    return chance_at_horizon(work, trial, rules, plans, charts, nets, seat, horizon)


@outlined
def choose_apart(board: Board, rules: RuleCodes, plan: Plan, counts: Counts) -> Move:
    return choose(board, rules, plan, counts)


@outlined
def best_by_playouts(work: Workspace, rules: RuleCodes, plans: Array, charts: Array, nets: Array, plan: Plan) -> Move:
    listed, best = list_legal_moves(work.boards[REAL].game, rules, work.moves), 0
    if listed > 1:
        # Ties go to the policy's own move, which matters most when the game is already won or lost.
        recall(work, rules)
        imagine_deal(work, rules, plan.policy)
        usual = without_reason(choose_apart(work.boards[IMAGINED], rules, plans[at(plan.policy)], work.uncounted))
        for index in range(listed):
            work.failures[at(index)] = work.moves[at(index)] != usual
        for _ in range(plan.playout_deals):
            recall(work, rules)
            imagine_deal(work, rules, plan.policy)
            for index in range(listed):
                move = work.moves[at(index)]
                work.failures[at(index)] += chance_after(work, rules, plans, charts, nets, move, TO_THE_END)
        for index in range(listed):
            if work.failures[at(index)] < work.failures[at(best)]:
                best = index
    return with_reason(work.moves[at(best)], BY_PLAYOUTS)
