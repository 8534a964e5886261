"""A complete, valid rule set, and what follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from ...errors import InputError, located
from ..cards import RANK_NAMES, card_words, read_rank
from ..kernel.codes import JOKER, MAX_PLAYERS
from ..words import counted, folded, listed, read_list, read_name, read_table, read_title, refuse_repeats
from .settings import POWERS, SETTINGS, power_words, refuse_unsupported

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


def _check_powers(powers: tuple[str, ...]) -> None:
    for group in ("pile", "turn", "direction"):
        alike = [power for power in powers if POWERS[power].group == group]
        if len(alike) > 1:
            raise InputError(f"{listed(alike)} are {group} powers, and a rank may have only one; keep one")
    clearing = [power for power in powers if power in ("burn", "give-pile")]
    moving = [power for power in powers if POWERS[power].group in ("turn", "direction")]
    if clearing and moving:
        raise InputError(f"{clearing[0]} goes with no turn or direction power; drop it or {listed(moving)}")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One table's rules, with the settings of a rule file. The defaults are `classic`."""

    name: str = field(default="custom", compare=False)
    decks: int = 1
    jokers: int = 0
    hand: int = 3
    face_up: int = 3
    face_down: int = 3
    deal: str = "swap"
    lead: str = "lowest-in-hand"
    lead_ties: str = "random"
    lead_plays_lowest: bool = False
    starter_card: bool = False
    voluntary_pickup: bool = True
    face_up_pickup: str = "with-card"
    chance: str = "off"
    drawn_match: bool = False
    hand_with_face_up: bool = False
    sequence: int = 0
    four_of_a_kind: str = "on-pile"
    burn_plays_again: bool = True
    end: str = "last-loses"
    max_turns: int = 5000
    powers: ByRank = field(default_factory=lambda: _CLASSIC_POWERS, hash=False)
    not_on: ByRank = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for key, read in [("name", read_title), *((key, setting.read) for key, setting in SETTINGS.items())]:
            with located(key):
                object.__setattr__(self, key, read(getattr(self, key)))
        for key in ("powers", "not_on"):
            entries = read_by_rank(key, getattr(self, key))
            object.__setattr__(self, key, {rank: entry for rank, entry in entries.items() if entry})
        if self.sequence in (1, 2):
            raise InputError(f"sequence: must be 0 (off), or 3 and up, not {self.sequence}")
        for rank, powers in self.powers.items():
            with located(f"powers.{rank}"):
                _check_powers(powers)
        leaves_no_rank_to_beat = JOKER in ranks_with(self, "reset", "burn", "transparent", "give-pile")
        if self.jokers and not (JOKER in ranks_with(self, "wild") and leaves_no_rank_to_beat):
            raise InputError("powers.joker: jokers in play must be wild and have reset, burn, transparent or give-pile")

    def to_dict(self) -> dict[str, Any]:
        """The contents of a rule file that says everything, whatever its base."""
        return {key.name: getattr(self, key.name) for key in fields(self)} | {
            "powers": {rank: [] for rank in _CLASSIC_POWERS} | {rank: list(p) for rank, p in self.powers.items()},
            "not_on": {rank: list(tops) for rank, tops in self.not_on.items()},
        }


def ranks_in_play(rules: Rules) -> range:
    return range(JOKER + (rules.jokers > 0))


def ranks_with(rules: Rules, *powers: str) -> list[int]:
    """The ranks in play that have any of these powers."""
    return [rank for rank in ranks_in_play(rules) if set(powers) & set(rules.powers.get(RANK_NAMES[rank], ()))]


def pack_of(rules: Rules) -> list[int]:
    return [rank for rank in range(JOKER) for _ in range(4 * rules.decks)] + [JOKER] * rules.jokers


def baseline_order(rules: Rules) -> list[int]:
    """Ranks that are not wild; then wild ones that leave the pile as it is, that reset it, and that clear it."""
    wild, reset = ranks_with(rules, "wild"), ranks_with(rules, "reset")
    clearing = ranks_with(rules, "burn", "give-pile")
    return sorted(
        ranks_in_play(rules), key=lambda rank: (rank in wild) * (1 + (rank in reset) + 2 * (rank in clearing))
    )


def possible_tops(rules: Rules) -> list[int]:
    never = ranks_with(rules, "transparent", "burn", "give-pile")
    return [rank for rank in ranks_in_play(rules) if rank not in never]


def goes_on(rules: Rules, rank: int, top: int) -> bool:
    top_powers = rules.powers.get(RANK_NAMES[top], ())
    if RANK_NAMES[top] in rules.not_on.get(RANK_NAMES[rank], ()):
        return False
    if "wild" in rules.powers.get(RANK_NAMES[rank], ()) or "reset" in top_powers:
        return True
    if "lower" in top_powers:
        return rank <= top
    return rank < top if "strictly-lower" in top_powers else rank >= top


def check_seats(rules: Rules, players: int) -> None:
    if not 2 <= players <= MAX_PLAYERS:
        raise InputError(f"a table has 2 to {MAX_PLAYERS} players, not {players}")
    each, cards = rules.hand + rules.face_up + rules.face_down, len(pack_of(rules))
    if players * each > cards:
        decks = -(-(players * each - rules.jokers) // 52)
        remedy = {2: "Add --with two-decks", 3: "Set decks = 3 in a rule file"}.get(decks, "Deal fewer cards")
        raise InputError(
            f"{players} players need {players * each} cards, and {rules.name} has {cards} "
            f"({counted(rules.decks, 'deck')}). {remedy}, or seat at most {cards // each}."
        )


def check_in_pack(rules: Rules, cards: list[int]) -> None:
    pack = pack_of(rules)
    for rank in sorted(set(cards)):
        if cards.count(rank) > pack.count(rank):
            raise InputError(
                f"{counted(cards.count(rank), 'card')} of rank {RANK_NAMES[rank]}, "
                f"but the pack under {rules.name} has {pack.count(rank) or 'none'}"
            )
