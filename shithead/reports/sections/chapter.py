"""What the chapters of all experiments share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...analysis.rates import as_cost, headline, names_losers
from ...analysis.study import Row, Study
from ...sim.rules.loader import load_rules
from ...sim.rules.schema import Rules
from ...sim.words import listed
from ..blocks import Block, DataTable, Section
from ..scales import estimate_in

MOST_NAMED = 6


@dataclass(frozen=True)
class Chapter:
    title: str
    scope: str  # the table size and the number of games
    findings: tuple[str, ...]
    sections: tuple[Section, ...]
    method: tuple[str, ...] = ()  # what is particular to this experiment
    screen: tuple[Section, ...] | None = None  # what the terminal shows, if not all the sections


@dataclass(frozen=True)
class Wording:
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

    @property
    def rule_name(self) -> str:
        return self.rules.name + " rules" * (not self.rules.name.casefold().endswith("rules"))

    def _field(self, field: str | None) -> str:
        if field is not None:
            return f"against {field}"
        names = list(dict.fromkeys(strategy["name"] for strategy in self.study.arguments.get("strategies") or ()))
        if len(names) == 1:
            return f"all playing {names[0]}"
        if len(names) > MOST_NAMED:
            return f"among {len(names)} strategies"
        return f"among {a_few(names, MOST_NAMED)}" if names else "at a mixed table"

    def where(self, players: int, field: str | None = None) -> str:
        """Opens a finding, so that each names its field, table size and rules."""
        return f"With {players} players under {self.rule_name}, {self._field(field)}"

    def finding(self, claim: str, players: int | str, field: str | None = None) -> str:
        """The claim first, as in a newspaper, and then the field, table size and rules for which it holds."""
        return f"{claim}. ({players} players, {self._field(field)}; {self.rule_name}.)"

    def is_better(self, row: Row, name: str = "diff") -> bool | None:
        """Whether a difference in the headline rate is for the better; None if it is too close to call."""
        sign = estimate_in(row, name).sign
        return as_cost(self.rules, sign) < 0 if sign else None


def a_few(names: Sequence[str], most: int = 4, joiner: str = "and") -> str:
    """`a, b, c and 5 others`. A name with a comma in it is quoted, so that it reads as one."""
    names = [f"“{name}”" if "," in name and not name.startswith("“") else name for name in names]
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} others"], joiner)


def level_with_best(rows: list[Row]) -> list[str]:
    """The names of those that are not shown to be behind the best, itself included."""
    return [row["name"] for row in rows if not estimate_in(row, "from_best").sign]


def section(title: str, *blocks: Block | None) -> Section:
    return Section(title, tuple(block for block in blocks if block))


def _times(row: Row) -> str:
    if row["per_game"] >= 0.01:
        return f"{row['per_game']:,.2f}"
    return f"{row['fired']:,} in all" if row["fired"] else "NEVER"


def clause_table(rows: list[Row], *, detail: bool) -> DataTable | None:
    """How often each clause fired, with a column for each table size. One that never did is marked, to stand out."""
    by_size: dict[int, list[Row]] = {}
    for row in rows:
        by_size.setdefault(row["players"], []).append(row)
    cells, above = [], None
    for same in zip(*by_size.values(), strict=True):
        name = same[0]["name"]
        cells.append((name if name != above else "", same[0]["clause"], *map(_times, same)))
        above = name
    counts = [f"{size} players" for size in by_size] if len(by_size) > 1 else ["Times"]
    title, header = "How often each clause fired, for one player in one game", ("Strategy", "Clause", *counts)
    return DataTable(title, header, tuple(cells), text_columns=2, detail=detail) if rows else None
