"""Who is asked next, who is out, and when the game ends."""

from ...codes import JUMP, OVER, TURN
from ...rules.schema import code_of
from ..bits import at, rarely
from ..builds import EXTENDED, WATCHED
from ..layout import GameState, Player, RuleCodes

FIRST_WINS = code_of("end", "first-wins")


def count_turn(game: GameState) -> None:
    game.turns += 1
    if EXTENDED:
        game.chanced = 0


def ask(game: GameState, rules: RuleCodes, phase: int, seat: int) -> None:
    """Wait for this seat's decision, unless the turns have run out."""
    game.seat = seat
    if EXTENDED:  # otherwise it is a turn already
        game.phase = phase
    if rarely(game.turns >= rules.max_turns):
        game.phase, game.seat = OVER, game.due if EXTENDED and phase == JUMP else seat  # who could jump stays private


def end_turn(game: GameState, rules: RuleCodes, next_seat: int) -> None:
    count_turn(game)
    ask(game, rules, TURN, next_seat)


def next_in(game: GameState, seat: int) -> int:
    """The next seat still in, after one that may have been out for some time."""
    seat = game.players[at(seat)].ahead
    while game.players[at(seat)].place:
        seat = game.players[at(seat)].ahead
    return seat


def reverse(game: GameState) -> None:
    game.clockwise ^= 1
    for seat in range(game.seats):
        player = game.players[at(seat)]
        player.ahead, player.behind = player.behind, player.ahead
    if WATCHED:
        game.event.reversed = 1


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
        game.phase, game.seat = OVER, player.ahead
    if WATCHED:
        game.event.went_out = 1
