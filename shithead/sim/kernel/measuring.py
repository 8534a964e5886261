"""Turning a game into whole numbers that can be added up."""

from . import codes
from .bits import at, count_of, either, size, trailing_zeros
from .codes import MAX_LAYER, MAX_PLAYERS, Measure
from .compiling import inlined
from .dealing import dealt_cards
from .layout import Array, Record
from .moves import is_finished
from .playouts import has_failed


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
    # Most measures concern the one loser and the one winner, so find those first: a bit, or a count, for each seat.
    losers = winners = poor = rich = 0
    for seat in range(game.seats):
        player = game.players[at(seat)]
        face_up, hand, face_down = dealt_cards(game, rules, player.chair)
        wild = size((face_up + hand + face_down) & rules.wild)
        losers |= (has_failed(player) & (rules.end == codes.END_LAST_LOSES)) << seat
        winners |= (player.place == 1) << seat
        poor += (wild == 0) << 4 * seat
        rich += (wild >= 2) << 4 * seat
    values[Measure.POOR.value], values[Measure.RICH.value] = size(poor), size(rich)
    for outcome in range(2):  # each measure of winning follows its twin for losing
        seats = winners if outcome else losers
        while seats:
            seat = trailing_zeros(seats)
            seats &= seats - 1
            offset = seat - game.lead + either(seat < game.lead, game.seats, 0)
            run = outcome * MAX_PLAYERS
            values[at(Measure.LOST.value + run + arm.entrants[at(game.players[at(seat)].chair)])] += 1
            values[at(Measure.SEAT_LOST.value + run + seat)] = 1
            values[at(Measure.OFFSET_LOST.value + run + offset)] = 1
            values[at(Measure.POOR_LOST.value + outcome)] += count_of(poor, seat)
            values[at(Measure.RICH_LOST.value + outcome)] += count_of(rich, seat)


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
