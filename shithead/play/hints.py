"""The judge's moves in the order in which to suggest them, so that following hints never goes round in circles."""

from collections import Counter
from itertools import takewhile

from ..sim.core import Array
from ..sim.records.notation import write_move
from .game import Game, boards_of, decisions_of
from .judge import Judge, Judged
from .reasons import most_tempting

_RELUCTANCE = 0.005  # for each time that the move has been made from this very position
_PATIENCE, _RESTLESSNESS = 80, 0.002  # turns without progress; what each further one adds to all but the casual move


def _position(state: Array) -> tuple[object, ...]:
    """Nothing in it is hidden from the actor."""
    players = state["players"][: state["seats"]]
    table = state[["seat", "phase", "pile", "top", "gone", "stock_at"]].tolist()
    return table, players["hand"][state["seat"]], players[["known", "hand_size", "face_up", "face_down_size"]].tolist()


def _progress(state: Array) -> object:
    return state[["gone", "stock_at"]].tolist(), state["players"][["face_up", "face_down_size"]].tolist()


def hints(game: Game, judge: Judge, depth: str) -> tuple[str | None, dict[str, Judged]]:
    """As `Judge.of_written`. A move that led back here gives way to one as good or, unless solved, nearly as good.

    Whoever is behind may gain by stalling for ever, so a game that has long stood still leans toward casual play.
    """
    boards, decisions = boards_of(game), decisions_of(game)
    method, moves = judge.of_written(boards, depth)
    here = _position(boards.state)
    made = Counter(write_move(move, boards.pack) for state, move in decisions if _position(state) == here)
    still = len(list(takewhile(lambda each: _progress(each[0]) == _progress(boards.state), reversed(decisions))))
    unrest, casual = _RESTLESSNESS * max(still - _PATIENCE, 0), most_tempting(boards)

    def order(name: str) -> tuple[float, int]:
        nudge = _RELUCTANCE * made[name] + unrest * (name != casual)
        return moves[name].order[0] + nudge * (not moves[name].is_solved), made[name]

    return method, {name: moves[name] for name in sorted(moves, key=order)}
