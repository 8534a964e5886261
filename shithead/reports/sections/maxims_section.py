"""The common advice put to the test, for the guide."""

from ...analysis.study import Row, Study
from ...sim.words import listed
from ..blocks import DataTable, Intervals, Panel, Section
from ..scales import POINTS
from .chapter import Wording, section
from .compare_section import forest_caption


def _verdict(row: Row) -> str:
    """A stored guide may have other words for an open question."""
    if row["verdict"] in ("holds", "wrong"):
        return str(row["verdict"])
    return "too close to call" if row["came_up"] else "never came up"


def finding(study: Study) -> str:
    rows = study.tables["advice"]
    sound, wrong = ([row for row in rows if row["verdict"] == verdict] for verdict in ("holds", "wrong"))
    claim = f"Of {len(rows)} pieces of common advice, {len(sound)} {'holds' if len(sound) == 1 else 'hold'}."
    if sound:
        best = max(sound, key=lambda row: abs(row["diff"]))
        claim += f" “{best['advice']}” matters most: a player who follows it {Wording(study).more_or_less(best)}."
    if wrong:
        claim += " Bad advice: " + listed(f"“{row['advice']}”" for row in wrong) + "."
    return claim


def _table(study: Study) -> DataTable:
    rows = study.tables["advice"]
    cells = (
        (f"{row['advice']}, instead of {row['instead_of']}", _verdict(row), POINTS.of(row, "diff")) for row in rows
    )
    note = "More games may settle what is too close to call." if "too close to call" in map(_verdict, rows) else ""
    title, header = f"Against {study.arguments['against']['name']}", ("Advice", "Verdict", "Change, points")
    return DataTable(title, header, tuple(cells), note, text_columns=2)


def advice_section(study: Study, retest: Study | None) -> Section:
    """`retest` is the same experiment against good players."""
    wording, rows = Wording(study), study.tables["advice"]
    points = tuple(POINTS.point(row["advice"], row, "diff") for row in rows)
    panel = Panel(f"Change in {wording.rate} from following it, points", points, differences=True)
    return section(
        "The common advice, put to the test",
        Intervals("What following each piece of advice does", forest_caption(wording), (panel,)),
        _table(study),
        _table(retest) if retest else None,
    )
