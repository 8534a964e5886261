"""Trying a network's best moves out, on imagined deals that fit what the others have shown."""

from ...codes import BY_LOOK_AHEAD, CERTAIN, EXCHANGE, FLIP, SAFE, SCORE_BITS, TRUST_WITH_STOCK, TRUST_WITHOUT, UNSCORED
from ..bits import at, nth_card, one, size
from ..builds import outlined
from ..game.knowledge import unknown_in_hand
from ..game.layers import actor, stock_size
from ..game.legality import list_legal_moves
from ..layout import IMAGINED, REAL, TRIAL, Array, Bot, Cards, Move, NetCodes, Plan, Player, Ranks, RuleCodes, Workspace
from ..moves import kind_of, with_reason
from ..network.scoring import begin_decision, chance_of, score_move, see_move
from ..network.shortlist import consider, keep_within
from ..streams import below
from .circles import note_choice, reluctance, restlessness, trace_of
from .endgame_search import chance_by_search
from .matters import is_open_to_network
from .network_policy import best_by_network
from .playout_policy import chance_after, imagine_deal, real_bot, recall

_HORIZON = 3  # the player's own choices in a playout
_MARGIN, _MARGIN_IN_SEARCH = 1 << SCORE_BITS - 2, 3 << SCORE_BITS - 1
_FEW_HIDDEN = 3  # cards in the last rival's hand
_DEALS_A_SEARCH = 16  # a search takes about as long as so many playouts
_TRUST = 24  # the network's own judgement counts as so many playouts
_BY_CHOICE = 4  # one in so many who took a pile could have laid


def _hand_that_was_stuck(bot: Bot, player: Player, lacking: Ranks, unseen: Cards) -> Cards:
    fitting, hand = unseen & ~lacking, 0
    if lacking and size(fitting) >= unknown_in_hand(player) and below(bot, _BY_CHOICE):
        for _ in range(unknown_in_hand(player)):
            hand += one(nth_card(fitting - hand, below(bot, size(fitting - hand))))
    return hand


def imagine_fitting_deal(work: Workspace, rules: RuleCodes, net: NetCodes, policy: int) -> None:
    """As `imagine_deal`, but the hands of those who were stuck are drawn first, and count as known for the rest."""
    knowledge, guessed = work.knowledge, work.moves
    for seat in range(knowledge.game.seats):
        player = knowledge.game.players[at(seat)]
        lacking = player.lacking if net.version > 1 else player.passed_over
        hand = 0 if seat == knowledge.seat else _hand_that_was_stuck(real_bot(work), player, lacking, knowledge.unseen)
        guessed[at(seat)], player.known, knowledge.unseen = hand, player.known + hand, knowledge.unseen - hand
    imagine_deal(work, rules, policy)
    for seat in range(knowledge.game.seats):
        work.boards[IMAGINED].game.players[at(seat)].known -= guessed[at(seat)]
        if net.version > 1 and seat != knowledge.seat:  # what a rival has chosen lately would hint at their hand
            work.boards[IMAGINED].bots[at(seat)].choices = work.boards[IMAGINED].bots[at(seat)].repeats = 0


def _shortlist_moves(work: Workspace, rules: RuleCodes, net: NetCodes, plan: Plan, margin: int) -> bool:
    """Returns whether there is anything to try out."""
    game, shortlist, moves = work.boards[REAL].game, work.shortlist, work.accumulator.moves
    listed, shortlist.count = list_legal_moves(game, rules, moves), 0
    begin_decision(work, game, rules, net, game.seat)
    for index in range(listed):
        if is_open_to_network(game, rules, plan, work.boards[REAL].bots[at(game.seat)], moves[at(index)]):
            consider(shortlist, moves[at(index)], score_move(work, rules, net, moves[at(index)]))
    keep_within(shortlist, margin)
    return shortlist.count > 1 and shortlist.scores[0] != SAFE


def _searched(work: Workspace, rules: RuleCodes, net: NetCodes, index: int) -> int:
    if kind_of(work.shortlist.moves[at(index)]) == FLIP:
        return _DEALS_A_SEARCH * chance_of(work.shortlist.scores[at(index)])
    work.boards[TRIAL] = work.boards[IMAGINED]
    return _DEALS_A_SEARCH * chance_by_search(work, rules, net, work.shortlist.moves[at(index)])


def _try_shortlist(work: Workspace, rules: RuleCodes, plans: Array, charts: Array, nets: Array, plan: Plan) -> int:
    """Leave in `work.failures` a weighted sum of chances for each listed move, and return the weight."""
    game, net, shortlist, totals = work.boards[REAL].game, nets[at(plan.net)], work.shortlist, work.failures
    hidden = unknown_in_hand(game.players[at(actor(game).ahead)])
    searches = game.players_in == 2 and not actor(game).place and not stock_size(game) and hidden <= _FEW_HIDDEN
    searches = searches and not plan.search  # this search shows the rival one's hand, which the judge never does
    is_open = _shortlist_moves(work, rules, net, plan, _MARGIN_IN_SEARCH if searches else _MARGIN)
    trust = 1 if searches else _TRUST
    if plan.search:
        trust = TRUST_WITH_STOCK if stock_size(game) else TRUST_WITHOUT
    deals = max(1, plan.look_ahead // _DEALS_A_SEARCH * min(hidden, 1)) if searches else plan.look_ahead
    for index in range(shortlist.count):
        totals[at(index)] = trust * chance_of(shortlist.scores[at(index)])
    for _ in range(deals * is_open):
        recall(work, rules)
        imagine_fitting_deal(work, rules, net, plan.policy)
        for index in range(shortlist.count):
            move = shortlist.moves[at(index)]
            if searches:
                totals[at(index)] += _searched(work, rules, net, index)
            else:
                totals[at(index)] += chance_after(work, rules, plans, charts, nets, move, _HORIZON)
    return trust + deals * is_open * (_DEALS_A_SEARCH if searches else 1)


@outlined
def best_by_look_ahead(work: Workspace, rules: RuleCodes, plans: Array, charts: Array, nets: Array, plan: Plan) -> Move:
    board, shortlist = work.boards[REAL], work.shortlist
    game, bot = board.game, board.bots[at(board.game.seat)]
    if game.phase == EXCHANGE or restlessness(game, bot):
        return best_by_network(work, board, rules, nets, plan)
    weight, best, lowest, chosen = _try_shortlist(work, rules, plans, charts, nets, plan), 0, UNSCORED, 0
    begin_decision(work, game, rules, nets[at(plan.net)], game.seat)
    for index in range(shortlist.count):
        if not see_move(work, rules, shortlist.moves[at(index)]):
            return with_reason(shortlist.moves[at(index)], BY_LOOK_AHEAD)
        trace, total = trace_of(work.accumulator), work.failures[at(index)]
        chance = total // weight
        # Near a chance p, a step in the log of the odds is worth p(1 - p) times as much.
        total += weight * reluctance(bot, trace) * (1 + chance * (CERTAIN - chance) // CERTAIN) >> SCORE_BITS
        if total < lowest:
            best, lowest, chosen = index, total, trace
    note_choice(bot, chosen)
    return with_reason(shortlist.moves[at(best)], BY_LOOK_AHEAD)
