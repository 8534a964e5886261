"""The story of `sim run`."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from ...analysis.rates import as_cost
from ...analysis.study import Row, Study
from ...sim.words import counted
from ..blocks import Histogram, Intervals, Panel, Paragraph, Section, Table
from ..scales import AMOUNT, RATE, estimate_in, percent, share_of_games
from .story import Scope, Story, a_few, clause_table, level_with_best, section

_VERDICTS = {0: "too close to call", 1: "a disadvantage", -1: "an advantage"}


def _rates_table(title: str, first: str, labels: Sequence[str], rows: list[Row], setting: Scope) -> Table:
    columns = {"Loses": "loss_rate", "Out first": "win_rate"} if setting.loses else {"Wins": "win_rate"}
    cells = (
        (label, *(RATE.of(row, name) for name in columns.values())) for label, row in zip(labels, rows, strict=True)
    )
    return Table(title, (first, *columns), tuple(cells))


def _fair_share(study: Study, measure: str) -> float:
    """The mean over the seats. It is 1/n unless games were unfinished, which have several losers."""
    return fmean(row[measure] for row in study.tables["seats"])


def _rates_panel(title: str, labels: Sequence[str], rows: list[Row], measure: str, fair: float) -> Panel:
    points = (RATE.point(label, row, measure, row.get("name")) for label, row in zip(labels, rows, strict=True))
    axis = "Games lost" if measure == "loss_rate" else "Games out first"
    return Panel(axis, tuple(points), title, 100 * fair, "fair share", "%")


def _strategy_claim(rows: list[Row], setting: Scope) -> str:
    best, worst, fair = rows[0], rows[-1], percent(_fair_share(setting.study, setting.measure))
    share, level = share_of_games(estimate_in(best, setting.measure)), level_with_best(rows)
    if len(rows) == 1:
        return f"With everyone playing alike, each {setting.verb} {share}"
    if len(level) == 1:
        claim = f"The best strategy is {best['name']}: it {setting.verb} {share}, where a fair share is {fair}"
    else:
        claim = f"It is too close to call whether {a_few(level, joiner='or')} {setting.best}"
    if worst["name"] in level:
        return claim
    return f"{claim}; {worst['name']} {setting.verb} {RATE.of(worst, setting.measure)}"


def _side(row: Row, setting: Scope) -> int:
    """Whether a place's rate is shown to be over the fair share (1) or under it (-1)."""
    estimate, fair = estimate_in(row, setting.measure), _fair_share(setting.study, setting.measure)
    return ((estimate.low or 0) > fair) - ((estimate.high or 0) < fair)


def _leader_verdict(row: Row, setting: Scope) -> str:
    side, is_mixed = _side(row, setting), len(setting.study.tables["strategies"]) > 1
    if side and is_mixed and setting.rules.lead.startswith("lowest"):  # one swap may win the lead more than another
        return f"{'over' if side > 0 else 'under'} its share, which also reflects who tends to lead"
    return _VERDICTS[int(as_cost(setting.rules, side))]


def _dealer_verdict(row: Row, setting: Scope) -> str:
    """Where no seat has a better claim to the lead, a test could only mistake chance for an effect."""
    lead = setting.rules.lead
    if lead == "random" or (lead.startswith("lowest") and setting.rules.lead_ties == "random"):
        return "these rules treat all seats alike"
    return _VERDICTS[int(as_cost(setting.rules, _side(row, setting)))]


def place_section(study: Study, setting: Scope) -> Section:
    seats, from_lead, players = study.tables["seats"], study.tables["from_lead"], study.summary["players"]
    seat_labels = [f"{row['seat']}{', dealer' * (row['seat'] == players - 1)}" for row in seats]
    lead_labels = [f"{row['offset']} after" if row["offset"] else "leader" for row in from_lead]
    fair = _fair_share(study, setting.measure)
    panels = (
        _rates_panel("By seat", [f"seat {label}" for label in seat_labels], seats, setting.measure, fair),
        _rates_panel("From the leader", lead_labels, from_lead, setting.measure, fair),
    )
    caption = "Seats count clockwise from the dealer's left; the leader lays first. Lines are 95% intervals."
    return section(
        "Does it matter where you sit?",
        Intervals(f"{setting.rate.capitalize()} by seat, and by place after the leader", caption, panels),
        _rates_table("", "Seat", seat_labels, seats, setting),
        _rates_table("", "From lead", lead_labels, from_lead, setting),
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


def places_claim(study: Study, setting: Scope) -> str:
    leader, dealer = study.tables["from_lead"][0], study.tables["seats"][-1]
    return (
        f"The leader {setting.verb} {RATE.of(leader, setting.measure)} ({_leader_verdict(leader, setting)}) and "
        f"the dealer {setting.verb} {RATE.of(dealer, setting.measure)} ({_dealer_verdict(dealer, setting)})"
    )


def tell(study: Study) -> Story:
    setting, players = Scope(study), study.summary["players"]
    rows = sorted(study.tables["strategies"], key=lambda row: as_cost(setting.rules, row[setting.measure]))
    names = [row["name"] + f" (×{row['seats']})" * (row["seats"] > 1) for row in rows]
    panels = [_rates_panel("Going out first", names, rows, "win_rate", _fair_share(study, "win_rate"))]
    if setting.loses:
        panels.insert(
            0, _rates_panel("Being left with cards", names, rows, "loss_rate", _fair_share(study, "loss_rate"))
        )
    title = "Who loses at this table?" if setting.loses else "Who wins at this table?"
    caption = "For one seat playing that strategy. Lines are 95% intervals."
    by_strategy = section(
        "How each strategy fares",
        Intervals("Each strategy against the fair share", caption, tuple(panels)),
        _rates_table("", "Strategy", names, rows, setting),
    )
    findings = (
        setting.finding(_strategy_claim(rows, setting), players),
        setting.finding(places_claim(study, setting), players),
    )
    sections = [by_strategy, place_section(study, setting), length_section(study)]
    if clauses := clause_table(study.tables["clauses"], detail=True):
        sections.append(section("What the strategies did", clauses))
    # These tables name themselves in their first column, and the screen is short of lines.
    screen = tuple(replace(each, title="") for each in sections)
    return Story(title, f"{players} players · {setting.games}", findings, tuple(sections), screen=screen)
