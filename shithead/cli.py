"""The `sim` command: arguments in, one library call, print."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import shithead

from . import flags
from .console import exit_on_error, experiment, show, tell
from .flags import Text, Texts, text, with_flags

if TYPE_CHECKING:
    from .api.result import Result

app = typer.Typer(
    name="sim",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={
        "help_option_names": ["--help", "-h"],
        "token_normalize_func": lambda token: token.lower().replace("_", "-"),
    },
)


def _examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  sim {line}" for line in lines)  # \b stops the lines being rewrapped


def _argument(metavar: str) -> Any:
    return Argument(metavar=metavar, hidden=True)


def _output(help: str) -> Any:
    return text("--output", "-o", metavar="FILE", help=help)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"shithead-sim {shithead.__version__}")
        raise typer.Exit


@app.callback(epilog=_examples("run --games 1e6", "compare swap --report swap.pdf"))
def _sim(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Study the card game Shithead (Palace, Karma, Idiot) by playing millions of games."""


@app.command(epilog=_examples("run --games 1e6", "run -p 3 -s sharp -s lowest --rules online --with sequences"))
@experiment(*flags.EFFORT, *flags.TABLE, flags.STRATEGIES, flags.PER_GAME, flags.RECORDS)
def run(**arguments: Any) -> "Result":
    """Who loses at this table?"""
    return shithead.run(**arguments)


@app.command(
    epilog=_examples("compare swap --players 2,3,4,5", "compare lowest miser mine.toml", "compare --grid tens=2..12")
)
@experiment(flags.VARIED, flags.AGAINST, flags.GRID, *flags.EFFORT, flags.SIZES, *flags.RULE_SET)
def compare(candidates: Annotated[Texts, _argument("AXIS | STRATEGY")] = None, **arguments: Any) -> "Result":
    """Which choice loses least against this field?

    Name an axis (swap, tens, pickup or play) to try each of its choices, or strategies with the baseline first.
    """
    return shithead.compare(*candidates or (), **arguments)


@app.command(
    epilog=_examples("impact", "impact jokers-reverse --rules ours.toml", "impact seven-lower eight-skips --combine")
)
@experiment(flags.COMBINE, *flags.EFFORT, *flags.TABLE, flags.STRATEGIES)
def impact(changes: Annotated[Texts, _argument("HOUSE_RULE | PRESET | FILE")] = None, **arguments: Any) -> "Result":
    """What does this house rule change?

    Each one named, or else every house rule, is set against the rules given by --rules and --with.
    """
    return shithead.impact(*changes or (), **arguments)


@app.command(epilog=_examples("tournament", "tournament sharp lowest mine.py --players 2"))
@experiment(*flags.EFFORT, *flags.TABLE, flags.ENTRANTS)
def tournament(
    named: Annotated[Texts, _argument("STRATEGY")] = None, strategies: Texts = None, **arguments: Any
) -> "Result":
    """Who beats whom?"""
    return shithead.tournament(*named or (), *strategies or (), **arguments)


@app.command(epilog=_examples("tune --rules online --minutes 3 -o mine.toml", "tune -p 2,4 --against sharp -n 20M"))
@experiment(
    flags.MINUTES,
    flags.SEARCH,
    flags.TUNED_FILE,
    flags.AGAINST,
    flags.SIZES,
    *flags.RULE_SET,
    writes=("output", "tuned.toml"),
)
def tune(**arguments: Any) -> "Result":
    """What is the best strategy for these rules?

    It writes the strategy as a short file. Ctrl-C keeps the best so far.
    """
    return shithead.tune(**arguments)


@app.command(epilog=_examples("swap 3 3 7 K A 10", "swap --chart -p 2 -o chart.toml"))
@experiment(flags.CHART, flags.CHART_FILE, flags.SWAPPER, flags.AGAINST, *flags.EFFORT, *flags.TABLE)
def swap(cards: Annotated[Texts, _argument("CARD")] = None, **arguments: Any) -> "Result":
    """Which cards go face up?

    Give your hand and face-up cards together, or ask for a --chart of every deal.
    """
    return shithead.swap(*cards or (), **arguments)


@app.command(
    epilog=_examples(
        'advise --hand "4 4 10" --up "K A 2" --pile "5 9 Q"',
        'advise --hand "5 K" --down 1 --pile 4 --other "known=9, hand=2, down=0"',
        "advise games.jsonl --game 3 --move 12",
    )
)
@experiment(
    *flags.POSITION,
    flags.GAME,
    flags.MOVE,
    flags.POLICY,
    *flags.PLAYOUTS,
    *flags.RULE_SET,
    without=("device", "cluster"),
)
def advise(source: Annotated[Texts, _argument("RECORDS")] = None, **arguments: Any) -> "Result":
    """What should I play here?

    Type the position as you see it, or name a move in a file of records. It says what it assumed for the rest.
    """
    return shithead.advise(" ".join(source) if source else None, **arguments)  # several are cards left unquoted


@app.command(epilog=_examples("guide --rules ours.toml -p 3 -o guide.pdf", "guide -o guide.html --title Palace"))
@experiment(*flags.GUIDE, flags.AGAINST, *flags.TABLE, writes=("report", "guide.pdf"))
def guide(**arguments: Any) -> "Result":
    """The whole study for one table's rules, in a few minutes."""
    return shithead.guide(**arguments)


@app.command(epilog=_examples("rerun results/swap"))
@experiment(without=("seed",))
def rerun(result: Annotated[str, _argument("RESULT")], **arguments: Any) -> "Result":
    """Does this stored result reproduce? Exits with 1 if not."""
    return shithead.rerun(result, **arguments)


@app.command(epilog=_examples("report results/run results/swap -o night.pdf --title Palace"))
@with_flags(flags.TITLE)
def report(
    results: Annotated[list[str], _argument("RESULT")],
    output: Annotated[str, _output("An .html or .pdf file.")],
    **arguments: Any,
) -> None:
    """Turn stored results into one HTML or PDF report."""
    tell(f"Wrote {shithead.report(*results, output=output, **arguments)}")


@app.command(
    epilog=_examples("replay --seed 7 --game 12", "replay results/run --game 12", "replay games.jsonl --check")
)
@with_flags(flags.GAME, flags.CHECK, flags.RUN_SEED, *flags.TABLE, flags.STRATEGIES)
def replay(source: Annotated[Text, _argument("RECORDS | RESULT")] = None, **arguments: Any) -> None:
    """One game, move by move. Is this record legal?

    For a game of a run, give the run's seed, rules and strategies, or its stored result.
    """
    shithead.replay(source, **arguments)


@app.command(epilog=_examples("rules", "rules online --with sequences", "rules classic -o table.toml"))
@with_flags(*flags.RULE_SET, flags.OVERWRITE)
def rules(
    name: Annotated[Text, _argument("PRESET | HOUSE_RULE | FILE")] = None,
    output: Annotated[Text, _output("Write it as a commented .toml file to edit.")] = None,
    rules: Text = None,
    **arguments: Any,
) -> None:
    """List rule sets, explain one, or write one out to edit."""
    if name and rules:
        raise shithead.InputError("name the rules once: leave out --rules, or add a house rule with --with")
    show(shithead.explain_rules(name or rules, output=output, **arguments), written=output)


@app.command(epilog=_examples("strategies", "strategies sharp", "strategies miser -o mine.toml"))
@with_flags(*flags.RULE_SET, flags.OVERWRITE)
def strategies(
    name: Annotated[Text, _argument("STRATEGY")] = None,
    output: Annotated[Text, _output("Write it as a .toml or .py file to edit.")] = None,
    **arguments: Any,
) -> None:
    """List strategies, explain one, or write one out to edit."""
    show(shithead.explain_strategies(name, output=output, **arguments), written=output)


def main(arguments: Sequence[str] | None = None) -> None:
    with exit_on_error():
        app(arguments, prog_name="sim")
