"""Which choice loses least against this field?"""

from ...errors import InputError, flag
from ...play.arm import Arm
from ...play.lineup import as_items, read_strategies
from ...sim.words import MAX_NAME, folded, read_name
from ...strategies.catalogue import AXES, CATALOGUE, check_axis, is_axis
from ...strategies.lookup import built_in, load_strategy
from ...strategies.strategy import Strategy, varied
from .. import rates
from ..estimates import Sums
from ..inputs import Inputs
from ..session import Session
from ..study import Experiment, Measurements, Row

USUAL_GAMES = 1_000_000


def choices_on(axis: str, base: Strategy) -> list[Strategy]:
    """The strategy itself, then the same with every other choice on the axis."""
    return [base] + [
        varied(base, name=f"{base.name},{axis}={name}"[-MAX_NAME:], description=choice.summary, **{axis: choice.value})
        for name, choice in CATALOGUE[axis].items()
        if choice.value != getattr(base, axis)
    ]


class Compare(Experiment, kind="compare"):
    def read(self, given: Inputs) -> None:
        self.players, self.against = given.sizes(), given.strategy("against")
        items, strategy, axis = as_items(given["candidates"]), given["strategy"], given["axis"]
        word = folded(items[0]) if len(items) == 1 and isinstance(items[0], str) else ""
        if is_axis(word) or (word.isalpha() and word not in built_in()):
            axis = read_name(items[0], AXES, "axis")
            check_axis(axis, self.rules)
            items = list(choices_on(axis, load_strategy(strategy or "lowest")))
        elif any(map(is_axis, items)):
            raise InputError(f"name one axis on its own; give the strategy to vary with {flag('strategy')}")
        elif strategy is not None:
            raise InputError(f"{flag('strategy')} names the one whose axis is varied; list whole strategies without it")
        self.axis, self.candidates = axis, read_strategies(items)
        if len(self.candidates) < 2:
            raise InputError(f"name an axis ({', '.join(AXES)}), or two or more strategies with the baseline first")
        self.games, self.precision = given.effort(USUAL_GAMES, [*self.candidates, self.against])

    def measure(self, session: Session) -> Measurements:
        arms = [Arm.one_among(self.rules, one, self.against, size) for size in self.players for one in self.candidates]
        each = len(self.candidates)
        tables = [range(start, start + each) for start in range(0, len(arms), each)]

        def rows_of(sums: Sums) -> list[Row]:
            """At each table, best first, and set against the baseline and the best."""
            rows = []
            for table in tables:
                headlines = [rates.headline_rate(sums, arm) for arm in table]
                for place, behind in rates.from_best(sums, self.rules, headlines, len(tables)).items():
                    rows.append(rates.candidate_row(sums, table[place], table[0], len(tables) * (each - 1)) | behind)
            return rows

        contest, label = rates.comparing(arms, tables), f"Comparing {self.axis or 'strategies'}"
        sums = session.play(contest, self.games, self.precision, rates.widest_in(rows_of, "diff"), label=label)
        summary = {"games": sums.deals, "baseline": self.candidates[0].name, "against": self.against.name}
        summary |= {"measure": rates.headline(self.rules), **rates.all_unfinished(sums)}
        clauses = [row for arm in range(len(arms)) for row in rates.clause_rows(sums, arm)]
        return Measurements(summary, {"candidates": rows_of(sums), "clauses": clauses})
