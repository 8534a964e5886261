"""What follows from a rule set about its cards: the pack, who has which power, and what goes on what."""

from functools import lru_cache
from typing import Any

from ...errors import InputError, flag
from ..cards import RANK_NAMES
from ..codes import JOKER, MAX_PLAYERS, MOST_BY_COUNT, RANKS
from ..words import counted
from .by_rank import EMPTY, ByRank, split_rank
from .pack import Pack
from .powers import CLEARING, POWERS

STRONG_RANKS = 3  # so many at the end of the baseline's order count as a lucky deal


class CardRules:
    """What this module reads of `schema.Rules`, which stands on it to check and to explain its settings."""

    name: str
    decks: int
    jokers: int
    hand: int
    face_up: int
    face_down: int
    draw_to: int | None
    rank_order: str
    deal: str
    starter_not: tuple[str, ...]
    sequence: int
    sequence_with_powers: bool
    transparent_alone: str
    no_finish_on: tuple[str, ...]
    powers: ByRank
    not_on: ByRank
    attack: Any


def answering(rules: CardRules) -> tuple[str, ...]:
    return (*rules.attack.answers, *rules.attack.cancels)


@lru_cache(maxsize=256)
def pack_of(rules: CardRules) -> Pack:
    tops = [top for entry in rules.not_on.values() for top in entry]
    split = split_rank(
        [*rules.powers, *rules.not_on, *tops, *rules.no_finish_on, *rules.starter_not, *answering(rules)]
    )
    return Pack(rules.decks, rules.jokers, rules.rank_order, split)


@lru_cache(maxsize=256)
def _powers_by_rank(rules: CardRules, count: int) -> list[tuple[str, ...]]:
    pack, powers = pack_of(rules), []
    for rank in range(RANKS):
        own, by_count = pack.entry(rules.powers, rank), " ".join([RANK_NAMES[pack.face(rank)]] * count)
        if count >= 2 and by_count in rules.powers:
            own = (*(power for power in own if not POWERS[power].moves_play), *rules.powers[by_count])
        powers.append(own)
    return powers


def powers_of(rules: CardRules, rank: int, count: int = 1) -> tuple[str, ...]:
    """Those of a lay of so many cards."""
    return _powers_by_rank(rules, count)[rank]


def ranks_with(rules: CardRules, *powers: str, count: int = 1) -> list[int]:
    """The ranks in play that have any of these powers. One with `any` counts as wild."""
    wanted, by_rank = {*powers, *["any"] * ("wild" in powers)}, _powers_by_rank(rules, count)
    return [rank for rank in pack_of(rules).ranks if not wanted.isdisjoint(by_rank[rank])]


def baseline_order(rules: CardRules) -> list[int]:
    """Ranks that are not wild; then wild ones that leave the pile as it is, that reset it, and that clear it."""
    wild, reset, clearing = ranks_with(rules, "wild"), ranks_with(rules, "reset"), ranks_with(rules, *CLEARING)
    return sorted(
        pack_of(rules).ranks, key=lambda rank: 1 + (rank in reset) + 2 * (rank in clearing) if rank in wild else 0
    )


def standing_alone(rules: CardRules) -> list[int]:
    """The transparent ranks that become the top where there is no other."""
    transparent = ranks_with(rules, "transparent") if rules.transparent_alone == "own-rank" else []
    return list(filter(pack_of(rules).has_place, transparent))


def nameable_ranks(rules: CardRules) -> list[int]:
    """Those for which a card with `any` may stand."""
    stand_ins = ranks_with(rules, "any")
    return [rank for rank in pack_of(rules).ranks if stand_ins and rank not in (JOKER, *stand_ins)]


def left_unfired(rules: CardRules) -> set[int]:
    """The ranks that can lie on the pile without having fired: as covered starters, or as an attack."""
    attacks = ranks_with(rules, "give-pile") if rules.attack.cards == "taken" else []
    return {*attacks, *pack_of(rules).named(rules.starter_not)}


def may_leave_a_four(rules: CardRules) -> bool:
    """Whether cards can make four of a kind on the pile and not burn it."""
    return bool(rules.sequence or rules.starter_not or rules.attack.cards == "taken")


def possible_tops(rules: CardRules) -> list[int]:
    never = set(ranks_with(rules, "transparent", *CLEARING)) - {*standing_alone(rules), *left_unfired(rules)}
    return [rank for rank in pack_of(rules).ranks if rank not in {*never, *ranks_with(rules, "any")}]


def sequence_ranks(rules: CardRules) -> list[int]:
    barring = {"any"} if rules.sequence_with_powers else POWERS.keys()
    return [
        rank for rank in range(JOKER) if rank != pack_of(rules).split and barring.isdisjoint(powers_of(rules, rank))
    ]


def longest_sequence_from(rules: CardRules, first: int) -> int:
    ranks, last = sequence_ranks(rules), first
    while last in ranks and (last == first or last - 1 not in ranks_with(rules, *CLEARING)):
        last += 1
    return last - first


def goes_on_empty(rules: CardRules, rank: int) -> bool:
    if "any" in powers_of(rules, rank):
        return any(goes_on_empty(rules, name) for name in nameable_ranks(rules))
    return EMPTY not in pack_of(rules).entry(rules.not_on, rank)


def goes_on(rules: CardRules, rank: int, top: int, *, called_lower: bool = False) -> bool:
    pack, top_powers = pack_of(rules), powers_of(rules, top)
    if "any" in powers_of(rules, rank):
        return any(goes_on(rules, name, top, called_lower=called_lower) for name in nameable_ranks(rules))
    if (barred := pack.entry(rules.not_on, rank)) and top in pack.named(set(barred) - {EMPTY}):
        return False
    if "wild" in powers_of(rules, rank) or "reset" in top_powers:
        return True
    higher_by = pack.heights[rank] - pack.heights[top]
    if "lower" in top_powers or called_lower:
        return higher_by <= 0
    return higher_by < 0 if "strictly-lower" in top_powers else higher_by >= 0


def chooses_direction(rules: CardRules) -> bool:
    return any(ranks_with(rules, "choose-direction", count=count) for count in range(1, MOST_BY_COUNT + 1))


def has_exchange(rules: CardRules) -> bool:
    return rules.deal != "fixed" and rules.face_up > 0


def fewest_in_hand(rules: CardRules) -> int:
    """While the stock lasts."""
    return min(rules.hand, rules.draw_to or rules.hand)


def check_seats(rules: CardRules, players: int) -> None:
    if not 2 <= players <= MAX_PLAYERS:
        raise InputError(f"a table has 2 to {MAX_PLAYERS} players, not {players}")
    each, cards = rules.hand + rules.face_up + rules.face_down, len(pack_of(rules).cards)
    if players * each > cards:
        decks = -(-(players * each - rules.jokers) // 52)
        remedies = {
            2: f"Add the house rule two-decks ({flag('with_', 'two-decks')})",
            3: "Set decks = 3 in a rule file",
        }
        raise InputError(
            f"{players} players need {players * each} cards, and {rules.name} has {cards} "
            f"({counted(rules.decks, 'deck')}). {remedies.get(decks, 'Deal fewer cards')}, "
            f"or seat at most {cards // each}."
        )


def check_in_pack(rules: CardRules, cards: list[int]) -> None:
    pack = pack_of(rules)
    for rank in sorted(set(cards)):
        if cards.count(rank) > pack.cards.count(rank):
            raise InputError(
                f"{counted(cards.count(rank), 'card')} of rank {pack.names[rank]}, "
                f"but the pack under {rules.name} has {pack.cards.count(rank) or 'none'}"
            )
