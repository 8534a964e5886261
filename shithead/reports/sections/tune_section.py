"""The chapter of `sim tune`."""

from dataclasses import replace

from ...analysis.study import Study
from ...sim.words import listed
from ...strategies.lookup import load_strategy
from ..blocks import Bullets, DataTable, Intervals, Paragraph, Section
from ..scales import POINTS, RATE, UNSURE, estimate_in, share_of_games
from .chapter import Chapter, Wording, by_table_size, rates_panel, section
from .compare_section import against_baseline
from .reference_pages import strategy_steps

NOTABLE_STALLS = 0.001
METHOD = (
    "CMA-ES searched over clauses, their order and thresholds, and the orders of ranks, on new deals in each "
    "generation. Clauses and conditions that earned nothing were then dropped. Every figure shown for the tuned "
    "strategy comes from deals that neither step saw. A part's worth is how much worse the strategy does without it.",
)


def findings(study: Study) -> list[str]:
    wording, rows = Wording(study), study.tables["candidates"][::2]
    return [
        (f"With {row['players']} players, the" if len(rows) > 1 else "The")
        + f" tuned strategy {wording.verb} {share_of_games(estimate_in(row, wording.measure))}."
        + f" It {against_baseline(row, study.summary['baseline'], wording)}."
        for row in rows
    ]


def steps_of(study: Study) -> Bullets:
    steps = strategy_steps(load_strategy(study.summary["tuned"]), study.rules)
    return replace(steps, title="The tuned strategy, step by step")


def worth_section(study: Study) -> Section:
    ranked = sorted(study.tables["worth"], key=lambda row: -row["worth"])
    cells = ((row["clause"], POINTS.marked(row, "worth")) for row in ranked)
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
    against, panels = study.summary["against"], []
    for size, pair in by_table_size(rows).items():
        points = (RATE.point(row["name"], row, wording.measure, row["name"]) for row in pair)
        panels.append(rates_panel(f"{size} players", points, wording.measure, 1 / size))
    cells = ((row["name"], str(row["players"]), RATE.of(row, wording.measure), POINTS.of(row, "diff")) for row in rows)
    result = section(
        "On fresh deals",
        Intervals(f"One player among {against}", "Lines are 95% intervals.", tuple(panels)),
        DataTable("", ("Strategy", "Players", wording.verb.capitalize(), "Change, points"), tuple(cells)),
    )
    scope = f"{listed(sizes)} players, against {against} · a search of {study.summary['search_games']:,} games"
    sections = result, section("How to play it", steps_of(study)), worth_section(study)
    return Chapter("What is the best strategy here?", scope, tuple(findings(study)), sections, METHOD)
