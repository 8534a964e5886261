"""The entry points that set a player's choices side by side, on the same deals."""

from ..bits import at, one, without_earliest
from ..game.setup import DEAL_FIXED
from ..layout import REAL, SAMPLE, Array, RuleCodes, Workspace
from ..policies.playout_policy import chance_after, chance_at_horizon, imagine_deal, shuffle_unseen
from ..streams import FOR_DEAL, stream_for
from .numbered_deal import deal


def _imagine_rows(work: Workspace, rules: RuleCodes, tiers: Array, seats: Array) -> None:
    """Give each of these seats a face-up row, as a swap would leave it: the highest of a few unseen cards."""
    game = work.boards[REAL].game
    for seat in seats:
        game.players[at(seat)].face_up = 0
    count = shuffle_unseen(work, rules)
    drawn = min(rules.face_up + rules.hand * (rules.deal != DEAL_FIXED), count // len(seats))
    for index in range(len(seats)):
        cards = 0
        for place in range(index * drawn, (index + 1) * drawn):
            cards += one(int(work.cards[at(place)]))
        game.players[at(seats[index])].face_up = without_earliest(cards, tiers, drawn - rules.face_up)


def play_out_moves(
    workspace: Array,
    rules: Array,
    plans: Array,
    charts: Array,
    nets: Array,
    roles: Array,
    moves: Array,
    rowless: Array,
    horizon: int,
    seed: int,
    first: int,
    chances: Array,
) -> None:
    """Fill `chances[deal, move]` for imagined deals `first` onward.

    `roles` are three plans: the actor's, the others', and one by whose order the face-up cards of the `rowless` seats,
    which were left out, are imagined too.
    """
    work = workspace[0]
    board = work.boards[REAL]
    for index in range(len(chances)):
        board.bots[at(board.game.seat)].stream = stream_for(seed, first + index, FOR_DEAL)
        if len(rowless):
            _imagine_rows(work, rules[0], plans[roles[2]].tiers, rowless)
        imagine_deal(work, rules[0], roles[1])
        work.boards[SAMPLE].bots[at(board.game.seat)].plan = roles[0]
        for move in range(len(moves)):
            chances[index, move] = chance_after(work, rules[0], plans, charts, nets, moves[move], horizon)


def play_out_arms(
    workspace: Array,
    arms: Array,
    plans: Array,
    charts: Array,
    nets: Array,
    horizon: int,
    seed: int,
    first: int,
    chances: Array,
) -> None:
    """Fill `chances[deal, arm]` for chair 0."""
    work = workspace[0]
    board = work.boards[REAL]
    for index in range(len(chances)):
        for number in range(len(arms)):
            deal(work, arms[number], seed, first + index)
            seat = 0
            while board.bots[at(seat)].chair:
                seat += 1
            rules = arms[number].rules
            chances[index, number] = chance_at_horizon(work, board, rules, plans, charts, nets, seat, horizon)
