"""The judge's verdicts and its error, as advice's rows."""

from math import hypot

import numpy as np

from ....play.judge import SOLVED_PLACES, Judged
from ....play.judge_error import of_playouts
from ....play.reasons import most_tempting, why_better
from ....sim.boards import Boards
from ....sim.core import Array
from ....sim.records.notation import read_move, write_move
from ....sim.rules.ranks import pack_of
from ....sim.rules.schema import Rules
from ...estimates import Estimate
from ...rates import headline, names_losers
from ...study import Row


def _as_rate(rules: Rules, move: Judged) -> Estimate:
    """The interval has no sampling in it. Once solved, it is wide only where a player could stall the game for ever."""
    low, high = max(move.at_best - move.error, 0), min(move.losing + move.error, 1)
    return Estimate(move.losing, low, high) if names_losers(rules) else Estimate(1 - move.losing, 1 - high, 1 - low)


def _from_best(rules: Rules, move: Judged, best: Judged) -> Estimate:
    error = hypot(move.error, best.error)
    gaps = (
        move.losing - best.losing,
        max(move.at_best - best.losing - error, -1),
        min(move.losing - best.at_best + error, 1),
    )
    value, low, high = (0.0 if move is best or abs(gap) < 10**-SOLVED_PLACES else gap for gap in gaps)
    return Estimate(value, low, high) if names_losers(rules) else Estimate(-value, -high, -low)


def ending_tables(rules: Rules, moves: list[str], found: list[Judged]) -> dict[str, list[Row]]:
    pack, unmeasured = pack_of(rules), Estimate().columns("loss_rate") | Estimate().columns("win_rate")
    ranked = sorted(zip(moves, found, strict=True), key=lambda pair: pair[1].order)
    best = ranked[0][1]
    rows = [
        {"move": name}
        | unmeasured
        | _as_rate(rules, move).columns(headline(rules))
        | _from_best(rules, move, best).columns("from_best")
        | {"line": [write_move(each, pack) for _, each in move.line]}
        for name, move in ranked
    ]
    return {
        "moves": rows,
        "best_line": [{"yours": is_mine, "move": write_move(each, pack)} for is_mine, each in best.line],
    }


def with_reasons(boards: Boards, rows: list[Row]) -> list[Row]:
    """Each move that is shown to trail the best gains `why`. The first move of a line is taken to answer it."""
    best = read_move(rows[0]["move"], boards.pack)

    def why(row: Row) -> str | None:
        if row["from_best_low"] is None or row["from_best_low"] <= 0 <= row["from_best_high"]:
            return None
        reply = read_move(row["line"][0], boards.pack) if row["line"] else None
        return why_better(boards, best, read_move(row["move"], boards.pack), reply)

    return [row | {"why": why(row)} for row in rows]


def main_reason(boards: Boards, rows: list[Row], played: str | None) -> Row:
    """Against the move that was played, or else the most tempting one, or else the nearest."""
    reasons = {row["move"]: row["why"] for row in rows}
    rival = next(filter(reasons.get, (played, most_tempting(boards), *reasons)), None)
    return {"why": reasons.get(rival), "why_not": rival}


def _widened(row: Row, name: str, error: float, least: float) -> Row:
    low, high = (f"{name.removesuffix('_rate')}_{end}" for end in ("low", "high"))
    if row[low] is None:
        return {}
    below, above = hypot(row[name] - row[low], error), hypot(row[high] - row[name], error)
    return {low: max(row[name] - below, least), high: min(row[name] + above, 1.0)}


def with_judges_error(rules: Rules, state: Array, rows: list[Row], *, is_won: list[bool]) -> list[Row]:
    """Rows of playouts, best first, whose intervals cover only the luck of the deals. `is_won` is for each choice."""
    rate = headline(rules)
    is_open = ~np.array([is_won[row["choice"]] for row in rows])
    own, between = (each * is_open for each in of_playouts(state, np.array([row[rate] for row in rows])))
    return [
        row
        | _widened(row, rate, own[place], 0.0)
        | _widened(row, "from_best", hypot(between[place], between[0]) if place else 0, -1.0)
        for place, row in enumerate(rows)
    ]
