"""Turning an ended game into whole numbers that can be added up."""

from ... import codes
from ...codes import MAX_PLAYERS, MAX_ROW, Measure
from ..bits import at, either, size, trailing_zeros
from ..game.layers import cards_between
from ..game.order_of_play import FIRST_WINS, has_failed, is_finished
from ..layout import ArmCodes, Array, Board, Cards, GameState, Outcome, Player, RuleCodes


def _dealt_down(game: GameState, rules: RuleCodes, player: Player) -> Cards:
    end = player.face_down_at + player.face_down_size
    return cards_between(game, end - rules.face_down, end)


def _count_seats(board: Board, arm: ArmCodes, seats: int, values: Array, run: int) -> None:
    """Each run of measures of winning follows its twin for losing."""
    while seats:
        seat = trailing_zeros(seats)
        seats &= seats - 1
        offset = seat - board.game.lead + either(seat < board.game.lead, arm.seats, 0)
        values[at(Measure.LOST.value + run + arm.entrants[at(board.bots[at(seat)].chair)])] += 1
        values[at(Measure.SEAT_LOST.value + run + seat)] = 1
        values[at(Measure.OFFSET_LOST.value + run + offset)] = 1


def _count_luck(game: GameState, rules: RuleCodes, losers: int, winners: int, values: Array) -> None:
    for seat in range(game.seats):
        player = game.players[at(seat)]
        wild = size((player.dealt + _dealt_down(game, rules, player)) & rules.wild)
        first, counted = either(wild == 0, Measure.POOR.value, Measure.RICH.value), int(wild != 1)
        values[at(first)] += counted
        values[at(first + 1)] += counted & losers >> seat
        values[at(first + 2)] += counted & winners >> seat


def measure(board: Board, arm: ArmCodes, values: Array) -> None:
    """Add the game's measures to `values`, which start at zero."""
    game, rules = board.game, arm.rules
    values[Measure.ONE.value] = 1
    if is_finished(game, rules):
        values[Measure.FINISHED.value] = 1
        values[Measure.TURNS.value] = game.turns
        values[Measure.PICKUPS.value] = game.pickups
        values[Measure.BURNS.value] = game.burns
    # Most measures concern the one loser and the one winner, so find those first, with a bit for each seat.
    losers = winners = 0
    for seat in range(game.seats):
        player = game.players[at(seat)]
        losers |= (has_failed(player) & (rules.end != FIRST_WINS)) << seat
        winners |= (player.place == 1) << seat
    _count_seats(board, arm, losers, values, 0)
    _count_seats(board, arm, winners, values, MAX_PLAYERS)
    if arm.weighs_luck:
        _count_luck(game, rules, losers, winners, values)


def seat_of_first_chair(board: Board) -> int:
    seat = 0
    while board.bots[at(seat)].chair:
        seat += 1
    return seat


def bin_of(board: Board, arm: ArmCodes, binning: int) -> int:
    """The histogram bin that the game falls in; -1 for none. Bins about chair 0 come in pairs: safe, failed."""
    game = board.game
    if binning == codes.BIN_NOTHING:
        return -1
    if binning == codes.BIN_LENGTH:
        return game.turns if is_finished(game, arm.rules) else -1
    seat = seat_of_first_chair(board)
    player = game.players[at(seat)]
    if binning == codes.BIN_CHART_ROW:
        return 2 * board.bots[at(seat)].chart_row + has_failed(player)
    visible, hidden = size(player.dealt & arm.strong), size(_dealt_down(game, arm.rules, player) & arm.strong)
    return 2 * (visible * (MAX_ROW + 1) + hidden) + has_failed(player)


def note_outcome(board: Board, rules: RuleCodes, outcome: Outcome) -> None:
    game = board.game
    outcome.turns, outcome.pickups, outcome.burns = game.turns, game.pickups, game.burns
    outcome.lead, outcome.finished = game.lead, is_finished(game, rules)
    for seat in range(game.seats):
        player = game.players[at(seat)]
        outcome.chair[at(seat)], outcome.place[at(seat)] = board.bots[at(seat)].chair, player.place
        outcome.face_up[at(seat)], outcome.hand[at(seat)] = player.chosen_up, player.dealt - player.chosen_up
        outcome.face_down[at(seat)] = _dealt_down(game, rules, player)
