"""The one narrator of a move, for replays, reviews and the table."""

from collections.abc import Iterable, Sequence

from ..play.view import Event, View
from ..sim.cards import read_coloured, with_article
from ..sim.codes import CALL_WORDS
from ..sim.words import counted
from ..strategies.language.rank_words import kind_of_card

ORDER, PRESENT, PAST = range(3)
_VERBS = {  # by a move's first word, and by tense
    "": ("lay {}", "lays {}", "laid {}"),
    "up": ("put {} face up", "puts {} face up", "put {} face up"),
    "pickup": ("pick up", "picks up", "picked up"),
    "flip": ("flip a card", "flips {}", "flipped {}"),
    "chance": ("take a chance", "takes a chance card into the hand", "took a chance"),
    "wait": ("miss a turn", "cannot move", "missed a turn"),
    "+": ("add {}", "adds {}", "added {}"),
    "stop": ("add nothing", "adds nothing", "added nothing"),
    "stack": ("stack {}", "stacks {}", "stacked {}"),
    "call": ("call {}", "calls {}", "called {}"),
    "at": ("attack {}", "attacks {}", "aimed at {}"),
    "answer": ("answer with {}", "answers with {}", "answered with {}"),
    "jump": ("jump in with {}", "jumps in with {}", "jumped in with {}"),
    "pass": ("pass", "passes", "passed"),
}
_WHOLE_MOVES = {
    "call onward": ("send play onward", "sends play onward", "sent play onward"),
    "call back": ("send play back", "sends play back", "sent play back"),
    "at nobody": ("aim at nobody", "aims at nobody", "aimed at nobody"),
}
_NAMING = ("name it {}", "names it {}", "named it {}")
_CHANCE_TURNED = ("", "takes a chance, turns {}", "took a chance and turned {}")
_WITH_FACE_UP = (" with {}", ", with the face-up {}", " with {}")
_AND_THEN = ("", " and ", ", and ")


def as_held(cards: Iterable[str]) -> list[str]:
    """`joker=9` is a joker."""
    return [card.partition("=")[0] for card in cards]


def a_card(name: str) -> str:
    """`an 8`, `a red 6`, or for `joker=9`, `a joker as a 9`."""
    return " as ".join(with_article(*read_coloured(rank)) for rank in name.split("="))


def parts_of(move: str) -> tuple[str, list[str]]:
    """Its first word, which a lay lacks, and its cards as they are held."""
    word, *rest = as_held(move.split())
    return (word, [] if word in ("call", "at") else rest) if word in _VERBS else ("", [word, *rest])


def rank_named(move: str) -> str:
    """What the move makes a stand-in count as, if anything."""
    word, _, rest = move.partition(" ")
    return rest if word == "call" and rest not in CALL_WORDS else move.partition("=")[2]


def move_in_words(move: str, tense: int = ORDER, names: Sequence[str] = (), event: Event | None = None) -> str:
    """`lay 5 5` or `laid 5 5`, with the cards that its `event` turned and took. Players have these `names`, by seat."""
    word, turned = parts_of(move)[0], event and event.turned
    rest, taken = move.removeprefix(word).strip(), f" {counted(event.taken, 'card')}" if event and event.taken else ""
    pickup = _VERBS["pickup"][tense] + taken
    if word == "pickup":
        return pickup + (rest and _WITH_FACE_UP[tense].format(rest))
    if move in _WHOLE_MOVES:
        return _WHOLE_MOVES[move][tense]
    if rank_named(move):
        own, _, last = rest.rpartition(" ")
        return (_NAMING if word else _VERBS[""])[tense].format((own and f"{own} and ") + a_card(last))
    if word == "at":
        rest = names[int(rest)] if names else f"seat {rest}"
    verbs = _CHANCE_TURNED if turned and word == "chance" else _VERBS[word]
    return verbs[tense].format(turned or rest).strip() + (taken and _AND_THEN[tense] + pickup)


def move_from_hand(move: str, view: View) -> str:
    """`take the pile`, `lay the king`, `lay a single king` or `lay both kings`."""
    (word, *more), held = move.split(), view.hand or view.seats[view.seat].face_up
    if "=" in move:
        return f"lay {move}"
    if word not in held:
        return {"pickup": "take the pile", "chance": "turn the top stock card"}.get(move) or move_in_words(move)
    if set(more) - {word}:
        return f"lay {move}"
    if len(more) + 1 < held.count(word):
        how_many = str(len(more) + 1) if more else "a single"
    else:
        how_many = "the" if not more else "both" if len(more) == 1 else "all the"
    return f"lay {how_many} {kind_of_card(word, plural=bool(more))}"


def event_in_words(event: Event, tense: int, names: Sequence[str] = (), me: int | None = None) -> list[str]:
    """The move, without its player, and then what came of it: as clauses in the present, or else as sentences."""
    taker = names[event.given_to] if names and event.given_to is not None else f"seat {event.given_to}"
    outcomes = [
        (event.burned, "the pile burns", "The pile burns."),
        (event.given_to is not None, f"{taker} is given the pile", f"The pile goes to {taker}."),
        (event.reversed and event.move != "call back", "play reverses", "Play reverses."),
        (event.took_row, "takes up the face-up row", "The face-up cards join the hand."),
        (event.went_out, "goes out", "You are out!" if event.seat == me else "They are out."),
    ]
    told = [clause if tense == PRESENT else sentence for happened, clause, sentence in outcomes if happened]
    return [move_in_words(event.move, tense, names, event), *told]


def line_in_words(line: Iterable[tuple[bool, str]]) -> str:
    """Moves between two players, each with whether it is the reader's own."""
    return ", ".join(f"{'you' if is_mine else 'they'} {move_in_words(move)}" for is_mine, move in line)
