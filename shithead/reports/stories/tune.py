"""The story of `sim tune`, and the strategy file that it writes."""

from collections.abc import Callable

from ...analysis.study import Study
from ...sim.words import listed
from ...strategies.loading import load_strategy
from ...strategies.writing import strategy_as_python, strategy_as_toml
from ..explaining import strategy_steps
from ..figures import POINTS, RATE, estimate_in
from ..model import Intervals, Panel, Section, Table
from .compare import against_baseline
from .story import Setting, Story, section

METHOD = (
    "CMA-ES searched over clauses, their order and thresholds, and the orders of ranks, on new deals in each "
    "generation. Clauses and conditions that earned nothing were then dropped. Every figure shown for the tuned "
    "strategy comes from deals that neither step saw. A part's worth is how much worse the strategy does without it.",
)


def tuned_file(study: Study) -> dict[str, Callable[[], str]]:
    """The text of the strategy's file, by ending."""
    strategy = load_strategy(study.summary["strategy"])
    notes = {
        row["part"] if row["number"] is None else int(row["number"]): f"Worth {POINTS.of(row, 'worth')} points."
        for row in study.tables["worth"]
    }
    made = f"# Made by: {' '.join(study.command.split())}\n"
    if study.arguments.get("minutes"):
        made += f"# To repeat the search exactly, give --games {study.summary['search_games']} for the minutes.\n"
    return {
        ".toml": lambda: made + strategy_as_toml(strategy, notes, short=True),
        ".py": lambda: made + strategy_as_python(strategy),
    }


def findings(study: Study) -> tuple[str, ...]:
    setting, baseline = Setting(study), study.summary["baseline"]
    return tuple(
        setting.finding(
            f"On fresh deals the tuned strategy {setting.verb} {RATE.of(row, setting.measure)} of its games: "
            f"it {against_baseline(row, baseline, setting)}",
            row["players"],
            study.summary["against"],
        )
        for row in study.tables["candidates"][::2]
    )


def strategy_section(study: Study) -> Section:
    """How to play it, on a page of its own."""
    strategy, rows = load_strategy(study.summary["strategy"]), study.tables["worth"]
    ranked = sorted(rows, key=lambda row: -row["worth"])
    cells = ((row["clause"], "~" * (not estimate_in(row, "worth").sign) + POINTS.of(row, "worth")) for row in ranked)
    note = f"Points of {Setting(study).rate} lost by leaving out that part alone. ~ is too close to call."
    worth = Table("What each part is worth", ("Part", "Worth, points"), tuple(cells), note)
    steps = strategy_steps(strategy, Setting(study).rules)
    return Section("A strategy tuned for this table", (steps, *([worth] if rows else [])), own_page=True)


def tell(study: Study) -> Story:
    setting, rows, sizes = Setting(study), study.tables["candidates"], study.arguments["players"]
    panels = tuple(
        Panel(
            "Games lost" if setting.loses else "Games won",
            tuple(RATE.point(row["name"], row, setting.measure, row["name"]) for row in rows if row["players"] == size),
            f"{size} players",
            100 / size,
            "fair share",
            "%",
        )
        for size in sizes
    )
    cells = ((row["name"], str(row["players"]), RATE.of(row, setting.measure), POINTS.of(row, "diff")) for row in rows)
    result = section(
        "On fresh deals",
        Intervals(f"One player among {study.summary['against']}", "Lines are 95% intervals.", panels),
        Table("", ("Strategy", "Players", setting.verb.capitalize(), "Change, points"), tuple(cells)),
    )
    scope = f"{listed(sizes)} players · a search of {study.summary['search_games']:,} games"
    return Story("What is the best strategy here?", scope, findings(study), (result, strategy_section(study)), METHOD)
