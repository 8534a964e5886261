"""The chapter of `sim tune`."""

from dataclasses import replace

from ...analysis.study import Study
from ...sim.words import listed
from ...strategies.lookup import load_strategy
from ..blocks import Bullets, DataTable, Intervals, Panel, Paragraph, Section
from ..scales import POINTS, RATE, UNSURE, estimate_in, share_of_games
from .chapter import Chapter, Wording, section
from .compare_section import against_baseline
from .reference_pages import strategy_steps

NOTABLE_STALLS = 0.001
METHOD = (
    "CMA-ES searched over clauses, their order and thresholds, and the orders of ranks, on new deals in each "
    "generation. Clauses and conditions that earned nothing were then dropped. Every figure shown for the tuned "
    "strategy comes from deals that neither step saw. A part's worth is how much worse the strategy does without it.",
)


def findings(study: Study) -> tuple[str, ...]:
    wording, baseline = Wording(study), study.summary["baseline"]
    return tuple(
        wording.finding(
            f"On fresh deals the tuned strategy {wording.verb} {share_of_games(estimate_in(row, wording.measure))}. "
            f"It {against_baseline(row, baseline, wording)}",
            row["players"],
            study.summary["against"],
        )
        for row in study.tables["candidates"][::2]
    )


def steps_of(study: Study) -> Bullets:
    steps = strategy_steps(load_strategy(study.summary["tuned"]), Wording(study).rules)
    return replace(steps, title="The tuned strategy, step by step")


def worth_section(study: Study) -> Section:
    ranked = sorted(study.tables["worth"], key=lambda row: -row["worth"])
    cells = (
        (row["clause"], f"{UNSURE} " * (not estimate_in(row, "worth").sign) + POINTS.of(row, "worth")) for row in ranked
    )
    note = f"How many points worse the {Wording(study).rate} is without that part alone. {UNSURE} is too close to call."
    stalls = estimate_in(study.summary, "self_play_unfinished_rate")
    caution = (
        f"When the whole table plays it to the letter, {share_of_games(stalls)} go round in circles until the limit on "
        "turns. If you meet the same position twice, vary your move."
    )
    return section(
        "What each part of the tuned strategy is worth",
        DataTable("", ("Part", "Worth, points"), tuple(cells), note) if ranked else None,
        Paragraph(caution) if (stalls.low or 0) > NOTABLE_STALLS else None,
    )


def chapter(study: Study) -> Chapter:
    wording, rows, sizes = Wording(study), study.tables["candidates"], study.arguments["players"]
    panels = tuple(
        Panel(
            "Games lost" if wording.loses else "Games won",
            tuple(RATE.point(row["name"], row, wording.measure, row["name"]) for row in rows if row["players"] == size),
            f"{size} players",
            100 / size,
            "fair share",
            "%",
        )
        for size in sizes
    )
    cells = ((row["name"], str(row["players"]), RATE.of(row, wording.measure), POINTS.of(row, "diff")) for row in rows)
    result = section(
        "On fresh deals",
        Intervals(f"One player among {study.summary['against']}", "Lines are 95% intervals.", panels),
        DataTable("", ("Strategy", "Players", wording.verb.capitalize(), "Change, points"), tuple(cells)),
    )
    scope = f"{listed(sizes)} players · a search of {study.summary['search_games']:,} games"
    sections = result, section("How to play it", steps_of(study)), worth_section(study)
    return Chapter("What is the best strategy here?", scope, findings(study), sections, METHOD)
