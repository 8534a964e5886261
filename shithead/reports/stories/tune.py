"""The story of `sim tune`."""

from ...analysis.study import Study
from ...sim.words import listed
from ...strategies.loading import load_strategy
from ..explaining import strategy_steps
from ..figures import POINTS, RATE, UNSURE, estimate_in, share_of_games
from ..model import Intervals, Panel, Section, Table
from .compare import against_baseline
from .story import Setting, Story, section

METHOD = (
    "CMA-ES searched over clauses, their order and thresholds, and the orders of ranks, on new deals in each "
    "generation. Clauses and conditions that earned nothing were then dropped. Every figure shown for the tuned "
    "strategy comes from deals that neither step saw. A part's worth is how much worse the strategy does without it.",
)


def findings(study: Study) -> tuple[str, ...]:
    setting, baseline = Setting(study), study.summary["baseline"]
    return tuple(
        setting.finding(
            f"On fresh deals the tuned strategy {setting.verb} {share_of_games(estimate_in(row, setting.measure))}: "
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
    cells = (
        (row["clause"], f"{UNSURE} " * (not estimate_in(row, "worth").sign) + POINTS.of(row, "worth")) for row in ranked
    )
    note = f"How many points worse the {Setting(study).rate} is without that part alone. {UNSURE} is too close to call."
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
