"""What the stories of all experiments share."""

from dataclasses import dataclass
from functools import cached_property

from ...analysis.rates import as_cost, headline, names_losers
from ...analysis.study import Row, Study
from ...sim.rulebook import load_rules
from ...sim.rules import Rules
from ..figures import estimate_in
from ..model import Block, Section, Table


@dataclass(frozen=True)
class Story:
    title: str
    scope: str  # the table size and the number of games
    findings: tuple[str, ...]
    sections: tuple[Section, ...]
    method: tuple[str, ...] = ()  # what is particular to this experiment


@dataclass(frozen=True)
class Setting:
    """The words for a study's rules, which differ where the first player out wins."""

    study: Study

    @cached_property
    def rules(self) -> Rules:
        return load_rules(self.study.arguments["rules"])

    @property
    def loses(self) -> bool:
        return names_losers(self.rules)

    @property
    def measure(self) -> str:
        return headline(self.rules)

    @property
    def rate(self) -> str:
        return self.measure.replace("_", " ")

    @property
    def verb(self) -> str:
        return "loses" if self.loses else "wins"

    @property
    def best(self) -> str:
        return "loses least" if self.loses else "wins most"

    @property
    def games(self) -> str:
        games = self.study.summary["games"]
        return f"{games:,} game{'s' * (games != 1)}"

    def where(self, players: int, field: str | None = None) -> str:
        """Opens a finding, so that each names its field, table size and rules."""
        others = "at this mixed table" if field is None else f"against {field}"
        return f"With {players} players under {self.rules.name}, {others}"

    def is_better(self, row: Row, name: str = "diff") -> bool | None:
        """Whether a difference in the headline rate is for the better; None if it is too close to call."""
        sign = estimate_in(row, name).sign
        return as_cost(self.rules, sign) < 0 if sign else None


def section(title: str, *blocks: Block | None) -> Section:
    return Section(title, tuple(block for block in blocks if block))


def clause_table(rows: list[Row], *, detail: bool) -> Table | None:
    """How often each clause fired. One that never did is marked, so that it stands out."""
    sizes = list(dict.fromkeys(row["players"] for row in rows))
    cells = tuple(
        (
            row["name"] + f" ({row['players']} players)" * (len(sizes) > 1),
            row["clause"],
            f"{row['per_game']:.3g}"
            if row["per_game"] >= 0.001
            else f"{row['fired']} in all"
            if row["fired"]
            else "NEVER",
        )
        for row in rows
    )
    header = ("Strategy", "Clause", "Times a game")
    return Table("How often each clause fired", header, cells, text_columns=2, detail=detail) if rows else None
