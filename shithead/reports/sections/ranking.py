"""Options ranked against the best of them, for `swap` and `advise`."""

from collections.abc import Iterator, Sequence

from ...analysis.study import Row, Study
from ..blocks import DataTable, Intervals, Panel
from ..scales import POINTS, RATE, estimate_in, share_of_games
from .chapter import JOINT_INTERVALS, Wording, a_few

MOST_DRAWN = 20
_CUT_SHORT = (
    "Games among networks are cut short after a few of the player's own choices, and the network's estimate of the "
    "chances stands for the result. That takes out most of the luck. {}`--to-end` plays every game out. "
    "For weak opponents, quick games among lowest propose a rival to the best "
    "choice, and the two are played to the end on fresh deals."
)
_ONLY_ESTIMATES = (
    "These are the network's estimates, and can be several points out: the margins cover only the luck of the "
    "deals. To settle a close choice, play the games out with --to-end."
)


def cut_short(study: Study) -> str:
    return _CUT_SHORT.format(
        "" if study.summary.get("depth") else "The intervals do not cover the network's own errors; "
    )


def verdict_on_best(rows: list[Row], names: Sequence[str], wording: Wording) -> str:
    """What follows the advice to take the best: `you then lose 13.7% of games (±0.1). The runner-up…`."""
    share = f"you then {wording.verb.removesuffix('s')} {share_of_games(estimate_in(rows[0], wording.measure))}"
    if len(rows) == 1:
        return f"{share}. There is no other choice."
    if level := [name for name, row in zip(names[1:], rows[1:], strict=True) if not estimate_in(row, "from_best").sign]:
        return f"{share}. But it is too close to call against {a_few(level)}."
    return f"{share}. The runner-up, {names[1]}, {wording.more_or_less(rows[1], 'from_best')}."


def ranking_table(
    header: tuple[str, ...], labels: Sequence[Sequence[str]], rows: list[Row], wording: Wording
) -> DataTable:
    cells: list[tuple[str, ...]] = []
    for label, row in zip(labels, rows, strict=True):
        verdict = "worse" if estimate_in(row, "from_best").sign else "too close to call" if cells else "best"
        cells.append((*label, verdict, RATE.of(row, wording.measure), POINTS.of(row, "from_best")))
    columns = (*header, "Verdict", wording.verb.capitalize(), "From best, points")
    return DataTable("", columns, tuple(cells), text_columns=len(header) + 1)


def ranking_chart(names: Sequence[str], rows: list[Row], wording: Wording) -> Intervals:
    points = [POINTS.point(name, row, "from_best") for name, row in zip(names, rows, strict=True)]
    if len(rows) == 1:
        rate = RATE.point(names[0], rows[0], wording.measure)
        panel = Panel(wording.rate.capitalize(), (rate,), unit="%")
        return Intervals("The only choice", "The line is a 95% interval.", (panel,))
    panel = Panel(f"Change in {wording.rate}, points", tuple(points[1:MOST_DRAWN]), differences=True)
    caption = JOINT_INTERVALS + (f" Only the best {MOST_DRAWN} are drawn." if len(rows) > MOST_DRAWN else "")
    return Intervals(f"How each differs from {names[0]}, on the same deals", caption, (panel,))


def caveats(wording: Wording, key: str) -> Iterator[str]:
    """That the figures are estimates, and that the best choice (in the column `key`) differs against weak players."""
    rows, summary = wording.study.tables.get("against_weak"), wording.study.summary
    if summary.get("horizon") and not summary.get("depth"):  # the judge's margins cover its own error
        yield _ONLY_ESTIMATES
    if rows and rows[0][key] != summary["best"] and estimate_in(rows[1], "from_best").sign:
        worse = f"{summary['best']} {wording.more_or_less(rows[1], 'from_best')}"
        yield f"Against weak opponents, who always lay their lowest card, choose {rows[0][key]}: there {worse}."
