"""The entry points that take one game a decision at a time."""

from ..game.decisions import apply_and_note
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
    reason = refusal(game, rules[0], move)
    if not reason:
        apply_and_note(game, rules[0], move)
    return reason


def choose_move(workspace: Array, rules: Array, plans: Array, charts: Array, nets: Array, plan: int) -> Move:
    return decide(workspace[0], rules[0], plans, charts, nets, plans[plan])


def score_moves(workspace: Array, rules: Array, nets: Array, moves: Array, scores: Array) -> None:
    """The first network's score for each of some legal moves."""
    game, mind = workspace[0].boards[REAL].game, workspace[0].mind
    begin_decision(game, rules[0], mind, nets[0])
    for index in range(len(moves)):
        scores[index] = score_move(game, rules[0], mind, nets[0], moves[index])
