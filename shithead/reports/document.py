"""One report from one or more studies, without playing a game."""

import importlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..analysis.study import Study
from ..sim.rules.loader import load_rules
from ..sim.rules.rule_sheet import summarise_rules
from ..strategies.functions import Function
from ..strategies.lookup import load_strategy, running_no_code
from ..strategies.strategy import Strategy
from .blocks import Block, Bullets, Code, DataTable, Paragraph, Report, Section
from .sections.chapter import Chapter
from .sections.reference_pages import rules_section, strategy_steps
from .shell import command_line, path_word

USUAL_TITLE = "Shithead"
_METHOD = (
    "Each game has its own shuffled deal, and a game from the start has its own random seating. A figure after ± is "
    "the margin of its 95% interval. The deal is the unit of the error: rates have Wilson intervals, and means "
    "Student's.",
    "A game that reaches the limit on turns is unfinished, and is left out of the mean length. Where a game has a "
    "loser, everyone still holding cards has lost it.",
)
_SHARED_FILES = {"grid": ("compare", "grid_chapter"), "swap-chart": ("swap", "chart_chapter")}


def chapter_of(study: Study) -> Chapter:
    """From `chapter` in `sections/KIND_section.py`, unless two kinds share a file."""
    module, function = _SHARED_FILES.get(study.kind, (study.kind, "chapter"))
    chapter: Chapter = getattr(importlib.import_module(f".sections.{module}_section", __package__), function)(study)
    return chapter


def _strategies_in(value: object) -> Iterator[Strategy]:
    """The strategies at any depth in a study's stored arguments."""
    if isinstance(value, dict) and "play" in value:
        yield load_strategy(value)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strategies_in(item)


def _functions_in(studies: Sequence[Study]) -> list[Function]:
    strategies = _strategies_in([study.arguments for study in studies])
    return list({each.function.source: each.function for each in strategies if each.function}.values())


def _tried_rules(study: Study) -> Iterator[str]:
    from .sections.impact_section import describe_change  # a screen needs only its own section

    for rules in map(load_rules, study.arguments.get("changes", ())):
        yield f"{rules.name}: {describe_change(rules, study.rules)}."


def _reproduction(study: Study) -> list[Block]:
    given = [word for function in _functions_in([study]) for word in ("-s", path_word(function.as_typed))]
    rerun = [command_line(["sim", "rerun", path_word(study.folder), *given])] if study.folder else []
    if not study.command.startswith("sim "):
        return [Paragraph(f"This came from {study.command}."), *map(Code, rerun)]
    return [Code("\n".join(rerun if study.partial and rerun else [study.command, *rerun]))]


def _appendix(studies: Sequence[Study], chapters: Sequence[Chapter]) -> tuple[Section, ...]:
    steps = dict.fromkeys(
        strategy_steps(each.name, each, study.rules)
        for study, chapter in zip(studies, chapters, strict=True)
        for each in _strategies_in(study.arguments)
        if chapter.lists_strategies
    )
    tried = tuple(dict.fromkeys(line for study in studies for line in _tried_rules(study)))
    sampling = _METHOD if any(chapter.is_sampled for chapter in chapters) else ()
    method = dict.fromkeys([*sampling, *(paragraph for chapter in chapters for paragraph in chapter.method)])
    versions = ", ".join(dict.fromkeys(study.program_version for study in studies))
    code = "".join(f" and the Python function {function.source}" for function in _functions_in(studies))
    stored = f" A rerun needs nothing but the stored result{code}." if any(study.folder for study in studies) else ""
    commands = (block for study in studies for block in _reproduction(study))
    return (
        *map(rules_section, dict.fromkeys(study.rules for study in studies)),
        *([Section("The rules that were tried", (Bullets("", tried),))] if tried else []),
        *([Section("The strategies", tuple(steps))] if steps else []),
        Section("Method", tuple(map(Paragraph, method))),
        Section("To reproduce this", (Paragraph(f"Made with shithead-sim {versions}.{stored}"), *commands)),
    )


def _scope(study: Study, chapter: Chapter) -> str:
    return f"{chapter.scope} · seed {study.seed}"


def _heading(study: Study, chapter: Chapter) -> str:
    return f"{chapter.title} Rules: {study.rules.name} · {_scope(study, chapter)}"


def _in_full(section: Section) -> Section:
    blocks = tuple(block for block in section.blocks if not (isinstance(block, DataTable) and block.screen_only))
    return replace(section, blocks=blocks)


def screen_of(study: Study) -> Report:
    """What the terminal and a notebook show of one study."""
    chapter, rules, speed = chapter_of(study), study.rules, study.summary.get("games_per_second")
    subtitle = f"{rules.name} ({summarise_rules(rules)}) · {_scope(study, chapter)}"
    subtitle += f" · {float(f'{speed:.3g}'):,.{int(speed < 100)}f} games a second" if speed else ""
    title = f"{chapter.title} (partial result)" if study.partial else chapter.title
    return Report(title, subtitle, tuple(study.warnings), chapter.findings, chapter.screen or chapter.sections)


@running_no_code()
def report_of(studies: Sequence[Study], title: str | None = None) -> Report:
    chapters = [chapter_of(study) for study in studies]
    if len(studies) == 1:
        subtitle, warnings = _heading(studies[0], chapters[0]), studies[0].warnings
        findings, sections = chapters[0].findings, list(chapters[0].sections)
        if sections and sections[0].is_sheet:  # the sheet stands in the place of the findings
            subtitle, findings = f"{chapters[0].title} Rules: {studies[0].rules.name} · {chapters[0].scope}", ()
    else:
        names = ", ".join(dict.fromkeys(study.rules.name for study in studies))
        subtitle, warnings, findings = f"{len(studies)} studies · Rules: {names}", [], ()
        # Each study has its own scope, so its findings go under a heading that states it.
        headings = list(map(_heading, studies, chapters))
        sections = [Section("Findings", tuple(map(Bullets, headings, (chapter.findings for chapter in chapters))))]
        for study, chapter, heading in zip(studies, chapters, headings, strict=True):
            warnings += [f"In “{chapter.title}”: {warning}" for warning in study.warnings]
            sections += [replace(first, blocks=(Paragraph(heading), *first.blocks)) for first in chapter.sections[:1]]
            sections += chapter.sections[1:]
    return Report(
        title or USUAL_TITLE,
        subtitle,
        tuple(dict.fromkeys(warnings)),
        findings,
        tuple(map(_in_full, sections)),
        () if all(section.is_sheet for section in sections) else _appendix(studies, chapters),
        tuple(dict.fromkeys(strategy.name for study in studies for strategy in _strategies_in(study.arguments))),
    )
