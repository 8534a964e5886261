"""How much better a flip turns out than it might have, as a network sees it. On average that is nothing."""

from ...codes import FLIP, NO_MOVE
from ..bits import at, count_of, lowest, only, size
from ..builds import outlined
from ..game.decisions import apply
from ..game.layers import actor, cards_between, put_face_down
from ..layout import REAL, TRIAL, NetCodes, RuleCodes, Workspace
from ..moves import move_of
from .afterstate import copy_position
from .scoring import begin_decision, chance_of, score_move


@outlined
def luck_of_flip(work: Workspace, rules: RuleCodes, net: NetCodes) -> int:
    """For the actor of the real game, in parts of CERTAIN. Any of the face-down cards could have been in its place."""
    game, trial, cards, luck = work.boards[REAL].game, work.boards[TRIAL].game, 0, 0
    for seat in range(game.seats):
        player = game.players[at(seat)]
        cards += cards_between(game, player.face_down_at, player.face_down_at + player.face_down_size)
    turned, count = cards_between(game, actor(game).face_down_at, actor(game).face_down_at + 1), size(cards)
    while cards:
        rank = lowest(cards)
        copy_position(game, trial)
        put_face_down(trial, rank)
        apply(trial, rules, move_of(FLIP, 0, 0))
        begin_decision(work, trial, rules, net, game.seat)
        chance = chance_of(score_move(work, rules, net, NO_MOVE))
        luck += chance * (count_of(cards, rank) - count * count_of(turned, rank))
        cards &= ~only(rank)
    return luck // count
