"""The public functions: one for each command, with the same words for its arguments."""

import logging
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO, Unpack

from .analysis.advice.seen import OtherLike
from .analysis.experiments.advise import Advise
from .analysis.experiments.compare import Compare
from .analysis.experiments.grid import Grid
from .analysis.experiments.impact import Impact
from .analysis.experiments.kinds import differences, experiment_of
from .analysis.experiments.run import Run
from .analysis.experiments.swap import Swap
from .analysis.experiments.swap_chart import LearnChart
from .analysis.experiments.tournament import Tournament
from .analysis.inputs import Count, Strategies, as_items
from .analysis.study import Study
from .errors import InputError, located
from .launching import Options, PathLike, command_line, launch, read_report_title, result_of, study_of
from .reports import explaining
from .reports.chart_file import CHART_ENDINGS, write_chart
from .reports.composing import report_of
from .reports.files import check_report_path, write_report
from .reports.progress import progress_bar
from .results import Page, Result
from .sim.cards import CardsLike, card_words
from .sim.files import check_new, check_writable, user_path, write_new
from .sim.rule_sheet import rules_as_toml
from .sim.rulebook import HouseRules, RulesLike, house_rules, load_rules
from .sim.words import folded
from .strategies.loading import StrategyLike, load_strategy
from .strategies.writing import strategy_file


def _given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def run(
    *,
    games: Count | None = None,
    precision: Count | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    strategies: Strategies | None = None,
    per_game: bool = False,
    records: PathLike | None = None,
    **options: Unpack[Options],
) -> Result:
    """Who loses at this table? By default a million classic games between four different strategies.

    The last of `strategies` fills the remaining seats. Tables: `strategies`, `seats`, `from_lead`, `lengths`,
    `clauses`. `options` are `seed`, `jobs`, `device`, `cluster`, `out`, `overwrite`, `report`, `title`, `progress`.
    """
    arguments = _given(
        games=games, precision=precision, players=players, rules=rules, with_=with_, strategies=strategies
    )
    experiment = Run(per_game=per_game, **arguments)
    if records is not None:
        check_writable(user_path(records), folder_to_come=options.get("out"))
    study = study_of(experiment, command_line("run", None, arguments), options)
    if records is not None:
        from .analysis.recording import write_records

        with progress_bar(options.get("progress", True)) as progress:
            write_records(user_path(records), experiment.arm, study.seed, study.summary["games"], progress)
    return result_of(study)


def compare(
    *candidates: Strategies,
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    grid: str | Iterable[str] | None = None,
    games: Count | None = None,
    precision: Count | None = None,
    players: Count | Iterable[Count] | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    **options: Unpack[Options],
) -> Result:
    """Which choice loses least against this field? Give an axis of `strategy`, or strategies with the baseline first.

    With `grid`, such as "tens=2..12", it sweeps numbers in one strategy. Tables: `candidates`, `clauses`, and for a
    grid `cells`. `options` are as for `run`.
    """
    arguments = _given(
        strategy=strategy,
        against=against,
        grid=grid,
        games=games,
        precision=precision,
        players=players,
        rules=rules,
        with_=with_,
    )
    experiment = Grid(candidates, **arguments) if grid is not None else Compare(candidates, **arguments)
    return launch(experiment, command_line("compare", candidates, arguments), options)


def impact(
    *changes: RulesLike | Iterable[RulesLike],
    combine: bool = False,
    games: Count | None = None,
    precision: Count | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    strategies: Strategies | None = None,
    **options: Unpack[Options],
) -> Result:
    """What does each house rule, preset or rule file change against `rules`? By default, every named house rule.

    `combine` also plays them together. Tables: `effects`, `changes`, `interactions`. `options` are as for `run`.
    """
    arguments = _given(
        combine=combine,
        games=games,
        precision=precision,
        players=players,
        rules=rules,
        with_=with_,
        strategies=strategies,
    )
    return launch(Impact(as_items(changes), **arguments), command_line("impact", changes, arguments), options)


def tournament(
    *strategies: Strategies,
    games: Count | None = None,
    precision: Count | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    **options: Unpack[Options],
) -> Result:
    """Who beats whom? By default, every built-in strategy but `playout`.

    Tables: `loss_ranking`, `win_ranking`, `matrix`, `mixed`. `options` are as for `run`.
    """
    arguments = _given(games=games, precision=precision, players=players, rules=rules, with_=with_)
    return launch(
        Tournament(as_items(strategies), **arguments), command_line("tournament", strategies, arguments), options
    )


def swap(
    *cards: CardsLike,
    chart: bool = False,
    output: PathLike | None = None,
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    games: Count | None = None,
    precision: Count | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    **options: Unpack[Options],
) -> Result:
    """Which of these hand and face-up cards go face up? Table: `choices`, best first.

    With `chart` and no cards, learn the choice for every deal; `output` writes it as a .toml strategy or a .csv.
    Tables: `chart`, `candidates`, `rules_of_thumb`, `ranks`. `options` are as for `run`.
    """
    words = card_words(as_items(cards))
    arguments = _given(
        strategy=strategy, against=against, games=games, precision=precision, players=players, rules=rules, with_=with_
    )
    command = command_line("swap", words, {"chart": chart} | arguments)
    if not chart:
        if output is not None:
            raise InputError("--output writes a chart; add --chart, or keep this result with --out or --report")
        return launch(Swap(words, **arguments), command, options)
    if words:
        raise InputError("--chart covers every deal; give cards or --chart, not both")
    experiment = LearnChart(**arguments)
    if output is None:
        return launch(experiment, command, options)
    check_new(user_path(output), CHART_ENDINGS, overwrite=options.get("overwrite", False))
    if options.get("out") is None:
        options.pop("overwrite", None)  # it was meant for the chart alone
    study = study_of(experiment, command, options)
    write_chart(study, user_path(output))
    if study.partial:
        logging.getLogger("shithead").info("Wrote the chart so far to %s.", output)
    return result_of(study)


def advise(
    source: PathLike | None = None,
    *,
    game: Count | None = None,
    move: Count | None = None,
    hand: CardsLike | None = None,
    up: CardsLike | None = None,
    down: Count | None = None,
    pile: CardsLike | None = None,
    stock: Count | None = None,
    gone: CardsLike | None = None,
    others: OtherLike | Iterable[OtherLike] | None = None,
    players: Count | None = None,
    opening: bool = False,
    policy: StrategyLike | None = None,
    games: Count | None = None,
    precision: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    **options: Unpack[Options],
) -> Result:
    """What should I play here? Give a position as its player sees it, or a `move` of a `game` in a file of records.

    Each of `others`, in playing order, is text such as "up=K A 2, known=5 9, hand=4, down=3", or a dict of those keys.
    Tables: `moves`, best first, `seats`, `assumptions`. `options` are as for `run`, without `device` and `cluster`.
    """
    if options.get("device", "cpu") != "cpu" or options.get("cluster") is not None:
        raise InputError("advice is worked out on this machine's cores; leave out --device and --cluster")
    layers = _given(hand=hand, up=up, pile=pile, gone=gone)
    position = {name: " ".join(card_words(cards)) for name, cards in layers.items()}
    typed: dict[str, Any] = position | _given(down=down, stock=stock, players=players, opening=opening or None)
    arguments = _given(policy=policy, games=games, precision=precision, rules=rules, with_=with_)
    described = as_items(others)
    if source is None:
        if game is not None or move is not None:
            raise InputError("--game and --move point into a file of records; name one")
        experiment = Advise(**typed, others=described, **arguments)
        shown = typed | {"other": experiment.others[: len(described)]}
    else:
        from .analysis.advice.recorded import recorded_position

        if typed or described:
            raise InputError(f"a record has its own position; leave out --{next(iter(typed), 'other')}")
        if move is None:
            raise InputError("say which move of the record with --move N; `sim replay` numbers them")
        chosen, shown = load_rules(rules or "classic", with_ or ()), _given(game=game, move=move)
        recorded = recorded_position(user_path(source), 1 if game is None else game, move, chosen)
        experiment = Advise(**recorded, **arguments)
    return launch(experiment, command_line("advise", source, shown | arguments), options)


def load(result: PathLike) -> Result:
    """A result that was stored with `out`."""
    from .analysis.store import read_study

    study = read_study(user_path(result))
    with located(result):
        try:
            return Result(study)
        except (KeyError, TypeError, IndexError) as error:
            raise InputError(f"manifest.json is damaged: it lacks or misstates {error}") from None


def rerun(result: PathLike, **options: Unpack[Options]) -> Result:
    """Play a stored result again from its manifest alone. The new result's `reproduced` says whether all agreed."""
    stored = load(result)._study
    if options.get("seed") is not None:
        raise InputError("a rerun uses the stored seed; leave out --seed")
    with located(result):
        experiment = experiment_of(
            stored, **{"per_game": False} if stored.arguments.get("per_game") and not options.get("out") else {}
        )
    command = stored.command.rpartition(" --seed ")[0]
    study = study_of(experiment, command, options | {"seed": stored.seed}, stored.stopped_at)
    if study.stopped_at != stored.stopped_at:
        return result_of(study)
    changed = differences(stored, study)
    study.summary["reproduced"] = not changed
    if changed:
        engines = f"engine version {stored.engine_version}, and this is {study.engine_version}"
        study.warnings.insert(
            0, f"The stored result does not reproduce in: {', '.join(changed)}. It was made by {engines}."
        )
    return Result(study)


def report(
    *results: Result | PathLike | Iterable[Result | PathLike], output: PathLike, title: str | None = None
) -> Path:
    """One HTML or PDF report, by the ending of `output`, from results or their folders. It plays no game."""
    path, items = user_path(output), as_items(results)
    check_report_path(path)
    if not items:
        raise InputError("name at least one result: a folder written by --out")
    studies: list[Study] = [(item if isinstance(item, Result) else load(item))._study for item in items]
    write_report(report_of(studies, read_report_title(title)), path)
    return path


def replay(
    source: PathLike | None = None,
    *,
    game: Count | None = None,
    check: bool = False,
    seed: Count | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    strategies: Strategies | None = None,
    file: TextIO | None = None,
) -> None:
    """Narrate a game to `file` (standard output): one of a run, from its `seed` or stored result, or recorded ones.

    With `check`, only judge the records. An illegal one raises IllegalMoveError.
    """
    from .replaying import replay_records, replay_run

    table = _given(seed=seed, players=players, rules=rules, with_=with_, strategies=strategies)
    path = None if source is None else user_path(source)
    if path and not path.is_dir():
        replay_records(path, table, game, check, file or sys.stdout)
    else:
        replay_run(load(path)._study if path else None, table, game, check, file or sys.stdout)


def explain_rules(
    rules: RulesLike | None = None,
    *,
    with_: HouseRules | None = None,
    output: PathLike | None = None,
    overwrite: bool = False,
) -> Page:
    """List the presets and house rules, or explain one rule set. `output` also writes it as a file to edit."""
    if rules is None and not with_ and output is None:
        return Page(explaining.all_rules_page())
    is_house_rule = isinstance(rules, str) and folded(rules) in house_rules()
    chosen = load_rules(load_rules(with_=str(rules)) if is_house_rule else rules or "classic", with_ or ())
    if output is not None:
        path = user_path(output)
        write_new(path, {".toml": lambda: rules_as_toml(chosen, path.stem)}, overwrite=overwrite)
    return Page(explaining.rules_page(chosen))


def explain_strategies(
    strategy: StrategyLike | None = None,
    *,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    output: PathLike | None = None,
    overwrite: bool = False,
) -> Page:
    """List the strategies and choices, or explain one. `output` also writes it as a .toml or .py file to edit."""
    if strategy is None and output is None and rules is None and not with_:
        return Page(explaining.all_strategies_page())
    chosen = load_strategy(strategy or "lowest")
    page = Page(explaining.strategy_page(chosen, load_rules(rules or "classic", with_ or ())))
    if output is not None:
        path = user_path(output)
        write_new(path, strategy_file(chosen, path.stem), overwrite=overwrite)
    return page
