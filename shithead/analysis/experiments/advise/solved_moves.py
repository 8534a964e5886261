"""The moves of a solved ending, as advice's rows."""

from ....play.judge import Solved
from ....sim.records.notation import write_move
from ....sim.rules.ranks import pack_of
from ....sim.rules.schema import Rules
from ...estimates import Estimate
from ...rates import headline, names_losers
from ...study import Row

_ROUNDING = 1e-6  # differences under this come of the solver's integers


def _as_rate(rules: Rules, move: Solved) -> Estimate:
    """The interval has no sampling in it. It is wide only where a player could stall the game for ever."""
    if names_losers(rules):
        return Estimate(move.losing, move.at_best, move.losing)
    return Estimate(1 - move.losing, 1 - move.losing, 1 - move.at_best)


def _from_best(rules: Rules, move: Solved, best: Solved) -> Estimate:
    gaps = move.losing - best.losing, move.at_best - best.losing, move.losing - best.at_best
    value, low, high = (0.0 if move is best or abs(gap) < _ROUNDING else gap for gap in gaps)
    return Estimate(value, low, high) if names_losers(rules) else Estimate(-value, -high, -low)


def solved_tables(rules: Rules, moves: list[str], found: list[Solved]) -> dict[str, list[Row]]:
    """Among equals, the move with the shorter line comes first."""
    pack, unmeasured = pack_of(rules), Estimate().columns("loss_rate") | Estimate().columns("win_rate")
    ranked = sorted(
        zip(moves, found, strict=True), key=lambda pair: (round(pair[1].losing, 6), pair[1].at_best, len(pair[1].line))
    )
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
