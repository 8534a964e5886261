"""The judge's moves in the order in which to suggest them, so that following hints never goes round in circles."""

from collections import Counter

from ..sim.core import Array
from ..sim.records.notation import write_move
from .game import Game, boards_of, decisions_of
from .judge import Judge, Judged

_RELUCTANCE = 0.005  # for each time that the move has been made from this very position


def _position(state: Array) -> tuple[object, ...]:
    """Nothing in it is hidden from the actor."""
    players = state["players"][: state["seats"]]
    table = state[["seat", "phase", "pile", "top", "gone", "stock_at"]].tolist()
    return table, players["hand"][state["seat"]], players[["known", "hand_size", "face_up", "face_down_size"]].tolist()


def hints(game: Game, judge: Judge, depth: str) -> tuple[str | None, dict[str, Judged]]:
    """As `Judge.of_written`. A move that led back here gives way to one as good or, unless solved, nearly as good."""
    boards = boards_of(game)
    method, moves = judge.of_written(boards, depth)
    here = _position(boards.state)
    made = Counter(write_move(move, boards.pack) for state, move in decisions_of(game) if _position(state) == here)

    def order(name: str) -> tuple[float, int]:
        return moves[name].order[0] + _RELUCTANCE * made[name] * (not moves[name].is_solved), made[name]

    return method, {name: moves[name] for name in sorted(moves, key=order)}
