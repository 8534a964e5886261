"""The entry points for an array of games in which Python makes some of the decisions. `which` lists those meant."""

from typing import Annotated, TypeAlias

import numpy as np

from ...codes import LAY, NO_MOVE, OVER, UP
from ..bits import at, hashed, prefetch, rarely, trailing_zeros
from ..builds import outlined
from ..game.decisions import apply
from ..game.knowledge import keep_questions_private, know_table
from ..game.legality import list_legal_moves, refusal
from ..layout import (
    REAL,
    ArmCodes,
    Array,
    Board,
    Bot,
    ChartRow,
    Counts,
    GameState,
    Ints,
    IntTable,
    Move,
    NetCodes,
    Plan,
    Player,
    RuleCodes,
    Workspace,
)
from ..moves import kind_of
from ..policies.dispatch import asks_outside, decide_and_count
from ..policies.loop import count_use, plan_of_actor
from ..policies.observation import write_observation
from .numbered_deal import deal_numbered

Mask: TypeAlias = Annotated[Array, np.bool_, 2]

ALL_ALLOWED = -1
_AHEAD = 3  # boards
_LINE_BYTES, _PLAYER_BYTES = 64, Player.dtype.itemsize
_GAME_BYTES, _BOT_BYTES = GameState.dtype.itemsize, Bot.dtype.itemsize
_TABLE_BYTES = dict(GameState.dtype.fields or {})["players"][1]


def deal(work: Workspace, arm: ArmCodes, boards: list[Board], which: Ints, seed: int, numbers: Ints) -> None:
    for index in range(len(which)):
        deal_numbered(work, arm, seed, numbers[index])
        boards[which[index]] = work.boards[REAL]


def _make(board: Board, rules: RuleCodes, move: Move, counts: Counts) -> None:
    if kind_of(move) != UP and (kind_of(move) != LAY or rules.hand_with_face_up):
        count_use(board, rules, move, counts)
    apply(board.game, rules, move)


def _waits(board: Board, plans: Array) -> bool:
    return board.game.phase == OVER or asks_outside(board, plans)


def _play_bots(work: Workspace, rules: RuleCodes, plans: Array, charts: Array, nets: Array, counts: Counts) -> None:
    board = work.boards[REAL]
    while not _waits(board, plans):
        move = decide_and_count(work, rules, plans, charts, nets, plan_of_actor(board, plans), counts)
        _make(board, rules, move, counts)


def slot_of(move: Move, slots: Array) -> int:
    """In a hash table with a move, or NO_MOVE, and its action in each row: where this one is or would go."""
    slot = hashed(move, trailing_zeros(len(slots)))
    while rarely(slots[at(slot), 0] != move) and slots[at(slot), 0] != NO_MOVE:
        slot = slot + 1 & len(slots) - 1
    return slot


@outlined
def _observe(
    work: Workspace,
    game: GameState,
    rules: RuleCodes,
    observer: int,
    words: Array,
    legal: Array,
    slots: Array,
    listed: Array,
) -> None:
    know_table(game, rules, observer, work.knowledge)
    keep_questions_private(work.knowledge, rules)
    write_observation(work.knowledge, words)
    for index in range(list_legal_moves(game, rules, listed) if observer == game.seat else 0):
        legal[at(slots[at(slot_of(listed[at(index)], slots)), 1])] = True


def observe(
    work: Workspace,
    rules: RuleCodes,
    boards: list[Board],
    which: Ints,
    observers: Ints,
    words: IntTable,
    legal: Mask,
    slots: IntTable,
    listed: Ints,
) -> None:
    """Fill a row of `words` and of `legal`, which start at zero, with what each observer knows and may do.

    `slots` is as in `slot_of`, and `listed` is room for the legal moves.
    """
    for row in range(len(words)):
        _observe(work, boards[which[row]].game, rules, observers[row], words[row], legal[row], slots, listed)


def _fetch(board: Board, start: int, length: int) -> None:
    """Thousands of boards do not fit the processor's cache, so ask early for the bytes of one that will be needed."""
    for offset in range(start, start + length + _LINE_BYTES - 8, _LINE_BYTES):
        prefetch(board, offset)


def advance(
    work: Workspace,
    arm: ArmCodes,
    plans: list[Plan],
    charts: list[ChartRow],
    nets: list[NetCodes],
    counts: Counts,
    boards: list[Board],
    which: Ints,
    moves: Ints,
    seats: Ints,
    words: IntTable,
    legal: Mask,
    slots: IntTable,
    listed: Ints,
) -> int:
    """Make a move in each, let the bots play on, and note the seat that is then asked, or -1.

    If `words` has rows, there is one for every board, which is observed while it is still in the processor's cache.
    If any move is refused, none is made, and its place in `moves` is returned.
    """
    rules = arm.rules
    for index in range(len(which)):
        later = which[min(index + 2 * _AHEAD, len(which) - 1)]
        _fetch(boards[later], 0, _LINE_BYTES)
        _fetch(boards[later], _TABLE_BYTES + seats[later] * _PLAYER_BYTES, _LINE_BYTES)
        if moves[index] != NO_MOVE and refusal(boards[which[index]].game, rules, moves[index]):
            return index
    for index in range(len(which)):
        later = which[min(index + _AHEAD, len(which) - 1)]
        _fetch(boards[later], 0, _TABLE_BYTES + arm.seats * _PLAYER_BYTES)
        _fetch(boards[later], _GAME_BYTES, arm.seats * _BOT_BYTES)
        number = at(which[index])
        if moves[index] != NO_MOVE:
            _make(boards[number], rules, moves[index], counts)
        if not _waits(boards[number], plans):
            work.boards[REAL] = boards[number]
            _play_bots(work, rules, plans, charts, nets, counts)
            boards[number] = work.boards[REAL]
        game = boards[number].game
        seats[number] = -1 if game.phase == OVER else game.seat
        if len(words) and game.phase != OVER:
            _observe(work, game, rules, game.seat, words[number], legal[number], slots, listed)
    return ALL_ALLOWED
