"""The entry point that asks how a move would have turned out with other cards."""

from ..bits import at, one
from ..codes import FLIP, MAX_CARDS, MAX_HAND
from ..game.decisions import apply
from ..game.layers import actor
from ..layout import REAL, TRIAL, Array, GameState, Move
from ..moves import kind_of
from ..network.scoring import score_standing


def _put_next(game: GameState, move: Move, cards: Array, first: int) -> None:
    """Make what the move would turn or draw be these cards, from `first` on and round to the start."""
    place = actor(game).face_down_at if kind_of(move) == FLIP else game.stock_at
    for index in range(min(MAX_HAND + 1, MAX_CARDS - place)):
        game.deck[at(place + index + 1)] = game.deck[at(place + index)] + one(cards[at((first + index) % len(cards))])


def score_outcomes(workspace: Array, rules: Array, nets: Array, move: Move, cards: Array, scores: Array) -> None:
    """The actor's score after a legal move, with each of `cards` coming first in turn, and last with the real ones."""
    work = workspace[0]
    game, seat = work.boards[TRIAL].game, work.boards[REAL].game.seat
    for first in range(len(cards) + 1):
        work.boards[TRIAL] = work.boards[REAL]
        if first < len(cards):
            _put_next(game, move, cards, first)
        apply(game, rules[0], move)
        scores[first] = score_standing(game, rules[0], work.mind, nets[0], seat)
