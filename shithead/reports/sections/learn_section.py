"""The chapter of `sim learn`."""

from ...analysis.study import Row, Study
from ...sim.words import listed
from ..blocks import DataTable, Intervals, Panel
from ..scales import POINTS, RATE, estimate_in, share_of_games
from .chapter import Chapter, Wording, section
from .compare_section import against_baseline

_METHOD = (
    "The network played practice games, and after each round was fitted to what followed each of its moves. The player "
    "that is kept is an average over the later rounds. Every figure comes from deals that it did not practise on, "
    "played both by it and by the player that it began as."
)


def _finding(row: Row, study: Study, wording: Wording) -> str:
    return (
        f"With {row['players']} players, among {row['against']}, the learned player {wording.verb} "
        f"{share_of_games(estimate_in(row, wording.measure))}. "
        f"It {against_baseline(row, study.summary['baseline'], wording)}."
    )


def chapter(study: Study) -> Chapter:
    wording, rows, curve = Wording(study), study.tables["candidates"], study.tables["curve"]
    baseline, findings = study.summary["baseline"], [_finding(row, study, wording) for row in rows[::2]]
    if not wording.is_better(curve[-1]):
        findings.append(f"It has not been shown to be better than {baseline}: keep to that, or learn for longer.")
    cells = (
        (row["name"], row["against"], str(row["players"]), RATE.of(row, wording.measure), POINTS.of(row, "diff"))
        for row in rows
    )
    header = "Strategy", "Among", "Players", wording.verb.capitalize(), "Change, points"
    points = tuple(POINTS.point(f"after {row['games']:,} games", row, "diff") for row in curve)
    panel = Panel(f"Change in {wording.rate} from {baseline}, points", points, reference=0, differences=True)
    steps = tuple((f"{row['games']:,}", POINTS.marked(row, "diff")) for row in curve)
    sections = (
        section("On fresh deals", DataTable("", header, tuple(cells), text_columns=2)),
        section(
            "The learning curve",
            Intervals("The gain as it learnt", "Lines are 95% intervals. Early points rest on fewer games.", (panel,)),
            DataTable("", ("Practice games", "Change, points"), steps, text_columns=0),
        ),
    )
    field = listed(each["name"] for each in study.arguments["against"]) or "itself"
    scope = f"{listed(study.arguments['players'])} players · {study.summary['learning_games']:,} games against {field}"
    return Chapter("How much better can it get at this table?", scope, tuple(findings), sections, (_METHOD,))
