"""From the shuffled cards to the first turn: the exchange, stacking and the starter card."""

from ...codes import EXCHANGE, NOBODY, STACK, TURN
from ...rules.schema import code_of
from ..bits import at, has, one, size, trailing_zeros, without
from ..builds import EXTENDED, outlined
from ..layout import Array, Cards, GameState, Player, RuleCodes
from .layers import actor, cards_between, draw_up, show_from_hand, stock_size, turn_stock_card
from .lead import DEAL_CHOOSE, bind_opening, settle_lead
from .options import stacking_cards
from .pile import clear_pile, put_as_laid
from .repetition import forget_positions

DEAL_FIXED, DEAL_SWAP = code_of("deal", "fixed"), code_of("deal", "swap")


def stack_deck(game: GameState, cards: Array, count: int) -> None:
    so_far = game.deck[0] = 0
    for place in range(count):
        so_far += one(int(cards[at(place)]) & 15)
        game.deck[at(place + 1)] = so_far


def clear_table(game: GameState, rules: RuleCodes, seats: int) -> None:
    game.phase, game.clockwise = TURN, 1
    game.lead = game.attacker = game.due = game.last_layer = NOBODY
    game.seats = game.players_in = seats
    game.seat = game.turns = game.pickups = game.burns = game.gone = game.leaders = 0
    game.must_lay = game.matchable = game.laid = game.chanced = game.unnamed = 0
    forget_positions(game)
    clear_pile(game, rules)
    for seat in range(seats):
        player = game.players[at(seat)]
        player.ahead = seat + 1 if seat + 1 < seats else 0
        player.behind = seat - 1 if seat else seats - 1
        player.place = player.known = player.passed_over = player.lacking = 0


def lay_out_row(player: Player, row: Cards) -> None:
    player.face_up, player.hand, player.hand_size = row, player.dealt - row, size(player.dealt - row)


def deal_to(game: GameState, rules: RuleCodes, player: Player, start: int) -> None:
    """Deal from this place in the deck: the face-up row, the hand, and the face-down row."""
    player.face_down_at, player.face_down_size = start + rules.face_up + rules.hand, rules.face_down
    player.dealt = cards_between(game, start, player.face_down_at)
    player.dealt_up = player.chosen_up = cards_between(game, start, start + rules.face_up)
    lay_out_row(player, 0 if rules.deal == DEAL_CHOOSE else player.dealt_up)


@outlined
def _open_play(game: GameState, rules: RuleCodes) -> None:
    game.phase = TURN
    settle_lead(game, rules)
    if rules.starter_card and stock_size(game):
        rank = turn_stock_card(game)
        while EXTENDED and has(rules.starter_not, rank) and stock_size(game):
            put_as_laid(game, rules, rank)
            shown, rank = game.event.turned, turn_stock_card(game)
            game.event.turned |= shown  # so that notes are held to naming them all
        put_as_laid(game, rules, rank)
        if has(rules.clearing, rank):
            game.gone += game.pile
            clear_pile(game, rules)
    bind_opening(game, rules)


def offer_stacking(game: GameState, rules: RuleCodes, first: int) -> None:
    """Ask the first from this seat on who could stack a card. With nobody left to ask, play opens."""
    if EXTENDED and rules.stacking:
        for seat in range(first, game.seats):
            if stacking_cards(game, rules, game.players[at(seat)]):
                game.phase, game.seat = STACK, seat
                return
    _open_play(game, rules)


def stack(game: GameState, rules: RuleCodes, player: Player, rank: int) -> None:
    show_from_hand(game, player, rank, 1)
    player.face_up += one(rank)
    draw_up(game, rules, player)
    offer_stacking(game, rules, game.seat)


@outlined
def end_exchange(game: GameState, rules: RuleCodes) -> None:
    """Show every row at once."""
    for seat in range(game.seats):
        player = game.players[at(seat)]
        if game.remembers:
            player.known = without(player.face_up, player.chosen_up)
        lay_out_row(player, player.chosen_up)
    offer_stacking(game, rules, 0)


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
