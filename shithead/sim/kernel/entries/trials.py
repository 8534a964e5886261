"""The entry points that set a player's choices side by side, on the same deals."""

from ...codes import CERTAIN, EVERYTHING, OVER
from ..bits import at, one, without_earliest
from ..builds import outlined
from ..game.decisions import apply
from ..game.order_of_play import has_failed
from ..game.setup import DEAL_FIXED
from ..layout import (
    IMAGINED,
    REAL,
    ArmCodes,
    Array,
    Board,
    ChartRow,
    Ints,
    IntTable,
    NetCodes,
    Plan,
    RuleCodes,
    Workspace,
)
from ..policies.dispatch import decide
from ..policies.look_ahead_policy import imagine_fitting_deal
from ..policies.loop import plan_of_actor
from ..policies.playout_policy import chance_after, chance_at_horizon, imagine_deal, real_bot, recall, shuffle_unseen
from ..streams import FOR_DEAL, stream_for
from .measures import seat_of_first_chair
from .numbered_deal import deal_numbered


def _imagine_rows(work: Workspace, rules: RuleCodes, tiers: Array) -> None:
    """Give each seat that lacks one a face-up row, as a swap would leave it: the highest of a few unseen cards."""
    knowledge, players, rowless, start = work.knowledge, work.knowledge.game.players, 0, 0
    for player in players:
        rowless += player.unnamed_up
        knowledge.unseen += player.face_up * player.unnamed_up
    if rowless:
        drawn = min(rules.face_up + rules.hand * (rules.deal != DEAL_FIXED), shuffle_unseen(work) // rowless)
        for player in players:
            if player.unnamed_up:
                cards = 0
                for place in range(start, start + drawn):
                    cards += one(int(work.cards[at(place)]))
                player.face_up, start = without_earliest(cards, tiers, drawn - rules.face_up), start + drawn
                knowledge.unseen -= player.face_up


@outlined
def _imagine(work: Workspace, arm: ArmCodes, plans: Array, nets: Array, infers: int, seed: int, number: int) -> None:
    rules, roles = arm.rules, arm.plans
    real_bot(work).stream = stream_for(seed, number, FOR_DEAL)
    recall(work, rules)
    _imagine_rows(work, rules, plans[roles[2]].tiers)
    if infers:
        imagine_fitting_deal(work, rules, nets[0], roles[1])
    else:
        imagine_deal(work, rules, roles[1])
    work.boards[IMAGINED].bots[at(work.boards[REAL].game.seat)].plan = roles[0]


def play_out(
    work: Workspace,
    arms: list[ArmCodes],
    plans: list[Plan],
    charts: list[ChartRow],
    nets: list[NetCodes],
    moves: Ints,
    horizon: int,
    infers: int,
    seed: int,
    first: int,
    chances: IntTable,
) -> None:
    """Fill `chances[deal, choice]` with chair 0's probability of losing, for deals `first` onward.

    The choices are the arms, each played from the start. Given `moves`, they are those, made in imagined deals of the
    workspace's game. The first arm then has three plans: the actor's, the others', and one that orders face-up cards.
    If it `infers`, the deals fit the pickups that were seen.
    """
    board, rules = work.boards[REAL], arms[0].rules
    for index in range(len(chances)):
        if len(moves):
            _imagine(work, arms[0], plans, nets, infers, seed, first + index)
        for choice in range(len(arms)):
            if len(moves):
                chances[index, choice] = chance_after(work, rules, plans, charts, nets, moves[choice], horizon)
            else:
                deal_numbered(work, arms[choice], seed, first + index)
                seat = seat_of_first_chair(board)
                chances[index, choice] = chance_at_horizon(work, board, rules, plans, charts, nets, seat, horizon)


def play_out_for_real(
    work: Workspace,
    asked: Board,
    imagined: list[Board],
    arms: list[ArmCodes],
    plans: list[Plan],
    charts: list[ChartRow],
    nets: list[NetCodes],
    moves: Ints,
    seed: int,
    first: int,
    chances: IntTable,
) -> None:
    """The same for players who imagine deals of their own: each deal becomes the real game, played to its end."""
    board, rules = work.boards[REAL], arms[0].rules
    for index in range(len(chances)):
        work.boards[REAL] = asked
        _imagine(work, arms[0], plans, nets, 0, seed, first + index)
        imagined[0] = work.boards[IMAGINED]
        for choice in range(len(moves)):
            work.boards[REAL] = imagined[0]
            me, board.game.remembers = board.game.players[at(asked.game.seat)], EVERYTHING
            apply(board.game, rules, moves[choice])
            while board.game.phase != OVER and not me.place:
                apply(board.game, rules, decide(work, rules, plans, charts, nets, plan_of_actor(board, plans)))
            chances[index, choice] = CERTAIN * has_failed(me)
