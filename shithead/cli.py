"""The `sim` command: arguments in, one library call, print."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Unpack

import typer

import shithead

from .api import advice, measurements
from .api.arguments import Flag, GameNumber, Lineup, Options, Overwrite, Players, RuleSet, Title, With
from .api.result import Result
from .api.spec import Spec, parameters_of
from .console import FORMAT, exit_on_error, printing, show, tell
from .flags import with_flags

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


def _add_experiment(function: Callable[..., Result], spec: Spec) -> None:
    question = (function.__doc__ or "").partition("\n")[0]
    add = app.command(function.__name__, help=f"{question}\n\n{spec.help}", epilog=_examples(*spec.examples))
    add(with_flags(printing(function), [*spec.parameters, FORMAT]))


def _command(*examples: str) -> Callable[[Callable[..., None]], Any]:
    """Add a command that is no experiment."""
    return lambda function: app.command(function.__name__, help=function.__doc__, epilog=_examples(*examples))(
        with_flags(function, parameters_of(function))
    )


def _print_version(asked: bool) -> None:
    if asked:
        print(f"shithead-sim {shithead.__version__}")
        raise typer.Exit


@app.callback(epilog=_examples("run --games 1e6", "compare swap --report swap.pdf"))
def _sim(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Study the card game Shithead (Palace, Karma, Idiot) by playing millions of games."""


def rerun(result: Annotated[str, Flag("RESULT", required=True)], **options: Unpack[Options]) -> Result:
    """Does this stored result reproduce? Exits with 1 if not."""
    return shithead.rerun(result, **options)


for each in (*vars(measurements).values(), *vars(advice).values()):
    if hasattr(each, "spec"):
        _add_experiment(each, each.spec)
_add_experiment(rerun, Spec(parameters_of(rerun, without=("seed",)), ("rerun results/swap",)))


@_command("report results/run results/swap -o night.pdf --title Palace")
def report(
    *results: Annotated[str, Flag("RESULT", required=True)],
    output: Annotated[str, Flag("FILE", "An .html or .pdf file.", "-o", required=True)],
    title: Title = None,
) -> None:
    """Turn stored results into one HTML or PDF report."""
    tell(f"Wrote {shithead.report(*results, output=output, title=title)}")


@_command("replay --seed 7 --game 12", "replay results/run --game 12", "replay games.jsonl --check")
def replay(
    source: Annotated[str | None, Flag("RECORDS | RESULT")] = None,
    *,
    game: GameNumber = None,
    check: Annotated[bool, Flag("", "Only judge the records. Exits with 1 at an illegal one.")] = False,
    seed: Annotated[str | None, Flag("N", "The seed of the run.")] = None,
    players: Players = None,
    rules: RuleSet = None,
    with_: With = None,
    strategies: Lineup = None,
) -> None:
    """One game, move by move. Is this record legal?

    For a game of a run, give the run's seed, rules and strategies, or its stored result.
    """
    shithead.replay(
        source, game=game, check=check, seed=seed, players=players, rules=rules, with_=with_, strategies=strategies
    )


@_command("rules", "rules online --with sequences", "rules classic -o table.toml")
def rules(
    name: Annotated[str | None, Flag("PRESET | HOUSE_RULE | FILE")] = None,
    *,
    output: Annotated[str | None, Flag("FILE", "Write it as a commented .toml file to edit.", "-o")] = None,
    rules: RuleSet = None,
    with_: With = None,
    overwrite: Overwrite = False,
) -> None:
    """List rule sets, explain one, or write one out to edit."""
    if name and rules:
        raise shithead.InputError("name the rules once: leave out --rules, or add a house rule with --with")
    show(shithead.explain_rules(name or rules, with_=with_, output=output, overwrite=overwrite), written=output)


@_command("strategies", "strategies sharp", "strategies miser -o mine.toml")
def strategies(
    name: Annotated[str | None, Flag("STRATEGY")] = None,
    *,
    output: Annotated[str | None, Flag("FILE", "Write it as a .toml or .py file to edit.", "-o")] = None,
    rules: RuleSet = None,
    with_: With = None,
    overwrite: Overwrite = False,
) -> None:
    """List strategies, explain one, or write one out to edit."""
    page = shithead.explain_strategies(name, rules=rules, with_=with_, output=output, overwrite=overwrite)
    show(page, written=output)


def main(arguments: Sequence[str] | None = None) -> None:
    with exit_on_error():
        app(arguments, prog_name="sim")
