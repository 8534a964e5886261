"""The chapter of `sim learn`."""

from ...analysis.study import Study
from ...sim.words import listed
from ..blocks import DataTable, Intervals, Panel
from ..scales import POINTS
from .chapter import Chapter, Wording, section
from .tune_section import findings, fresh_table

_METHOD = (
    "The network played practice games, and after each round was fitted to what followed each of its moves. The player "
    "that is kept is an average over the later rounds. Every figure comes from deals that it did not practise on, "
    "played both by it and by the player that it began as."
)


def chapter(study: Study) -> Chapter:
    wording, curve = Wording(study), study.tables["curve"]
    baseline, claims = study.summary["baseline"], findings(study, "the learned player")
    if not wording.is_better(curve[-1]):
        claims.append(f"It has not been shown to be better than {baseline}: keep to that, or learn for longer.")
    points = tuple(POINTS.point(f"after {row['games']:,} games", row, "diff") for row in curve)
    panel = Panel(f"Change in {wording.rate} from {baseline}, points", points, differences=True)
    steps = tuple((f"{row['games']:,}", POINTS.marked(row, "diff")) for row in curve)
    sections = (
        section("On fresh deals", fresh_table(study)),
        section(
            "The learning curve",
            Intervals("The gain as it learnt", "Lines are 95% intervals. Early points rest on fewer games.", (panel,)),
            DataTable("", ("Practice games", "Change, points"), steps, text_columns=0),
        ),
    )
    field = listed(each["name"] for each in study.arguments["against"]) or "itself"
    scope = f"{listed(study.arguments['players'])} players · {study.summary['learning_games']:,} games against {field}"
    return Chapter("How much better can it get at this table?", scope, tuple(claims), sections, (_METHOD,))
