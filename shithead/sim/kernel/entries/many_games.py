"""The entry points for an array of games in which Python makes some of the decisions. `which` lists those meant."""

from typing import NamedTuple

from ..bits import at, hashed, prefetch, rarely, trailing_zeros
from ..codes import LAY, OVER, UP
from ..game.decisions import apply
from ..game.legality import list_legal_moves, refusal
from ..layout import REAL, Array, Board, Bot, Counts, GameState, Move, Player, RuleCodes, Workspace
from ..moves import kind_of
from ..policies.dispatch import asks_outside, decide_and_count
from ..policies.loop import count_use, plan_of_actor
from ..policies.observation import write_observation
from .bulk import add_products
from .measures import bin_of, measure, note_outcome
from .numbered_deal import deal

NO_MOVE = -1
ALL_ALLOWED = -1
_AHEAD = 3  # boards
_LINE_BYTES, _BOARD_BYTES, _PLAYER_BYTES = 64, Board.dtype.itemsize, Player.dtype.itemsize
_GAME_BYTES, _BOT_BYTES = GameState.dtype.itemsize, Bot.dtype.itemsize
_TABLE_BYTES = dict(GameState.dtype.fields or {})["players"][1]


class Observations(NamedTuple):
    """Rows of observations and of legal actions, which start at zero, and what is needed to fill them."""

    words: Array
    legal: Array
    slots: Array  # see `slot_of`
    listed: Array  # room for the legal moves


def deal_boards(workspace: Array, arms: Array, boards: Array, which: Array, seed: int, numbers: Array) -> None:
    for index in range(len(which)):
        deal(workspace[0], arms[0], seed, numbers[index])
        boards[which[index]] = workspace[0].boards[REAL]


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


def _observe(game: GameState, rules: RuleCodes, observer: int, shown: Observations, row: int) -> None:
    write_observation(game, rules, observer, shown.words[at(row)])
    for index in range(list_legal_moves(game, rules, shown.listed) if observer == game.seat else 0):
        shown.legal[at(row), at(shown.slots[at(slot_of(shown.listed[at(index)], shown.slots)), 1])] = True


def _fetch(boards: Array, number: int, start: int, length: int) -> None:
    """Thousands of boards do not fit the processor's cache, so ask early for the bytes of one that will be needed."""
    for offset in range(start, start + length + _LINE_BYTES - 8, _LINE_BYTES):
        prefetch(int(boards.ctypes.data) + number * _BOARD_BYTES + offset)


def advance_boards(
    workspace: Array,
    arms: Array,
    plans: Array,
    charts: Array,
    nets: Array,
    counts: Array,
    boards: Array,
    which: Array,
    moves: Array,
    seats: Array,
    shown: Observations,
) -> int:
    """Make a move in each, let the bots play on, and note the seat that is then asked, or -1.

    If `shown` has rows, there is one for every board, filled while it is still in the processor's cache.
    If any move is refused, none is made, and its place in `moves` is returned.
    """
    work, rules = workspace[0], arms[0].rules
    for index in range(len(which)):
        later = which[min(index + 2 * _AHEAD, len(which) - 1)]
        _fetch(boards, later, 0, _LINE_BYTES)
        _fetch(boards, later, _TABLE_BYTES + seats[later] * _PLAYER_BYTES, _LINE_BYTES)
        if moves[index] != NO_MOVE and refusal(boards[which[index]].game, rules, moves[index]):
            return index
    for index in range(len(which)):
        later = which[min(index + _AHEAD, len(which) - 1)]
        _fetch(boards, later, 0, _TABLE_BYTES + arms[0].seats * _PLAYER_BYTES)
        _fetch(boards, later, _GAME_BYTES, arms[0].seats * _BOT_BYTES)
        number = at(which[index])
        if moves[index] != NO_MOVE:
            _make(boards[number], rules, moves[index], counts[0])
        if not _waits(boards[number], plans):
            work.boards[REAL] = boards[number]
            _play_bots(work, rules, plans, charts, nets, counts[0])
            boards[number] = work.boards[REAL]
        game = boards[number].game
        seats[number] = -1 if game.phase == OVER else game.seat
        if len(shown.legal) and game.phase != OVER:
            _observe(game, rules, game.seat, shown, number)
    return ALL_ALLOWED


def list_board_moves(rules: Array, boards: Array, number: int, moves: Array) -> int:
    return list_legal_moves(boards[number].game, rules[0], moves)


def observe_boards(rules: Array, boards: Array, which: Array, observers: Array, shown: Observations) -> None:
    for row in range(len(which)):
        _observe(boards[which[row]].game, rules[0], observers[row], shown, row)


def measure_boards(arms: Array, boards: Array, binning: int, values: Array, bins: Array, outcomes: Array) -> None:
    """As `bulk.play_chunk` does for games that have ended: `values` has a column for each."""
    for number in range(len(boards)):
        measure(boards[number], arms[0], values[:, number])
        found = bin_of(boards[number], arms[0], binning)
        if found >= 0:
            bins[found] += 1
        if len(outcomes):
            note_outcome(boards[number], arms[0].rules, outcomes[number])


def sum_products(values: Array, pairs: Array, products: Array) -> None:
    add_products(values, values.shape[1], pairs, products)
