"""Where the game is won, for the guide."""

from ...analysis.study import Row, Study
from ...strategies.ending_tips import has_duel
from ..blocks import Intervals, Panel, Paragraph, Section
from ..scales import POINTS, estimate_in, size_of
from .chapter import section
from .sheet_words import FIELDS, SheetWording

_STAGES = {
    "swap": "the swap",
    "stock": "while the stock lasts",
    "middle": "no stock, three or more left",
    "ending": "the ending",
    "all": "the whole game",
}
_SUBJECTS = {"stock": "Play while the stock lasts", "middle": "Play with no stock and three or more left"}


def _rows(study: Study) -> dict[str, Row]:
    return {row["stage"]: row for row in study.tables["gains"]}


def _worth(row: Row, wording: SheetWording) -> str:
    def among(field: str) -> str:
        gain, players = estimate_in(row, f"{field}_gain"), f"{wording.fields[field]} players"
        if not gain.sign:
            return f"is too close to call among {players}"
        return f"{'gains' if gain.sign > 0 else 'costs'} {size_of(gain)} among {players}"

    return f"{among('casual')}, and {among('good')}"


def findings(study: Study) -> list[str]:
    wording, rows = SheetWording(study), _rows(study)
    stages = [name for name in _STAGES if name in rows and name != "all"]
    best, *others = sorted(stages, key=lambda name: -(rows[name]["good_gain"] or 0))
    low = rows[best]["good_gain_low"] or 0
    if low > 0 and all(low > (rows[other]["good_gain_high"] or 0) for other in others):
        subject = _SUBJECTS.get(best, _STAGES[best].capitalize())
        claims = [f"{subject} is where most is left to win. Playing it well {_worth(rows[best], wording)}."]
    else:
        claims = ["These games do not show which stage has most left to win."]
    if "pickups" in rows:
        claims.append(f"For a good player, taking the pile on purpose {_worth(rows['pickups'], wording)}.")
    return claims


def stages_section(study: Study) -> Section:
    wording, rows = SheetWording(study), _rows(study)
    two_left = " and two are left" * has_duel(study.rules, study.arguments["players"])
    panels = (
        Panel(
            f"Games {wording.gained} in 100",
            tuple(POINTS.point(words, rows[name], f"{field}_gain") for name, words in _STAGES.items() if name in rows),
            f"Among {wording.fields[field]} players",
            differences=True,
        )
        for field in FIELDS
    )
    caption = (
        "You follow the sheet, and a good player takes your seat for one stage. The ending begins when the stock is "
        f"gone{two_left}. Lines are 95% intervals; a hollow mark is too close to call."
    )
    chart = Intervals("What good play adds to the sheet, stage by stage", caption, tuple(panels))
    return section("Where the game is won", Paragraph(" ".join(findings(study))), chart)
