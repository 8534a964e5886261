"""The `sim` command: arguments in, one library call, print."""

import sys
from collections.abc import Iterable, Sequence

import typer

from .api import advice, explanations, for_apps, learning, measurements, reviews, stored_results
from .api.spec import Spec
from .console import FORMAT, exit_on_error, printing
from .flags import TextCommand, with_flags
from .version import __version__
from .web import command as table

_FUNCTIONS = {
    function.spec.name: function
    for module in (measurements, advice, learning, table, reviews, stored_results, explanations, for_apps)
    for function in vars(module).values()
    if isinstance(getattr(function, "spec", None), Spec)
}


def _examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  sim {line}" for line in lines)  # \b stops the lines being rewrapped


def _print_version(asked: bool) -> None:
    if asked:
        print(f"shithead-sim {__version__}")
        raise typer.Exit


# For an `Annotated` switch, typer would import pydantic.
def _sim(version: bool = typer.Option(False, "--version", callback=_print_version, help="Show the version.")) -> None:
    """Study the card game Shithead (Palace, Karma, Idiot) by playing millions of games."""


def make_app(names: Iterable[str] = _FUNCTIONS) -> typer.Typer:
    app = typer.Typer(
        name="sim",
        callback=_sim,
        epilog=_examples("run --games 1e6", "compare swap --report swap.pdf"),
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={
            "help_option_names": ["--help", "-h"],
            "default_map": {"help": False},  # to convert its usual default, None, typer would import pydantic
            "token_normalize_func": lambda token: token.lower().replace("_", "-"),
        },
    )
    for name in names:
        spec = _FUNCTIONS[name].spec
        command = with_flags(printing(_FUNCTIONS[name]), spec.parameters + ([FORMAT] if spec.is_experiment else []))
        app.command(name, cls=TextCommand, help=spec.help, epilog=_examples(*spec.examples))(command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    # Building a command's flags takes time, so only the one that is named is built.
    named = _FUNCTIONS.keys() & (sys.argv[1:] if arguments is None else arguments)[:1]
    with exit_on_error():
        make_app(named or _FUNCTIONS)(arguments, prog_name="sim")
