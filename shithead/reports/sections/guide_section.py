"""The chapter of `sim guide`: the sections of its experiments, in the order in which a player would ask."""

from dataclasses import replace

from ...analysis.experiments.guide.playbook_search import WORTH_LEARNING
from ...analysis.study import Study, parts_of
from ...sim.rules.rule_sheet import explain_rules
from ..blocks import Bullets, DataTable, Intervals, Paragraph, Section
from ..scales import AMOUNT, POINTS, UNSURE
from . import compare_section as compare
from . import luck_section as luck
from . import maxims_section as maxims
from . import run_section as run
from . import sheet_section as sheet
from . import stages_section as stages
from . import tune_section as tune
from .chapter import Chapter, Wording, section

_QUESTIONS = {"swap": "What to put face up", "tens": "When to spend a ten", "pickup": "When to pick up"}
_TITLE = "How should we play at this table?"
_TERMS = (
    "The pages from here on are for the curious. A point is one game in a hundred. The casual player goes by the name "
    "“lowest”, and the good one by “{good}”."
)


def _is_worth_learning(study: Study) -> bool:
    """Whether the best choice beats the usual one by enough to be worth learning."""
    best = study.tables["candidates"][0]
    return bool(Wording(study).is_better(best)) and abs(best["diff"]) >= WORTH_LEARNING


def _answer(study: Study, axis: str) -> str:
    choice = study.tables["candidates"][0]["name"] if _is_worth_learning(study) else study.summary["baseline"]
    return f"{_QUESTIONS[axis]}: {compare.meanings(study)[choice]}."


def _axis_finding(study: Study, axis: str) -> str:
    wording, best = Wording(study), study.tables["candidates"][0]
    if _is_worth_learning(study):
        return f"{_answer(study, axis)} That {compare.against_baseline(best, 'the usual way', wording)}."
    return f"{_answer(study, axis)} No other choice is shown to gain even {100 * WORTH_LEARNING:g} points."


def _one_page(wording: Wording, comparisons: dict[str, Study], tuning: Study | None) -> Section:
    sheet = tuple(f"{heading}: {' '.join(sentences)}" for heading, sentences in explain_rules(wording.rules).items())
    answers = tuple(_answer(study, axis) for axis, study in comparisons.items())
    return section(
        "How to play, on one page",
        Bullets(f"The rules: {wording.rules.name}", sheet),
        Bullets("If you always lay your lowest card", answers) if answers else None,
        tune.steps_of(tuning) if tuning else None,
        own_page=True,
    )


def _axis_section(study: Study, axis: str) -> Section:
    wording, rows, usual = Wording(study), study.tables["candidates"], study.summary["baseline"]
    panel = compare.forest(rows, usual, wording)
    panel = replace(panel, points=tuple(replace(point, strategy=None) for point in panel.points))
    table = compare.candidates_table("", rows, usual, wording)
    cells = tuple((f"{name}: {compare.meanings(study)[name]}", *figures) for name, *figures in table.rows)
    return section(
        _QUESTIONS[axis],
        Intervals(f"Each choice against the usual one, {usual}", compare.forest_caption(wording), (panel,)),
        replace(table, header=("Choice", *table.header[1:]), rows=cells),
    )


def _unfinished(study: Study) -> list[str]:
    stalled, games = study.summary["unfinished"], study.summary["total_games"]
    if not stalled:
        return []
    cost = "all who still held cards count as losers" if Wording(study).loses else "nobody won them"
    return [f"Of the {games:,} games measured, {stalled:,} reached the limit on turns; {cost}."]


def _about_the_table(parts: dict[str, Study]) -> tuple[list[str], list[Section]]:
    """The findings and sections on seats, length, luck and the common advice."""
    study = parts["run"]
    wording, summary = Wording(study), study.summary
    findings = [f"{run.places_claim(study, wording)} By custom the last loser deals."]
    sections = [run.place_section(study, wording), run.length_section(study)]
    if summary["mean_turns"] is not None:
        turns = AMOUNT.of(summary, "mean_turns")
        findings.append(f"A game takes {turns} turns, and 99 in 100 end within {summary['p99_turns']:,}.")
    if "luck" in parts:
        findings += luck.findings(parts["luck"])
        sections.append(luck.luck_section(parts["luck"]))
    if "maxims" in parts:
        findings.append(maxims.finding(parts["maxims"]))
        sections.append(maxims.advice_section(parts["maxims"], parts.get("retest")))
    return findings, sections


def _other_ways(parts: dict[str, Study]) -> Section:
    """Every simple choice in one table."""
    cells = tuple(
        (f"{_QUESTIONS[axis]}: {compare.meanings(parts[axis])[row['name']]}", POINTS.marked(row, "diff"))
        for axis in _QUESTIONS
        if axis in parts
        for row in parts[axis].tables["candidates"]
        if row["name"] != parts[axis].summary["baseline"]
    )
    note = (
        f"Each was tried alone by a casual player, against {parts['tens'].arguments['against']['name']} only, so it "
        f"says little of the same choice in good play. {UNSURE} is too close to call."
    )
    header = "Choice", f"Change in {Wording(parts['tens']).rate}, points"
    return section("Other simple ways to play", DataTable("", header, cells, note))


def _tuned_section(study: Study) -> Section:
    about = (
        f"Another search, against {study.summary['against']} alone, made a strategy for a computer to follow. How "
        f"often it {Wording(study).verb} is in the evidence for the sheet. The command that makes a guide also "
        "writes it as a file, with each step explained, which sim compare and sim run can play."
    )
    return section("The tuned strategy", Paragraph(about))


def _without_detail(whole: Section) -> Section:
    """A table that repeats its chart is left to the stored result."""
    return section(whole.title, *(each for each in whole.blocks if not (isinstance(each, DataTable) and each.detail)))


def _sheet_alone(study: Study, part: Study) -> Chapter:
    findings, screen = (sheet.headline(part), *sheet.against_steady(part)), (section("", sheet.screen_table(part)),)
    scope = f"{study.arguments['players']} players"
    return Chapter(_TITLE, scope, findings, (sheet.front_page(part),), sheet.method(part), screen, False)


def _with_sheet(study: Study, parts: dict[str, Study]) -> Chapter:
    alone = _sheet_alone(study, parts["sheet"])
    if len(parts) == 1:
        return alone
    findings, about_the_table = _about_the_table(parts)
    terms = Paragraph(_TERMS.format(good=parts["sheet"].arguments["good"]["name"]))
    by_stage = parts.get("stages")
    sections = (
        *alone.sections,
        sheet.examples(parts["sheet"]),
        section("Also worth knowing", terms, Bullets("", tuple(findings))),
        stages.stages_section(by_stage) if by_stage else None,
        sheet.evidence(parts["sheet"]),
        *map(_without_detail, about_the_table[::-1]),
        _other_ways(parts),
        _tuned_section(parts["tune"]),
    )
    return replace(
        alone,
        findings=(*alone.findings, *(stages.findings(by_stage) if by_stage else ()), *findings),
        sections=tuple(filter(None, sections)),
        method=(*alone.method, compare.PAIRING, *luck.METHOD, *_unfinished(study)),
    )


def _without_sheet(study: Study, parts: dict[str, Study]) -> Chapter:
    """The chapter of a guide that was interrupted, or stored by a release that made none."""
    wording = Wording(study)
    comparisons = {axis: parts[axis] for axis in _QUESTIONS if axis in parts}
    findings = [_axis_finding(comparison, axis) for axis, comparison in comparisons.items()]
    sections = [_one_page(wording, comparisons, parts.get("tune"))]
    sections += [_axis_section(comparison, axis) for axis, comparison in comparisons.items()]
    if "tune" in parts:
        findings += tune.findings(parts["tune"])
        sections.append(tune.worth_section(parts["tune"]))
    more_findings, more_sections = _about_the_table(parts)
    against = study.arguments["against"]["name"]
    scope = f"{study.arguments['players']} players, against {against} · {wording.games} for each choice"
    screen = (section("", tune.steps_of(parts["tune"]) if "tune" in parts else None),)
    method = (compare.PAIRING, *tune.METHOD, *luck.METHOD, *_unfinished(study))
    return Chapter(_TITLE, scope, (*findings, *more_findings), (*sections, *more_sections), method, screen)


def chapter(study: Study) -> Chapter:
    parts = parts_of(study)
    return (_with_sheet if "sheet" in parts else _without_sheet)(study, parts)
