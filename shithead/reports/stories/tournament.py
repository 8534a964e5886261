"""The story of `sim tournament`."""

from ...analysis.study import Row, Study
from ..figures import NOTHING, RATE, estimate_in, percent
from ..model import HeatMap, Intervals, Panel, Section, Table
from .story import Setting, Story, section

_METHOD = (
    "Every table played the same deals. The rankings are a strategy's mean rate over mixed tables at which all sit "
    "equally often, with intervals for the gaps that are corrected for every pair.",
    "One strategy beats another if, alone among copies of it, it does better than they do, and the reverse is not "
    "also so. Those tests are corrected (Bonferroni) for all the cells of the matrix.",
)
_RANKINGS = {
    "loss_ranking": ("loss_rate", "Not losing", "Loses", "loses least"),
    "win_ranking": ("win_rate", "Going out first", "Wins", "goes out first most often"),
}


def _leader_finding(rows: list[Row], measure: str, does_best: str, where: str) -> str:
    first, second = rows[:2]
    if not estimate_in(second, "from_above").sign:
        return f"{where}, it is too close to call whether {first['name']} or {second['name']} {does_best}."
    rates = RATE.of(first, measure), RATE.of(second, measure)
    return f"{where}, {first['name']} {does_best} ({rates[0]}), then {second['name']} ({rates[1]})."


def _ranking_section(rankings: dict[str, list[Row]], players: int) -> Section:
    panels, tables = [], []
    for name, rows in rankings.items():
        measure, title, heading, _ = _RANKINGS[name]
        points = tuple(RATE.point(row["name"], row, measure, row["name"]) for row in rows)
        axis = "Games lost" if measure == "loss_rate" else "Games won"
        panels.append(Panel(axis, points, title, 100 / players, "fair share", "%"))
        tied = [row["rank"] > 1 and not estimate_in(row, "from_above").sign for row in rows]
        cells = (
            (f"{row['rank']}{'~' * tie}", row["name"], RATE.of(row, measure))
            for row, tie in zip(rows, tied, strict=True)
        )
        note = "~ too close to call with the one above" * any(tied)
        tables.append(Table(title, ("", "Strategy", heading), tuple(cells), note, text_columns=2))
    chart = Intervals("How each fares at mixed tables", "Lines are 95% intervals.", tuple(panels))
    return section("The rankings", chart, *tables)


def _matrix_section(study: Study, names: list[str], setting: Setting) -> Section:
    cells = {(row["name"], row["field"]): row for row in study.tables["matrix"]}
    grid = [[cells.get((name, field)) for field in names] for name in names]
    players = study.summary["players"]
    chart = HeatMap(
        f"{setting.rate.capitalize()} of one player among copies of another strategy",
        f"The fair share is {percent(1 / players)}.",
        "One player",
        "The field",
        tuple(names),
        tuple(names),
        tuple(tuple(cell and 100 * cell[setting.measure] for cell in row) for row in grid),  # type: ignore[misc]
        setting.rate.capitalize(),
        100 / players,
        lower_is_better=setting.loses,
        unit="%",
    )
    rows = (
        (name, *(RATE.of(cell, setting.measure) if cell else NOTHING for cell in row))
        for name, row in zip(names, grid, strict=True)
    )
    title = f"{setting.rate.capitalize()} of one player (row) among a field (column)"
    return section("Who beats whom", chart, Table(title, ("One player", *names), tuple(rows)))


def tell(study: Study) -> Story:
    setting, players = Setting(study), study.summary["players"]
    rankings = {name: study.tables[name] for name in _RANKINGS if study.tables[name]}
    names = [row["name"] for row in next(iter(rankings.values()))]
    where = f"With {players} players under {setting.rules.name}, among these {len(names)} strategies"
    findings = [_leader_finding(rows, _RANKINGS[name][0], _RANKINGS[name][3], where) for name, rows in rankings.items()]
    rings = [
        " beats ".join(cycle[:2]) + "".join(f", which beats {name}" for name in [*cycle[2:], cycle[0]])
        for cycle in study.summary["cycles"]
    ]
    findings += [f"{where}, there is a rock-paper-scissors cycle: {ring}." for ring in rings]
    findings += [] if rings or len(names) < 3 else [f"{where}, no rock-paper-scissors cycle shows."]
    sections = _ranking_section(rankings, players), _matrix_section(study, names, setting)
    return Story("Who beats whom?", f"{players} players · {setting.games} a table", tuple(findings), sections, _METHOD)
