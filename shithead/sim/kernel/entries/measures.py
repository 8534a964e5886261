"""Turning a game into whole numbers that can be added up."""

from .. import codes
from ..bits import at, either, size, trailing_zeros
from ..codes import MAX_LAYER, MAX_PLAYERS, Measure
from ..compiler import inlined
from ..game.setup import dealt_cards
from ..game.turn import is_finished
from ..layout import Array, Record
from ..policies.playout_policy import has_failed


@inlined
def _count_seats(game: Record, arm: Record, seats: int, values: Array, run: int) -> None:
    """Each run of measures of winning follows its twin for losing."""
    while seats:
        seat = trailing_zeros(seats)
        seats &= seats - 1
        offset = seat - game.lead + either(seat < game.lead, game.seats, 0)
        values[at(Measure.LOST.value + run + arm.entrants[at(game.players[at(seat)].chair)])] += 1
        values[at(Measure.SEAT_LOST.value + run + seat)] = 1
        values[at(Measure.OFFSET_LOST.value + run + offset)] = 1


@inlined
def _count_luck(game: Record, rules: Record, losers: int, winners: int, values: Array) -> None:
    for seat in range(game.seats):
        face_up, hand, face_down = dealt_cards(game, rules, game.players[at(seat)].chair)
        wild = size((face_up + hand + face_down) & rules.wild)
        first, counted = either(wild == 0, Measure.POOR.value, Measure.RICH.value), int(wild != 1)
        values[at(first)] += counted
        values[at(first + 1)] += counted & losers >> seat
        values[at(first + 2)] += counted & winners >> seat


@inlined
def measure(game: Record, arm: Record, values: Array) -> None:
    """Add an ended game's measures to `values`, which start at zero."""
    rules = arm.rules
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
        losers |= (has_failed(player) & (rules.end == codes.END_LAST_LOSES)) << seat
        winners |= (player.place == 1) << seat
    _count_seats(game, arm, losers, values, 0)
    _count_seats(game, arm, winners, values, MAX_PLAYERS)
    if arm.weighs_luck:
        _count_luck(game, rules, losers, winners, values)


@inlined
def bin_of(game: Record, rules: Record, binning: int) -> int:
    """The histogram bin that an ended game falls in; -1 for none. Bins about chair 0 come in pairs: safe, failed."""
    if binning == codes.BIN_NOTHING:
        return -1
    if binning == codes.BIN_LENGTH:
        return int(game.turns) if is_finished(game, rules) else -1
    seat = 0
    while game.players[at(seat)].chair:
        seat += 1
    player = game.players[at(seat)]
    if binning == codes.BIN_CHART_ROW:
        return int(2 * player.chart_row + has_failed(player))
    face_up, hand, face_down = dealt_cards(game, rules, 0)
    visible, hidden = size((face_up + hand) & rules.strong), size(face_down & rules.strong)
    return 2 * (visible * (MAX_LAYER + 1) + hidden) + has_failed(player)


@inlined
def note_start(game: Record, rules: Record, outcome: Record) -> None:
    outcome.lead = game.lead
    for seat in range(game.seats):
        player = game.players[at(seat)]
        outcome.chair[at(seat)] = player.chair
        outcome.hand[at(seat)] = player.hand
        outcome.face_up[at(seat)] = player.face_up
        outcome.face_down[at(seat)] = dealt_cards(game, rules, player.chair)[2]


@inlined
def note_end(game: Record, rules: Record, outcome: Record) -> None:
    outcome.turns, outcome.pickups, outcome.burns = game.turns, game.pickups, game.burns
    outcome.finished = is_finished(game, rules)
    for seat in range(game.seats):
        outcome.place[at(seat)] = game.players[at(seat)].place
