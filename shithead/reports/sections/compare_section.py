"""The chapters of `sim compare`, with and without `--grid`."""

from ...analysis.study import Row, Study
from ...sim.words import counted, listed
from ..blocks import DataTable, HeatMap, Intervals, Panel, Paragraph
from ..scales import POINTS, RATE, estimate_in
from .chapter import JOINT_INTERVALS, Chapter, Wording, a_few, by_table_size, clause_table, level_with_best, section

PAIRING = (
    "Every candidate sat in the same seat with the same cards on each deal, so differences are paired. Their intervals "
    "are widened (Bonferroni) so that all hold together 95% of the time."
)
_BEYOND_HABITS = "These are simple habits. `sim swap --chart` learns the best choice for every deal."
_WAYS = {"swap": "to swap", "tens": "to spend a ten", "pickup": "to pick up", "play": "to lay your cards"}
_WAYS |= {"stack": "to stack", "call": "to call", "target": "to aim an attack", "answer": "to answer an attack"}
_WAYS |= {"jump": "to jump in", "flip": "to play face-down cards", "take_copies": "to take cards with the pile"}
_WAYS |= {"joker": "to spend a joker", "joker_as": "to name a joker", "joker_with": "to add a joker to a lay"}
_WAYS |= {"fours": "to lay four of a kind", "direction": "to choose the direction", "nobody": "to aim at nobody"}
_VERDICTS = {True: "better", False: "worse", None: "too close to call"}


def _verdict(row: Row, baseline: str, wording: Wording) -> str:
    if row["name"] == baseline:
        return "baseline"
    return "same play" if row["diff_low"] == row["diff_high"] else _VERDICTS[wording.is_better(row)]


def against_baseline(row: Row, baseline: str, wording: Wording) -> str:
    """`loses 5.9 points (±0.2) more than lowest`."""
    difference = estimate_in(row, "diff")
    if difference.low == difference.high == 0:
        return f"plays just as {baseline} does"
    if not difference.sign:
        return f"is too close to call against {baseline} ({POINTS.cell(difference)} points)"
    return f"{wording.more_or_less(row)} than {baseline}"


def meanings(study: Study) -> dict[str, str]:
    return {choice["name"]: choice["description"] for choice in study.arguments["candidates"]}


def _in_sentence(name: str, study: Study) -> str:
    """A choice on an axis goes by its own name in a sentence: “pairs”, not lowest,swap=pairs."""
    if not (axis := study.arguments["axis"]):
        return name
    return f"{name}'s own way" if name == study.summary["baseline"] else f"“{name.rpartition(f',{axis}=')[2]}”"


def _finding(rows: list[Row], wording: Wording) -> str:
    """In lower case, since the table size may come first."""
    study, best, worst = wording.study, rows[0], rows[-1]
    usual, level = (
        _in_sentence(study.summary["baseline"], study),
        [_in_sentence(name, study) for name in level_with_best(rows)],
    )
    gain = against_baseline(best, usual, wording)
    if all(row["diff_low"] == row["diff_high"] for row in rows):
        return "there is nothing to choose: the candidates play exactly alike."
    if len(level) > 1:
        claim = f"first place is too close to call between {a_few(level)}"
        claim += f"; {level[0]} {gain}." if wording.is_better(best) else "."
    elif best["name"] == study.summary["baseline"]:
        rival = _in_sentence(rows[1]["name"], study)
        claim = f"stay with {usual}: its nearest rival, {rival}, {wording.more_or_less(rows[1])}."
    elif axis := study.arguments["axis"]:
        claim = f"the best way {_WAYS[axis]} is {level[0]}: {meanings(study)[best['name']]}. It {gain}."
    else:
        claim = f"play {level[0]}: it {gain}."
    if len(rows) > 2 and wording.is_better(worst) is False:
        claim += f" In last place, {_in_sentence(worst['name'], study)} {against_baseline(worst, usual, wording)}."
    return claim


def candidates_table(
    title: str, rows: list[Row], baseline: str, wording: Wording, *, detail: bool = False
) -> DataTable:
    cells = (
        (row["name"], _verdict(row, baseline, wording), RATE.of(row, wording.measure), POINTS.of(row, "diff"))
        for row in rows
    )
    header = ("Strategy", "Verdict", wording.verb.capitalize(), "Change, points")
    return DataTable(title, header, tuple(cells), text_columns=2, detail=detail)


def forest(rows: list[Row], baseline: str, wording: Wording, title: str = "") -> Panel:
    points = tuple(POINTS.point(row["name"], row, "diff", row["name"]) for row in rows if row["name"] != baseline)
    return Panel(f"Change in {wording.rate}, points", points, title, differences=True)


def forest_caption(wording: Wording) -> str:
    side = "Left" if wording.loses else "Right"
    return f"{side} of zero is better. {JOINT_INTERVALS}"


def _findings(by_size: dict[int, list[Row]], wording: Wording) -> tuple[str, ...]:
    claims = {size: _finding(rows, wording) for size, rows in by_size.items()}
    if len(claims) == 1:
        return tuple(claim[0].upper() + claim[1:] for claim in claims.values())
    first, *others = map(level_with_best, by_size.values())
    overall = "The best choice depends on the size of the table."
    if everywhere := [_in_sentence(name, wording.study) for name in first if all(name in level for level in others)]:
        overall = f"The answer holds at every size tried: nothing is shown to beat {a_few(everywhere, joiner='or')}."
    return overall, *(f"With {size} players, {claim}" for size, claim in claims.items())


def chapter(study: Study) -> Chapter:
    wording, baseline, by_size = Wording(study), study.summary["baseline"], by_table_size(study.tables["candidates"])
    titles = {size: f"{size} players" if len(by_size) > 1 else "" for size in by_size}
    panels = tuple(forest(rows, baseline, wording, titles[size]) for size, rows in by_size.items())
    axis = study.arguments["axis"]
    ranking = section(
        f"The {axis} choices, best first" if axis else "The candidates, best first",
        Intervals(f"How each differs from {baseline}, on the same deals", forest_caption(wording), panels),
        *(candidates_table(titles[size], rows, baseline, wording) for size, rows in by_size.items()),
        clause_table(study.tables["clauses"], detail=False),
        Paragraph(_BEYOND_HABITS) if axis == "swap" else None,
    )
    title = f"Which {f'{axis} choice' if axis else 'strategy'} {wording.does_best}?"
    scope = f"{listed(by_size)} players, against {study.summary['against']} · {wording.games} each"
    return Chapter(title, scope, _findings(by_size, wording), (ranking,), (PAIRING,))


def _heat_map(study: Study, wording: Wording) -> HeatMap:
    cells = study.tables["cells"]
    swept = [label.removesuffix(" N") for label in study.summary["swept"]]  # the numbers beside it finish the label
    xs, ys = (list(dict.fromkeys(cell.get(key) for cell in cells)) for key in "xy")
    by_place = {(cell["x"], cell.get("y")): cell for cell in cells}
    best = next(cell for cell in cells if cell["name"] == study.summary["best"])
    return HeatMap(
        f"How each value changes the {wording.rate} of {study.summary['baseline']}",
        "The outlined cell looked best in the sweep.",
        swept[1] if len(swept) > 1 else "",
        swept[0],
        tuple("" if y is None else str(y) for y in ys),
        tuple(map(str, xs)),
        tuple(tuple(100 * by_place[x, y]["diff"] for x in xs) for y in ys),
        f"Change in {wording.rate}, points",
        0,
        lower_is_better=wording.loses,
        best=(ys.index(best.get("y")), xs.index(best["x"])),
        decimals=2,
    )


def grid_chapter(study: Study) -> Chapter:
    wording, summary, players = Wording(study), study.summary, study.arguments["players"]
    baseline, confirmed, cells = summary["baseline"], study.tables["candidates"], study.tables["cells"]
    finding = f"Of the values tried, {summary['best']} did best"
    if confirmed:
        finding += f". On fresh deals it {against_baseline(confirmed[1], baseline, wording)}."
    else:
        finding += ", but it has not been confirmed on fresh deals, and may only have been lucky."
    fresh_title = f"The best cell, on {counted(summary['fresh_games'], 'fresh deal')}"
    ranked = sorted(cells, key=lambda cell: cell["diff"], reverse=not wording.loses)
    shown = 10
    sweep = section(
        "The sweep",
        _heat_map(study, wording),
        candidates_table(fresh_title, confirmed, baseline, wording) if confirmed else None,
        candidates_table(f"The best in the sweep of {listed(summary['swept'])}", ranked[:shown], baseline, wording),
        candidates_table("The other cells", ranked[shown:], baseline, wording, detail=True) if ranked[shown:] else None,
        clause_table(study.tables["clauses"], detail=False),
    )
    fresh = "The best of many cells looks better than it is, so the finding rests on deals that the sweep never saw."
    scope = f"{players} players, against {summary['against']} · {wording.games} a cell"
    return Chapter(f"Which value {wording.does_best}?", scope, (finding,), (sweep,), (PAIRING, fresh))
