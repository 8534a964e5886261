"""Turning a game into whole numbers that can be added up."""

from . import codes
from .bits import at, size
from .codes import MAX_LAYER, Measure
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
    for seat in range(game.seats):
        player = game.players[at(seat)]
        lost, won = has_failed(player) & (rules.end == codes.END_LAST_LOSES), player.place == 1
        entrant = arm.entrants[at(player.chair)]
        offset = seat - game.lead + game.seats * (seat < game.lead)
        values[at(Measure.LOST.value + entrant)] += lost
        values[at(Measure.WON.value + entrant)] += won
        values[at(Measure.SEAT_LOST.value + seat)] = lost
        values[at(Measure.SEAT_WON.value + seat)] = won
        values[at(Measure.OFFSET_LOST.value + offset)] = lost
        values[at(Measure.OFFSET_WON.value + offset)] = won
        face_up, hand, face_down = dealt_cards(game, rules, player.chair)
        wild = size((face_up + hand + face_down) & rules.wild)
        poor, rich = wild == 0, wild >= 2
        values[Measure.POOR.value] += poor
        values[Measure.POOR_LOST.value] += poor & lost
        values[Measure.POOR_WON.value] += poor & won
        values[Measure.RICH.value] += rich
        values[Measure.RICH_LOST.value] += rich & lost
        values[Measure.RICH_WON.value] += rich & won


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
