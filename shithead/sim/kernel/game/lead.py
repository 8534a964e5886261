"""Who leads, and what they may open with."""

from ...codes import NOBODY
from ...rules.schema import code_of
from ..bits import at, count_of, either, lowest, one, size, trailing_zeros
from ..builds import outlined
from ..layout import Cards, GameState, Player, RuleCodes
from ..streams import next_fraction
from .layers import actor
from .options import fewest_copies, layable, legal_cards, lowest_for_lead

_LOWEST_FACE_UP, _FACE_UP_ONLY = code_of("lead", "lowest-face-up"), code_of("lead", "face-up-only")
_LOWEST_IN_HAND, _LOWEST_OF_ALL = code_of("lead", "lowest-in-hand"), code_of("lead", "lowest-of-all")
_LEFT_OF_DEALER, _ANYONE = code_of("lead", "left-of-dealer"), code_of("lead", "random")
_FIRST_SEAT, _NEXT_LOWEST = code_of("lead_ties", "first-seat"), code_of("lead_ties", "next-lowest")
DEAL_CHOOSE = code_of("deal", "choose")


def _height(rules: RuleCodes, cards: Cards) -> int:
    return int(rules.lead_height[at(lowest_for_lead(rules, cards))])


def _cards_judged(rules: RuleCodes, player: Player) -> Cards:
    hand = player.hand if rules.lead == _LOWEST_IN_HAND or rules.lead == _LOWEST_OF_ALL else 0
    return hand + (player.face_up if rules.lead == _FACE_UP_ONLY or rules.lead == _LOWEST_OF_ALL else 0)


def _claim(rules: RuleCodes, player: Player, passed_over: int) -> int:
    """The lowest claim leads. To break a tie, a player's lowest few cards are passed over."""
    if rules.lead == _LOWEST_FACE_UP:
        shown = player.chosen_up if rules.deal == DEAL_CHOOSE else player.dealt_up
        return min(2 * _height(rules, shown), 2 * _height(rules, player.dealt - shown) + 1)
    cards = _cards_judged(rules, player)
    for _ in range(passed_over):
        cards -= one(lowest_for_lead(rules, cards))
    return _height(rules, cards)


def _best_claims(game: GameState, rules: RuleCodes, seats: int, passed_over: int) -> int:
    """Sets of seats have a bit for each."""
    best, tied = 1 << 8, 0
    for seat in range(game.seats):
        if seats >> seat & 1:
            claim = _claim(rules, game.players[at(seat)], passed_over)
            tied, best = either(claim < best, 0, tied) | (claim <= best) << seat, min(best, claim)
    return tied


@outlined
def _break_tie(game: GameState, rules: RuleCodes, tied: int) -> int:
    passed_over = 1
    while tied & tied - 1:
        for seat in range(game.seats):
            if tied >> seat & 1 and size(_cards_judged(rules, game.players[at(seat)])) <= passed_over:
                return tied
        tied, passed_over = _best_claims(game, rules, tied, passed_over), passed_over + 1
    return tied


def settle_lead(game: GameState, rules: RuleCodes) -> None:
    """The claim decides, then the lot, then the seat. A lead that a record has given stands, if it may."""
    tied = _best_claims(game, rules, (1 << game.seats) - 1, 0)
    if rules.lead_ties == _NEXT_LOWEST:
        tied = _break_tie(game, rules, tied)
    if rules.lead == _LEFT_OF_DEALER or (rules.lead != _ANYONE and rules.lead_ties == _FIRST_SEAT):
        tied = 1 << trailing_zeros(tied)
    best = 1 << 62
    for seat in range(game.seats):
        best = min(best, (~tied >> seat & 1) << 55 | next_fraction(game) & ~15 | seat)
    game.leaders |= tied
    stands = game.lead != NOBODY and game.leaders >> game.lead & 1 != 0
    game.seat = game.lead = either(stands, game.lead, best & 15)


def bind_opening(game: GameState, rules: RuleCodes) -> None:
    """Hold the leader to their lowest rank, where the rules say so and such a lay is legal."""
    if rules.lead_plays_lowest:
        player = actor(game)
        allowed, game.must_lay = game.allowed, rules.ties_for_lead[at(lowest_for_lead(rules, player.hand))]
        game.allowed &= game.must_lay
        cards = legal_cards(game, rules, player) & player.hand
        if cards and rules.lead_plays_all and not cards & rules.any:
            rank = lowest(cards)
            cards *= count_of(layable(game, rules, player), rank) >= fewest_copies(game, rules, player, rank)
        if not cards:
            game.allowed, game.must_lay = allowed, 0
