"""One report from one or more studies, without playing a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..analysis.study import Study
from ..errors import InputError
from ..sim.rules.loader import load_rules
from ..sim.rules.rule_sheet import summarise_rules
from ..strategies.lookup import load_strategy
from ..strategies.strategy import Strategy
from .blocks import Block, Bullets, Code, Paragraph, Report, Section, Table
from .sections.impact_section import describe_change
from .sections.reference_pages import rules_section, strategy_steps
from .sections.registry import SECTIONS
from .sections.story import Scope, Story
from .shell import command_line, path_word

USUAL_TITLE = "Shithead"
_METHOD = (
    "Each game has its own shuffled deal, and a game from the start has its own random seating. A figure after ± is "
    "the reach of its 95% interval. The deal is the unit of the error: rates have Wilson intervals, and means "
    "Student's.",
    "A game that reaches the limit on turns is unfinished, and is left out of the mean length. Where a game has a "
    "loser, everyone still holding cards has lost it.",
)


def story_of(study: Study) -> Story:
    if study.kind not in SECTIONS:
        raise InputError(f"this version cannot report a result of the kind {study.kind!r}; upgrade shithead-sim")
    return SECTIONS[study.kind](study)


def _strategies_in(value: object) -> Iterator[Strategy]:
    """Those in a study's stored arguments."""
    if isinstance(value, dict) and "play" in value:
        yield load_strategy(value)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strategies_in(item)


def _tried_rules(study: Study) -> Iterator[str]:
    for rules in map(load_rules, study.arguments.get("changes", ())):
        yield f"{rules.name}: {describe_change(rules, Scope(study).rules)}."


def _reproduction(study: Study) -> list[Block]:
    rerun = [command_line(["sim", "rerun", path_word(study.folder)])] if study.folder else []
    if not study.command.startswith("sim "):
        return [Paragraph(f"This came from {study.command}."), *map(Code, rerun)]
    return [Code("\n".join([study.command] * (not study.partial or not rerun) + rerun))]


def _appendix(studies: Sequence[Study], stories: Sequence[Story]) -> tuple[Section, ...]:
    rule_sets = [Scope(study).rules for study in studies]
    steps = dict.fromkeys(
        strategy_steps(strategy, rules)
        for study, rules in zip(studies, rule_sets, strict=True)
        for strategy in _strategies_in(study.arguments)
    )
    tried = tuple(dict.fromkeys(line for study in studies for line in _tried_rules(study)))
    method = dict.fromkeys([*_METHOD, *(paragraph for story in stories for paragraph in story.method)])
    versions = ", ".join(dict.fromkeys(study.program_version for study in studies))
    stored = " A rerun needs nothing but the stored result." * any(study.folder for study in studies)
    return (
        *map(rules_section, dict.fromkeys(rule_sets)),
        *([Section("The rules that were tried", (Bullets("", tried),))] if tried else []),
        Section("The strategies", tuple(steps)),
        Section("Method", tuple(map(Paragraph, method))),
        Section(
            "To reproduce this",
            (
                Paragraph(f"Made with shithead-sim {versions}.{stored}"),
                *(b for study in studies for b in _reproduction(study)),
            ),
        ),
    )


def _scope(study: Study, story: Story) -> str:
    return f"{story.scope} · seed {study.seed}"


def _standfirst(study: Study, story: Story) -> str:
    return f"{story.title} Rules: {Scope(study).rules.name} · {_scope(study, story)}"


def _in_full(section: Section) -> Section:
    blocks = tuple(block for block in section.blocks if not (isinstance(block, Table) and block.digest))
    return replace(section, blocks=blocks)


def screen_of(study: Study) -> Report:
    """What the terminal and a notebook show of one study."""
    story, rules, speed = story_of(study), Scope(study).rules, study.summary.get("games_per_second")
    subtitle = f"{rules.name} ({summarise_rules(rules)}) · {_scope(study, story)}"
    subtitle += f" · {float(f'{speed:.3g}'):,.{int(speed < 100)}f} games a second" if speed else ""
    title = story.title + " (partial result)" * study.partial
    return Report(title, subtitle, tuple(study.warnings), story.findings, story.screen or story.sections)


def report_of(studies: Sequence[Study], title: str | None = None) -> Report:
    stories = [story_of(study) for study in studies]
    told = list(zip(studies, stories, strict=True))
    names = ", ".join(dict.fromkeys(Scope(study).rules.name for study in studies))
    if len(told) == 1:
        subtitle = _standfirst(*told[0])
        sections = stories[0].sections
    else:
        subtitle = f"{len(told)} studies · Rules: {names}"
        sections = tuple(
            replace(
                part,
                blocks=(Paragraph(_standfirst(study, story)), *part.blocks),
            )
            if part is story.sections[0]
            else part
            for study, story in told
            for part in story.sections
        )
    warnings = (
        f"In “{story.title}”: " * (len(told) > 1) + warning for study, story in told for warning in study.warnings
    )
    return Report(
        title or USUAL_TITLE,
        subtitle,
        tuple(dict.fromkeys(warnings)),
        tuple(finding for story in stories for finding in story.findings),
        tuple(map(_in_full, sections)),
        _appendix(studies, stories),
        tuple(dict.fromkeys(strategy.name for study in studies for strategy in _strategies_in(study.arguments))),
    )
