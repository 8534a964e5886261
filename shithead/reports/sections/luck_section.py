"""Luck against skill, for the guide."""

from ...analysis.study import Row, Study
from ...sim.words import counted, listed
from ..blocks import DataTable, Intervals, Section
from ..scales import RATE, estimate_in
from .chapter import Wording, rates_panel, section

FEWEST_GAMES_SHOWN = 200
_LAYERS = {"visible": "In hand and face up", "face_down": "Face down"}
METHOD = (
    "The games needed to be ahead come from the two players' rates by the normal approximation, counting a tie as not "
    "ahead.",
)


def _rows(study: Study, layer: str) -> list[Row]:
    rows = [row for row in study.tables["cards"] if row["layer"] == layer]
    return [row for row in rows if row["games"] >= FEWEST_GAMES_SHOWN] or rows


def findings(study: Study) -> tuple[str, ...]:
    wording, (skill,), visible = Wording(study), study.tables["skill"], _rows(study, "visible")
    strong = listed(study.summary["strong_ranks"].split(), "or")
    poor, rich = visible[0], visible[min(3, len(visible) - 1)]
    luck = (
        f"A player dealt {counted(poor['strong_cards'], 'strong card')} ({strong}) in hand and face up "
        f"{wording.verb} {RATE.of(poor, wording.measure)}; one dealt {rich['strong_cards']} "
        f"{wording.verb} {RATE.of(rich, wording.measure)}."
    )
    if estimate_in(skill, "edge").sign < 0:
        needed = f"The tuned strategy falls behind {skill['rival']}, so no number of games would put it ahead."
    elif skill["games_needed_high"] is None:
        needed = f"It is too close to call whether the tuned strategy ever pulls ahead of {skill['rival']}."
    else:
        low, high = (f"{skill[f'games_needed_{end}']:,.0f}" for end in ("low", "high"))
        needed = (
            f"It takes about {skill['games_needed']:,.0f} games ({low} to {high}) before the tuned strategy is 95% "
            f"likely to be ahead of one {skill['rival']} player."
        )
    return luck, needed


def luck_section(study: Study) -> Section:
    wording, players = Wording(study), study.arguments["players"]
    panels, tables = [], []
    for layer, title in _LAYERS.items():
        rows = _rows(study, layer)
        labels = (f"{row['strong_cards']} strong" for row in rows)
        panels.append(rates_panel(title, labels, rows, wording.measure, 1 / players))
        cells = ((str(row["strong_cards"]), f"{row['games']:,}", RATE.of(row, wording.measure)) for row in rows)
        tables.append(DataTable(title, ("Strong cards", "Games", wording.verb.capitalize()), tuple(cells), detail=True))
    caption = (
        f"Strong cards are {listed(study.summary['strong_ranks'].split())}. Everyone plays alike. Deals that came up "
        f"fewer than {FEWEST_GAMES_SHOWN} times are left out. Lines are 95% intervals."
    )
    chart = Intervals(f"{wording.rate.capitalize()} by the strong cards dealt", caption, tuple(panels))
    return section("Luck against skill", chart, *tables)
