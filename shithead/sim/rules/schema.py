"""A complete, valid rule set. Every setting is declared here, once."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from ...errors import InputError, located
from ..cards import RANK_NAMES, card_words, read_rank
from ..kernel.codes import JOKER, MAX_LAYER
from ..words import folded, read_list, read_name, read_table, read_title, refuse_repeats
from .powers import CLEARING, POWERS, check_powers, power_words
from .ranks import longest_powerless_run, ranks_with
from .settings import A_TURN, SETTING_UP, SPECIAL_CARDS, THE_END, Setting, refuse_unsupported, setting

ByRank = Mapping[str, tuple[str, ...]]

_CLASSIC_POWERS = {"2": ("wild", "reset"), "10": ("wild", "burn"), "joker": ("wild", "transparent", "reverse-each")}


def _read_powers(value: object) -> tuple[str, ...]:
    for name in read_list(value):
        refuse_unsupported(name)
    named = {read_name(name, POWERS, "power") for name in power_words(value)}
    return tuple(power for power in POWERS if power in named)


def _read_tops(value: object) -> tuple[str, ...]:
    return tuple(RANK_NAMES[rank] for rank in sorted({read_rank(word) for word in card_words(value)}))


def read_by_rank(key: str, table: object) -> dict[str, tuple[str, ...]]:
    """The `powers` or `not_on` table of a rule file, in rank order."""
    read_entry = _read_powers if key == "powers" else _read_tops
    with located(key):
        for spelling, entry in read_table(table).items():
            # `jokers` is also a way to write the rank, whose entry is never a number of cards.
            names_jokers = folded(spelling) == "jokers" and not isinstance(entry, int)
            if folded(spelling) in map(folded, ("name", "base", *SETTINGS)) and not names_jokers:
                raise InputError(f"{spelling} is a setting, not a rank; move it above the first [heading]")
        ranks = {spelling: read_rank(spelling) for spelling in read_table(table)}
        refuse_repeats((RANK_NAMES[rank], spelling) for spelling, rank in ranks.items())
    entries = {}
    for spelling in sorted(ranks, key=ranks.__getitem__):
        with located(f"{key}.{spelling}"):
            entries[RANK_NAMES[ranks[spelling]]] = read_entry(read_table(table)[spelling])
    return entries


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One table's rules, with the settings of a rule file. The defaults are `classic`."""

    name: str = field(default="custom", compare=False)
    decks: int = setting(1, SETTING_UP, "52-card packs shuffled together", limits=(1, 3))
    jokers: int = setting(0, SETTING_UP, "jokers added in all", limits=(0, 6))
    hand: int = setting(3, SETTING_UP, "cards dealt to the hand", limits=(1, MAX_LAYER))
    face_up: int = setting(3, SETTING_UP, "cards dealt face up", limits=(1, MAX_LAYER))
    face_down: int = setting(3, SETTING_UP, "cards dealt face down", limits=(1, MAX_LAYER))
    deal: str = setting(
        "swap",
        SETTING_UP,
        "how the face-up cards are settled",
        {
            "swap": "Before play, everyone may exchange cards between their hand and their face-up row.",
            "choose": "Everyone picks their face-up row from cards that nobody else has seen.",
            "fixed": "Nobody exchanges any cards.",
        },
    )
    lead: str = setting(
        "lowest-in-hand",
        SETTING_UP,
        "who moves first",
        {
            "lowest-in-hand": "Whoever holds the lowest card that is not wild leads.",
            "lowest-face-up": "Whoever was dealt the lowest card that is not wild leads; "
            "face up beats the same rank in a hand.",
            "left-of-dealer": "The player on the dealer's left leads.",
            "random": "A player drawn at random leads.",
        },
    )
    lead_ties: str = setting(
        "random",
        SETTING_UP,
        "among equal claims to the lead",
        {"random": "Equal claims draw lots.", "first-seat": "Among equal claims, the first from the dealer leads."},
        idle=lambda rules: rules.lead in ("left-of-dealer", "random") and f" while lead = {rules.lead}",
    )
    lead_plays_lowest: bool = setting(
        False,
        SETTING_UP,
        "the leader must open with their lowest hand rank",
        "The leader must open with their lowest rank.",
    )
    starter_card: bool = setting(
        False,
        SETTING_UP,
        "the top stock card opens the pile",
        "The top card of the stock opens the pile.",
    )
    voluntary_pickup: bool = setting(
        True,
        A_TURN,
        "a player who could lay may take the pile instead",
        {True: "You may take the pile even when you could lay.", False: "If you can lay, you must."},
    )
    face_up_pickup: str = setting(
        "with-card",
        A_TURN,
        "whether taking the pile from the face-up row also takes a face-up card",
        {
            "with-card": "Taking the pile from your face-up row also takes one face-up card, of your choice.",
            "pile-only": "Taking the pile from your face-up row leaves that row as it is.",
        },
    )
    chance: str = setting(
        "off",
        A_TURN,
        "a player may turn the top stock card as their move",
        {
            "off": "",
            "when-stuck": "If you cannot lay, you may turn the top stock card: lay it if it goes, "
            "or take it with the pile.",
            "any-time": "As your move you may turn the top stock card: lay it if it goes, or take it with the pile.",
        },
    )
    drawn_match: bool = setting(
        False,
        A_TURN,
        "a card just drawn may be added to a lay of its rank",
        "If you draw the rank that you have just laid, you may add it at once.",
    )
    hand_with_face_up: bool = setting(
        False,
        A_TURN,
        "with the stock empty, a lay that empties the hand may add face-up cards of its rank",
        "Once the stock is gone, your last hand cards may go with face-up cards of their rank.",
    )
    sequence: int = setting(
        0,
        A_TURN,
        "the shortest run of consecutive ranks that may be laid at once; 0 is off",
        "You may lay {value} or more consecutive ranks from your hand at once, if none has a power.",
        limits=(0, 100),
        idle=lambda rules: (
            rules.sequence > (run := longest_powerless_run(rules)) and f": at most {run} ranks in a row have no power"
        ),
    )
    four_of_a_kind: str = setting(
        "on-pile",
        SPECIAL_CARDS,
        "when four equal cards burn the pile",
        {
            "on-pile": "Four equal cards on top of the pile burn it, whoever laid them.",
            "at-once": "Four equal cards burn the pile only when laid in one move.",
            "through-transparent": "Four equal cards on top of the pile burn it, even with transparent cards between.",
            "off": "Four equal cards do not burn the pile.",
        },
    )
    burn_plays_again: bool = setting(
        True,
        SPECIAL_CARDS,
        "the player who burns moves again",
        {True: "Whoever burns the pile moves again.", False: "Burning the pile ends your turn."},
        idle=lambda rules: rules.four_of_a_kind == "off" and not ranks_with(rules, "burn") and ", since nothing burns",
    )
    end: str = setting(
        "last-loses",
        THE_END,
        "play on until one is left, or stop at the first player out",
        {
            "last-loses": "Play goes on until one player is left holding cards, and that player loses.",
            "first-wins": "The first player out wins, and the game stops there.",
        },
    )
    max_turns: int = setting(
        5000,
        THE_END,
        "a game still going after this many moves is unfinished",
        "A game still going after move {value:,} is unfinished.",
        limits=(1, 100_000),
    )
    powers: ByRank = field(default_factory=lambda: _CLASSIC_POWERS, hash=False)
    not_on: ByRank = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for key, read in [("name", read_title), *((key, each.read) for key, each in SETTINGS.items())]:
            with located(key):
                object.__setattr__(self, key, read(getattr(self, key)))
        for key in ("powers", "not_on"):
            entries = read_by_rank(key, getattr(self, key))
            object.__setattr__(self, key, {rank: entry for rank, entry in entries.items() if entry})
        if self.sequence in (1, 2):
            raise InputError(f"sequence: must be 0 (off), or 3 and up, not {self.sequence}")
        for rank, powers in self.powers.items():
            with located(f"powers.{rank}"):
                check_powers(powers)
        leaves_no_rank_to_beat = JOKER in ranks_with(self, "reset", "transparent", *CLEARING)
        if self.jokers and not (JOKER in ranks_with(self, "wild") and leaves_no_rank_to_beat):
            raise InputError("powers.joker: jokers in play must be wild and have reset, burn, transparent or give-pile")

    def to_dict(self) -> dict[str, Any]:
        """The contents of a rule file that says everything, whatever its base."""
        return {key.name: getattr(self, key.name) for key in fields(self)} | {
            "powers": {rank: [] for rank in _CLASSIC_POWERS} | {rank: list(p) for rank, p in self.powers.items()},
            "not_on": {rank: list(tops) for rank, tops in self.not_on.items()},
        }


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Rules) if each.metadata}


def code_of(key: str, choice: str) -> int:
    """The number by which the kernel knows a setting's value."""
    return SETTINGS[key].choices.index(choice)


def changed_settings(rules: Rules) -> dict[str, Any]:
    """Those that are not classic."""
    return {key: getattr(rules, key) for key, each in SETTINGS.items() if getattr(rules, key) != each.default}
