"""What a card can do. The masks that the kernel reads follow from each power's traits."""

import re
from dataclasses import dataclass

from ...errors import InputError
from ..cards import card_words
from ..words import folded, listed


@dataclass(frozen=True)
class Power:
    group: str  # a rank has at most one power of each
    effect: str  # follows "A 7 ..."
    clears: bool = False  # the pile leaves the table
    redirects: bool = False  # the next player may not be the one to move, or may not just have to beat it

    @property
    def groups(self) -> set[str]:
        return set(self.group.split(" and "))

    @property
    def moves_play(self) -> bool:
        return self.groups <= {"turn", "direction"}


POWERS = {
    "wild": Power("wild", "may be laid on anything"),
    "any": Power(
        "wild and pile and turn and direction",
        "can be any card: you name a rank, and it goes wherever that rank would, alone or with cards of that rank. "
        "Unlike a wild card, it then is that rank, until the pile is taken",
    ),
    "reset": Power("pile", "lets anything follow"),
    "burn": Power("pile", "burns the pile", clears=True),
    "transparent": Power("pile", "is transparent, so the card beneath stays the top"),
    "lower": Power("pile", "must be followed by an equal or lower card"),
    "strictly-lower": Power("pile", "must be followed by a lower card"),
    "give-pile": Power("pile", "is an attack: another player must take the pile", True, True),
    "call": Power("pile", "lets its player call whether the next card must be higher or lower", redirects=True),
    "skip": Power("turn", "skips the next player", redirects=True),
    "skip-each": Power("turn", "skips one player for each card laid", redirects=True),
    "again": Power("turn", "lets the same player move again", redirects=True),
    "reverse": Power("direction", "reverses the direction of play", redirects=True),
    "reverse-each": Power("direction", "reverses the direction of play once for each card laid", redirects=True),
    "choose-direction": Power("direction", "lets its player choose the direction of play", redirects=True),
    "mimic": Power("turn and direction", "skips, repeats or reverses as the top beneath it would", redirects=True),
}
CLEARING = tuple(name for name, power in POWERS.items() if power.clears)
REDIRECTING = tuple(name for name, power in POWERS.items() if power.redirects)

_TWO_WORD_POWER = re.compile(
    "|".join(rf"\b{name.replace('-', ' ')}\b" for name in (*POWERS, "see-through") if "-" in name), re.I
)


def power_words(value: object) -> list[str]:
    """Words set apart by spaces or commas, of which `strictly lower` is one."""
    text = re.sub(r"(?i)\bany[-_ ](?:card|rank)\b", "any", " ".join(card_words(value)))
    return _TWO_WORD_POWER.sub(lambda match: folded(match[0]), text).split()


def check_powers(powers: tuple[str, ...]) -> None:
    if "any" in powers and powers[1:]:
        others = listed(power for power in powers if power != "any")
        raise InputError(
            f"any cannot go with {others}: a card with any becomes the rank that its player names, and has no power of "
            "its own. A wild card goes on anything and stays what it is. Keep one"
        )
    if "call" in powers and "choose-direction" in powers:
        raise InputError("call cannot go with choose-direction; keep one")
    for group in ("pile", "turn", "direction"):
        alike = [power for power in powers if group in POWERS[power].groups]
        if len(alike) > 1:
            raise InputError(f"{listed(alike)} are {group} powers, and a rank may have only one; keep one")
    clearing = [power for power in powers if POWERS[power].clears]
    moving = [power for power in powers if POWERS[power].moves_play]
    if clearing and moving:
        raise InputError(f"{clearing[0]} goes with no turn or direction power; drop it or {listed(moving)}")
    if "mimic" in powers and "transparent" not in powers:
        raise InputError("mimic needs transparent; add it")
