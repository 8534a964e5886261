"""Every setting and power that a rule set can have: its values, and what each means in plain English."""

import re
from dataclasses import dataclass, field

from ...errors import InputError
from ..cards import card_words
from ..kernel.codes import MAX_LAYER
from ..words import folded, read_count, read_flag, read_name


@dataclass(frozen=True)
class Setting:
    meaning: str
    sentences: dict[str | bool, str] = field(default_factory=dict)  # by value, in the order of the kernel's codes
    lowest: int = 0
    highest: int = 0

    @property
    def choices(self) -> list[str]:
        return [value for value in self.sentences if isinstance(value, str)]

    def read(self, value: object) -> str | int | bool:
        says_off = folded(value) in ("false", "off", "no")
        if self.choices:
            return read_name("off" if says_off and "off" in self.choices else value, self.choices, "value")
        if self.sentences:
            return read_flag(value)
        return read_count(0 if says_off else value, self.lowest, self.highest)

    def allowed(self) -> str:
        if self.sentences:
            return ", ".join(self.choices or ("true", "false"))
        return f"{self.lowest} to {self.highest:,}"


SETTINGS = {
    "decks": Setting("52-card packs shuffled together", lowest=1, highest=3),
    "jokers": Setting("jokers added in all", highest=6),
    "hand": Setting("cards dealt to the hand, and what a player draws back up to", lowest=1, highest=MAX_LAYER),
    "face_up": Setting("cards dealt face up", lowest=1, highest=MAX_LAYER),
    "face_down": Setting("cards dealt face down", lowest=1, highest=MAX_LAYER),
    "deal": Setting(
        "how the face-up cards are settled",
        {
            "swap": "Before play, everyone may exchange cards between their hand and their face-up row.",
            "choose": "Everyone picks their face-up row from cards that nobody else has seen.",
            "fixed": "Nobody exchanges any cards.",
        },
    ),
    "lead": Setting(
        "who moves first",
        {
            "lowest-in-hand": "Whoever holds the lowest card that is not wild leads.",
            "lowest-face-up": "Whoever was dealt the lowest card that is not wild leads; "
            "face up beats the same rank in a hand.",
            "left-of-dealer": "The player on the dealer's left leads.",
            "random": "A player drawn at random leads.",
        },
    ),
    "lead_ties": Setting(
        "among equal claims to the lead",
        {"random": "Equal claims draw lots.", "first-seat": "Among equal claims, the first from the dealer leads."},
    ),
    "lead_plays_lowest": Setting(
        "the leader must open with their lowest hand rank",
        {False: "", True: "The leader must open with their lowest rank."},
    ),
    "starter_card": Setting(
        "the top stock card opens the pile", {False: "", True: "The top card of the stock opens the pile."}
    ),
    "voluntary_pickup": Setting(
        "a player who could lay may take the pile instead",
        {True: "You may take the pile even when you could lay.", False: "If you can lay, you must."},
    ),
    "face_up_pickup": Setting(
        "whether taking the pile from the face-up row also takes a face-up card",
        {
            "with-card": "Taking the pile from your face-up row also takes one face-up card, of your choice.",
            "pile-only": "Taking the pile from your face-up row leaves that row as it is.",
        },
    ),
    "chance": Setting(
        "a player may turn the top stock card as their move",
        {
            "off": "",
            "when-stuck": "If you cannot lay, you may turn the top stock card: lay it if it goes, "
            "or take it with the pile.",
            "any-time": "As your move you may turn the top stock card: lay it if it goes, or take it with the pile.",
        },
    ),
    "drawn_match": Setting(
        "a card just drawn may be added to a lay of its rank",
        {False: "", True: "If you draw the rank that you have just laid, you may add it at once."},
    ),
    "hand_with_face_up": Setting(
        "with the stock empty, a lay that empties the hand may add face-up cards of its rank",
        {False: "", True: "Once the stock is gone, your last hand cards may go with face-up cards of their rank."},
    ),
    "sequence": Setting("the shortest run of consecutive ranks that may be laid at once; 0 is off", highest=100),
    "four_of_a_kind": Setting(
        "when four equal cards burn the pile",
        {
            "on-pile": "Four equal cards on top of the pile burn it, whoever laid them.",
            "at-once": "Four equal cards burn the pile only when laid in one move.",
            "through-transparent": "Four equal cards on top of the pile burn it, even with transparent cards between.",
            "off": "Four equal cards do not burn the pile.",
        },
    ),
    "burn_plays_again": Setting(
        "the player who burns moves again",
        {True: "Whoever burns the pile moves again.", False: "Burning the pile ends your turn."},
    ),
    "end": Setting(
        "play on until one is left, or stop at the first player out",
        {
            "last-loses": "Play goes on until one player is left holding cards, and that player loses.",
            "first-wins": "The first player out wins, and the game stops there.",
        },
    ),
    "max_turns": Setting("a game still going after this many moves is unfinished", lowest=1, highest=100_000),
}


@dataclass(frozen=True)
class Power:
    group: str
    effect: str  # follows "A 7 ..."


POWERS = {
    "wild": Power("wild", "may be laid on anything"),
    "reset": Power("pile", "lets anything follow"),
    "burn": Power("pile", "burns the pile"),
    "transparent": Power("pile", "is transparent, so the card beneath stays the top"),
    "lower": Power("pile", "must be followed by an equal or lower card"),
    "strictly-lower": Power("pile", "must be followed by a lower card"),
    "give-pile": Power("pile", "leaves the game and gives the pile to the next player, who misses their turn"),
    "skip": Power("turn", "skips the next player"),
    "skip-each": Power("turn", "skips one player for each card laid"),
    "again": Power("turn", "lets the same player move again"),
    "reverse": Power("direction", "reverses the direction of play"),
    "reverse-each": Power("direction", "reverses the direction of play once for each card laid"),
}

_TWO_WORD_POWER = re.compile(
    "|".join(rf"\b{name.replace('-', ' ')}\b" for name in (*POWERS, "see-through") if "-" in name), re.I
)


def power_words(value: object) -> list[str]:
    """Words set apart by spaces or commas, of which `strictly lower` is one."""
    return _TWO_WORD_POWER.sub(lambda match: folded(match[0]), " ".join(card_words(value))).split()


_CANNOT_BE_SIMULATED = {
    "plays out of turn": ("out-of-turn", "jump-in", "cut-in", "snap", "interrupt"),
    "powers by suit": ("suit", "colour", "color", "spade", "heart", "diamond", "club"),
}


def refuse_unsupported(name: object) -> None:
    """Say so when a key or power asks for something that the engine has no way to play."""
    if folded(name) == "players":
        raise InputError(f"{name}: the number of players is not a rule; leave this out and use --players")
    for feature, signs in _CANNOT_BE_SIMULATED.items():
        if any(sign in folded(name) for sign in signs):
            raise InputError(f"{name}: {feature} cannot be simulated; leave this out")
