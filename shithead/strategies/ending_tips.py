"""Tips for the ending: those that `steady` follows, with its other habits, and those that a sheet may add."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

from ..sim.cards import rank_mask
from ..sim.rules.ranks import pack_of, ranks_with
from ..sim.rules.schema import Rules
from .language.clauses import Block, Clause, CompleteFour, Hold, Lowest, PickUp, Singly, Together
from .language.conditions import Condition
from .language.terms import terms_of
from .language.vocabulary import (
    cards,
    face_up,
    hand,
    invites_block,
    next_player,
    pile,
    players,
    rank,
    ranks_held,
    sets_up_four,
    shuts_out_lowest,
    stock,
    unplayable,
    wild,
)
from .tips import (
    LATE,
    STUCK_CARD,
    Moment,
    Moments,
    Tip,
    all_of,
    any_of,
    in_table_words,
    nearly_out,
    pile_from,
    plain_ranks,
    tip_for,
)

_TWO_LEFT = Moment("two are left", players == 2)
_LAST_CARD = Moment("the next player is down to one card", next_player.cards.size == 1)
_LOWEST = "lay your lowest card"  # the sheet says that this is by its own order
_BLOCK = f"{_LOWEST} that you know the next player cannot follow"
_TOPICS = (  # in the order in which they are asked
    "Pick up on purpose",
    "Plan your way out",
    "Make them pick up",
    "Make four of a kind",
    "Block cheaply",
    "Do not set up their four",
    "Guard against their last card",
    "Keep an answer",
    "Keep their low card stuck",
    "Play high to a blind flip",
)


def has_duel(rules: Rules, seats: int) -> bool:
    """Whether games come down to two players."""
    return seats == 2 or rules.end == "last-loses"


def ending_of(rules: Rules, seats: int) -> Condition:
    return (stock.size == 0) & (players == 2) if has_duel(rules, seats) else stock.size == 0


def _ranks_where(test: Condition, rules: Rules) -> list[int]:
    terms = terms_of(test, rules, about_a_card=True)
    return [each for each in pack_of(rules).ranks if any(term.ranks & rank_mask([each]) for term in terms)]


def _some_of(rules: Rules, ranks: list[int]) -> str:
    """`from 3 to 9`, or else each by name."""
    plain, names = plain_ranks(rules), pack_of(rules).names
    span = plain[plain.index(ranks[0]) :][: len(ranks)] if ranks[0] in plain else []
    if len(ranks) > 3 and span == ranks == pack_of(rules).upward(ranks):
        return f"an ordinary card from {names[ranks[0]]} to {names[ranks[-1]]}"
    return any_of(rules, ranks)


def _late_tip(topic: str, moments: Moments, action: str, kind: type[Clause], *tests: Condition) -> Tip:
    return replace(tip_for(topic, moments, action, kind, *tests), place=1 + _TOPICS.index(topic))


def _steadys_ending(rules: Rules, seats: int) -> Iterator[Tip]:
    duel = (_TWO_LEFT,) * (seats > 2)
    if has_duel(rules, seats):
        yield _late_tip("Make them pick up", (*duel, STUCK_CARD), _BLOCK, Block)
    if rules.four_of_a_kind != "off":
        yield _late_tip("Make four of a kind", (LATE,), "lay cards that make four of a kind", CompleteFour)
    if cheap := _ranks_where(rank <= "9", rules):
        names = pack_of(rules).names
        action = f"of your cards up to {names[cheap[-1]]}, lay the lowest that you know the next player cannot follow"
        yield _late_tip("Block cheaply", (), action, Block, rank <= "9")
    if has_duel(rules, seats) and (high := _ranks_where(test := ~wild & (rank >= "9"), rules)):
        action = f"lay {_some_of(rules, high)} if you can, the lowest first"
        yield _late_tip("Guard against their last card", (*duel, _LAST_CARD), action, Lowest, test)


def _steadys_habits(rules: Rules, seats: int) -> Iterator[Tip]:
    if seats == 2 and rules.voluntary_pickup:  # at a larger table nobody is out while the stock lasts
        deep = Moment("the stock has more than 14 cards", stock.size > 14)
        yield tip_for("Collect cards early", (deep,), "take the pile even if you could lay", PickUp)
    if rules.singly == "always":
        return
    if high := _ranks_where(rank >= "J", rules):
        either = Moment("the stock lasts, or you hold a card that will not go", (stock.size > 0) | STUCK_CARD.holds)
        action = f"lay {all_of(rules, high)} one at a time"
        yield tip_for("Split your high pairs", (either,), action, Singly, rank >= "J")
    if kept := _ranks_where(test := wild & ~rank.among("burn"), rules):
        action = f"lay {all_of(rules, kept)} with all their copies, not one at a time"
        yield tip_for("Stop saving wild cards", (), action, Together, test)


def steadys_tips(rules: Rules, seats: int) -> list[Tip]:
    return [in_table_words(rules, tip) for tip in (*_steadys_ending(rules, seats), *_steadys_habits(rules, seats))]


def _pickups(rules: Rules, ending: Moment) -> Iterator[Tip]:
    plain, written = plain_ranks(rules), pack_of(rules).written
    safe = Moment("the next player has two cards or more", next_player.cards.size >= 2)
    for kept, stuck in product((2, 3, 4), (2, 4)) if rules.voluntary_pickup and plain else ():
        good = plain[-kept:] + ranks_with(rules, "wild")
        rich = Moment(f"every card in the pile is {any_of(rules, good)}", pile.size == pile.count(written(good)))
        behind = Moment(f"{stuck} or more of your cards will not go", unplayable.size >= stuck)
        yield _late_tip("Pick up on purpose", (ending, behind, safe, rich), "take the pile", PickUp)


def _going_out(rules: Rules) -> Iterator[Tip]:
    no_more = (cards.size == hand.size) | (cards.size == face_up.size)
    last_two = Moment("you have just two ranks left in all", (ranks_held == 2) & no_more)
    if ranks_with(rules, "wild"):
        yield _late_tip("Plan your way out", (last_two,), "lay a wild card first", Lowest, wild)
        yield _late_tip("Plan your way out", (last_two,), "keep a wild card for last", Hold, wild)


def _against_known_cards(rules: Rules, ending: Moment) -> Iterator[Tip]:
    short = Moment("the next player has at most one card in hand", next_player.hand.size <= 1)
    yield _late_tip("Make them pick up", (ending, STUCK_CARD, short), _BLOCK, Block)
    for moment in (nearly_out(3), pile_from(5)) if rules.four_of_a_kind not in ("off", "at-once") else ():
        action = "avoid a rank on which the next player's known cards would make four of a kind"
        yield _late_tip("Do not set up their four", (ending, moment), action, Hold, sets_up_four)
    for size in (4, 8):
        action = f"{_LOWEST} (not a wild one) that leaves you an answer to any known card that could follow it"
        yield _late_tip("Keep an answer", (ending, pile_from(size)), action, Lowest, ~wild, ~invites_block)
    for left in (2, 3, 4):
        action, moments = (
            f"{_LOWEST} (not a wild one) that shuts out their lowest known card",
            (ending, nearly_out(left)),
        )
        yield _late_tip("Keep their low card stuck", moments, action, Lowest, ~wild, shuts_out_lowest)


def _against_a_flip(rules: Rules, ending: Moment) -> Iterator[Tip]:
    blind = Moment("the next player must flip a card", next_player.cards.size == next_player.face_down.size)
    for count in (4, 6) if rules.face_down and plain_ranks(rules) else ():
        high = plain_ranks(rules)[-count:]
        action, test = (
            f"lay {_some_of(rules, high)} if you can, the lowest first",
            rank.among(pack_of(rules).written(high)),
        )
        yield _late_tip("Play high to a blind flip", (ending, blind, pile_from(3)), action, Lowest, test)


def ending_tips(rules: Rules, seats: int) -> list[Tip]:
    ending = _TWO_LEFT if seats > 2 and has_duel(rules, seats) else LATE
    tips = (
        _pickups(rules, ending),
        _going_out(rules),
        _against_known_cards(rules, ending),
        _against_a_flip(rules, ending),
    )
    return [in_table_words(rules, tip) for tip in dict.fromkeys(chain(*tips))]
