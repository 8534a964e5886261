"""What follows once cards are laid or the pile is taken, up to the next decision."""

from ...rules.schema import code_of
from ..bits import at, copies, count_of, has, rarely
from ..builds import WATCHED, outlined
from ..codes import MATCH, OVER
from ..layout import GameState, Player, RuleCodes
from .layers import draw_up, is_out
from .pile import burn_pile, burns, put_on_pile, take_pile

FIRST_WINS = code_of("end", "first-wins")


def end_turn(game: GameState, rules: RuleCodes, next_seat: int) -> None:
    game.seat = next_seat
    game.turns += 1
    if rarely(game.turns >= rules.max_turns):
        game.phase = OVER


def is_finished(game: GameState, rules: RuleCodes) -> bool:
    return game.players_in == (game.seats - 1 if rules.end == FIRST_WINS else 1)


def has_failed(player: Player) -> bool:
    """Whether a player lost a game that has ended; under `first-wins`, whether they did not win it."""
    return player.place == 0


def go_out(game: GameState, rules: RuleCodes, player: Player) -> None:
    game.players_in -= 1
    player.place = game.seats - game.players_in
    # The player keeps their own links, so that the turn can still pass on from their seat.
    game.players[at(player.behind)].ahead = player.ahead
    game.players[at(player.ahead)].behind = player.behind
    if is_finished(game, rules):
        game.phase = OVER
    if WATCHED:
        game.event.went_out = 1


def _reverse(game: GameState) -> None:
    game.clockwise ^= 1
    for seat in range(game.seats):
        player = game.players[at(seat)]
        player.ahead, player.behind = player.behind, player.ahead
    if WATCHED:
        game.event.reversed = 1


def fire_powers(game: GameState, rules: RuleCodes, player: Player, rank: int, laid: int) -> int:
    """Fire the direction power, then the turn power or `give-pile`. Returns the seat that moves next."""
    if has(rules.reverse, rank) or (has(rules.reverse_each, rank) and laid & 1):
        _reverse(game)
    if has(rules.again, rank) and not player.place:
        return game.seat
    skips = laid if has(rules.skip_each, rank) else int(has(rules.skip, rank))
    if has(rules.give_pile, rank):
        game.gone += copies(rank, laid)
        game.pile -= copies(rank, laid)
        game.pile_size -= laid
        take_pile(game, rules, game.players[at(player.ahead)], 0, 0)
        skips = 1
        if WATCHED:
            game.event.given_to = player.ahead
    seat = player.ahead
    for _ in range(skips):
        seat = game.players[at(seat)].ahead
    return seat


@outlined
def _end_eventful_lay(game: GameState, rules: RuleCodes, player: Player, rank: int, laid: int) -> None:
    out = is_out(player)
    if out:
        go_out(game, rules, player)
    next_seat = player.ahead
    if burns(game, rules, rank, laid):
        burn_pile(game, rules)
        if rules.burn_plays_again and not out:
            next_seat = game.seat
    elif has(rules.redirecting, rank) and game.phase != OVER:
        next_seat = fire_powers(game, rules, player, rank, laid)
    end_turn(game, rules, next_seat)


def end_lay(game: GameState, rules: RuleCodes, player: Player, rank: int, laid: int) -> None:
    if rarely(game.run >= rules.eventful_run[at(rank)] or is_out(player)):
        _end_eventful_lay(game, rules, player, rank, laid)
    else:
        end_turn(game, rules, player.ahead)


def draw_and_go_on(game: GameState, rules: RuleCodes, player: Player, rank: int, laid: int) -> None:
    """After cards of one rank are laid: draw, then offer a drawn match or end the lay."""
    drawn = draw_up(game, rules, player)
    if rarely(rules.drawn_match != 0) and has(drawn & ~rules.give_pile, rank) and not burns(game, rules, rank, laid):
        game.phase, game.matchable, game.laid = MATCH, count_of(drawn, rank), laid
    else:
        end_lay(game, rules, player, rank, laid)


def pick_up(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int) -> None:
    """Take the pile, with `count` cards of `rank` that are in no layer now."""
    if WATCHED:
        game.event.taken = game.pile_size + count
    take_pile(game, rules, player, rank, count)
    game.pickups += 1
    end_turn(game, rules, player.ahead)


def pick_up_from_row(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int) -> None:
    player.face_up -= copies(rank, count)
    pick_up(game, rules, player, rank, count)


def play_turned_card(game: GameState, rules: RuleCodes, player: Player, rank: int) -> None:
    """A flipped or chanced card is laid if it is legal, and otherwise taken with the pile."""
    if has(game.allowed, rank):
        put_on_pile(game, rules, rank, 1)
        draw_up(game, rules, player)
        end_lay(game, rules, player, rank, 1)
    else:
        pick_up(game, rules, player, rank, 1)
