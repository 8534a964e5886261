"""What follows once cards are laid or the pile is taken, up to the next decision."""

from ...codes import CALL, EVERYTHING, JUMP, MATCH, MOST_BY_COUNT, NOBODY, OVER, TURN
from ...rules.schema import code_of
from ..bits import at, copies, count_of, has, one, only, rarely, usually
from ..builds import EXTENDED, LEARNED, WATCHED, outlined
from ..layout import GameState, Player, RuleCodes
from .attacks import begin_attack
from .layers import draw_up, is_out, take_up_row
from .options import are_last, jumping_cards, names_for, within_limits
from .order_of_play import ask, count_turn, end_turn, go_out, reverse
from .pile import burn_pile, burns, put_on_pile, take_pile
from .repetition import note_position

_TAKER = code_of("after_pickup", "taker")


def offer_jumps(game: GameState, rules: RuleCodes, after: int) -> None:
    """Ask the first after this seat who could jump in. With nobody left to ask, the turn goes where it is due."""
    seat = game.players[at(after)].ahead
    while seat != game.due:
        if rarely(jumping_cards(game, rules, game.players[at(seat)]) != 0):
            return ask(game, rules, JUMP, seat)
        seat = game.players[at(seat)].ahead
    return ask(game, rules, TURN, seat)


def _play_on_from_lay(game: GameState, rules: RuleCodes, next_seat: int) -> None:
    """The actor's cards stay on the pile."""
    if EXTENDED:
        game.last_layer = game.seat
    if EXTENDED and rules.out_of_turn:
        game.due = next_seat
        offer_jumps(game, rules, next_seat)
    else:
        ask(game, rules, TURN, next_seat)


def _firing(game: GameState, rules: RuleCodes, rank: int) -> int:
    return game.top if EXTENDED and has(rules.mimic, rank) else rank


@outlined
def fire_powers(game: GameState, rules: RuleCodes, player: Player, rank: int, laid: int) -> None:
    """Fire the direction power, then the turn power."""
    powers, firing = rules.by_count[at(min(laid, MOST_BY_COUNT + 1))], _firing(game, rules, rank)
    if has(powers.reverse, firing) or (has(powers.reverse_each, firing) and laid & 1):
        reverse(game)
    if EXTENDED and has(powers.choose_direction, firing) and game.players_in > 2:
        game.laid = laid
        ask(game, rules, CALL, game.seat)
    else:
        fire_turn_power(game, rules, player, rank, laid)


def fire_turn_power(game: GameState, rules: RuleCodes, player: Player, rank: int, laid: int) -> None:
    powers, rank = rules.by_count[at(min(laid, MOST_BY_COUNT + 1))], _firing(game, rules, rank)
    seat = game.seat if has(powers.again, rank) and not player.place else player.ahead
    skips = laid if has(powers.skip_each, rank) else int(has(powers.skip, rank))
    for _ in range(skips):
        seat = game.players[at(seat)].ahead
    _play_on_from_lay(game, rules, seat)


def go_on_from_burn(game: GameState, rules: RuleCodes, player: Player) -> None:
    ask(game, rules, TURN, game.seat if rules.burn_plays_again and not player.place else player.ahead)


@outlined
def _end_eventful_lay(game: GameState, rules: RuleCodes, player: Player, rank: int, laid: int, burnt: bool) -> None:
    if burnt:
        burn_pile(game, rules)
    if is_out(player):
        go_out(game, rules, player)
        if game.phase == OVER:
            return
    if burnt:
        go_on_from_burn(game, rules, player)
    elif has(rules.give_pile, rank):
        begin_attack(game, rules, rank, laid)
    elif EXTENDED and has(rules.call, rank):
        game.laid = laid
        ask(game, rules, CALL, game.seat)
    else:
        fire_powers(game, rules, player, rank, laid)


def end_lay(game: GameState, rules: RuleCodes, player: Player, rank: int, laid: int) -> int:
    """Returns whose turn it is, unless another question comes first. That spares the hot loop a wait on memory."""
    count_turn(game)
    if EXTENDED:
        take_up_row(game, rules, player)
    if usually(game.run < rules.eventful_run[at(rank)] and not is_out(player)):
        next_seat = player.ahead
        _play_on_from_lay(game, rules, next_seat)
        return next_seat
    burnt = burns(game, rules, rank, laid)
    if usually(burnt and not is_out(player)):  # by far the commonest, and so worth having in line
        burn_pile(game, rules)
        go_on_from_burn(game, rules, player)
    else:
        _end_eventful_lay(game, rules, player, rank, laid, burnt)
    return game.seat


def end_sequence(game: GameState, rules: RuleCodes, player: Player) -> None:
    """Only its last card fires, and it never makes four of a kind."""
    count_turn(game)
    if EXTENDED:
        take_up_row(game, rules, player)
    _end_eventful_lay(game, rules, player, game.uppermost, 1, has(rules.burn, game.uppermost))


def draw_and_go_on(game: GameState, rules: RuleCodes, player: Player, rank: int, laid: int) -> None:
    """After cards of one rank are laid: draw, then offer a drawn match or end the lay."""
    drawn, matchable = draw_up(game, rules, player), 0
    if rarely(rules.drawn_match != 0) and not burns(game, rules, rank, laid):
        matchable = count_of(within_limits(game, rules, player, drawn & only(rank) & ~rules.give_pile), rank)
        if EXTENDED and rules.most_in_lay:
            matchable = min(matchable, rules.most_in_lay - laid)
    if matchable:
        game.phase, game.matchable, game.laid = MATCH, matchable, laid
    else:
        end_lay(game, rules, player, rank, laid)


def _starts_new_pile(game: GameState, rules: RuleCodes, player: Player) -> int:
    if EXTENDED and rules.after_pickup and game.pile:
        if rules.after_pickup == _TAKER:
            return game.seat
        if game.last_layer != NOBODY and game.last_layer != game.seat and not game.players[at(game.last_layer)].place:
            return game.last_layer
    return player.ahead


def pick_up(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int) -> None:
    """Take the pile, with `count` cards of `rank` that are in no layer now."""
    if WATCHED:
        game.event.taken = game.pile_size + count
    if (LEARNED or WATCHED) and player.hand and not player.known & game.allowed:
        player.passed_over |= game.allowed
        player.lacking |= game.allowed
    next_seat = _starts_new_pile(game, rules, player)
    take_pile(game, rules, player, rank, count)
    game.pickups += 1
    if rarely(game.remembers & EVERYTHING != 0):
        note_position(game, next_seat)
    end_turn(game, rules, next_seat)


def pick_up_from_row(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int) -> None:
    player.face_up -= copies(rank, count)
    pick_up(game, rules, player, rank, count)


def play_turned_card(game: GameState, rules: RuleCodes, player: Player, rank: int) -> None:
    """A flipped or chanced card is laid if it is legal, and otherwise taken with the pile."""
    if EXTENDED and rarely(has(rules.any, rank)):
        if names_for(game, rules, player, 0):
            game.phase, game.unnamed = CALL, one(rank)
        else:
            pick_up(game, rules, player, rank, 1)
    elif has(game.allowed, rank) and not (EXTENDED and has(rules.no_finish_on, rank) and are_last(game, player, 0)):
        put_on_pile(game, rules, rank, 1)
        draw_and_go_on(game, rules, player, rank, 1)
    else:
        pick_up(game, rules, player, rank, 1)
