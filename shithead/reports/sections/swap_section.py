"""The chapters of `sim swap`, for one deal and for the chart."""

from ...analysis.study import Study
from ..blocks import Bullets, DataTable, HeatMap
from ..scales import POINTS, RATE, estimate_in
from .chapter import Chapter, Wording, section
from .ranking import caveats, cut_short, ranking_chart, ranking_table, verdict_on_best

_PAIRING = (
    "The player was dealt these cards in every game, and the rest of the pack was shuffled. Every choice was played on "
    "the same shuffles, so differences are paired. Their intervals are widened (Bonferroni) for every pair of choices, "
    "because the best was picked afterwards; its own rate may be a little flattering."
)
_POOLING = (
    "The chart was learned in rounds, each playing several charts on the same shuffles: random ones first, then the "
    "best few so far. One deal comes up too seldom to rank its own choices, so a ridge regression pools the "
    "differences over all deals, by features such as the copies of each rank face up and in hand. The gain is "
    "measured on deals that the learning never saw. The rules of thumb describe the chart; none was tested alone."
)


def chapter(study: Study) -> Chapter:
    wording, summary, rows = Wording(study), study.summary, study.tables["choices"]
    best, names = rows[0], [row["face_up"] for row in rows]
    finding = f"Put {best['face_up']} face up and keep {best['hand']}: {verdict_on_best(rows, names, wording)}"
    choices = section(
        "Every choice, best first",
        ranking_chart(names, rows, wording),
        ranking_table(("Face up", "Hand"), [(row["face_up"], row["hand"]) for row in rows], rows, wording),
    )
    scope = (
        f"{summary['players']} players, as {summary['strategy']} against {summary['against']} · {wording.games} each"
    )
    findings, method = (finding, *caveats(wording, "face_up")), [_PAIRING]
    if summary.get("horizon"):
        scope, method = (
            f"{scope}, judged by the network after {summary['horizon']} choices",
            [*method, cut_short(study)],
        )
    return Chapter(f"Which of {summary['cards']} go face up?", scope, findings, (choices,), tuple(method))


def _heat_map(study: Study) -> HeatMap:
    shares = {(row["copies"], row["rank"]): 100 * row["face_up_share"] for row in study.tables["ranks"]}
    counts, ranks = (tuple(dict.fromkeys(keys)) for keys in zip(*shares, strict=True))
    return HeatMap(
        "How often the chart puts a card face up",
        "By rank, and by the copies of it that you were dealt.",
        "Copies dealt",
        "Rank",
        tuple(map(str, counts)),
        ranks,
        tuple(tuple(shares.get((count, rank)) for rank in ranks) for count in counts),
        "Cards that go face up",
        50,
        lower_is_better=False,
        unit="%",
        decimals=0,
        ends=("in hand", "face up"),
    )


def _check_table(study: Study, wording: Wording) -> DataTable:
    labels = f"{study.summary['strategy']}'s own", "the chart"
    cells = tuple(
        (label, RATE.of(row, wording.measure), POINTS.of(row, "diff"))
        for label, row in zip(labels, study.tables["candidates"], strict=True)
    )
    header = "Swap", wording.verb.capitalize(), "Difference, points"
    return DataTable(f"On fresh deals, {wording.games} each", header, cells)


def chart_chapter(study: Study) -> Chapter:
    wording, summary, checked = Wording(study), study.summary, study.tables["candidates"]
    if not checked:
        finding = "This chart is the best so far, and has not been checked on fresh deals."
    elif estimate_in(checked[1], "diff").sign:
        finding = (
            f"Following the chart, {summary['strategy']} {wording.more_or_less(checked[1])} than with its own swap."
        )
    else:
        finding = f"It is too close to call whether the chart beats {summary['strategy']}'s own swap."
    advice = tuple(
        f"{row['note'].removesuffix('.')} ({int(100 * row['share'])}%)." for row in study.tables["rules_of_thumb"]
    )
    chart = section(
        "The chart in brief",
        Bullets("Rules of thumb, with how often the chart follows each", advice) if advice else None,
        _heat_map(study),
        _check_table(study, wording) if checked else None,
    )
    effort = f"{summary['deals']:,} deals, from {summary['learning_games']:,} games"
    scope = f"{summary['players']} players, against {summary['against']} · {effort}"
    return Chapter("Which cards go face up, for every deal?", scope, (finding,), (chart,), (_POOLING,))
