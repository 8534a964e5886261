"""The story of `sim guide`: the sections of its experiments, in the order in which a player would ask."""

from dataclasses import replace

from ...analysis.experiments.guide import parts_of
from ...analysis.study import Study
from ...strategies.catalogue import CATALOGUE
from ..explaining import rules_section
from ..figures import AMOUNT, estimate_in
from ..model import Bullets, Intervals, Section
from . import compare, luck, maxims, run, tune
from .story import Setting, Story, section

_QUESTIONS = {"swap": "What to put face up", "tens": "When to spend a ten", "pickup": "When to pick up by choice"}


def _by_choice(study: Study, axis: str) -> Study:
    """A comparison whose rows are named for their choices alone."""
    usual = next(iter(CATALOGUE[axis]))
    rows = [row | {"name": row["name"].partition("=")[2] or usual} for row in study.tables["candidates"]]
    return replace(study, summary=study.summary | {"baseline": usual}, tables={"candidates": rows})


def _axis_finding(study: Study, axis: str) -> str:
    setting, rows, usual = Setting(study), study.tables["candidates"], study.summary["baseline"]
    if setting.is_better(best := rows[0]):
        claim = (
            f"{CATALOGUE[axis][best['name']].summary}. That {compare.against_baseline(best, 'the usual way', setting)}"
        )
    else:
        claim = f"{CATALOGUE[axis][usual].summary}. No other choice is shown to do better"
    return setting.finding(f"{_QUESTIONS[axis]}: {claim}", best["players"], study.summary["against"])


def _axis_section(study: Study, axis: str) -> Section:
    setting, rows, usual = Setting(study), study.tables["candidates"], study.summary["baseline"]
    panel = compare.forest(rows, usual, setting)
    panel = replace(panel, points=tuple(replace(point, strategy=None) for point in panel.points))
    return section(
        _QUESTIONS[axis],
        Intervals(f"Each choice against the usual one, {usual}", compare.forest_caption(setting), (panel,)),
        compare.candidates_table("", rows, usual, setting),
        Bullets("The choices", tuple(f"{row['name']}: {CATALOGUE[axis][row['name']].summary}." for row in rows)),
    )


def _table_findings(study: Study) -> list[str]:
    setting, summary = Setting(study), study.summary
    claims = ["T" + run.places_finding(study, setting)[1:-1] + ". By custom the last loser deals"]
    if estimate_in(summary, "mean_turns").value is not None:
        claims.append(
            f"A game takes {AMOUNT.of(summary, 'mean_turns')} turns, and 99 in 100 end within {summary['p99_turns']:,}"
        )
    return [setting.finding(claim, summary["players"]) for claim in claims]


def tell(study: Study) -> Story:
    setting, parts = Setting(study), parts_of(study)
    findings: list[str] = []
    sections = [rules_section(setting.rules)]
    for axis in filter(parts.__contains__, _QUESTIONS):
        comparison = _by_choice(parts[axis], axis)
        findings.append(_axis_finding(comparison, axis))
        sections.append(_axis_section(comparison, axis))
    if "tune" in parts:
        findings += tune.findings(parts["tune"])
        sections.append(tune.strategy_section(parts["tune"]))
    findings += _table_findings(parts["run"])
    sections += [run.place_section(parts["run"], setting), run.length_section(parts["run"])]
    if "luck" in parts:
        findings += luck.findings(parts["luck"])
        sections.append(luck.luck_section(parts["luck"]))
    if "maxims" in parts:
        findings += maxims.findings(parts["maxims"])
        sections.append(maxims.advice_section(parts["maxims"]))
    scope = f"{study.arguments['players']} players · {setting.games} for each choice"
    method = (compare.PAIRING, *tune.METHOD, *luck.METHOD)
    return Story("How should we play at this table?", scope, tuple(findings), tuple(sections), method)
