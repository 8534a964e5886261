"""The chapter of `sim tournament`."""

from ...analysis.study import Row, Study
from ..blocks import DataTable, HeatMap, Intervals, Section
from ..scales import NOTHING, RATE, UNSURE, estimate_in, percent, share_of_games
from .chapter import Chapter, Wording, a_few, level_with_best, rates_panel, section

_METHOD = (
    "Every table played the same deals. The rankings are a strategy's mean rate over mixed tables at which all sit "
    "equally often, with intervals for the gaps that are corrected for every pair.",
    "One strategy beats another if, alone among copies of it, it does better than they do, and the reverse is not "
    "also so. Those tests are corrected (Bonferroni) for all the cells of the matrix.",
)
_RANKINGS = {
    "loss_ranking": ("loss_rate", "Losing least", "Loses", "loses least"),
    "win_ranking": ("win_rate", "Going out first", "Out first", "goes out first most often"),
}


def _leader_claim(rows: list[Row], measure: str, does_best: str) -> str:
    first, second = rows[:2]
    if len(level := level_with_best(rows)) > 1:
        return f"At mixed tables it is too close to call whether {a_few(level, joiner='or')} {does_best}."
    share, next_best = share_of_games(estimate_in(first, measure)), RATE.of(second, measure)
    return f"At mixed tables {first['name']} {does_best}, in {share}; {second['name']} is next, at {next_best}."


def _cycle_claim(cycle: list[str]) -> str:
    onward = "".join(f", which beats {name}" for name in [*cycle[2:], cycle[0]])
    return f"There is a rock-paper-scissors cycle: {cycle[0]} beats {cycle[1]}{onward}."


def _ranking_section(rankings: dict[str, list[Row]], players: int) -> Section:
    panels, tables = [], []
    for name, rows in rankings.items():
        measure, title, heading, _ = _RANKINGS[name]
        panels.append(rates_panel(title, [row["name"] for row in rows], rows, measure, 1 / players))
        tied = [row["rank"] > 1 and not estimate_in(row, "from_above").sign for row in rows]
        cells = (
            (f"{row['rank']} {UNSURE}" if tie else str(row["rank"]), row["name"], RATE.of(row, measure))
            for row, tie in zip(rows, tied, strict=True)
        )
        note = f"{UNSURE} too close to the one above to call" if any(tied) else ""
        tables.append(DataTable(title, ("#", "Strategy", heading), tuple(cells), note, text_columns=2))
    chart = Intervals("How each fares at mixed tables", "Lines are 95% intervals.", tuple(panels))
    return section("The rankings", chart, *tables)


def _cell(row: Row | None, measure: str) -> str:
    """A lopsided interval is given by its longer side, since both ends would make the matrix too wide."""
    if not row:
        return NOTHING
    estimate = estimate_in(row, measure)
    return f"{RATE.value(estimate).removesuffix('%')} {RATE.margin(estimate)}"


def _matrix_section(study: Study, names: list[str], wording: Wording) -> Section:
    cells = {(row["name"], row["field"]): row for row in study.tables["matrix"]}
    grid = [[cells.get((name, field)) for field in names] for name in names]
    players = study.summary["players"]
    chart = HeatMap(
        f"{wording.rate.capitalize()} of one player among copies of another strategy",
        f"The fair share is {percent(1 / players)}.",
        "One player",
        "The field",
        tuple(names),
        tuple(names),
        tuple(tuple(100 * cell[wording.measure] if cell else None for cell in row) for row in grid),
        wording.rate.capitalize(),
        100 / players,
        lower_is_better=wording.loses,
        unit="%",
    )
    title = f"{wording.rate.capitalize()} of one player (row) among a field (column)"
    header, measure = ("One player", *names), wording.measure
    rows = list(zip(names, grid, strict=True))
    in_full = tuple((name, *(_cell(cell, measure) for cell in row)) for name, row in rows)
    in_brief = tuple((name, *(RATE.rounded(cell[measure] if cell else None) for cell in row)) for name, row in rows)
    widest = max((estimate_in(cell, measure) for cell in cells.values()), key=lambda estimate: estimate.half_width)
    note = f"{chart.caption} The widest 95% interval is {RATE.margin(widest)} points."
    brief = DataTable(title, header, in_brief, note, screen_only=True)
    return section("Who beats whom", chart, brief, DataTable(f"{title}, in per cent", header, in_full, detail=True))


def chapter(study: Study) -> Chapter:
    wording, players = Wording(study), study.summary["players"]
    rankings = {name: study.tables[name] for name in _RANKINGS if study.tables[name]}
    names = [row["name"] for row in next(iter(rankings.values()))]
    findings = [_leader_claim(rows, _RANKINGS[name][0], _RANKINGS[name][3]) for name, rows in rankings.items()]
    findings += map(_cycle_claim, study.summary["cycles"])
    if len(names) > 2 and not study.summary["cycles"]:
        findings.append("There is no sign of a rock-paper-scissors cycle.")
    sections = _ranking_section(rankings, players), _matrix_section(study, names, wording)
    scope = f"{players} players, {wording.line_up} · {wording.games} a table"
    return Chapter("Who beats whom?", scope, tuple(findings), sections, _METHOD)
