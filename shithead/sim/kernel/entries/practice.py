"""The entry point that plays games for a network to learn from."""

from ..bits import at
from ..codes import OVER, SAFE, SCORE_BITS, WORDS
from ..game.decisions import apply
from ..game.legality import list_legal_moves
from ..layout import REAL, Array, Bot, Lesson, NetCodes, RuleCodes, Workspace
from ..network.scoring import begin_decision, score_move, see_move
from ..policies.circles import note_choice, reluctance, restlessness, trace_of
from ..policies.dispatch import decide
from ..policies.loop import plan_of_actor
from ..policies.network_policy import up_to
from ..streams import below
from .numbered_deal import deal

LEARNER = 0  # its plan and its network


def _daring(bot: Bot) -> int:
    """Now and then try a move that looks a little worse, and rarely any move, so that those are learnt too."""
    lot = below(bot, 128)
    return 0 if lot >= 16 else (1 << SCORE_BITS - 1) if lot else 6 << SCORE_BITS


def _try_move(work: Workspace, rules: RuleCodes, net: NetCodes, moves: Array, lesson: Lesson) -> int:
    game, mind = work.boards[REAL].game, work.mind
    bot, listed = work.boards[REAL].bots[at(game.seat)], list_legal_moves(game, rules, moves)
    begin_decision(game, rules, mind, net)
    daring, chosen, lowest = _daring(bot) + restlessness(game, bot), 0, 1 << 62
    for index in range(listed):
        score = score_move(game, rules, mind, net, moves[at(index)])
        tried = score + up_to(bot, daring) + reluctance(bot, trace_of(mind)) * (score != SAFE)
        if tried < lowest:
            chosen, lowest, lesson.score = index, tried, score
    if chosen != listed - 1:
        see_move(game, rules, mind, moves[at(chosen)])
    if listed > 1:
        note_choice(bot, trace_of(mind))
    for word in range(WORDS):
        lesson.words[word] = mind.words[word]
    lesson.stage = mind.stage
    return int(moves[at(chosen)])


def practise(
    workspace: Array, arms: Array, plans: Array, charts: Array, nets: Array, seed: int, moves: Array, lessons: Array
) -> int:
    """Fill `lessons` with the learner's decisions, from as many of the seed's games as that takes. Returns how many."""
    work, arm = workspace[0], arms[0]
    board, latest, filled, games = work.boards[REAL], work.failures, 0, 0
    while filled < len(lessons):
        deal(work, arm, seed, games)
        games += 1
        for seat in range(arm.seats):
            latest[at(seat)] = -1
        while board.game.phase != OVER and filled < len(lessons):
            seat = board.game.seat
            if board.bots[at(seat)].plan != LEARNER:
                move = decide(work, arm.rules, plans, charts, nets, plan_of_actor(board, plans))
            else:
                lesson = lessons[at(filled)]
                move = _try_move(work, arm.rules, nets[LEARNER], moves, lesson)
                lesson.next, lesson.end = -1, lesson.score  # a game that is cut off teaches nothing more
                if latest[at(seat)] >= 0:
                    lessons[at(latest[at(seat)])].next = filled
                latest[at(seat)], filled = filled, filled + 1
            apply(board.game, arm.rules, move)
        for seat in range(arm.seats):
            if latest[at(seat)] >= 0 and (board.game.players[at(seat)].place or board.game.phase == OVER):
                lessons[at(latest[at(seat)])].end = SAFE if board.game.players[at(seat)].place else -SAFE
    return games
