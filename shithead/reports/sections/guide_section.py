"""The story of `sim guide`: the sections of its experiments, in the order in which a player would ask."""

from dataclasses import replace

from ...analysis.experiments.guide.guide import parts_of
from ...analysis.study import Study
from ...sim.rules.rule_sheet import explain_rules
from ..blocks import Bullets, Intervals, Section
from ..scales import AMOUNT, estimate_in
from . import compare_section as compare
from . import luck_section as luck
from . import maxims_section as maxims
from . import run_section as run
from . import tune_section as tune
from .story import Scope, Story, section

WORTH_LEARNING = 0.001
_QUESTIONS = {"swap": "What to put face up", "tens": "When to spend a ten", "pickup": "When to pick up"}


def _meanings(comparison: Study) -> dict[str, str]:
    return {choice["name"]: choice["description"] for choice in comparison.arguments["candidates"]}


def _pays(study: Study) -> bool:
    """Whether the best choice beats the usual one by enough to be worth learning."""
    best = study.tables["candidates"][0]
    return bool(Scope(study).is_better(best)) and abs(best["diff"]) >= WORTH_LEARNING


def _answer(study: Study, axis: str) -> str:
    choice = study.tables["candidates"][0]["name"] if _pays(study) else study.summary["baseline"]
    return f"{_QUESTIONS[axis]}: {_meanings(study)[choice]}."


def _axis_finding(study: Study, axis: str) -> str:
    setting, best = Scope(study), study.tables["candidates"][0]
    gain = f"No other choice is shown to gain even {100 * WORTH_LEARNING:g} points"
    if _pays(study):
        gain = f"That {compare.against_baseline(best, 'the usual way', setting)}"
    return setting.finding(f"{_answer(study, axis)} {gain}", best["players"], study.summary["against"])


def _one_page(setting: Scope, comparisons: dict[str, Study], tuning: Study | None) -> Section:
    sheet = tuple(f"{heading}: {' '.join(sentences)}" for heading, sentences in explain_rules(setting.rules).items())
    answers = tuple(_answer(study, axis) for axis, study in comparisons.items())
    page = section(
        "How to play, on one page",
        Bullets(f"The rules: {setting.rules.name}", sheet),
        Bullets("If you always lay your lowest card", answers) if answers else None,
        tune.steps_of(tuning) if tuning else None,
    )
    return replace(page, own_page=True)


def _axis_section(study: Study, axis: str) -> Section:
    setting, rows, usual = Scope(study), study.tables["candidates"], study.summary["baseline"]
    panel = compare.forest(rows, usual, setting)
    panel = replace(panel, points=tuple(replace(point, strategy=None) for point in panel.points))
    table = compare.candidates_table("", rows, usual, setting)
    cells = tuple((f"{name}: {_meanings(study)[name]}", *figures) for name, *figures in table.rows)
    return section(
        _QUESTIONS[axis],
        Intervals(f"Each choice against the usual one, {usual}", compare.forest_caption(setting), (panel,)),
        replace(table, header=("Choice", *table.header[1:]), rows=cells),
    )


def _table_findings(study: Study) -> list[str]:
    setting, summary = Scope(study), study.summary
    claims = [f"{run.places_claim(study, setting)}. By custom the last loser deals"]
    if estimate_in(summary, "mean_turns").value is not None:
        claims.append(
            f"A game takes {AMOUNT.of(summary, 'mean_turns')} turns, and 99 in 100 end within {summary['p99_turns']:,}"
        )
    return [setting.finding(claim, summary["players"]) for claim in claims]


def tell(study: Study) -> Story:
    setting, parts = Scope(study), parts_of(study)
    comparisons = {axis: parts[axis] for axis in _QUESTIONS if axis in parts}
    findings = [_axis_finding(comparison, axis) for axis, comparison in comparisons.items()]
    sections = [_one_page(setting, comparisons, parts.get("tune"))]
    sections += [_axis_section(comparison, axis) for axis, comparison in comparisons.items()]
    if "tune" in parts:
        findings += tune.findings(parts["tune"])
        sections.append(tune.worth_section(parts["tune"]))
    findings += _table_findings(parts["run"])
    sections += [run.place_section(parts["run"], setting), run.length_section(parts["run"])]
    if "luck" in parts:
        findings += luck.findings(parts["luck"])
        sections.append(luck.luck_section(parts["luck"]))
    if "maxims" in parts:
        findings += maxims.findings(parts["maxims"])
        sections.append(maxims.advice_section(parts["maxims"]))
    scope = f"{study.arguments['players']} players · {setting.games} for each choice"
    screen = (section("", tune.steps_of(parts["tune"]) if "tune" in parts else None),)
    method = (compare.PAIRING, *tune.METHOD, *luck.METHOD)
    return Story("How should we play at this table?", scope, tuple(findings), tuple(sections), method, screen)
