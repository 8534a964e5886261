"""A function's signature gives its command and its inputs, and its result's class says what the result holds."""

import inspect
import subprocess
import sys
from pathlib import Path
from typing import Unpack, get_type_hints

import polars as pl
import pydantic
import pytest
from typer.main import get_command

import shithead
from shithead.analysis.experiments.run import Run
from shithead.api.arguments import Options
from shithead.api.result import RESULTS, Result
from shithead.api.spec import experiment
from shithead.cli import make_app
from tests.experiments.kinds import EVERY_KIND, play

STORED = Path(__file__).with_name("stored")
PUBLIC = [getattr(shithead, name) for name in shithead.__all__]


def declared(result_class):
    return get_type_hints(result_class, localns={"pl": pl})


def check_types(result):
    types = declared(type(result))
    for name in [*result.tables, *result.summary]:
        config = pydantic.ConfigDict(strict=True, arbitrary_types_allowed=True)
        pydantic.TypeAdapter(types[name], config=config).validate_python(getattr(result, name))


def test_every_command_is_a_public_function():
    assert {each.spec.name for each in PUBLIC if hasattr(each, "spec")} == get_command(make_app()).commands.keys()


@pytest.mark.parametrize("result_class", dict.fromkeys(RESULTS.values()), ids=lambda each: each.__name__)
def test_a_result_declares_exactly_what_it_holds(result_class, tmp_path):
    kinds = [kind for kind in RESULTS if RESULTS[kind] is result_class]
    folders = [STORED / kind if (STORED / kind).exists() else play(kind, out=tmp_path).written[0] for kind in kinds]
    results = list(map(shithead.rerun, folders))
    if result_class is RESULTS["guide"]:  # a rerun plays only the parts that were stored, which had no sheet
        results.append(play("guide", games=2))
    for result in results:
        assert type(result) is result_class and isinstance(result, Result)
        check_types(result)
    held = {name for result in results for name in (*result.tables, *result.summary)}
    assert held == declared(result_class).keys() - {"per_game", "per_move"}


@pytest.mark.parametrize("kind", EVERY_KIND)
@pytest.mark.parametrize("rules", [{"max_turns": 1}, {"end": "first-wins"}], ids=str)
def test_a_figure_that_can_be_missing_is_declared_so(kind, rules):
    check_types(play(kind, games=1, rules=rules))


def test_help_shows_real_defaults_and_every_option():
    shown = inspect.signature(shithead.run).parameters
    assert [shown[name].default for name in ("players", "rules", "device")] == [4, "classic", "cpu"]
    assert "call" not in shown and "Flag" not in str(inspect.signature(shithead.run))


@pytest.mark.parametrize("function", [*filter(inspect.isfunction, PUBLIC)], ids=lambda each: each.__name__)
def test_type_hints_resolve_and_match_the_signature(function):
    assert get_type_hints(function).keys() == {*inspect.signature(function).parameters, "return"}


def test_type_hints_resolve_on_first_use_but_the_commands_load_no_numerical_library():
    script = """
import sys, typing, shithead.cli
assert not {"numpy", "numba", "polars", "scipy"} & sys.modules.keys()
assert typing.get_type_hints(shithead.run)["games"] == int | float | str | None
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_plain_run_imports_nothing_that_only_other_commands_need():
    script = """
import sys, shithead.cli
try:
    shithead.cli.main(["run", "--games", "1", "-s", "lowest"])
except SystemExit as stop:
    assert not stop.code
experiments = {f"shithead.analysis.experiments.{name}" for name in ("guide", "impact")}
assert not {"pydantic", "rich.progress", *experiments} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_none_is_left_out(tmp_path):
    nothing = dict.fromkeys(inspect.signature(shithead.run).parameters)
    shithead.run(**nothing | {"games": 5, "seed": 1, "out": tmp_path})
    assert '"sim run --games 5 --seed 1"' in (tmp_path / "manifest.json").read_text(encoding="utf-8")


def test_an_argument_without_a_flag_or_a_reader_fails():
    def bare(call, *, depth: int = 1, **options: Unpack[Options]): ...

    with pytest.raises(TypeError, match="annotate depth"):
        experiment("bare")(bare)
    with pytest.raises(TypeError, match="'depth', which Run does not read"):
        Run(rules="classic", players=4, depth=None)


@pytest.mark.parametrize(
    ("arguments", "in_python", "flags", "in_a_shell"),
    [
        ({"players": 1}, "players=: must", "-p 1", "--players: must"),
        ({"overwrite": True}, "overwrite=True goes with out=", "--overwrite", "--overwrite goes with --out"),
        ({"against": "--x"}, "against=: unknown strategy '--x'", "--against=--x", "--against: unknown strategy '--x'"),
    ],
)
def test_an_error_names_an_argument_as_its_caller_writes_it(sim, arguments, in_python, flags, in_a_shell):
    assert in_a_shell in sim("compare", "swap", *flags.split()).err
    with pytest.raises(shithead.InputError, match=in_python):
        shithead.compare("swap", **arguments)
