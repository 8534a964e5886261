"""The stories of `sim swap`, for one deal and for the chart."""

from ...analysis.study import Study
from ..blocks import Bullets, HeatMap, Table
from ..scales import POINTS, RATE, estimate_in, size_of
from .ranking import how_often, ranking_chart, ranking_table, standing
from .story import Scope, Story, section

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


def tell(study: Study) -> Story:
    setting, summary, rows = Scope(study), study.summary, study.tables["choices"]
    best, names = rows[0], [row["face_up"] for row in rows]
    claim = f"Put {best['face_up']} face up and keep {best['hand']}: you then {how_often(best, setting)}"
    finding = setting.finding(f"{claim}. {standing(rows, names, setting)}", summary["players"], summary["against"])
    choices = section(
        "Every choice, best first",
        ranking_chart(names, rows, setting),
        ranking_table(("Face up", "Hand"), [(row["face_up"], row["hand"]) for row in rows], rows, setting),
    )
    scope = f"{summary['players']} players · as {summary['strategy']} · {setting.games} each"
    return Story(f"Which of {summary['cards']} go face up?", scope, (finding,), (choices,), (_PAIRING,))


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


def _check_table(study: Study, setting: Scope) -> Table:
    labels = f"{study.summary['strategy']}'s own", "the chart"
    cells = tuple(
        (label, RATE.of(row, setting.measure), POINTS.of(row, "diff"))
        for label, row in zip(labels, study.tables["candidates"], strict=True)
    )
    return Table(
        f"On fresh deals, {setting.games} each", ("Swap", setting.verb.capitalize(), "Difference, points"), cells
    )


def tell_chart(study: Study) -> Story:
    setting, summary, checked = Scope(study), study.summary, study.tables["candidates"]
    claim = "This chart is the best so far, and has not been checked on fresh deals"
    if checked:
        gain = estimate_in(checked[1], "diff")
        claim = f"On fresh deals, the chart is too close to call against {summary['strategy']}'s own swap"
        if gain.sign:
            change = f"{setting.verb} {size_of(gain)} {'more' if gain.sign > 0 else 'less'}"
            claim = f"On fresh deals, {summary['strategy']} {change} with the chart than with its own swap"
    finding = setting.finding(claim, summary["players"], summary["against"])
    advice = tuple(
        f"{row['note'].removesuffix('.')} ({int(100 * row['share'])}%)." for row in study.tables["rules_of_thumb"]
    )
    chart = section(
        "The chart in brief",
        Bullets("Rules of thumb, with how often the chart follows each", advice) if advice else None,
        _heat_map(study),
        _check_table(study, setting) if checked else None,
    )
    scope = f"{summary['players']} players · {summary['deals']:,} deals, from {summary['learning_games']:,} games"
    return Story("Which cards go face up, for every deal?", scope, (finding,), (chart,), (_POOLING,))
