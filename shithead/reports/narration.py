"""A game told move by move."""

from collections.abc import Callable

from ..analysis.rates import names_losers
from ..play.game import Game
from ..sim.codes import MATTERS
from ..sim.rules.rule_sheet import with_burn_count
from ..sim.words import counted, listed
from ..strategies.language.vocabulary import always
from .move_words import PRESENT, event_in_words

Say = Callable[[str], None]

_PILE_SHOWN, _OTHERS_SHOWN = 4, 2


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
    for seat, dealt in enumerate(game.record()["deal"]):
        view = game.view(seat)
        hand, up = " ".join(view.hand), " ".join(view.seats[seat].face_up)
        say(f"  {_who(game, seat)}: hand {hand}, up {up or 'none'}, down {dealt['down'] or 'none'}")
    starter = f" The pile opens with {' '.join(view.pile)}." if view.pile else ""
    first = "Stacking comes first." if game.phase == "stack" else f"Seat {game.seat} leads."
    say(f"  The stock has {counted(view.stock_size, 'card')}.{starter} {first}")


def _tell_move(game: Game, say: Say, move: str | None = None) -> None:
    number = game.turns + 1 if game.phase in ("turn", "match", "answer", "jump") else ""
    opening = f"{number:>4}  {_who(game, game.seat)} {_situation(game)}"
    reason, event = (with_burn_count(_why(game), game.rules), game.play()) if move is None else ("", game.apply(move))
    say(f"{opening}: {'; '.join(event_in_words(event, PRESENT))}" + (f"  ({reason.rstrip('.')})" if reason else ""))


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
    is_all_learned = strategy.network.decides == MATTERS and strategy.network.when == always
    return words if is_all_learned else f"{suggestion.reason.rstrip('.')}: {words}"


def narrate(game: Game, say: Say, follow: Callable[[Say], None] | None = None) -> None:
    """The moves that `follow` hands over, or else the seated strategies' own, with the reason for each."""
    _tell_deal(game, say)
    if follow:
        follow(lambda move: _tell_move(game, say, move))
    while not (follow or game.over):
        _tell_move(game, say)
    _tell_end(game, say)
