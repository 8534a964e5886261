"""Every flag, stated once. Values stay text here; the library reads them, as it does for Python callers."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

Text = str | None
Texts = list[str] | None
Flag = inspect.Parameter


def text(*spellings: str, metavar: str, help: str) -> Any:
    return Option(*spellings, metavar=metavar, help=help, show_default=False)


def _flag(name: str, spellings: str, metavar: str, help: str, *, repeatable: bool = False) -> Flag:
    """A flag without a metavar is a switch."""
    kind = (Texts if repeatable else Text) if metavar else bool
    option = text(*spellings.split(), metavar=metavar, help=help)
    return Flag(name, Flag.KEYWORD_ONLY, annotation=Annotated[kind, option], default=None if metavar else False)


def with_flags(*flags: Flag) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add flags to a command, which gets those that were given as keywords."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_those_given(**arguments: Any) -> None:
            command(**{name: value for name, value in arguments.items() if value is not None and value is not False})

        own = inspect.signature(command).parameters.values()
        names = {flag.name for flag in flags}
        parameters = [each for each in own if each.kind != each.VAR_KEYWORD and each.name not in names] + list(flags)
        with_those_given.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_those_given.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_those_given

    return decorate


GAMES = _flag("games", "--games -n", "N", "Games to play, in each arm: 1e6, 500k, 1,000,000.")
EFFORT = GAMES, _flag("precision", "--precision", "POINTS", "Instead of --games: play until intervals are this tight.")
RULE_SET = (
    _flag("rules", "--rules", "PRESET|FILE", "The rules; see `sim rules`. Classic if left out."),
    _flag("with_", "--with", "HOUSE_RULE", "Add a named house rule. Repeatable.", repeatable=True),
)
TABLE = _flag("players", "--players -p", "N", "Players at the table, 2 to 10; 4 if left out."), *RULE_SET
SIZES = _flag("players", "--players -p", "N,N...", "One or more table sizes; 4 if left out.")
STRATEGIES = _flag(
    "strategies",
    "--strategy -s",
    "STRATEGY",
    "NAME, FILE.toml or FILE.py:Class, with any ,axis=choice. Repeatable; the last fills the remaining seats.",
    repeatable=True,
)
ENTRANTS = _flag("strategies", "--strategy -s", "STRATEGY", "Another way to name an entrant.", repeatable=True)
VARIED = _flag("strategy", "--strategy -s", "STRATEGY", "The strategy to vary; lowest if left out.")
AGAINST = _flag("against", "--against", "STRATEGY", "What the other seats play; lowest if left out.")
GRID = _flag(
    "grid", "--grid", "AXIS=VALUES", "Sweep a number, as in tens=2..12. Give it once or twice.", repeatable=True
)
COMBINE = _flag("combine", "--combine", "", "Also play the house rules together, against the sum of their effects.")
PER_GAME = _flag("per_game", "--per-game", "", "With --out, also store one row a game.")
RECORDS = _flag("records", "--records", "FILE", "Write every game as a record.")
GAME = _flag("game", "--game -g", "N", "Which game, counting from 1.")
CHECK = _flag("check", "--check", "", "Only judge the records. Exits with 1 at an illegal one.")
RUN_SEED = _flag("seed", "--seed", "N", "The seed of the run.")
TITLE = _flag("title", "--title", "TEXT", "The report's title, such as Palace.")
OVERWRITE = _flag("overwrite", "--overwrite", "", "Replace what is already there.")
SWAPPER = _flag("strategy", "--strategy -s", "STRATEGY", "How you play after the swap; lowest if left out.")
CHART = _flag("chart", "--chart", "", "Learn the best choice for every deal.")
CHART_FILE = _flag("output", "--output -o", "FILE", "With --chart, write it as a .toml strategy or a .csv table.")
MINUTES = _flag("minutes", "--minutes", "N", "How long to search; 2 if left out.")
SEARCH = _flag("games", "--games -n", "N", "Instead of --minutes: games to spend in all, which repeats exactly.")
TUNED_FILE = _flag("output", "--output -o", "FILE", "A .toml or .py file; tuned.toml if left out.")
GUIDE = (
    _flag("report", "--output -o --report", "FILE", "An .html or .pdf file; guide.pdf if left out."),
    _flag("games", "--games -n", "N", "Games for each choice compared; a million if left out."),
    _flag("minutes", "--minutes", "N", "How long to tune a strategy; 1.5 if no effort is given."),
    _flag("search_games", "--search-games", "N", "Instead of --minutes: games to tune with; else 20 times --games."),
)
POSITION = (
    _flag("hand", "--hand", "CARDS", "Your hand."),
    _flag("up", "--up", "CARDS", "Your face-up cards."),
    _flag("down", "--down", "N", "How many cards you have face down; all if left out."),
    _flag("pile", "--pile", "CARDS", "The pile, from bottom to top."),
    _flag("stock", "--stock", "N", "How many cards the stock holds; worked out if left out."),
    _flag("gone", "--gone", "CARDS", "Cards that have left the game."),
    _flag(
        "others",
        "--other",
        "PLAYER",
        'Another player, as "up=K A 2, known=5 9, hand=4, down=3" or any part of it. Repeatable, in playing order.',
        repeatable=True,
    ),
    _flag("players", "--players -p", "N", "Players still in. If left out, you and each --other, or else 4."),
    _flag("opening", "--opening", "", "This is the first move, where the rules bind it to your lowest card."),
)
MOVE = _flag("move", "--move", "N", "Which move of the record, counting from 1.")
POLICY = _flag("policy", "--policy", "STRATEGY", "How everyone plays after this move; lowest if left out.")
PLAYOUTS = _flag("games", "--games -n", "N", "Playouts for each move; 100,000 if left out."), EFFORT[1]

FOR_EXPERIMENTS = (
    _flag("seed", "--seed", "N", "Fixes every deal. Picked and shown if left out."),
    _flag("jobs", "--jobs -j", "N", "Threads; all cores if left out."),
    _flag("device", "--device", "cpu|cuda", "Play on the processor or on an NVIDIA GPU."),
    _flag("cluster", "--cluster", "ADDRESS", "Play on the workers of this Dask scheduler."),
    _flag("out", "--out", "DIR", "Store the result here as it goes; the same command carries on from there."),
    OVERWRITE,
    _flag("report", "--report", "FILE", "Also write an HTML or PDF report."),
    TITLE,
    _flag("format", "--format", "table|json|csv", "How to print the result; a table if left out."),
)
