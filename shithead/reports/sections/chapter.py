"""A chapter is what a report says of one study. Here too are the words and blocks that all chapters share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...analysis.rates import as_cost, headline, names_losers
from ...analysis.study import Row, Study
from ...sim.words import counted, listed
from ..blocks import Block, DataTable, Panel, Section
from ..scales import RATE, estimate_in, size_of

MOST_NAMED = 6
NOTABLE_STALLS = 0.001
JOINT_INTERVALS = "Lines are joint 95% intervals; a hollow mark is too close to call."


@dataclass(frozen=True)
class Chapter:
    title: str
    scope: str  # the table size, the opponents and the number of games, which the findings do not repeat
    findings: tuple[str, ...]
    sections: tuple[Section, ...]
    method: tuple[str, ...] = ()  # what is particular to this experiment
    screen: tuple[Section, ...] | None = None  # what the terminal shows, if not all the sections
    lists_strategies: bool = True  # in the appendix
    is_sampled: bool = True  # or else the appendix need not explain intervals


class Wording:
    """The words for a study's rules, which differ where the first player out wins."""

    def __init__(self, study: Study) -> None:
        self.study, self.rules = study, study.rules
        self.loses, self.measure = names_losers(study.rules), headline(study.rules)
        self.rate = self.measure.replace("_", " ")
        self.verb = "loses" if self.loses else "wins"
        self.does_best = "loses least" if self.loses else "wins most"
        self.games = counted(study.summary["games"], "game")

    @property
    def line_up(self) -> str:
        names = list(dict.fromkeys(strategy["name"] for strategy in self.study.arguments.get("strategies") or ()))
        if len(names) == 1:
            return f"all playing {names[0]}"
        if len(names) > MOST_NAMED:
            return f"among {len(names)} strategies"
        return f"among {a_few(names, MOST_NAMED)}" if names else "at a mixed table"

    def more_or_less(self, row: Row, name: str = "diff") -> str:
        """`loses 1.2 points (±0.3) more`."""
        return f"{self.verb} {size_of(estimate_in(row, name))} {'more' if row[name] > 0 else 'less'}"

    def is_better(self, row: Row, name: str = "diff") -> bool | None:
        """Whether a difference in the headline rate is for the better; None if it is too close to call."""
        sign = estimate_in(row, name).sign
        return as_cost(self.rules, sign) < 0 if sign else None


def by_table_size(rows: list[Row]) -> dict[int, list[Row]]:
    sizes = dict.fromkeys(row["players"] for row in rows)
    return {size: [row for row in rows if row["players"] == size] for size in sizes}


def rates_panel(title: str, labels: Iterable[str], rows: Sequence[Row], measure: str, fair: float) -> Panel:
    """A row that names a strategy takes that strategy's colour."""
    points = (RATE.point(label, row, measure, row.get("name")) for label, row in zip(labels, rows, strict=True))
    axis = "Games lost" if measure == "loss_rate" else "Games out first"
    return Panel(axis, tuple(points), title, 100 * fair, "fair share", "%")


def often_stalls(study: Study) -> bool:
    """Whether a whole table of the strategy that was found leaves enough games unfinished to warn of."""
    return (estimate_in(study.summary, "self_play_unfinished_rate").low or 0) > NOTABLE_STALLS


def a_few(names: Sequence[str], most: int = 4, joiner: str = "and") -> str:
    """`a, b, c and 5 others`. A name with a comma in it is quoted, so that it reads as one."""
    names = [f"“{name}”" if "," in name and not name.startswith("“") else name for name in names]
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} others"], joiner)


def level_with_best(rows: list[Row]) -> list[str]:
    """The names of those that are not shown to be behind the best, itself included."""
    return [row["name"] for row in rows if not estimate_in(row, "from_best").sign]


def section(title: str, *blocks: Block | None, own_page: bool = False, is_sheet: bool = False) -> Section:
    return Section(title, tuple(block for block in blocks if block), own_page, is_sheet)


def _times(row: Row) -> str:
    if row["per_game"] >= 0.01:
        return f"{row['per_game']:,.2f}"
    return f"{row['fired']:,} in all" if row["fired"] else "NEVER"


def clause_table(rows: list[Row], *, detail: bool) -> DataTable | None:
    """How often each clause fired, with a column for each table size. One that never did is marked, to stand out."""
    by_size = by_table_size(rows)
    cells, above = [], None
    for same in zip(*by_size.values(), strict=True):
        name = same[0]["name"]
        cells.append((name if name != above else "", same[0]["clause"], *map(_times, same)))
        above = name
    counts = [f"{size} players" for size in by_size] if len(by_size) > 1 else ["Times"]
    title, header = "How often each clause fired, for one player in one game", ("Strategy", "Clause", *counts)
    return DataTable(title, header, tuple(cells), text_columns=2, detail=detail) if rows else None
