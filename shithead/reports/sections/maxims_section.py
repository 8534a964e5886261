"""The common advice put to the test, for the guide."""

from ...analysis.study import Row, Study
from ...sim.words import listed
from ..blocks import DataTable, Section
from ..scales import POINTS
from .chapter import Wording, section

_VERDICTS = {"holds": "helps", "wrong": "hurts"}


def _verdict(row: Row) -> str:
    """A stored guide may have other words for an open question."""
    return _VERDICTS.get(row["verdict"]) or ("too close to call" if row["came_up"] else "never came up")


def finding(study: Study) -> str:
    rows, against = study.tables["advice"], study.arguments["against"]["name"]
    sound, wrong = ([row for row in rows if row["verdict"] == verdict] for verdict in _VERDICTS)
    claim = (
        f"Of {len(rows)} pieces of common advice, {len(sound)} {'helps' if len(sound) == 1 else 'help'} a casual "
        f"player against {against}."
    )
    if sound:
        best = max(sound, key=lambda row: abs(row["diff"]))
        claim += f" One who follows “{best['advice']}” {Wording(study).more_or_less(best)}."
    if wrong:
        claim += (
            " Followed blindly, as they were tried, these hurt: " + listed(f"“{row['advice']}”" for row in wrong) + "."
        )
    return claim


def advice_section(study: Study, retest: Study | None) -> Section:
    """`retest` is the same experiment against good players."""
    studies = [study, retest] if retest else [study]
    cells = tuple(
        (
            f"{rows[0]['advice']}, instead of {rows[0]['instead_of']}",
            *(cell for row in rows for cell in (_verdict(row), POINTS.of(row, "diff"))),
        )
        for rows in zip(*(each.tables["advice"] for each in studies), strict=True)
    )
    header = (cell for each in studies for cell in (f"Against {each.arguments['against']['name']}", "Points"))
    note = (
        f"The change in the {Wording(study).rate} of a casual player who follows that advice to the letter, and no "
        "other. A good player may gain from what hurts here, by choosing the moment."
    )
    return section("The common advice, put to the test", DataTable("", ("Advice", *header), cells, note))
