"""The chapter of `sim run`."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from ...analysis.rates import as_cost
from ...analysis.study import Row, Study
from ...sim.words import counted
from ..blocks import DataTable, Histogram, Intervals, Paragraph, Section
from ..scales import AMOUNT, RATE, estimate_in, percent, share_of_games
from .chapter import Chapter, Wording, a_few, clause_table, level_with_best, rates_panel, section

_VERDICTS = {0: "too close to call", 1: "a disadvantage", -1: "an advantage"}


def _rates_table(title: str, first: str, labels: Sequence[str], rows: list[Row], wording: Wording) -> DataTable:
    columns = {"Loses": "loss_rate", "Out first": "win_rate"} if wording.loses else {"Wins": "win_rate"}
    cells = (
        (label, *(RATE.of(row, name) for name in columns.values())) for label, row in zip(labels, rows, strict=True)
    )
    return DataTable(title, (first, *columns), tuple(cells))


def _fair_share(study: Study, measure: str) -> float:
    """The mean over the seats. It is 1/n unless games were unfinished, which have several losers."""
    return fmean(row[measure] for row in study.tables["seats"])


def _strategy_claim(rows: list[Row], wording: Wording) -> str:
    best, worst, fair = rows[0], rows[-1], percent(_fair_share(wording.study, wording.measure))
    share, level = share_of_games(estimate_in(best, wording.measure)), level_with_best(rows)
    if len(rows) == 1:
        return f"With everyone playing alike, each {wording.verb} {share}."
    if len(level) == 1:
        claim = f"Play {best['name']}: it {wording.verb} {share}, where a fair share is {fair}"
    else:
        claim = f"It is too close to call whether {a_few(level, joiner='or')} {wording.does_best}"
    if worst["name"] not in level:
        claim += f". At the other end, {worst['name']} {wording.verb} {RATE.of(worst, wording.measure)}"
    return f"{claim}."


def _place_verdict(row: Row, wording: Wording, *, is_biased: bool = False) -> str:
    """By whether a place's rate is shown to be over the fair share or under it."""
    estimate, fair = estimate_in(row, wording.measure), _fair_share(wording.study, wording.measure)
    side = ((estimate.low or 0) > fair) - ((estimate.high or 0) < fair)
    if side and is_biased:
        return f"{'over' if side > 0 else 'under'} its share, which also reflects who tends to lead"
    return _VERDICTS[int(as_cost(wording.rules, side))]


def place_section(study: Study, wording: Wording) -> Section:
    seats, from_lead, players = study.tables["seats"], study.tables["from_lead"], study.summary["players"]
    seat_labels = [f"{row['seat']}, dealer" if row["seat"] == players - 1 else str(row["seat"]) for row in seats]
    lead_labels = [f"{row['offset']} after" if row["offset"] else "leader" for row in from_lead]
    fair = _fair_share(study, wording.measure)
    panels = (
        rates_panel("By seat", [f"seat {label}" for label in seat_labels], seats, wording.measure, fair),
        rates_panel("From the leader", lead_labels, from_lead, wording.measure, fair),
    )
    caption = "Seats count clockwise from the dealer's left; the leader lays first. Lines are 95% intervals."
    return section(
        "Does it matter where you sit?",
        Intervals(f"{wording.rate.capitalize()} by seat, and by place after the leader", caption, panels),
        _rates_table("", "Seat", seat_labels, seats, wording),
        _rates_table("", "From lead", lead_labels, from_lead, wording),
    )


def length_section(study: Study) -> Section:
    summary, lengths = study.summary, study.tables["lengths"]
    if not lengths:
        return section("How long games run", Paragraph("No game finished within the limit on turns."))
    stalled = f"{counted(summary['unfinished'], 'game')} did not finish." if summary["unfinished"] else "All finished."
    chart = Histogram(
        "The spread of game length",
        "Finished games only. Every lay, pickup and flip is one turn.",
        "Turns",
        tuple(row["turns"] for row in lengths),
        tuple(row["games"] for row in lengths),
        (("median", summary["median_turns"]), ("99th percentile", summary["p99_turns"])),
    )
    words = (
        f"A game takes {AMOUNT.of(summary, 'mean_turns')} turns (median {summary['median_turns']:,}, 99th percentile "
        f"{summary['p99_turns']:,}), with {AMOUNT.of(summary, 'mean_pickups')} pickups and "
        f"{AMOUNT.of(summary, 'mean_burns')} burns. {stalled}"
    )
    return section("How long games run", Paragraph(words), chart)


def places_claim(study: Study, wording: Wording) -> str:
    leader, dealer = study.tables["from_lead"][0], study.tables["seats"][-1]
    by_lowest, is_mixed = study.rules.lead.startswith("lowest"), len(study.tables["strategies"]) > 1
    # One swap may win the lead more often than another.
    on_leader = _place_verdict(leader, wording, is_biased=by_lowest and is_mixed)
    # Where no seat has a better claim to the lead, a test could only mistake chance for an effect.
    is_even = study.rules.lead == "random" or (by_lowest and study.rules.lead_ties == "random")
    on_dealer = "these rules treat all seats alike" if is_even else _place_verdict(dealer, wording)
    return (
        f"The leader {wording.verb} {RATE.of(leader, wording.measure)} ({on_leader}) and "
        f"the dealer {wording.verb} {RATE.of(dealer, wording.measure)} ({on_dealer})."
    )


def chapter(study: Study) -> Chapter:
    wording, players = Wording(study), study.summary["players"]
    rows = sorted(study.tables["strategies"], key=lambda row: as_cost(wording.rules, row[wording.measure]))
    names = [f"{row['name']} (×{row['seats']})" if row["seats"] > 1 else row["name"] for row in rows]
    titles = ({"loss_rate": "Being left with cards"} if wording.loses else {}) | {"win_rate": "Going out first"}
    panels = (rates_panel(titles[measure], names, rows, measure, _fair_share(study, measure)) for measure in titles)
    title = "Who loses at this table?" if wording.loses else "Who wins at this table?"
    caption = "For one seat playing that strategy. Lines are 95% intervals."
    by_strategy = section(
        "How each strategy fares",
        Intervals("Each strategy against the fair share", caption, tuple(panels)),
        _rates_table("", "Strategy", names, rows, wording),
    )
    findings = _strategy_claim(rows, wording), places_claim(study, wording)
    sections = [by_strategy, place_section(study, wording), length_section(study)]
    if clauses := clause_table(study.tables["clauses"], detail=True):
        sections.append(section("What the strategies did", clauses))
    # These tables name themselves in their first column, and the screen is short of lines.
    screen = tuple(replace(each, title="") for each in sections)
    scope = f"{players} players, {wording.line_up} · {wording.games}"
    return Chapter(title, scope, findings, tuple(sections), screen=screen)
