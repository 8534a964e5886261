"""A game told move by move."""

from collections.abc import Callable

from ..analysis.rates import names_losers
from ..play.game import Game, boards_of
from ..play.view import Event
from ..sim.codes import MATTERS
from ..sim.records.positions import read_position
from ..sim.records.record import Record
from ..sim.records.referee import Referee
from ..sim.rules.ranks import pack_of
from ..sim.words import counted, listed

Say = Callable[[str], None]

_PILE_SHOWN, _OTHERS_SHOWN = 4, 2
_SAID = {"+": "adds", "stop": "adds nothing", "chance": "takes a chance card into the hand", "wait": "cannot move"}
_SAID |= {"stack": "stacks", "call": "calls", "at": "attacks seat", "answer": "answers with", "jump": "jumps in with"}
_SAID |= {"pass": "passes"}


def _what_happened(event: Event) -> str:
    word, _, rest = event.move.partition(" ")
    if event.turned:
        action = f"{'flips' if word == 'flip' else 'takes a chance, turns'} {event.turned}"
        action += f" and picks up {counted(event.taken, 'card')}" if event.taken else ""
    elif word == "pickup":
        action = f"picks up {counted(event.taken, 'card')}" + (f", with the face-up {rest}" if rest else "")
    else:
        action = f"{_SAID[word]} {rest}".strip() if word in _SAID else f"lays {event.move}"
    outcomes = {
        "the pile burns": event.burned,
        f"seat {event.given_to} is given the pile": event.given_to is not None,
        "play reverses": event.reversed,
        "takes up the face-up row": event.took_row,
        "goes out": event.went_out,
    }
    return "; ".join([action, *(outcome for outcome, happened in outcomes.items() if happened)])


def _situation(game: Game) -> str:
    view = game.view()
    mine = view.seats[view.seat]
    cards = " ".join(view.hand) or (
        f"face up {' '.join(mine.face_up)}" if mine.face_up else "out" if mine.out else "face down"
    )
    pile = ("… " if len(view.pile) > _PILE_SHOWN else "") + " ".join(view.pile[-_PILE_SHOWN:]) or "an empty pile"
    return f"[{cards}] on {pile}"


def _who(game: Game, seat: int) -> str:
    return f"seat {seat}" + (f" ({game.seated[seat].name})" if game.seated else "")


def _tell_deal(game: Game, say: Say) -> None:
    position, written = read_position(boards_of(game).state, pack_of(game.rules)), pack_of(game.rules).written
    for number, seat in enumerate(position.seats):
        cards = (
            f"hand {written(seat.hand)}, up {written(seat.face_up) or 'none'}, down {written(seat.face_down) or 'none'}"
        )
        say(f"  {_who(game, number)}: {cards}")
    starter = f" The pile opens with {written(position.pile)}." if position.pile else ""
    first = "Stacking comes first." if game.phase == "stack" else f"Seat {game.seat} leads."
    say(f"  The stock has {counted(len(position.stock), 'card')}.{starter} {first}")


def _tell_move(game: Game, move: Callable[[], Event], say: Say, reason: str = "") -> None:
    number = game.turns + 1 if game.phase in ("turn", "match", "answer", "jump") else ""
    opening = f"{number:>4}  {_who(game, game.seat)} {_situation(game)}"
    say(f"{opening}: {_what_happened(move())}" + (f"  ({reason.rstrip('.')})" if reason else ""))


def _tell_end(game: Game, say: Say) -> None:
    state = "game is unfinished" if game.unfinished else "game ends" if game.over else "record stops"
    out = f" Out, in order: {listed(_who(game, seat) for seat in game.finish)}." if game.finish else ""
    lost = f" Lost: {listed(_who(game, seat) for seat in game.losers)}." if game.losers else ""
    say(f"The {state} after {counted(game.turns, 'turn')}.{out}{lost}")


def _why(game: Game) -> str:
    suggestion, strategy = game.suggest(), game.seated[game.seat]
    if not strategy.network:
        return suggestion.reason
    chances, fate = game.chances(strategy), "loses" if names_losers(game.rules) else "fails to win"
    words = f"{fate} {chances.pop(suggestion.move):.1%}"
    words += "".join(f"; after {move}, {chance:.1%}" for move, chance in list(chances.items())[:_OTHERS_SHOWN])
    return words if strategy.network.decides == MATTERS else f"{suggestion.reason.rstrip('.')}: {words}"


def narrate_play(game: Game, say: Say) -> None:
    """Let the seated strategies play, naming the clause behind each move, or a network's chances."""
    _tell_deal(game, say)
    while not game.over:
        _tell_move(game, game.play, say, _why(game))
    _tell_end(game, say)


def narrate_record(record: Record, say: Say) -> None:
    referee = Referee(record)
    game = Game(referee.boards, start=record)
    _tell_deal(game, say)
    referee.follow(lambda decision: _tell_move(game, lambda: game.apply(decision), say))
    _tell_end(game, say)
