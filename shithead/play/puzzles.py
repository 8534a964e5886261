"""Endings from real play that have one best move, which `steady` misses."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..sim.cards import unpacked
from ..sim.records.notation import write_move
from ..sim.rules.schema import Rules
from ..strategies.lookup import load_strategy
from .game import Game, boards_of
from .judge import SOLVED, Budget, Judge, Judged
from .reasons import why_not

GRADES = ("easy", "medium", "hard")
MOST_CARDS, FEWEST_CARDS, MOST_IF_EASY = 10, 4, 7  # in play
CLEAR_LEAD = 0.15  # of the answer over every other move
_PLAIN_LEAD = 0.05  # at the expert's first look; with less, a puzzle is hard
_BUDGET = Budget(2**16, 0, 0)
_LONGEST_GAME = 600  # turns
_LINE_UP = ("steady", "hard")  # neither ever changes, so a seed keeps its puzzles


@dataclass(frozen=True)
class Puzzle:
    position: dict[str, Any]  # the arguments of `Game.from_position`; the solver is seat 0
    game: Game
    moves: dict[str, Judged]  # best first
    tempting: str  # what `steady` plays
    why: str
    grade: str

    @property
    def answer(self) -> str:
        return next(iter(self.moves))


def _cards_in_play(game: Game) -> int:
    boards = boards_of(game)
    return len(boards.pack.cards) - len(unpacked(int(boards.state["gone"])))


def _position_for_two(game: Game) -> dict[str, Any]:
    """With both hands shown. Nobody knows which face-down card is where, so those are dealt in order."""
    view, boards = game.view(), boards_of(game)
    seats = [view.seat, int(boards.state["players"][view.seat]["ahead"])]
    hands, rows = [" ".join(game.view(seat).hand) for seat in seats], [view.seats[seat] for seat in seats]
    theirs = list(game.view(seats[1]).hand)
    for card in rows[1].known:
        theirs.remove(card)
    down = boards.pack.shown(int(boards.knowledge(view.seat)["unseen"])).split()
    for card in theirs:
        down.remove(card)
    mine = rows[0].face_down_size
    position = {"hands": hands, "known": hands, "face_up": [" ".join(row.face_up) for row in rows]}
    return position | {
        "face_down": [" ".join(down[:mine]), " ".join(down[mine:])],
        "pile": " ".join(view.pile),
        "gone": " ".join(view.gone),
        "called_lower": view.called_lower,
        "last_layer": seats.index(view.last_layer) if view.last_layer in seats else None,
    }


def _as_puzzle(real: Game) -> Puzzle | None:
    position = _position_for_two(real)
    game = Game.from_position(**position, rules=real.rules)
    boards, expert = boards_of(game), load_strategy("expert")
    legal = boards.legal()
    judgement = Judge(expert).ending(boards, legal, _BUDGET) if game.phase == "turn" and len(legal) > 1 else None
    if not judgement or judgement.method != SOLVED:
        return None
    named = zip((write_move(move, boards.pack) for move in legal.tolist()), judgement.moves, strict=True)
    moves = dict(sorted(named, key=lambda pair: pair[1].order))
    (answer, best), *others = moves.items()
    tempting, may_stall = game.suggest("steady").move, any(each.losing - each.at_best > 1e-6 for each in moves.values())
    if may_stall or tempting == answer or others[0][1].losing - best.losing < CLEAR_LEAD:
        return None
    if not (why := why_not(boards, moves, tempting)):
        return None
    glance = game.chances(expert)
    is_seen = glance.pop(answer) + _PLAIN_LEAD <= min(glance.values())
    grade = GRADES[2 if not is_seen else int(_cards_in_play(game) > MOST_IF_EASY)]
    return Puzzle(position, game, moves, tempting, why, grade)


def puzzles_in(rules: Rules, players: int, seed: int, number: int) -> Iterator[Puzzle]:
    """Those that arise in one game, in order."""
    game = Game.deal(seed=seed, game=number, players=players, rules=rules, strategies=_LINE_UP)
    state = boards_of(game).state
    while not game.over and game.turns < _LONGEST_GAME:
        is_ending = state["players_in"] == 2 and state["stock_at"] == state["stock_end"] and game.phase == "turn"
        if is_ending and FEWEST_CARDS <= _cards_in_play(game) <= MOST_CARDS and (puzzle := _as_puzzle(game)):
            yield puzzle
        game.play()
