"""Choosing the move that a network scores best, or at a lower level one that it nearly does."""

from ... import codes
from ...codes import BY_NETWORK, EXCHANGE, UNSCORED
from ..bits import at, count_of, has, next_subset, size
from ..builds import outlined
from ..game.layers import actor, usable
from ..game.legality import list_legal_moves
from ..layout import Array, Board, Bot, GameState, Move, NetCodes, Plan, RuleCodes, Workspace
from ..moves import count_in, exchange_for, kind_of, rank_of, with_reason
from ..network.scoring import begin_decision, score_move
from ..streams import next_fraction
from .circles import note_choice, reluctance, restlessness, trace_of
from .matters import is_open_to_network


def up_to(bot: Bot, most: int) -> int:
    return (next_fraction(bot) >> 39) * most >> 16 if most else 0


def _is_natural(game: GameState, rules: RuleCodes, move: Move) -> bool:
    """People seldom take a pile by choice, or part a pair, by mistake."""
    kind, rank = kind_of(move), rank_of(move)
    if kind == codes.LAY:
        return has(rules.wild, rank) or count_in(move) >= count_of(usable(actor(game)), rank)
    return kind != codes.PICKUP and kind != codes.CHANCE


def _judged(work: Workspace, board: Board, rules: RuleCodes, net: NetCodes, noise: int, unrest: int, move: Move) -> int:
    bot = board.bots[at(board.game.seat)]
    score = score_move(work, rules, net, move)
    work.accumulator.best = min(work.accumulator.best, score)
    if score == codes.SAFE:
        return -UNSCORED
    misjudged = up_to(bot, noise) if noise == 0 or _is_natural(board.game, rules, move) else noise
    return score + misjudged + up_to(bot, unrest)


def _best_exchange(work: Workspace, board: Board, rules: RuleCodes, net: NetCodes, noise: int) -> Move:
    """There may be too many exchanges to list."""
    cards, best, lowest_score = actor(board.game).dealt, 0, UNSCORED
    row = next_subset(cards, 0)
    while row:
        if size(row) == rules.face_up:
            score = _judged(work, board, rules, net, noise, 0, exchange_for(row))
            if score < lowest_score:
                best, lowest_score = exchange_for(row), score
        row = next_subset(cards, row)
    return best


@outlined
def best_by_network(work: Workspace, board: Board, rules: RuleCodes, nets: Array, plan: Plan) -> Move:
    game, bot, net = board.game, board.bots[at(board.game.seat)], nets[at(plan.net)]
    work.accumulator.best = UNSCORED
    if game.phase == EXCHANGE:
        begin_decision(work, game, rules, net, game.seat)
        return with_reason(_best_exchange(work, board, rules, net, plan.noise), BY_NETWORK)
    moves = work.accumulator.moves
    listed, best, lowest_score = list_legal_moves(game, rules, moves), 0, UNSCORED
    if listed > 1:
        begin_decision(work, game, rules, net, game.seat)
        unrest, chosen = restlessness(game, bot), 0
        for index in range(listed):
            if is_open_to_network(game, rules, plan, bot, moves[at(index)]):
                score = _judged(work, board, rules, net, plan.noise, unrest, moves[at(index)])
                trace = trace_of(work.accumulator)
                score += reluctance(bot, trace)
                if score < lowest_score:
                    best, lowest_score, chosen = index, score, trace
        note_choice(bot, chosen)
    return with_reason(moves[at(best)], BY_NETWORK)
