"""The experiments that find out how to play: the spec and the result of each."""

from typing import TYPE_CHECKING, Annotated, Any, Unpack

from ..errors import InputError, flag
from ..sim.files import UsualName, check_ending, claimed, user_path
from . import arguments as shared
from .arguments import Amount, Cards, Flag, OneStrategy, Options, PathLike
from .result import ArmsResult, Frame, Result
from .spec import Call, experiment

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..analysis.experiments.advise.description import OtherLike
    from ..play.game import Game
    from ..play.lineup import Strategies
    from ..sim.cards import CardsLike

__all__ = ["advise", "guide", "puzzles", "swap", "tune"]

_ToEnd = Annotated[bool, Flag("", "Play every game to its end, rather than let the network judge. Far slower.")]


class TuneResult(ArmsResult, kinds=["tune"]):
    candidates: Frame
    worth: Frame
    good_play: Frame
    tuned: dict[str, Any]
    baseline: str
    against: str
    search_games: int
    self_play_unfinished_rate: float
    self_play_unfinished_low: float
    self_play_unfinished_high: float
    self_play_unfinished_without: list[float | None]


@experiment(
    "tune --rules online --minutes 3 -o mine.toml",
    "tune -p 2,4 --against sharp -n 20M",
    help="It writes the strategy as a short file. Ctrl-C keeps the best so far.",
)
def tune(
    call: Call,
    *,
    minutes: Annotated[Amount, Flag("N", "How long to search; 2 if left out.")] = None,
    games: Annotated[
        Amount, Flag("N", "Instead of --minutes: games to spend in all, which repeats exactly.", "-n")
    ] = None,
    output: Annotated[
        PathLike | None, Flag("FILE", "A .toml or .py file; tuned.toml if left out.", "-o", usual_file="tuned.toml")
    ] = None,
    against: Annotated[
        "Strategies | None",
        Flag(
            "STRATEGY",
            "What the other seats play. Repeatable; lowest, steady and champion if left out.",
            repeatable=True,
        ),
    ] = None,
    players: shared.Sizes = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    **options: Unpack[Options],
) -> TuneResult:
    """What is the best strategy for these rules?

    It searches for two minutes, or for so many `minutes` or `games`, among each opponent of `against` in turn. The
    result's `tuned` can be played as it is, and `output` writes it as a .toml or .py file.
    """
    from ..analysis.experiments.tune.tune import REVISION

    call.inputs["revision"] = REVISION
    return call.play(TuneResult, output=output)


class SwapResult(ArmsResult, kinds=["swap", "swap-chart"]):
    players: int
    strategy: str
    against: str
    # Only of one deal:
    choices: Frame
    against_weak: Frame
    cards: str
    best: str
    horizon: int | None
    # Only of a chart:
    chart: Frame
    candidates: Frame
    rules_of_thumb: Frame
    ranks: Frame
    deals: int
    learning_games: int


@experiment(
    "swap 3 3 7 K A 10",
    "swap --chart -p 2 -o chart.toml",
    help="Give your hand and face-up cards together, or ask for a --chart of every deal.",
)
def swap(
    call: Call,
    *cards: Annotated["CardsLike", Flag("CARD")],
    chart: Annotated[bool, Flag("", "Learn the best choice for every deal.")] = False,
    output: Annotated[
        PathLike | None, Flag("FILE", "With --chart, write it as a .toml strategy or a .csv table.", "-o")
    ] = None,
    strategy: Annotated[
        OneStrategy, Flag("STRATEGY", "How you play after the swap; champion if left out, or lowest for a chart.", "-s")
    ] = None,
    against: Annotated[OneStrategy, Flag("STRATEGY", "What the other seats play; likewise.")] = None,
    to_end: _ToEnd = False,
    games: shared.Games = None,
    precision: shared.Precision = None,
    players: shared.Players = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    **options: Unpack[Options],
) -> SwapResult:
    """Which cards go face up?

    Give the hand and face-up cards together. With `chart` and no cards, it learns the choice for every deal, and
    `output` writes that as a .toml strategy or a .csv table.
    """
    from ..play.lineup import as_items
    from ..sim.cards import card_words

    call.operands = call.inputs["cards"] = card_words(as_items(cards))
    del call.inputs["chart"]
    call.inputs |= {key: call.inputs[key] or ("lowest" if chart else "champion") for key in ("strategy", "against")}
    if call.options.get("device") not in (None, "cpu") or call.options.get("cluster") is not None:
        call.inputs["to_end"] = True  # only this machine's cores cut games short
    if chart:
        del call.inputs["to_end"]  # a chart's games are always played to the end
        return call.play(SwapResult, "swap-chart", output)
    if output is not None:
        raise InputError(
            f"{flag('output')} writes a chart; add {flag('chart', True)}, "
            f"or keep this result with {flag('out')} or {flag('report')}"
        )
    return call.play(SwapResult)


class AdviseResult(Result, kinds=["advise"]):
    moves: Frame
    position: Frame
    assumptions: Frame
    against_weak: Frame
    best_line: Frame
    horizon: int | None
    method: str
    depth: str | None
    players: int
    policy: str
    measure: str
    stock: int
    best: str
    played: str | None
    why: str | None
    why_not: str | None


_PHASE = "What you are asked, if not a turn: stack, call, name (a turned joker), direction, target, answer or jump."
_OTHER = 'Another player, as "up=K A 2, known=5 9, hand=4, down=3" or any part of it. Repeatable, in playing order.'


@experiment(
    'advise --hand "4 4 10" --up "K A 2" --pile "5 9 Q"',
    'advise --hand "5 K" --down 1 --pile 4 --other "known=9, hand=2, down=0"',
    "advise games.jsonl --game 3 --move 12",
    help="Type the position as you see it, or name a move in a file of records or notes. It says what it assumed.",
    without=("device", "cluster"),
)
def advise(
    call: Call,
    source: Annotated["PathLike | Game | None", Flag("RECORDS", repeatable=True)] = None,
    *,
    hand: Annotated[Cards, Flag("CARDS", "Your hand.")] = None,
    up: Annotated[Cards, Flag("CARDS", "Your face-up cards.")] = None,
    down: Annotated[Amount, Flag("N", "How many cards you have face down; all if left out.")] = None,
    pile: Annotated[Cards, Flag("CARDS", "The pile, from bottom to top.")] = None,
    stock: Annotated[Amount, Flag("N", "How many cards the stock holds; worked out if left out.")] = None,
    gone: Annotated[Cards, Flag("CARDS", "Cards that have left the game.")] = None,
    others: Annotated["OtherLike | Iterable[OtherLike] | None", Flag("PLAYER", _OTHER, repeatable=True)] = None,
    players: Annotated[
        Amount, Flag("N", "Players still in. If left out, you and each --other, or else 4.", "-p")
    ] = None,
    opening: Annotated[bool, Flag("", "This is the first move, where the rules bind it to your lowest card.")] = False,
    phase: Annotated[str | None, Flag("WORD", _PHASE)] = None,
    called_lower: Annotated[bool, Flag("", "The top was called lower.")] = False,
    game: shared.GameNumber = None,
    move: Annotated[Amount, Flag("N", "Which move of the record, counting from 1.")] = None,
    policy: Annotated[
        OneStrategy,
        Flag(
            "STRATEGY",
            "How everyone plays after this move. If left out, an ending is solved or searched; else champion plays.",
        ),
    ] = "champion",
    depth: shared.Depth = "normal",
    to_end: _ToEnd = False,
    games: Annotated[Amount, Flag("N", "Playouts for each move; about a second's worth if left out.", "-n")] = None,
    precision: shared.Precision = None,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    **options: Unpack[Options],
) -> AdviseResult:
    """What should I play here?

    Give a `Game`, a position as its player sees it, or a `move` of a `game` in a file of records. Each of `others`, in
    playing order, is text such as "up=K A 2, known=5 9, hand=4, down=3", or a dict of those keys. It takes no `device`
    or `cluster`.
    """
    from .advised_position import settle_position

    settle_position(call)
    call.inputs["solves"] = "policy" not in call.given and not to_end
    return call.play(AdviseResult)


class GuideResult(ArmsResult, kinds=["guide"]):
    parts: dict[str, Any]
    maxims_advice: Frame
    run_strategies: Frame
    run_seats: Frame
    run_from_lead: Frame
    run_lengths: Frame
    run_clauses: Frame
    swap_candidates: Frame
    swap_clauses: Frame
    tens_candidates: Frame
    tens_clauses: Frame
    pickup_candidates: Frame
    pickup_clauses: Frame
    tune_candidates: Frame
    tune_worth: Frame
    luck_cards: Frame
    luck_skill: Frame
    sheet_lines: Frame
    sheet_players: Frame
    sheet_over_steady: Frame
    stages_gains: Frame
    retest_advice: Frame


def _report_named(output: PathLike | None, options: Options, what: str) -> PathLike | None:
    if output is not None and options.get("report") is not None:
        raise InputError(f"{flag('output')} and {flag('report')} both name {what}; give one of them")
    return options.get("report") if output is None else output


@experiment(
    "guide --rules ours.toml -p 3 -o guide.pdf",
    "guide --sheet --rules online",
    "guide -o guide.html --title Palace",
    without=("report",),
)
def guide(
    call: Call,
    *,
    output: Annotated[
        PathLike | None,
        Flag("FILE", "An .html or .pdf file; guide.pdf if left out.", "-o --report", usual_file="guide.pdf"),
    ] = None,
    sheet: Annotated[bool, Flag("", "Make only the one page to pin up; sheet.pdf if no file is named.")] = False,
    tuned: Annotated[
        PathLike | None, Flag("FILE", "A .toml or .py file for the tuned strategy; beside the guide if left out.")
    ] = None,
    games: Annotated[Amount, Flag("N", "Games for each choice compared; 200,000 if left out.", "-n")] = None,
    good_games: Annotated[
        Amount, Flag("N", "Games in all for the sheet against good players, who are slow; up to 240,000 if left out.")
    ] = None,
    minutes: Annotated[Amount, Flag("N", "How long to tune a strategy; 0.4 if no effort is given.")] = None,
    search_games: Annotated[
        Amount, Flag("N", "Instead of --minutes: games to tune with; else 20 times --games.")
    ] = None,
    against: shared.Against = "lowest",
    players: shared.Players = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    **options: Unpack[Options],
) -> GuideResult:
    """How should we play at this table? A sheet to print, and the study behind it.

    `output` is an HTML or PDF file, and the tuned strategy is written beside it, or to `tuned`. `games` is for each
    choice compared, and `good_games` in all against good players; `minutes` or `search_games` bounds the tuning.
    With `sheet`, it makes the first page alone, and tunes nothing.
    """
    for key, value in {"tuned": tuned, "minutes": minutes, "search_games": search_games}.items():
        if sheet and value is not None:
            raise InputError(f"{flag(key)} is for the tuned strategy, which {flag('sheet', True)} leaves out")
    if (name := _report_named(output, options, "the guide")) is None:
        return call.play(GuideResult, output=tuned)
    with claimed(UsualName("sheet.pdf") if sheet and isinstance(name, UsualName) else name) as report:
        call.options["report"] = report
        beside = None if sheet else UsualName(report.parent / f"{report.stem}-tuned.toml")
        return call.play(GuideResult, output=beside if tuned is None else tuned)


class PuzzlesResult(Result, kinds=["puzzles"]):
    puzzles: Frame
    positions: list[dict[str, Any]]
    players: int


@experiment(
    "puzzles --rules ours.toml -o puzzles.pdf",
    "puzzles --count 30 -o puzzles.jsonl",
    help="Solved endings from real play, from easy to hard, with the answers on a later page.",
    without=("report", "device", "cluster"),
)
def puzzles(
    call: Call,
    *,
    output: Annotated[
        PathLike | None,
        Flag("FILE", "A .pdf, .html or .jsonl file; puzzles.pdf if left out.", "-o --report", usual_file="puzzles.pdf"),
    ] = None,
    count: Annotated[Amount, Flag("N", "How many puzzles.")] = 12,
    players: shared.Players = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    **options: Unpack[Options],
) -> PuzzlesResult:
    """What is the one best move? Puzzles to print or to load.

    `output` is a PDF or HTML file, or JSON lines. Each of the result's `positions` has the arguments of
    `Game.from_position`, and every move's exact chance of losing.
    """
    if output is not None and user_path(output).suffix.lower() == ".jsonl":
        return call.play(PuzzlesResult, output=output)
    if (name := _report_named(output, options, "the file")) is None:
        return call.play(PuzzlesResult)
    with claimed(name) as report:
        check_ending(report, (".pdf", ".html", ".htm", ".jsonl"))
        call.options["report"] = report
        return call.play(PuzzlesResult)
