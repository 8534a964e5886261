"""The cards that a player could use for each kind of decision. The judge and the policies both start from these."""

from ...codes import ALL_RANKS, JUMP, NO_RANK
from ...rules.schema import code_of
from ..bits import (
    at,
    at_most,
    copies,
    count_of,
    earliest,
    has,
    lowest,
    one,
    one_of_each,
    only,
    ranks_with,
    rarely,
    size,
)
from ..builds import EXTENDED, outlined
from ..layout import Cards, GameState, Player, Ranks, RuleCodes
from .layers import stock_size, usable
from .pile import completing, counts_transparent, ranks_that_go, toward_four

_ALWAYS_SINGLY, _FOURS = code_of("singly", "always"), code_of("out_of_turn", "fours")
_PILE_ONLY, _WITH_LOWEST = code_of("face_up_pickup", "pile-only"), code_of("face_up_pickup", "with-lowest")
WITH_COPIES, CARDS_OPTIONAL = code_of("face_up_pickup", "with-copies"), code_of("face_up_pickup", "optional")


def are_last(game: GameState, player: Player, cards: Cards) -> bool:
    """Whether parting with these would put the player out."""
    return cards == player.hand + player.face_up and not player.face_down_size and not stock_size(game)


def is_barred_finish(game: GameState, rules: RuleCodes, player: Player, cards: Cards) -> bool:
    """Whether the cards are the player's last, and all of one rank on which nobody may finish."""
    return cards & rules.no_finish_on != 0 and are_last(game, player, cards & only(lowest(cards)))


def lays_singly(rules: RuleCodes, player: Player) -> bool:
    return rules.singly != 0 and (rules.singly == _ALWAYS_SINGLY or not player.hand)


def most_in_lay(rules: RuleCodes, player: Player) -> int:
    return 1 if lays_singly(rules, player) else rules.most_in_lay or 15


def within_limits(game: GameState, rules: RuleCodes, player: Player, cards: Cards) -> Cards:
    """Of each rank among `cards`, as many as may go in one lay."""
    if EXTENDED and rarely(rules.singly | rules.no_finish_on | rules.most_in_lay != 0):
        cards = at_most(cards, most_in_lay(rules, player))
        if is_barred_finish(game, rules, player, cards):
            cards -= one(lowest(cards))
    return cards


def layable(game: GameState, rules: RuleCodes, player: Player) -> Cards:
    """The most of each rank that could go in one lay, whatever the top."""
    cards = usable(player)
    if rarely(rules.hand_with_face_up != 0) and player.hand and not stock_size(game) and game.phase != JUMP:
        rank = only(lowest(cards))
        cards += player.face_up & rank if cards & rank == cards else 0
    return within_limits(game, rules, player, cards)


def names_for(game: GameState, rules: RuleCodes, player: Player, card: Cards) -> Ranks:
    """The ranks that a card with `any` could be, laid alone. `card` is 0 if it has been turned."""
    return ranks_that_go(game, rules) & rules.nameable & ~(rules.no_finish_on if are_last(game, player, card) else 0)


def most_with_stand_in(game: GameState, rules: RuleCodes, player: Player, card: int, rank: int) -> int:
    """The largest lay of a rank, whatever the top, that has this card among them."""
    held = count_of(usable(player), rank)
    is_barred = has(rules.no_finish_on, rank) and are_last(game, player, copies(rank, held) + one(card))
    return min(held + 1 - is_barred, most_in_lay(rules, player))


def fours_alone(game: GameState, rules: RuleCodes, player: Player) -> Ranks:
    """The ranks that go on any pile by `burn_goes_on_all`, with no stand-in."""
    return ranks_with(layable(game, rules, player), rules.burn_count) & (game.must_lay or ALL_RANKS) & ~rules.any


@outlined
def fours(game: GameState, rules: RuleCodes, player: Player) -> Ranks:
    """Those or, if there are none, the ranks that go so with a stand-in."""
    ranks, cards = fours_alone(game, rules, player), usable(player)
    if not ranks and cards & rules.any:
        card, rest = lowest(cards & rules.any), cards & rules.nameable & (game.must_lay or ALL_RANKS)
        while rest:
            rank = lowest(rest)
            most = most_with_stand_in(game, rules, player, card, rank)
            ranks |= only(rank) * (most >= max(rules.burn_count, fewest_copies(game, rules, player, rank) + 1))
            rest &= ~only(rank)
    return ranks


def legal_cards(game: GameState, rules: RuleCodes, player: Player) -> Cards:
    """Those that go by their rank or, if there are none, as four of a kind."""
    cards = usable(player) & game.allowed
    if EXTENDED and rarely(rules.no_finish_on | rules.unusual_lays != 0):
        is_nameless = (
            cards & rules.any != 0 and cards == one(lowest(cards)) and not names_for(game, rules, player, cards)
        )
        if is_nameless or is_barred_finish(game, rules, player, one_of_each(cards)):
            return 0
        if not cards and rules.burn_goes_on_all:
            return usable(player) & fours(game, rules, player)
    return cards


def must_lay_all(game: GameState, rules: RuleCodes) -> bool:
    return EXTENDED and rules.lead_plays_all != 0 and game.must_lay != 0


def fewest_copies(game: GameState, rules: RuleCodes, player: Player, rank: int) -> int:
    return min(count_of(player.hand, rank), most_in_lay(rules, player)) if must_lay_all(game, rules) else 1


def run_in_hand(rules: RuleCodes, player: Player, rank: int) -> int:
    """How many consecutive ranks from this one up could be laid. One that clears the pile ends them."""
    held = one_of_each(player.hand & rules.in_sequences)
    gaps = one_of_each(ALL_RANKS) - held | one(NO_RANK)
    if EXTENDED:
        gaps |= (held & rules.clearing & -one(rank)) << 4
    return lowest(gaps & -one(rank)) - rank


def longest_sequence(game: GameState, rules: RuleCodes, player: Player, rank: int) -> int:
    """The length of the longest sequence from `rank` up that could be laid; 0 if there is none."""
    length = run_in_hand(rules, player, rank)
    if EXTENDED and length == player.hand_size and length and are_last(game, player, player.hand):
        length -= has(rules.no_finish_on, rank + length - 1)
    return length if 0 < rules.sequence <= length and not must_lay_all(game, rules) else 0


def lowest_for_lead(rules: RuleCodes, cards: Cards) -> int:
    """The rank that counts lowest; NO_RANK among no cards."""
    return earliest(cards | one(NO_RANK), rules.lead_tiers)


def cards_to_take(rules: RuleCodes, player: Player) -> Cards:
    """The most of each face-up rank that could go with the pile."""
    row = player.face_up
    if player.hand or rules.face_up_pickup == _PILE_ONLY:
        return 0
    if rules.face_up_pickup == _WITH_LOWEST:
        row &= rules.ties_for_lead[at(lowest_for_lead(rules, row))]
    return row if rules.face_up_pickup >= WITH_COPIES else one_of_each(row)


def stacking_cards(game: GameState, rules: RuleCodes, player: Player) -> Cards:
    in_row = one_of_each(player.face_up)
    cards = player.hand if size(in_row) < rules.face_up else player.hand & in_row * 15
    return one_of_each(cards) if stock_size(game) else 0


def answering_cards(game: GameState, rules: RuleCodes, player: Player) -> Cards:
    return within_limits(game, rules, player, one_of_each(usable(player) & rules.attack_answers))


def fewest_to_jump(game: GameState, rules: RuleCodes, rank: int) -> int:
    counted = count_of(toward_four(game, rules), rank) if rarely(counts_transparent(rules)) else game.run
    return max(rules.burn_count - counted, 1) if rules.out_of_turn == _FOURS else 1


def jumping_cards(game: GameState, rules: RuleCodes, player: Player) -> Cards:
    cards = within_limits(game, rules, player, usable(player) & rules.equal[at(game.uppermost)])
    if rarely(counts_transparent(rules)) and rules.out_of_turn == _FOURS:  # the two colours of a rank may differ
        return cards & completing(game, rules, cards)
    return cards & ranks_with(cards, fewest_to_jump(game, rules, game.uppermost))
