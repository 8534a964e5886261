"""The chapter of `sim tune`."""

from ...analysis.experiments.tune.arena import CIRCLE_COST
from ...analysis.study import Row, Study
from ...sim.words import listed
from ...strategies.lookup import load_strategy
from ..blocks import Bullets, DataTable, Intervals, Paragraph, Section
from ..scales import POINTS, RATE, UNSURE, estimate_in, percent, share_of_games
from .chapter import Chapter, Wording, often_stalls, rates_panel, section
from .compare_section import against_baseline
from .reference_pages import strategy_steps

METHOD = (
    "CMA-ES searched over clauses, their order and thresholds, and the orders of ranks, on new deals in each "
    "generation. Clauses and conditions that earned nothing were then dropped. Every figure shown for the tuned "
    "strategy comes from deals that neither step saw. A part's worth is how much worse the strategy does without it.",
)
_FIELD = (
    "The strategy sat among each opponent in turn. Slow opponents played fewer games and count for less, in the search "
    "and in a part's worth."
)
_STALLS = (
    "A whole table also played each candidate, and a game there that went round in circles counted as "
    f"{CIRCLE_COST} games lost."
)


def _distinguishing_words(row: Row, rows: list[Row]) -> list[str]:
    """The table size and the opponent of this row, each only if the rows differ in it."""
    size = [f"with {row['players']} players"] if len({each["players"] for each in rows}) > 1 else []
    return size + ([f"among {row['against']}"] if len({each.get("against") for each in rows}) > 1 else [])


def fresh_rows(study: Study) -> list[Row]:
    """The rows of a tuned or learned player and its baseline, in pairs. Old results name the opponent only once."""
    rows = study.tables["candidates"] + study.tables.get("good_play", [])
    return [{"against": study.summary.get("against")} | row for row in rows]


def fresh_table(study: Study) -> DataTable:
    wording = Wording(study)
    header = "Strategy", "Among", "Players", wording.verb.capitalize(), "Change, points"
    cells = (
        (row["name"], row["against"], str(row["players"]), RATE.of(row, wording.measure), POINTS.of(row, "diff"))
        for row in fresh_rows(study)
    )
    return DataTable("", header, tuple(cells), text_columns=2)


def findings(study: Study, player: str = "the tuned strategy") -> list[str]:
    wording, rows, claims = Wording(study), fresh_rows(study)[::2], []
    for row in rows:
        subject = ", ".join(filter(None, [" ".join(_distinguishing_words(row, rows)), player]))
        claims.append(
            f"{subject[0].upper()}{subject[1:]} {wording.verb} {share_of_games(estimate_in(row, wording.measure))}."
            f" It {against_baseline(row, study.summary['baseline'], wording)}."
        )
    if any(wording.is_better(row) is False for row in study.tables.get("good_play", ())):
        claims.append("Fitting it to this field has made it worse against good players.")
    return claims


def steps_of(study: Study, title: str = "The tuned strategy, step by step") -> Bullets:
    return strategy_steps(title, load_strategy(study.summary["tuned"]), study.rules)


def _part_in_words(study: Study, place: int) -> str:
    """A part may be there only to keep games from going round in circles."""
    without = study.summary.get("self_play_unfinished_without")
    stall_rate = without[place] if without else None
    words = str(study.tables["worth"][place]["clause"])
    if stall_rate and stall_rate > 2 * study.summary["self_play_unfinished_high"]:
        return f"{words} Without this, {percent(stall_rate)} of games at a table of it never end."
    return words


def worth_section(study: Study) -> Section:
    ranked = sorted(enumerate(study.tables["worth"]), key=lambda each: -each[1]["worth"])
    cells = ((_part_in_words(study, place), POINTS.marked(row, "worth")) for place, row in ranked)
    note = f"How many points worse the {Wording(study).rate} is without that part alone. {UNSURE} is too close to call."
    stalls = estimate_in(study.summary, "self_play_unfinished_rate")
    caution = (
        f"When the whole table plays it to the letter, {share_of_games(stalls)} go round in circles until the limit on "
        "turns. If you meet the same position twice, vary your move."
    )
    return section(
        "What each part of the tuned strategy is worth",
        DataTable("", ("Part", "Worth, points"), tuple(cells), note) if ranked else None,
        Paragraph(caution) if often_stalls(study) else None,
    )


def chapter(study: Study) -> Chapter:
    wording, sizes, against = Wording(study), study.arguments["players"], study.summary["against"]
    rows, panels = fresh_rows(study), []
    for pair in zip(rows[::2], rows[1::2], strict=True):
        size, opponent, names = pair[0]["players"], pair[0]["against"], [row["name"] for row in pair]
        panels.append(rates_panel(f"{size} players, among {opponent}", names, pair, wording.measure, 1 / size))
    chart = Intervals("One player among each field", "Lines are 95% intervals.", tuple(panels))
    result = section("On fresh deals", chart, fresh_table(study))
    scope = f"{listed(sizes)} players, against {against} · a search of {study.summary['search_games']:,} games"
    sections = result, section("How to play it", steps_of(study)), worth_section(study)
    applies = {_FIELD: isinstance(study.arguments["against"], list), _STALLS: study.arguments.get("revision", 1) > 1}
    method = (*METHOD, *(words for words in applies if applies[words]))
    return Chapter("What is the best strategy here?", scope, tuple(findings(study)), sections, method)
