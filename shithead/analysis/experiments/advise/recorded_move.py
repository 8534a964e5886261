"""A decision in a game or a record, as the player who makes it sees the table."""

from itertools import islice
from pathlib import Path

from ....errors import InputError, flag, located
from ....play.game import Game, boards_of
from ....play.lineup import MAX_GAMES, Count
from ....sim.records.notation import decisions_in, read_move, write_move
from ....sim.records.positions import question_in
from ....sim.records.record import Record, read_records
from ....sim.records.referee import Referee
from ....sim.rules.schema import Rules
from ....sim.words import counted, read_count
from ...study import Row
from .move_trials import REMEMBERED_OF_PLAYERS


def _record(path: Path, game: int, rules: Rules | None) -> Record:
    number = 0
    for number, (_, record) in enumerate(islice(read_records(path, rules, notes=True), game), 1):
        if number == game:
            return record
    raise InputError(f"{path}: it holds {counted(number, 'record')}, so there is no game {game}")


def position_in(game: Game) -> Row:
    """The arguments of `Advise` for the player whose decision it is. They hold just what that player knows."""
    if game.over:
        raise InputError(f"the game was over after {counted(game.turns, 'move')}")
    view, state = game.view(), boards_of(game).knowledge(game.seat)["game"]
    if view.seats[view.seat].out:
        raise InputError(f"seat {view.seat} is already out, so it has nothing left to lose")
    me, step = view.seats[view.seat], 1 if view.clockwise else -1
    in_order = [(view.seat + step * ahead) % len(view.seats) for ahead in range(len(view.seats))]
    seats = [seat for seat in in_order if not view.seats[seat].out]
    others = [
        {"up": seat.face_up, "known": seat.known, "hand": seat.hand_size, "down": seat.face_down_size}
        for seat in (view.seats[number] for number in seats[1:])
    ]
    position = {"hand": view.hand, "up": me.face_up, "down": me.face_down_size, "others": others, "recorded": True}
    position |= {"rules": game.rules, "with_": (), "pile": view.pile, "gone": view.gone, "stock": view.stock_size}
    asked = {
        "question": vars(question_in(state)),
        "seats": seats,
        "players": len(view.seats),
        "clockwise": view.clockwise,
    }
    asked |= {"known": " ".join(me.known), "positions": state["positions"][: state["positions_noted"]].tolist()}
    asked["memory"] = {name: state["players"][name][: len(view.seats)].tolist() for name in REMEMBERED_OF_PLAYERS}
    return position | {"opening": bool(state["must_lay"]), "asked": asked}


def recorded_position(path: Path, game: Count, move: Count, rules: Rules | None) -> Row:
    """The arguments of `Advise` before this move. It may be the move after the last, where a record stops early."""
    with located(flag("game")):
        number = read_count(game, 1, MAX_GAMES)
    record = _record(path, number, rules)
    with located(f"{path}: game {number}"):
        with located(flag("move")):
            before = read_count(move, 1, len(record.turns) + 1) - 1
        referee = Referee(record)
        followed, pack = Game(referee.boards, start=record), referee.boards.pack
        referee.follow(followed.apply, before)
        if before < len(record.turns):
            with located(f"move {before + 1}"):
                referee.reach(followed.apply, before + 1)
        referee.pass_for_unseen_hands(followed.apply)
        position = position_in(followed)
        if before < len(record.turns):
            referee.follow(followed.apply, before + 1)  # an illegal move is refused, as in a replay
            position["played"] = write_move(read_move(decisions_in(record.turns[before][1])[0], pack), pack)
    try:
        referee.follow(followed.apply)
    except InputError:
        position["illegal_later"] = True
    return position
