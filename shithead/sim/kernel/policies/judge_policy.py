"""The judge as a player: it solves or searches an ending in which both hands are known, and looks ahead otherwise."""

from ...codes import BY_SEARCH, BY_SOLVER, EXACTLY_CERTAIN, SAFE, SCORE_BITS, SOLVED, SOLVED_IN_PLAY
from ..bits import at
from ..builds import outlined
from ..game.legality import list_legal_moves
from ..layout import REAL, Array, Move, NetCodes, Plan, RuleCodes, Verdict, Workspace
from ..moves import with_reason
from ..network.scoring import begin_decision, score_move
from ..solver.judging import is_open_ending, judge_in_study
from .circles import note_choice, reluctance, restlessness, trace_of
from .matters import is_open_to_network
from .network_policy import up_to
from .playout_policy import recall

NO_OPINION = 0
_ROUNDING = EXACTLY_CERTAIN >> 20  # solved moves that differ by less are equals


def _cost(verdict: Verdict, method: int, least: int, score: int, nudge: int) -> int:
    """`nudge` keeps it out of circles. It never outweighs the solver, whose equals the network tells apart."""
    if method == SOLVED:
        return (verdict.losing > least + _ROUNDING) * (1 << 40) + score + nudge
    slope = (EXACTLY_CERTAIN >> 9) + verdict.losing * (EXACTLY_CERTAIN - verdict.losing) // EXACTLY_CERTAIN
    return verdict.losing + (nudge * slope >> SCORE_BITS)


def _best_judged(work: Workspace, rules: RuleCodes, net: NetCodes, count: int, method: int) -> Move:
    game, verdicts, least = work.boards[REAL].game, work.study.verdicts, EXACTLY_CERTAIN
    bot = work.boards[REAL].bots[at(game.seat)]
    unrest, best, lowest, chosen = restlessness(game, bot), 0, 1 << 62, 0
    for index in range(count):
        least = min(least, verdicts[at(index)].losing)
    begin_decision(work, game, rules, net, game.seat)
    for index in range(count):
        score = score_move(work, rules, net, work.moves[at(index)])
        if score == SAFE:
            return int(work.moves[at(index)])
        trace = trace_of(work.accumulator)
        cost = _cost(verdicts[at(index)], method, least, score, reluctance(bot, trace) + up_to(bot, unrest))
        if cost < lowest:
            best, lowest, chosen = index, cost, trace
    note_choice(bot, chosen)
    return int(work.moves[at(best)])


@outlined
def best_in_ending(work: Workspace, rules: RuleCodes, nets: Array, plan: Plan) -> Move:
    """Or NO_OPINION."""
    game, net, moves, count = work.boards[REAL].game, nets[at(plan.net)], work.moves, 0
    recall(work, rules)
    if not (work.has_study and is_open_ending(work.knowledge, rules, 0)):
        return NO_OPINION
    for index in range(list_legal_moves(game, rules, moves)):
        if is_open_to_network(game, rules, plan, work.boards[REAL].bots[at(game.seat)], moves[at(index)]):
            moves[at(count)], count = moves[at(index)], count + 1
    if count < 2:
        return NO_OPINION
    method = judge_in_study(work, rules, net, count, SOLVED_IN_PLAY * plan.search, plan.search)
    return with_reason(_best_judged(work, rules, net, count, method), BY_SOLVER if method == SOLVED else BY_SEARCH)
