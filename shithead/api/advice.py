"""The experiments that find out how to play."""

from collections.abc import Iterable
from typing import Any, Unpack

from ..analysis.experiments.advise.advise import ONLY_ON_CORES, Advise
from ..analysis.experiments.advise.description import OtherLike
from ..analysis.experiments.guide.guide import Guide
from ..analysis.experiments.swap.one_deal import Swap
from ..analysis.experiments.swap.swap_chart import LearnChart
from ..analysis.experiments.tune.tune import Tune
from ..errors import InputError
from ..play.lineup import Count, as_items
from ..reports.strategy_files import CHART_FILES, TUNED_FILES
from ..sim.cards import CardsLike, card_words
from ..sim.files import user_path
from ..sim.rules.loader import HouseRules, RulesLike, load_rules
from ..strategies.lookup import StrategyLike
from .command_line import Command, given
from .exports import TextExport
from .options import Options, PathLike, launch
from .result import Result


def tune(
    *,
    minutes: Count | None = None,
    games: Count | None = None,
    against: StrategyLike | None = None,
    players: Count | Iterable[Count] | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    output: PathLike | None = None,
    **options: Unpack[Options],
) -> Result:
    """What is the best strategy for these rules? It searches for two minutes, or for so many `minutes` or `games`.

    The result's `tuned` can be played as it is, and `output` writes it as a .toml or .py file. Tables:
    `candidates`, `worth`. `options` are as for `run`.
    """
    arguments = given(minutes=minutes, games=games, against=against, players=players, rules=rules, with_=with_)
    export = None if output is None else TextExport(user_path(output), TUNED_FILES)
    return launch(Tune(**arguments), Command("tune", None, arguments), options, export)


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
    arguments = given(
        strategy=strategy, against=against, games=games, precision=precision, players=players, rules=rules, with_=with_
    )
    command = Command("swap", words, {"chart": chart} | arguments)
    if not chart:
        if output is not None:
            raise InputError("--output writes a chart; add --chart, or keep this result with --out or --report")
        return launch(Swap(words, **arguments), command, options)
    if words:
        raise InputError("--chart covers every deal; give cards or --chart, not both")
    export = None if output is None else TextExport(user_path(output), CHART_FILES)
    return launch(LearnChart(**arguments), command, options, export)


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
    Tables: `moves`, best first, `position`, `assumptions`. `options` are as for `run`, less `device` and `cluster`.
    """
    if options.get("device", "cpu") != "cpu" or options.get("cluster") is not None:
        raise InputError(ONLY_ON_CORES)
    layers = given(hand=hand, up=up, pile=pile, gone=gone)
    position = {name: " ".join(card_words(cards)) for name, cards in layers.items()}
    typed: dict[str, Any] = position | given(down=down, stock=stock, players=players, opening=opening or None)
    arguments = given(policy=policy, games=games, precision=precision, rules=rules, with_=with_)
    described = as_items(others)
    if source is None:
        if game is not None or move is not None:
            raise InputError("--game and --move point into a file of records; name one")
        experiment = Advise(**typed, others=described, **arguments)
        shown = typed | {"other": experiment.others[: len(described)]}
    else:
        from ..analysis.experiments.advise.recorded_move import recorded_position

        if user_path(source).is_dir():
            raise InputError(f"{source} is a folder; name a file of records, as `sim run --records` writes")
        if typed and not user_path(source).exists():
            raise InputError(f'there is no file {source}; put several cards in quotes, as in --hand "4 4 10"')
        if typed or described:
            raise InputError(f"a record has its own position; leave out --{next(iter(typed), 'other')}")
        if move is None:
            raise InputError("say which move of the record with --move N; `sim replay` numbers them")
        chosen, shown = load_rules(rules or "classic", with_ or ()), given(game=game, move=move)
        recorded = recorded_position(user_path(source), 1 if game is None else game, move, chosen)
        experiment = Advise(**recorded, **arguments)
    return launch(experiment, Command("advise", source, shown | arguments), options)


def guide(
    *,
    output: PathLike | None = None,
    games: Count | None = None,
    minutes: Count | None = None,
    search_games: Count | None = None,
    against: StrategyLike | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    **options: Unpack[Options],
) -> Result:
    """The whole study for one table, as the HTML or PDF file `output`.

    `games` is for each choice compared; `minutes` or `search_games` bounds the tuning. Its tables are those of its
    parts, as in `swap_candidates`. `options` are as for `run`.
    """
    if output is not None:
        if options.get("report") is not None:
            raise InputError("--output and --report both name the guide; give one of them")
        options["report"] = output
    effort = given(games=games, minutes=minutes, search_games=search_games)
    arguments = effort | given(against=against, players=players, rules=rules, with_=with_)
    return launch(Guide(**arguments), Command("guide", None, arguments), options)
