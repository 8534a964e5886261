"""Keys and powers that people try, which are spelt otherwise here or cannot be played at all."""

import re

from ...errors import InputError, flag
from ..words import folded

_ELSEWHERE = {
    r"jump|cut-in|snap|interrupt|slap": 'for plays out of turn, write out_of_turn = "fours" or "matches"',
    r"colou?r|red|black": 'to give one colour its own powers, write "red 6" or "black 6" under [powers]',
    r"attack|target|aim": "an attack is the power give-pile, and its settings go under [attack]",
}
_NOT_SUPPORTED = {
    r"suit|spade|heart|diamond|club|flush|trump": "powers by suit",
    r"team|partner": "teams",
    r"bluff|cheat|challenge|lying": "bluffs and challenges",
    r"(swap|trade|exchange|pass|rotate)-(hand|card)|trade|trading|steal|gift": "cards that pass between players",
    r"peek|reveal|look-at": "looks at hidden cards",
    r"penalt|draw-(two|2|four|4)|forfeit": "penalty cards",
    r"timer?|seconds|speed": "time limits",
    r"scor|points|rounds|president|previous-loser|loser-deals": "rules that reach from one game into the next",
    r"reshuffle|recycle": "burnt cards that come back",
}


def refuse_unsupported(name: object) -> None:
    """Call it for a key or power that is not one of ours, before a look-alike is suggested."""
    spelling = folded(name)
    if spelling == "players":
        raise InputError(f"{name}: the number of players is not a rule; leave this out and use {flag('players')}")
    for signs, mechanic in _NOT_SUPPORTED.items():
        if re.search(rf"\b({signs})", spelling):
            raise InputError(f"{name}: {mechanic} are not supported, and cannot be simulated; leave this out")
    for signs, remedy in _ELSEWHERE.items():
        if re.search(rf"\b({signs})", spelling):
            raise InputError(f"{name}: {remedy}")
