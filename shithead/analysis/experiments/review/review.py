"""Where was the game lost: by the cards, or by the play?"""

import heapq
from collections.abc import Collection, Sequence
from statistics import fmean, pvariance

from ....errors import InputError, flag, located
from ....play.judge import Judge, read_depth
from ....sim.codes import MAX_PLAYERS, NO_RANK
from ....sim.records.record import Record, parse_record
from ....sim.words import counted, listed
from ....strategies.lookup import load_strategy
from ...estimates import Estimate, interval
from ...inputs import Inputs
from ...rates import headline
from ...session import Session
from ...study import Experiment, Measurements, Row
from .game_review import GameReview, SeatVerdict
from .levels import FEWEST_GAMES, Errors, decision_cost, errors_in, level_of, measure_levels, yardstick_games

WORST_SHOWN = 5


def _mean(values: Sequence[float]) -> Estimate:
    return interval(fmean(values), pvariance(values), len(values), None)


def _move_row(game: int, decision: SeatVerdict) -> Row:
    return {"game": game, "number": decision.number, "seat": decision.seat} | {
        "played": decision.played,
        "best": decision.best,
        "cost": decision.cost,
        "mark": decision.mark,
        "chance": decision.chance,
        "choices": len(decision.moves),
        "method": decision.method,
        "why": decision.why,
    }


def _seat_row(written: Row, review: GameReview, seat: int) -> Row:
    decisions, names = [each for each in review.decisions if each.seat == seat], review.record.names
    errors, marks = errors_in(decisions), [each.mark for each in decisions]
    return {"game": written["game"], "seat": seat, "name": names[seat] if names else f"seat {seat}"} | {
        "cost": float(sum(each.cost for each in decisions)),
        "glance_cost": float(errors.cost),
        "luck": review.luck[seat],
        "decisions": errors.decisions,
        "slips": marks.count("slip"),
        "blunders": marks.count("blunder"),
        "lost": review.lost[seat],
        "label": written["labels"][seat] if "labels" in written else None,
        "abandoned": written.get("abandoned", False),
    }


def _player_row(every: Collection[list[Row]], levels: dict[str, Estimate]) -> Row:
    """From one player's rows in `seats`, game by game. A strategy may have several seats in one."""
    games = [seats for seats in every if any(seat["decisions"] for seat in seats)] or every  # not a bare deal
    errors = [sum((Errors(seat["glance_cost"], seat["decisions"]) for seat in seats), Errors()) for seats in games]
    row: Row = {"games": len(games), "seats": sum(map(len, games))}
    for key in ("lost", "decisions", "slips", "blunders"):
        row[key] = sum(seat[key] or 0 for seats in games for seat in seats)
    for key in ("cost", "luck"):
        row |= _mean([fmean(seat[key] for seat in seats) for seats in games]).columns(key)
    return row | decision_cost(errors).columns("decision_cost") | level_of(errors, levels)


class Review(Experiment, kind="review"):
    """Its `records` are written out in full, each with its number as `game` and where it came from as `source`.

    One that is `optional` is left out if it cannot be followed. `remarks` are the warnings from reading them.
    """

    def read(self, given: Inputs) -> None:
        self.records, self.seat = given["records"], given.count("seat", 0, MAX_PLAYERS - 1)
        # A result that was stored without these two was judged by the expert, at a glance.
        self.judge, self.depth = load_strategy(given["judge"] or "expert"), read_depth(given["depth"])
        self.remarks = list(dict.fromkeys(given["remarks"] or ()))
        self._records = [parse_record(record, notes=True, warn=lambda _: None) for record in self.records]

    def _seats_in(self, record: Record) -> list[int]:
        seats = record.position.seats
        if self.seat is None:
            return [number for number, seat in enumerate(seats) if NO_RANK not in seat.hand]
        if self.seat >= len(seats):
            raise InputError(f"there is no {flag('seat', self.seat)}: the seats are 0 to {len(seats) - 1}")
        if NO_RANK in seats[self.seat].hand:
            raise InputError(f"seat {self.seat} was dealt a ?, and a move is judged by the hand that its player held")
        return [self.seat]

    def _notes(self, unjudged: int) -> list[str]:
        notes = []
        if abandoned := [written["game"] for written in self.records if written.get("abandoned")]:
            games = f"game{'s' * (len(abandoned) > 1)} {listed(abandoned)}"
            notes.append(f"Abandoned before the end: {games}. The moves that were made still count.")
        if unjudged:
            notes.append(
                f"Left out: {counted(unjudged, 'decision')} made with a card in hand that the notes do not name. "
                'Write the cards drawn after each move, as in [0, "5 5", "9 J"].'
            )
        if any(record.rules != self.rules for record in self._records):
            notes.append(
                f"The games differ in their rules, and each is judged by its own. The first has {self.rules.name}."
            )
        return notes

    def measure(self, session: Session) -> Measurements:
        moves: list[Row] = []
        seats: list[Row] = []
        worst: list[tuple[int, SeatVerdict]] = []
        games, unjudged, faults = [], 0, []
        for written, record in session.each(list(zip(self.records, self._records, strict=True)), "Reviewing"):
            try:
                with located(f"{written['source']}, judged under {record.rules.name}"):
                    review = GameReview(
                        record, self._seats_in(record), Judge(self.judge), self.depth, written.get("shares")
                    )
                    game = written["game"]
            except InputError as error:
                if not written.get("optional"):
                    raise
                faults.append(error)
                continue
            games.append(record)
            unjudged += review.unjudged.total()
            moves += [_move_row(game, decision) for decision in review.decisions]
            seats += [_seat_row(written, review, seat) for seat in review.seats]
            marked = [(game, decision) for decision in review.decisions if decision.view]
            worst = heapq.nlargest(WORST_SHOWN, worst + marked, key=lambda pair: pair[1].cost)
        if faults and not moves:
            raise faults[0]
        if not moves:
            raise InputError("there is nothing to review: no player whose hand is written down has made a move")
        players: dict[str, dict[int, list[Row]]] = {}  # by name and game
        for seat in seats:
            players.setdefault(seat["name"], {}).setdefault(seat["game"], []).append(seat)
        levels = {}
        if not session.interrupted and any(len(played) >= FEWEST_GAMES for played in players.values()):
            yardstick = session.each(yardstick_games(games), "Measuring the levels")
            levels = measure_levels(yardstick, session.seed, Judge(self.judge))
        rows = [{"name": name} | _player_row(played.values(), levels) for name, played in players.items()]
        tables = {
            "moves": moves,
            "seats": seats,
            "players": sorted(rows, key=lambda row: row["decision_cost"] or 0) if len(games) > 1 else rows,
            "levels": [{"level": level} | cost.columns("decision_cost") for level, cost in levels.items()],
        }
        shown = [_move_row(game, each) | {"view": each.view.to_dict()} for game, each in worst if each.view]
        summary = {"games": len(games), "measure": headline(self.rules), "worst": shown, "depth": self.depth}
        left_out = [f"Left out: {fault}" for fault in faults]
        return Measurements(summary, tables, self.remarks + left_out + self._notes(unjudged))
