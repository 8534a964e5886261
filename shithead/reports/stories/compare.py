"""The stories of `sim compare`, with and without `--grid`."""

from ...analysis.study import Row, Study
from ...sim.words import listed
from ..figures import POINTS, RATE, estimate_in, size_of
from ..model import HeatMap, Intervals, Panel, Table
from .story import Setting, Story, clause_table, section

PAIRING = (
    "Every candidate sat in the same seat with the same cards on each deal, so differences are paired. Their intervals "
    "are widened (Bonferroni) so that all hold together 95% of the time."
)
_VERDICTS = {True: "better", False: "worse", None: "too close to call"}


def _verdict(row: Row, baseline: str, setting: Setting) -> str:
    if row["name"] == baseline:
        return "baseline"
    return "same play" if row["diff_low"] == row["diff_high"] else _VERDICTS[setting.is_better(row)]


def against_baseline(row: Row, baseline: str, setting: Setting) -> str:
    """`loses 5.9 points (±0.2) more than lowest`."""
    difference = estimate_in(row, "diff")
    if not difference.sign:
        return f"is too close to call against {baseline} ({POINTS.cell(difference)} points)"
    return f"{setting.verb} {size_of(difference)} {'more' if difference.sign > 0 else 'less'} than {baseline}"


def _finding(rows: list[Row], baseline: str, against: str, setting: Setting) -> str:
    best, where = rows[0], setting.where(rows[0]["players"], against)
    level = [row["name"] for row in rows if not estimate_in(row, "from_best").sign]
    if len(level) > 1:
        named = listed(level if len(level) <= 4 else [*level[:3], f"{len(level) - 3} others"])
        gain = f"; {best['name']} {against_baseline(best, baseline, setting)}" if setting.is_better(best) else ""
        return f"{where}, the top place is too close to call between {named}{gain}."
    if best["name"] != baseline:
        return f"{where}, {best['name']} is best: it {against_baseline(best, baseline, setting)}."
    return f"{where}, {baseline} is best: the runner-up, {rows[1]['name']}, {against_baseline(rows[1], 'it', setting)}."


def candidates_table(title: str, rows: list[Row], baseline: str, setting: Setting, *, detail: bool = False) -> Table:
    cells = (
        (row["name"], _verdict(row, baseline, setting), RATE.of(row, setting.measure), POINTS.of(row, "diff"))
        for row in rows
    )
    header = ("Strategy", "Verdict", setting.verb.capitalize(), "Difference, points")
    return Table(title, header, tuple(cells), text_columns=2, detail=detail)


def forest(rows: list[Row], baseline: str, setting: Setting, title: str = "") -> Panel:
    points = tuple(POINTS.point(row["name"], row, "diff", row["name"]) for row in rows if row["name"] != baseline)
    return Panel(f"Change in {setting.rate}, points", points, title, 0, differences=True)


def forest_caption(setting: Setting) -> str:
    side = "Left" if setting.loses else "Right"
    return f"{side} of zero is better. Lines are joint 95% intervals; a hollow mark is too close to call."


def _across_sizes(by_size: dict[int, list[Row]], against: str, setting: Setting) -> str:
    contenders = [{row["name"] for row in rows if not estimate_in(row, "from_best").sign} for rows in by_size.values()]
    opening = f"With {listed(by_size)} players under {setting.rules.name}, against {against}"
    if everywhere := sorted(set.intersection(*contenders)):
        return f"{opening}, the answer holds: no candidate is shown to beat {listed(everywhere, 'or')} at any size."
    return f"{opening}, the best choice depends on the size of the table."


def tell(study: Study) -> Story:
    setting, baseline, against = Setting(study), study.summary["baseline"], study.summary["against"]
    by_size: dict[int, list[Row]] = {}
    for row in study.tables["candidates"]:
        by_size.setdefault(row["players"], []).append(row)
    several = len(by_size) > 1
    findings = [_across_sizes(by_size, against, setting)] if several else []
    findings += [_finding(rows, baseline, against, setting) for rows in by_size.values()]
    titles = {size: f"{size} players" * several for size in by_size}
    panels = tuple(forest(rows, baseline, setting, titles[size]) for size, rows in by_size.items())
    axis = study.arguments["axis"]
    ranking = section(
        f"Each {axis} choice against {baseline}'s" if axis else f"Each candidate against {baseline}",
        Intervals(f"How each differs from {baseline}, on the same deals", forest_caption(setting), panels),
        *(candidates_table(titles[size], rows, baseline, setting) for size, rows in by_size.items()),
        clause_table(study.tables["clauses"], detail=False),
    )
    title = f"Which {f'{axis} choice' if axis else 'strategy'} {setting.best}?"
    return Story(title, f"{listed(by_size)} players · {setting.games} each", tuple(findings), (ranking,), (PAIRING,))


def _heat_map(study: Study, setting: Setting) -> HeatMap:
    cells, swept = study.tables["cells"], study.summary["swept"]
    xs, ys = (list(dict.fromkeys(cell.get(key) for cell in cells)) for key in "xy")
    by_place = {(cell["x"], cell.get("y")): cell for cell in cells}
    best = next(cell for cell in cells if cell["name"] == study.summary["best"])
    return HeatMap(
        f"{setting.rate.capitalize()} for each value, against {study.summary['baseline']} as it stands",
        "The outlined cell looked best in the sweep, and was then played on fresh deals.",
        swept[1] if len(swept) > 1 else "",
        swept[0],
        tuple("" if y is None else str(y) for y in ys),
        tuple(map(str, xs)),
        tuple(tuple(100 * by_place[x, y]["diff"] for x in xs) for y in ys),
        f"Change in {setting.rate}, points",
        0,
        lower_is_better=setting.loses,
        best=(ys.index(best.get("y")), xs.index(best["x"])),
        decimals=2,
    )


def tell_grid(study: Study) -> Story:
    setting, summary, players = Setting(study), study.summary, study.arguments["players"]
    baseline, confirmed, cells = summary["baseline"], study.tables["candidates"], study.tables["cells"]
    finding = f"{setting.where(players, summary['against'])}, the best cell was {summary['best']}"
    if confirmed:
        finding += f". On fresh deals it {against_baseline(confirmed[1], baseline, setting)}."
    else:
        finding += ", but it has not been confirmed on fresh deals, and may only have been lucky."
    ranked = sorted(cells, key=lambda cell: cell["diff"], reverse=not setting.loses)
    shown = 10
    sweep = section(
        "The sweep",
        _heat_map(study, setting),
        candidates_table("The best cell, on fresh deals", confirmed, baseline, setting) if confirmed else None,
        candidates_table(f"The best in the sweep of {listed(summary['swept'])}", ranked[:shown], baseline, setting),
        candidates_table("The other cells", ranked[shown:], baseline, setting, detail=True) if ranked[shown:] else None,
        clause_table(study.tables["clauses"], detail=False),
    )
    fresh = "The best of many cells looks better than it is, so the finding rests on deals that the sweep never saw."
    scope = f"{players} players · {setting.games} a cell"
    return Story(f"Which value {setting.best}?", scope, (finding,), (sweep,), (PAIRING, fresh))
