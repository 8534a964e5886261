"""The chapter of `sim guide`: the sections of its experiments, in the order in which a player would ask."""

from dataclasses import replace

from ...analysis.experiments.guide.guide import parts_of
from ...analysis.study import Study
from ...sim.rules.rule_sheet import explain_rules
from ..blocks import Bullets, Intervals, Section
from ..scales import AMOUNT
from . import compare_section as compare
from . import luck_section as luck
from . import maxims_section as maxims
from . import run_section as run
from . import tune_section as tune
from .chapter import Chapter, Wording, section

WORTH_LEARNING = 0.001
_QUESTIONS = {"swap": "What to put face up", "tens": "When to spend a ten", "pickup": "When to pick up"}


def _pays(study: Study) -> bool:
    """Whether the best choice beats the usual one by enough to be worth learning."""
    best = study.tables["candidates"][0]
    return bool(Wording(study).is_better(best)) and abs(best["diff"]) >= WORTH_LEARNING


def _answer(study: Study, axis: str) -> str:
    choice = study.tables["candidates"][0]["name"] if _pays(study) else study.summary["baseline"]
    return f"{_QUESTIONS[axis]}: {compare.meanings(study)[choice]}."


def _axis_finding(study: Study, axis: str) -> str:
    wording, best = Wording(study), study.tables["candidates"][0]
    if _pays(study):
        return f"{_answer(study, axis)} That {compare.against_baseline(best, 'the usual way', wording)}."
    return f"{_answer(study, axis)} No other choice is shown to gain even {100 * WORTH_LEARNING:g} points."


def _one_page(wording: Wording, comparisons: dict[str, Study], tuning: Study | None) -> Section:
    sheet = tuple(f"{heading}: {' '.join(sentences)}" for heading, sentences in explain_rules(wording.rules).items())
    answers = tuple(_answer(study, axis) for axis, study in comparisons.items())
    page = section(
        "How to play, on one page",
        Bullets(f"The rules: {wording.rules.name}", sheet),
        Bullets("If you always lay your lowest card", answers) if answers else None,
        tune.steps_of(tuning) if tuning else None,
    )
    return replace(page, own_page=True)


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


def _table_findings(study: Study) -> list[str]:
    wording, summary = Wording(study), study.summary
    findings = [f"{run.places_claim(study, wording)} By custom the last loser deals."]
    if summary["mean_turns"] is not None:
        turns = AMOUNT.of(summary, "mean_turns")
        findings.append(f"A game takes {turns} turns, and 99 in 100 end within {summary['p99_turns']:,}.")
    return findings


def chapter(study: Study) -> Chapter:
    wording, parts = Wording(study), parts_of(study)
    comparisons = {axis: parts[axis] for axis in _QUESTIONS if axis in parts}
    findings = [_axis_finding(comparison, axis) for axis, comparison in comparisons.items()]
    sections = [_one_page(wording, comparisons, parts.get("tune"))]
    sections += [_axis_section(comparison, axis) for axis, comparison in comparisons.items()]
    if "tune" in parts:
        findings += tune.findings(parts["tune"])
        sections.append(tune.worth_section(parts["tune"]))
    findings += _table_findings(parts["run"])
    sections += [run.place_section(parts["run"], wording), run.length_section(parts["run"])]
    if "luck" in parts:
        findings += luck.findings(parts["luck"])
        sections.append(luck.luck_section(parts["luck"]))
    if "maxims" in parts:
        findings.append(maxims.finding(parts["maxims"]))
        sections.append(maxims.advice_section(parts["maxims"]))
    against = study.arguments["against"]["name"]
    scope = f"{study.arguments['players']} players, against {against} · {wording.games} for each choice"
    screen = (section("", tune.steps_of(parts["tune"]) if "tune" in parts else None),)
    method = (compare.PAIRING, *tune.METHOD, *luck.METHOD)
    return Chapter("How should we play at this table?", scope, tuple(findings), tuple(sections), method, screen)
