"""What the table says to the person at it."""

from collections.abc import Sequence

from ..play.game import Game
from ..play.view import Event, View
from ..reports.move_words import move_in_words
from ..sim.rules.ranks import pack_of, powers_of
from ..sim.rules.schema import Rules
from ..sim.words import counted

YOU = "you"
_QUESTIONS = {
    "match": "You drew a match. Add it?",
    "stack": "Stack a card on your face-up row?",
    "call": "Must the next card be higher or lower?",
    "target": "Who takes the pile?",
    "answer": "You are attacked. Answer, or pass and take the pile.",
    "jump": "You can jump in!",
}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def tell(event: Event, names: Sequence[str], me: int) -> str:
    who, action = names[event.seat], move_in_words(event.move, names, done=True)
    if event.turned:
        action += f"{' and turned' if event.move == 'chance' else ''} {event.turned}"
    if event.taken:
        cards = counted(event.taken, "card")
        action = f"{action}, and picked up {cards}" if event.turned else action.replace("up", f"up {cards}", 1)
    outcomes = {
        "The pile burns.": event.burned,
        "Play reverses.": event.reversed,
        "The face-up cards join the hand.": event.took_row,
        "You are out!" if event.seat == me else "They are out.": event.went_out,
    }
    given = [] if event.given_to is None else [f"The pile goes to {names[event.given_to]}."]
    opening = f"{'You' if event.seat == me else who} {action}."
    return " ".join([opening, *given, *(outcome for outcome, happened in outcomes.items() if happened)])


def pile_demands(view: View, rules: Rules) -> str:
    if view.top is None or view.phase in ("call", "target", "answer", "over"):
        return ""
    powers = powers_of(rules, pack_of(rules).names.index(view.top))
    if "reset" in powers:
        return ""
    if "strictly-lower" in powers:
        return f"lower than {view.top}"
    return f"{view.top} or {'lower' if 'lower' in powers or view.called_lower else 'higher'}"


def question(game: Game, words: set[str]) -> str:
    """For the person, whose legal moves begin with these `words`."""
    if game.phase == "exchange":
        swaps = "To swap, pick a card in your hand and one that is face up."
        return swaps if game.rules.deal == "swap" else f"Pick the {counted(game.rules.face_up, 'card')} to go face up."
    if game.phase != "turn":
        return _QUESTIONS[game.phase]
    if "flip" in words:
        return "Your turn. Flip a face-down card."
    return "Your turn. Choose a card." if "" in words else "Your turn, but nothing goes."


def result(game: Game, names: Sequence[str], me: int) -> str:
    if me in game.finish:
        return "You won!" if game.rules.end == "first-wins" else f"You went out {_PLACES[game.finish.index(me)]}."
    if game.unfinished:
        return f"The game stopped at the limit of {counted(game.rules.max_turns, 'turn')}."
    return f"{names[game.finish[0]]} won." if game.rules.end == "first-wins" else "You lost this one."
