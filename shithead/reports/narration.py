"""A game told move by move."""

from collections.abc import Callable

from ..play.game import Game
from ..play.view import Event
from ..sim.cards import written
from ..sim.records.record import Record
from ..sim.records.referee import follow
from ..sim.rules.schema import Rules
from ..sim.words import counted, listed

Say = Callable[[str], None]

_PILE_SHOWN = 4


def _what_happened(event: Event) -> str:
    word = event.move.split()[0]
    if event.turned:
        action = f"{'flips' if word == 'flip' else 'takes a chance, turns'} {event.turned}"
        action += f" and picks up {counted(event.taken, 'card')}" if event.taken else ""
    elif word == "pickup":
        face_up = event.move.removeprefix("pickup").strip()
        action = f"picks up {counted(event.taken, 'card')}" + (f", with the face-up {face_up}" if face_up else "")
    else:
        action = {"+": f"adds {event.move[2:]}", "stop": "adds nothing"}.get(word, f"lays {event.move}")
    outcomes = {
        "the pile burns": event.burned,
        f"seat {event.given_to} is given the pile": event.given_to is not None,
        "play reverses": event.reversed,
        "goes out": event.went_out,
    }
    return "; ".join([action, *(outcome for outcome, happened in outcomes.items() if happened)])


def _situation(game: Game) -> str:
    view = game.view()
    mine = view.seats[view.seat]
    cards = " ".join(view.hand) or (f"face up {' '.join(mine.face_up)}" if mine.face_up else "face down")
    pile = ("… " if len(view.pile) > _PILE_SHOWN else "") + " ".join(view.pile[-_PILE_SHOWN:]) or "an empty pile"
    return f"[{cards}] on {pile}"


def _who(game: Game, seat: int) -> str:
    return f"seat {seat}" + (f" ({game.seated[seat].name})" if game.seated else "")


def _tell_deal(game: Game, say: Say) -> None:
    position = game._position()
    for number, seat in enumerate(position.seats):
        cards = f"hand {written(seat.hand)}, up {written(seat.face_up)}, down {written(seat.face_down)}"
        say(f"  {_who(game, number)}: {cards}")
    starter = f" The pile opens with {written(position.pile)}." if position.pile else ""
    say(f"  The stock has {counted(len(position.stock), 'card')}.{starter} Seat {game.seat} leads.")


def _tell_move(game: Game, move: Callable[[], Event], say: Say, reason: str = "") -> None:
    opening = f"{game.turns + 1:>4}  {_who(game, game.seat)} {_situation(game)}"
    say(f"{opening}: {_what_happened(move())}" + (f"  ({reason.rstrip('.')})" if reason else ""))


def _tell_end(game: Game, say: Say) -> None:
    state = "game is unfinished" if game.unfinished else "game ends" if game.over else "record stops"
    out = f" Out, in order: {listed(_who(game, seat) for seat in game.finish)}." if game.finish else ""
    lost = f" Lost: {listed(_who(game, seat) for seat in game.losers)}." if game.losers else ""
    say(f"The {state} after {counted(game.turns, 'turn')}.{out}{lost}")


def narrate_play(game: Game, say: Say) -> None:
    """Let the seated strategies play, naming the clause behind each move."""
    _tell_deal(game, say)
    while not game.over:
        _tell_move(game, game.play, say, game.suggest().reason)
    _tell_end(game, say)


def narrate_record(record: Record, rules: Rules, say: Say) -> None:
    game = Game._before(record, rules)
    _tell_deal(game, say)
    follow(game, record, lambda decision: _tell_move(game, lambda: game.apply(decision), say))
    _tell_end(game, say)
