"""A function's signature is its spec: it gives the flags, and for an experiment its inputs and printed command.

Nothing here, or in a module of specs, imports a numerical library until it is called, since `sim --help` reads them.
"""

import functools
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from inspect import Parameter
from typing import Any, Concatenate, ForwardRef, ParamSpec, TypeVar, cast

from .arguments import USUAL_OPTIONS, Options, PathLike
from .result import Result

P = ParamSpec("P")
R = TypeVar("R", bound=Result)
F = TypeVar("F", bound=Callable[..., object])

_OPTIONS = [
    Parameter(name, Parameter.KEYWORD_ONLY, default=USUAL_OPTIONS.get(name), annotation=annotation)
    for name, annotation in Options.__annotations__.items()
]
_EXPORTS = ("output", "records", "tuned")  # files written after play, which the experiment never sees


@dataclass(frozen=True)
class Spec:
    """What the command line needs of a function."""

    name: str
    help: str
    examples: tuple[str, ...]
    parameters: list[Parameter]
    is_experiment: bool  # true of a function that takes `**options`


@dataclass
class Call:
    """One call of an experiment's function."""

    name: str
    operands: object
    given: dict[str, Any]  # the keywords that the printed command repeats
    inputs: dict[str, Any]  # every argument, with its default if it was left out
    options: Options

    def play(self, result: type[R], kind: str | None = None, output: PathLike | None = None) -> R:
        """Run the experiment of the function's name, or another `kind`. `output` is the file that it exports."""
        from ..analysis.experiments import experiment_class
        from .command_line import printed_command
        from .execution import execute

        experiment = experiment_class(kind or self.name)(**self.inputs)
        printed = functools.partial(printed_command, self.name, self.operands, self.given)
        return cast(R, execute(experiment, printed, self.options, output))


def _without_flag(parameter: Parameter) -> Parameter:
    kind = getattr(parameter.annotation, "__origin__", parameter.annotation)
    return parameter.replace(annotation=getattr(kind, "__forward_arg__", kind))


def _hint(kind: object) -> object:
    return ForwardRef(kind, module=f"{__package__}.namespace") if isinstance(kind, str) else kind


def command(*examples: str, help: str = "", without: tuple[str, ...] = ()) -> Callable[[F], F]:
    """Make a function the command that its examples name. `help` follows the first line of its docstring."""

    def decorate(function: F) -> F:
        signature = inspect.signature(function)
        own = [each for each in signature.parameters.values() if each.name not in ("call", "options")]
        if bare := {each.name for each in own if not hasattr(each.annotation, "__metadata__")} - set(without):
            raise TypeError(f"{function.__name__}: annotate {min(bare)} with its Flag")
        is_experiment = "options" in signature.parameters
        parameters = own + _OPTIONS if is_experiment else own
        summary = (function.__doc__ or "").partition("\n")[0]
        flagged = [each for each in parameters if each.name not in without]
        shown = list(map(_without_flag, parameters))
        vars(function).update(
            spec=Spec(examples[0].split()[0], f"{summary}\n\n{help}", examples, flagged, is_experiment),
            __signature__=signature.replace(parameters=shown),  # for `help()`
        )
        hints = {each.name: _hint(each.annotation) for each in shown}
        function.__annotations__ = hints | {"return": signature.return_annotation}
        return function

    return decorate


def experiment(
    *examples: str, help: str = "", without: tuple[str, ...] = ()
) -> Callable[[Callable[Concatenate[Call, P], R]], Callable[P, R]]:
    """A `command` whose function is also given its arguments as a `Call`. One that is None counts as left out."""

    def decorate(function: Callable[Concatenate[Call, P], R]) -> Callable[P, R]:
        signature = inspect.signature(function)
        own = [each for each in signature.parameters.values() if each.name not in ("call", "options", *_EXPORTS)]

        @command(*examples, help=help, without=without)
        @functools.wraps(function)
        def public(*args: P.args, **keywords: P.kwargs) -> R:
            bound = signature.bind(None, *args, **keywords)
            given = {name: value for name, value in bound.arguments.items() if value is not None}
            call = Call(function.__name__, (), {}, {}, given.pop("options", {}))
            for each in own:
                value = given.get(each.name, () if each.default is each.empty else each.default)
                if each.kind != each.KEYWORD_ONLY:
                    call.operands = value
                elif each.name in given:  # an iterator is read twice: for the experiment, and for its command
                    value = call.given[each.name] = list(value) if isinstance(value, Iterator) else value
                call.inputs[each.name] = value
            return function(call, *args, **keywords)

        return public

    return decorate
