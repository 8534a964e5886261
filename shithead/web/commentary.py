"""What the table says to the person at it."""

import operator
from collections.abc import Sequence

from ..play.game import Game
from ..play.view import Event, View
from ..reports.move_words import PAST, event_in_words, parts_of
from ..sim.rules.ranks import goes_on, pack_of, ranks_with
from ..sim.rules.rule_sheet import with_burn_count
from ..sim.rules.schema import Rules
from ..sim.words import counted, listed

_QUESTIONS = {  # by a legal move, or else by the phase
    "call higher": "Must the next card be higher or lower?",
    "call back": "Which way does play go?",
    "at nobody": "Who takes the pile? With nobody, it burns.",
    "match": "You drew a match. Add it?",
    "stack": "You may stack a card on a face-up one of its rank, and draw another.",
    "call": "Name a rank for the card that you turned.",
    "target": "Who takes the pile?",
    "answer": "You are attacked. Answer, or pass and take the pile.",
    "jump": "You can jump in!",
}
_DEMANDS = {"{} or higher": operator.ge, "{} or lower": operator.le, "lower than {}": operator.lt}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def tell(event: Event, names: Sequence[str], me: int) -> str:
    move, *outcomes = event_in_words(event, PAST, names, me)
    return " ".join([f"{'You' if event.seat == me else names[event.seat]} {move}.", *outcomes])


def _ranks_demanded(view: View, rules: Rules) -> str:
    if view.top is None or (view.phase in ("call", "target", "answer", "over") and not view.unnamed):
        return ""
    pack, wild = pack_of(rules), ranks_with(rules, "wild")
    top, ranks = pack.names.index(view.top), [rank for rank in pack.ranks if rank not in wild]
    going = [rank for rank in ranks if goes_on(rules, rank, top, called_lower=view.called_lower)]
    for words, fits in _DEMANDS.items():
        if going == [rank for rank in ranks if fits(pack.heights[rank], pack.heights[top])] != ranks:
            return words.format(view.top)
    return "" if going == ranks else listed((pack.names[rank] for rank in going), "or") or "only a wild card"


def pile_demands(view: View, rules: Rules) -> str:
    """Words for the top's row of what goes on what, wild cards aside."""
    ranks = _ranks_demanded(view, rules)
    fours_go = ranks and rules.burn_goes_on_all and not view.unnamed
    return with_burn_count(f"{ranks}, or four of a kind", rules) if fours_go else ranks


def question(game: Game, moves: Sequence[str]) -> str:
    """For the person, who has these legal `moves`."""
    if game.phase == "exchange":
        swaps = "To swap, pick a card in your hand and one that is face up."
        words = swaps if game.rules.deal == "swap" else f"Pick the {counted(game.rules.face_up, 'card')} to go face up."
        return words + " Stacking matching cards comes next." * game.rules.stacking
    if game.phase != "turn":
        return next(_QUESTIONS[key] for key in (*moves, game.phase) if key in _QUESTIONS)
    if "flip" in moves:
        return "Your turn. Flip a face-down card."
    return (
        "Your turn. Choose a card." if any(not parts_of(move)[0] for move in moves) else "Your turn, but nothing goes."
    )


def result(game: Game, names: Sequence[str], me: int) -> str:
    if me in game.finish and game.losers:
        lost = f"The loser{'s are' if game.losers[1:] else ' is'} {listed(names[seat] for seat in game.losers)}."
        return f"You went out {_PLACES[game.finish.index(me)]}. {lost}"
    if me in game.finish:
        return "You won!"
    if game.unfinished:
        return f"The game stopped at the limit of {counted(game.rules.max_turns, 'turn')}."
    return "You lost this one." if game.losers else f"{names[game.finish[0]]} won."
