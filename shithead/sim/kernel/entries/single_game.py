"""The entry points that take one game a decision at a time."""

from ..codes import NOBODY, OVER
from ..game.decisions import apply
from ..game.lead import bind_opening
from ..game.legality import list_legal_moves, refusal
from ..game.pile import put_on_pile, ranks_that_go
from ..game.setup import clear_table, end_exchange, stack_deck
from ..layout import REAL, Array, Move
from ..network.scoring import begin_decision, score_move
from ..policies.dispatch import decide
from .numbered_deal import deal


def deal_game(workspace: Array, arms: Array, seed: int, number: int) -> None:
    deal(workspace[0], arms[0], seed, number)


def lay_out(workspace: Array, rules: Array, seats: int, deck: Array, pile: Array, called_lower: bool) -> None:
    """Start a position from its face-down cards and stock, in one row, and its pile."""
    game = workspace[0].boards[REAL].game
    clear_table(game, rules[0], seats)
    stack_deck(game, deck, len(deck))
    for rank in pile:
        put_on_pile(game, rules[0], rank, 1)
    game.called_lower = called_lower
    game.allowed = ranks_that_go(game, rules[0])


def open_game(workspace: Array, rules: Array, from_exchange: bool) -> None:
    """Make a position the opening: as the exchange left it, or with any starter card turned."""
    if from_exchange:
        end_exchange(workspace[0].boards[REAL].game, rules[0])
    else:
        bind_opening(workspace[0].boards[REAL].game, rules[0])


def list_moves(workspace: Array, rules: Array, moves: Array) -> int:
    return list_legal_moves(workspace[0].boards[REAL].game, rules[0], moves)


def try_move(workspace: Array, rules: Array, move: Move) -> int:
    """Make a decision and note what it did, or return the reason for refusing it."""
    game = workspace[0].boards[REAL].game
    reason, event = refusal(game, rules[0], move), game.event
    if not reason:
        event.turned = event.drawn = event.taken = event.burned = event.reversed = event.went_out = event.took_row = 0
        event.given_to = NOBODY
        apply(game, rules[0], move)
    return reason


def choose_move(workspace: Array, rules: Array, plans: Array, charts: Array, nets: Array, plan: int) -> Move:
    return decide(workspace[0], rules[0], plans, charts, nets, plans[plan])


def score_moves(workspace: Array, rules: Array, nets: Array, moves: Array, scores: Array) -> None:
    """The first network's score for each of some legal moves."""
    game, mind = workspace[0].boards[REAL].game, workspace[0].mind
    begin_decision(game, rules[0], mind, nets[0])
    for index in range(len(moves)):
        scores[index] = score_move(game, rules[0], mind, nets[0], moves[index])


def play_moves(
    workspace: Array, rules: Array, plans: Array, charts: Array, nets: Array, moves: Array, seats: Array
) -> int:
    """Let the bots play to the end, and return how many decisions they made."""
    board, made = workspace[0].boards[REAL], 0
    while board.game.phase != OVER:
        seats[made] = board.game.seat
        moves[made] = decide(workspace[0], rules[0], plans, charts, nets, plans[board.bots[board.game.seat].plan])
        apply(board.game, rules[0], moves[made])
        made += 1
    return made
