"""The entry points that set up one game, take it a decision at a time, and ask what a strategy makes of it."""

from ... import codes
from ...codes import FLIP, MAX_CARDS, MAX_HAND, NO_MOVE, NOBODY
from ..bits import at, one
from ..game.decisions import apply as apply_move
from ..game.decisions import apply_and_note
from ..game.knowledge import know_all
from ..game.layers import actor, cards_between
from ..game.lead import bind_opening
from ..game.legality import list_legal_moves, refusal
from ..game.pile import burns, clear_pile, put_as_laid, ranks_that_go
from ..game.refusals import ALLOWED, NOT_THEIR_TURN
from ..game.setup import DEAL_SWAP, end_exchange, stack_deck
from ..layout import (
    REAL,
    TRIAL,
    Board,
    ChartRow,
    GameState,
    Ints,
    IntTable,
    Knowledge,
    Move,
    NetCodes,
    Plan,
    RuleCodes,
    Workspace,
)
from ..moves import kind_of, move_of
from ..network.scoring import begin_decision, score_move
from ..policies.dispatch import decide

IN_PLAY, AT_OPENING, AFTER_EXCHANGE = range(3)  # where a position is; at the opening, any starter card is turned


def _seat_players(game: GameState, seats: IntTable) -> None:
    place = game.players_in = 0
    for seat in range(len(seats)):
        player, (up, held, down, dealt_up) = game.players[at(seat)], seats[seat]
        player.face_up = player.chosen_up = cards_between(game, place, place + up)
        player.dealt = cards_between(game, place, place + up + held)
        player.hand, player.hand_size = player.dealt - player.face_up, held
        player.face_down_at, player.face_down_size = place + up + held, down
        player.dealt_up = dealt_up
        is_in = up + held + down > 0 or (seat == game.seat and game.unnamed != 0)
        game.players_in += is_in
        player.place, place = 0 if is_in else seat + 1 - game.players_in, place + up + held + down
    game.seats, game.stock_at = len(seats), place


def _next_still_in(game: GameState, seat: int, step: int) -> int:
    seat = (seat + step) % game.seats
    while game.players[at(seat)].place:
        seat = (seat + step) % game.seats
    return seat


def set_up(board: Board, rules: RuleCodes, seats: IntTable, cards: Ints, pile: Ints, moment: int) -> int:
    """Lay the cards out in a game that is all zeros, but for the fields that say what is being asked.

    `cards` has each seat's face-up row, hand and face-down row, and then the stock. `seats` has a row for each: those
    three sizes, and its `dealt_up`. Returns a rank that makes four of a kind in the pile, or NO_RANK.
    """
    game = board.game
    called_lower, last_layer, repeated = game.called_lower, game.last_layer, game.repeated
    stack_deck(game, cards, len(cards))
    _seat_players(game, seats)
    for seat in range(game.seats):
        player, step = game.players[at(seat)], 2 * game.clockwise - 1
        player.ahead, player.behind = _next_still_in(game, seat, step), _next_still_in(game, seat, -step)
        if moment == AFTER_EXCHANGE and rules.deal == DEAL_SWAP:
            player.face_up = player.dealt_up
    clear_pile(game, rules)
    four = codes.NO_RANK
    for laid in pile:
        put_as_laid(game, rules, laid)
        four = game.uppermost if burns(game, rules, game.uppermost, 1) and four == codes.NO_RANK else four
    game.called_lower, game.last_layer, game.repeated = called_lower, last_layer, repeated
    game.lead, game.stock_end, game.allowed = game.seat, len(cards), ranks_that_go(game, rules)
    if moment == AFTER_EXCHANGE:
        end_exchange(game, rules)
    elif moment == AT_OPENING:
        bind_opening(game, rules)
    return four


def know(board: Board, rules: RuleCodes, seat: int, knowledge: Knowledge) -> None:
    know_all(board.game, rules, seat, knowledge)


def legal(board: Board, rules: RuleCodes, moves: Ints) -> int:
    return list_legal_moves(board.game, rules, moves)


def unwritten_before(phase: int, asked: int, seat: int, kind: int) -> Move:
    """The pass or stop that a record leaves out when its next turn is `seat`'s and of this kind, or else NO_MOVE."""
    if phase == codes.MATCH:
        return move_of(codes.STOP, 0, 0)
    reply = codes.STACKS if phase == codes.STACK else codes.ANSWERS if phase == codes.ANSWER else codes.JUMPS
    may_pass = phase in (codes.STACK, codes.ANSWER, codes.JUMP)
    return move_of(codes.PASS, 0, 0) if may_pass and (seat != asked or kind != reply) else NO_MOVE


def apply(board: Board, rules: RuleCodes, written: IntTable) -> int:
    """Make each row's move, up to the first that is refused, and return the reason for that.

    Beside a move is the seat whose turn it begins in a record, or NOBODY for a reply to the question in hand.
    """
    game = board.game
    for seat, move in written:
        while seat != NOBODY and unwritten_before(game.phase, game.seat, seat, kind_of(move)) != NO_MOVE:
            apply_move(game, rules, unwritten_before(game.phase, game.seat, seat, kind_of(move)))
        reason = refusal(game, rules, move) if seat in (NOBODY, game.seat) else NOT_THEIR_TURN
        if reason:
            return reason
        apply_and_note(game, rules, move)
    return ALLOWED


def choose(
    work: Workspace, board: Board, rules: RuleCodes, plans: list[Plan], charts: list[ChartRow], nets: list[NetCodes]
) -> Move:
    """The decision of the last plan, with its reason. This moves the actor's random stream on."""
    seat = at(board.game.seat)
    work.boards[REAL] = board
    move = decide(work, rules, plans, charts, nets, plans[len(plans) - 1])
    board.bots[seat] = work.boards[REAL].bots[seat]
    return move


def rethink(
    work: Workspace,
    board: Board,
    rules: RuleCodes,
    plans: list[Plan],
    charts: list[ChartRow],
    nets: list[NetCodes],
    written: IntTable,
    thinker: int,
) -> None:
    """As `apply`, for legal moves. The last plan weighs each of one seat's decisions, and so remembers them."""
    game = board.game
    for seat, move in written:
        left_out = move
        while left_out != NO_MOVE:
            left_out = NO_MOVE if seat == NOBODY else unwritten_before(game.phase, game.seat, seat, kind_of(move))
            if game.seat == thinker:
                choose(work, board, rules, plans, charts, nets)
            apply_and_note(game, rules, move if left_out == NO_MOVE else left_out)


def _put_next(game: GameState, move: Move, cards: Ints, first: int) -> None:
    """Make what the move would turn or draw be these cards, from `first` on and round to the start."""
    place = actor(game).face_down_at if kind_of(move) == FLIP else game.stock_at
    for index in range(min(MAX_HAND + 1, MAX_CARDS - place)):
        game.deck[at(place + index + 1)] = game.deck[at(place + index)] + one(cards[at((first + index) % len(cards))])


def evaluate(
    work: Workspace, board: Board, rules: RuleCodes, net: NetCodes, moves: Ints, cards: Ints, scores: Ints
) -> None:
    """The network's score for each of some legal moves, before any card is drawn or turned.

    Given `cards`, it is the score after the one move with each of those coming first, and last with the real ones.
    """
    seat, trial = board.game.seat, work.boards[TRIAL]
    begin_decision(work, board.game, rules, net, seat)
    for index in range(len(scores)):
        if len(cards):
            work.boards[TRIAL] = board
            if index < len(cards):
                _put_next(trial.game, moves[0], cards, index)
            apply_move(trial.game, rules, moves[0])
            begin_decision(work, trial.game, rules, net, seat)
        scores[index] = score_move(work, rules, net, NO_MOVE if len(cards) else moves[index])
