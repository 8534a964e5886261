"""From the shuffled cards to the first turn: the exchange, the lead and the starter card."""

from ...rules.schema import code_of
from ..bits import at, either, has, lowest_if_any, one, only, size, trailing_zeros, without
from ..builds import outlined
from ..codes import EXCHANGE, NO_RANK, NOBODY, TURN
from ..layout import Array, Cards, GameState, Player, RuleCodes
from ..streams import next_fraction
from .layers import actor, cards_between, stock_size, turn_stock_card
from .pile import clear_pile, put_on_pile

DEAL_CHOOSE, DEAL_FIXED = code_of("deal", "choose"), code_of("deal", "fixed")
_LOWEST_IN_HAND, _LOWEST_FACE_UP = code_of("lead", "lowest-in-hand"), code_of("lead", "lowest-face-up")
_LEFT_OF_DEALER, _ANYONE = code_of("lead", "left-of-dealer"), code_of("lead", "random")
_FIRST_SEAT = code_of("lead_ties", "first-seat")


def stack_deck(game: GameState, cards: Array, count: int) -> None:
    so_far = game.deck[0] = 0
    for place in range(count):
        so_far += one(int(cards[at(place)]) & 15)
        game.deck[at(place + 1)] = so_far


def clear_table(game: GameState, rules: RuleCodes, seats: int) -> None:
    game.phase, game.clockwise, game.lead = TURN, 1, NOBODY
    game.seats = game.players_in = seats
    game.seat = game.turns = game.pickups = game.burns = game.gone = game.leaders = 0
    game.must_lay = game.matchable = game.laid = 0
    clear_pile(game, rules)
    for seat in range(seats):
        player = game.players[at(seat)]
        player.ahead = seat + 1 if seat + 1 < seats else 0
        player.behind = seat - 1 if seat else seats - 1
        player.place = player.known = 0


def lay_out_row(player: Player, row: Cards) -> None:
    player.face_up, player.hand, player.hand_size = row, player.dealt - row, size(player.dealt - row)


def deal_to(game: GameState, rules: RuleCodes, player: Player, start: int) -> None:
    """Deal from this place in the deck: the face-up row, the hand, and the face-down row."""
    player.face_down_at, player.face_down_size = start + rules.face_up + rules.hand, rules.face_down
    player.dealt = cards_between(game, start, player.face_down_at)
    player.dealt_up = player.chosen_up = cards_between(game, start, start + rules.face_up)
    lay_out_row(player, 0 if rules.deal == DEAL_CHOOSE else player.dealt_up)


def _lowest_for_lead(rules: RuleCodes, cards: Cards) -> int:
    """Ranks that are not wild count upward, and all wild ranks tie above them."""
    return lowest_if_any(cards & ~rules.wild)


def _claim_to_lead(rules: RuleCodes, player: Player) -> int:
    """The lowest claim leads."""
    if rules.lead == _LOWEST_IN_HAND:
        return _lowest_for_lead(rules, player.hand)
    if rules.lead == _LOWEST_FACE_UP:
        shown = player.chosen_up if rules.deal == DEAL_CHOOSE else player.dealt_up
        return min(2 * _lowest_for_lead(rules, shown), 2 * _lowest_for_lead(rules, player.dealt - shown) + 1)
    return 0


def _settle_lead(game: GameState, rules: RuleCodes) -> None:
    """The claim decides, then the lot, then the seat. A lead that a record has given stands, if it may."""
    by_lot = rules.lead == _ANYONE or (rules.lead != _LEFT_OF_DEALER and rules.lead_ties != _FIRST_SEAT)
    best, leaders = 1 << 62, 0
    for seat in range(game.seats):
        claim, lot = _claim_to_lead(rules, game.players[at(seat)]), next_fraction(game) & ~15 if by_lot else 0
        leaders = either(claim < best >> 55, 0, leaders) | (claim <= best >> 55) << seat
        best = min(best, claim << 55 | lot | seat)
    game.leaders |= leaders if by_lot else leaders & -leaders
    stands = game.lead != NOBODY and game.leaders >> game.lead & 1 != 0
    game.seat = game.lead = either(stands, game.lead, best & 15)


def bind_opening(game: GameState, rules: RuleCodes) -> None:
    """Hold the leader to their lowest rank, where the rules say so and it can be laid."""
    if rules.lead_plays_lowest:
        hand = actor(game).hand
        rank = _lowest_for_lead(rules, hand)
        required = game.allowed & (rules.wild if rank == NO_RANK else only(rank))
        if hand & required:
            game.allowed, game.must_lay = required, 1


@outlined
def end_exchange(game: GameState, rules: RuleCodes) -> None:
    """Show every row at once, and open play."""
    for seat in range(game.seats):
        player = game.players[at(seat)]
        if game.remembers:
            player.known = without(player.face_up, player.chosen_up)
        lay_out_row(player, player.chosen_up)
    game.phase = TURN
    _settle_lead(game, rules)
    if rules.starter_card and stock_size(game):
        rank = turn_stock_card(game)
        if has(rules.clearing, rank):
            game.gone += one(rank)
        else:
            put_on_pile(game, rules, rank, 1)
    bind_opening(game, rules)


def ask_for_exchanges(game: GameState, rules: RuleCodes, seats: int) -> None:
    """`seats` has a bit for each that has yet to choose."""
    game.exchanging = seats
    if seats:
        game.phase, game.seat = EXCHANGE, trailing_zeros(seats)
    else:
        end_exchange(game, rules)


def put_up(game: GameState, rules: RuleCodes, row: Cards) -> None:
    actor(game).chosen_up = row
    ask_for_exchanges(game, rules, game.exchanging & ~(1 << game.seat))
