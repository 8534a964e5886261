"""The entry point that sets a player's choices side by side, on the same deals."""

from ..bits import at, one, without_earliest
from ..game.setup import DEAL_FIXED
from ..layout import IMAGINED, REAL, ArmCodes, Array, ChartRow, Ints, IntTable, NetCodes, Plan, RuleCodes, Workspace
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


def play_out(
    work: Workspace,
    arms: list[ArmCodes],
    plans: list[Plan],
    charts: list[ChartRow],
    nets: list[NetCodes],
    moves: Ints,
    horizon: int,
    seed: int,
    first: int,
    chances: IntTable,
) -> None:
    """Fill `chances[deal, choice]` with chair 0's probability of losing, for deals `first` onward.

    The choices are the arms, each played from the start. Given `moves`, they are those, made in imagined deals of the
    workspace's game. The first arm then has three plans: the actor's, the others', and one that orders face-up cards.
    """
    board, rules, roles = work.boards[REAL], arms[0].rules, arms[0].plans
    for index in range(len(chances)):
        if len(moves):
            real_bot(work).stream = stream_for(seed, first + index, FOR_DEAL)
            recall(work, rules)
            _imagine_rows(work, rules, plans[roles[2]].tiers)
            imagine_deal(work, rules, roles[1])
            work.boards[IMAGINED].bots[at(board.game.seat)].plan = roles[0]
        for choice in range(len(arms)):
            if len(moves):
                chances[index, choice] = chance_after(work, rules, plans, charts, nets, moves[choice], horizon)
            else:
                deal_numbered(work, arms[choice], seed, first + index)
                seat = seat_of_first_chair(board)
                chances[index, choice] = chance_at_horizon(work, board, rules, plans, charts, nets, seat, horizon)
