"""What follows from a rule set about its cards: the pack, who has which power, and what goes on what."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...errors import InputError, flag
from ..cards import RANK_NAMES
from ..kernel.codes import JOKER, MAX_PLAYERS
from ..words import counted
from .powers import CLEARING

if TYPE_CHECKING:
    from .schema import Rules

STRONG_RANKS = 3  # so many at the end of the baseline's order count as a lucky deal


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
    clearing = ranks_with(rules, *CLEARING)
    return sorted(
        ranks_in_play(rules), key=lambda rank: (rank in wild) * (1 + (rank in reset) + 2 * (rank in clearing))
    )


def possible_tops(rules: Rules) -> list[int]:
    never = ranks_with(rules, "transparent", *CLEARING)
    return [rank for rank in ranks_in_play(rules) if rank not in never]


def longest_powerless_run(rules: Rules) -> int:
    powerless = "".join(" " if name in rules.powers else "x" for name in RANK_NAMES[:JOKER])
    return max(map(len, powerless.split(" ")))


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
        remedy = {2: f"Add {flag('with_', 'two-decks')}", 3: "Set decks = 3 in a rule file"}.get(
            decks, "Deal fewer cards"
        )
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
