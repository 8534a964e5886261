"""The `sim` command: arguments in, one library call, print."""

from collections.abc import Sequence
from typing import Annotated

import typer

from .api import advice, explanations, learning, measurements, reviews, stored_results
from .api.spec import Spec
from .console import FORMAT, exit_on_error, printing
from .flags import with_flags
from .version import __version__
from .web import command as table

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


def _print_version(asked: bool) -> None:
    if asked:
        print(f"shithead-sim {__version__}")
        raise typer.Exit


@app.callback(epilog=_examples("run --games 1e6", "compare swap --report swap.pdf"))
def _sim(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Study the card game Shithead (Palace, Karma, Idiot) by playing millions of games."""


for module in measurements, advice, learning, table, reviews, stored_results, explanations:
    for function in vars(module).values():
        if isinstance(spec := getattr(function, "spec", None), Spec):
            command = with_flags(printing(function), spec.parameters + ([FORMAT] if spec.is_experiment else []))
            app.command(spec.name, help=spec.help, epilog=_examples(*spec.examples))(command)


def main(arguments: Sequence[str] | None = None) -> None:
    with exit_on_error():
        app(arguments, prog_name="sim")
