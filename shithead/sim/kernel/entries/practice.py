"""The entry points of training: games for a network to learn from, their gradient, and a step along it."""

from typing import Annotated, TypeAlias

import numpy as np

from ...codes import CERTAIN, FLIP, OVER, SAFE, SCORE_BITS, WORDS
from ..bits import at
from ..game.decisions import apply
from ..game.layers import actor
from ..game.legality import list_legal_moves
from ..layout import (
    REAL,
    ArmCodes,
    Array,
    Bot,
    ChartRow,
    Ints,
    NetCodes,
    Plan,
    RuleCodes,
    Sample,
    Teaching,
    TrainingSpace,
    UpperLayers,
    Workspace,
)
from ..moves import kind_of
from ..network.gradients import add_gradient, find_targets, fold_and_round, fold_first_layer, take_step, unfold_gradient
from ..network.luck import luck_of_flip
from ..network.scoring import begin_decision, score_move, see_move
from ..policies.circles import note_choice, reluctance, restlessness, trace_of
from ..policies.dispatch import decide
from ..policies.network_policy import up_to
from ..streams import below
from .numbered_deal import deal_numbered

Floats: TypeAlias = Annotated[Array, np.float32, 1]
FloatTable: TypeAlias = Annotated[Array, np.float32, 2]
Layers: TypeAlias = Annotated[Array, np.float32, 3]
Recipe: TypeAlias = Annotated[Array, np.int32, 2]  # see `traits.recipe_for`

LEARNER = 0  # its plan and its network


def _daring(bot: Bot) -> int:
    """Now and then try a move that looks a little worse, and rarely any move, so that those are learnt too."""
    lot = below(bot, 128)
    return 0 if lot >= 16 else (1 << SCORE_BITS - 1) if lot else 6 << SCORE_BITS


def _try_move(work: Workspace, rules: RuleCodes, net: NetCodes, moves: Array, sample: Sample) -> int:
    game, accumulator = work.boards[REAL].game, work.accumulator
    bot, listed = work.boards[REAL].bots[at(game.seat)], list_legal_moves(game, rules, moves)
    begin_decision(work, game, rules, net, game.seat)
    daring, chosen, lowest = _daring(bot) + restlessness(game, bot), 0, 1 << 62
    for index in range(listed):
        score = score_move(work, rules, net, moves[at(index)])
        tried = score + up_to(bot, daring) + reluctance(bot, trace_of(accumulator)) * (score != SAFE)
        if tried < lowest:
            chosen, lowest, sample.score = index, tried, score
    if chosen != listed - 1:
        see_move(work, rules, moves[at(chosen)])
    if listed > 1:
        note_choice(bot, trace_of(accumulator))
    for word in range(WORDS):
        sample.words[word] = accumulator.words[word]
    sample.stage = accumulator.stage
    return int(moves[at(chosen)])


def _offset(samples: Array, latest: Array, seat: int, change: int) -> None:
    if latest[at(seat)] >= 0:
        samples[at(latest[at(seat)])].offset += change / CERTAIN


def _learn_from_move(
    work: Workspace, rules: RuleCodes, net: NetCodes, moves: Array, samples: Array, number: int
) -> int:
    """Make the learner's decision into a sample.

    What a daring move costs is left in. A network that is spared it learns to hoard and to stall.
    """
    seat, sample, latest = work.boards[REAL].game.seat, samples[at(number)], work.failures
    move = _try_move(work, rules, net, moves, sample)
    sample.next, sample.end, sample.offset = -1, sample.score, 0  # a game that is cut off teaches nothing more
    if latest[at(seat)] >= 0:
        samples[at(latest[at(seat)])].next = number
    latest[at(seat)] = number
    return move


def _take_out_luck(work: Workspace, rules: RuleCodes, net: NetCodes, samples: Array) -> None:
    game, latest = work.boards[REAL].game, work.failures
    luck = luck_of_flip(work, rules, net)
    _offset(samples, latest, game.seat, luck)
    _offset(samples, latest, actor(game).ahead, -luck * (game.players_in == 2))


def practise(
    work: Workspace,
    space: TrainingSpace,
    arm: ArmCodes,
    plans: list[Plan],
    charts: list[ChartRow],
    nets: list[NetCodes],
    recipe: Recipe,
    parts: Layers,
    rival_parts: Layers,
    teaching: Teaching,
    seed: int,
    samples: list[Sample],
) -> int:
    """Fill `samples` with the learner's decisions, from as many of the seed's games as that takes. Returns how many.

    The first layers of the two `nets` are folded from `parts`, and from any `rival_parts`.
    """
    for layer in range(len(parts)):
        fold_and_round(parts[layer], recipe, space.rows, nets[LEARNER].rows[layer])
    for layer in range(len(rival_parts)):
        fold_and_round(rival_parts[layer], recipe, space.rows, nets[1].rows[layer])
    board, latest, moves, filled, games = work.boards[REAL], work.failures, space.moves, 0, 0
    while filled < len(samples):
        deal_numbered(work, arm, seed, games)
        games += 1
        for seat in range(arm.seats):
            latest[at(seat)] = -1
        while board.game.phase != OVER and filled < len(samples):
            plan = board.bots[at(board.game.seat)].plan
            if plan == LEARNER:
                move = _learn_from_move(work, arm.rules, nets[LEARNER], moves, samples, filled)
                filled += 1
            else:
                move = decide(work, arm.rules, plans, charts, nets, plans[at(plan)])
            if teaching.corrects and kind_of(move) == FLIP:
                _take_out_luck(work, arm.rules, nets[LEARNER], samples)
            apply(board.game, arm.rules, move)
        for seat in range(arm.seats):
            if latest[at(seat)] >= 0 and (board.game.players[at(seat)].place or board.game.phase == OVER):
                samples[at(latest[at(seat)])].end = SAFE if board.game.players[at(seat)].place else -SAFE
    find_targets(samples, teaching)
    return games


def fit(
    space: TrainingSpace,
    recipe: Recipe,
    parts: FloatTable,
    upper: UpperLayers,
    samples: list[Sample],
    chosen: Ints,
    by_part: FloatTable,
    by_upper: UpperLayers,
) -> None:
    """Add the gradient of the chosen samples' log loss to the last two, and leave their squared error in `space`."""
    fold_first_layer(parts, recipe, space.rows)
    add_gradient(space, upper, samples, chosen, by_upper)
    unfold_gradient(space.by_row, recipe, by_part)


def descend(
    space: TrainingSpace, values: Floats, gradients: FloatTable, moments: FloatTable, start: int, end: int, rate: float
) -> None:
    take_step(space.total, values, gradients, moments, start, end, rate)
