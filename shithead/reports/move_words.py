"""A written move as a player would say it."""

from collections.abc import Sequence

# By a move's first word: as an order, and once it is done.
_WORDS = {
    "": ("lay {}", "laid {}"),
    "up": ("put {} face up", "put {} face up"),
    "pickup": ("pick up with {}", "picked up with {}"),
    "+": ("add {}", "added {}"),
    "stack": ("stack {}", "stacked {}"),
    "call": ("call {}", "called {}"),
    "at": ("attack {}", "aimed at {}"),
    "answer": ("answer with {}", "answered with {}"),
    "jump": ("jump in with {}", "jumped in with {}"),
}
_ALONE = {
    "pickup": ("pick up", "picked up"),
    "flip": ("flip a card", "flipped"),
    "chance": ("take a chance", "took a chance"),
    "wait": ("miss a turn", "missed a turn"),
    "stop": ("add nothing", "added nothing"),
    "pass": ("pass", "passed"),
}


def parts_of(move: str) -> tuple[str, list[str]]:
    """Its first word, which a lay lacks, and its cards."""
    word, *rest = move.split()
    if word not in _WORDS and word not in _ALONE:
        return "", [word, *rest]
    return word, [] if word in ("call", "at") else rest


def move_in_words(move: str, names: Sequence[str] = (), *, done: bool = False) -> str:
    """`lay 5 5` or `laid 5 5`. Players have these `names`, by seat."""
    if move in _ALONE:
        return _ALONE[move][done]
    word = parts_of(move)[0]
    rest = move.removeprefix(word).strip()
    if word == "at":
        rest = names[int(rest)] if names else f"seat {rest}"
    return _WORDS[word][done].format(rest)
