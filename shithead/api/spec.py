"""An experiment's signature is its spec: it gives the flags, the printed command and the experiment's inputs.

Nothing here, or in a module of specs, imports a numerical library until it is called, since `sim --help` reads them.
"""

import functools
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from inspect import Parameter
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from .arguments import USUAL_OPTIONS, Options
from .result import Result

if TYPE_CHECKING:
    from .exports import Export

P = ParamSpec("P")
R = TypeVar("R", bound=Result)

_EXPORTS = ("output", "records")  # the function writes these files, so the experiment never sees them


@dataclass(frozen=True)
class Spec:
    """What the command line needs of a function."""

    parameters: list[Parameter]
    examples: tuple[str, ...]
    help: str = ""  # follows the first line of the docstring


@dataclass
class Call:
    """One call of an experiment's function."""

    name: str
    operands: object
    given: dict[str, Any]  # the keywords that the printed command repeats
    inputs: dict[str, Any]  # every argument, with its default if it was left out
    options: Options

    def play(self, result: type[R], kind: str | None = None, export: "Export | None" = None) -> R:
        """Run the experiment of the function's name, or another `kind`."""
        from ..analysis.experiments.kinds import experiment_class
        from .command_line import printed_command
        from .execution import execute

        experiment = experiment_class(kind or self.name)(**self.inputs)
        command = functools.partial(printed_command, self.name, self.operands, self.given)
        return cast(R, execute(experiment, command, self.options, export))


def parameters_of(function: Callable[..., object], without: tuple[str, ...] = ()) -> list[Parameter]:
    """Its own, with `**options` spelt out."""
    own = list(inspect.signature(function).parameters.values())
    if own[-1].kind != Parameter.VAR_KEYWORD:
        return own
    return own[:-1] + [
        Parameter(name, Parameter.KEYWORD_ONLY, default=USUAL_OPTIONS.get(name), annotation=annotation)
        for name, annotation in Options.__annotations__.items()
        if name not in without
    ]


def _without_flag(parameter: Parameter) -> Parameter:
    kind = getattr(parameter.annotation, "__origin__", parameter.annotation)
    return parameter.replace(annotation=getattr(kind, "__forward_arg__", kind))


def experiment(
    *examples: str, help: str = "", without: tuple[str, ...] = ()
) -> Callable[[Callable[Concatenate[Call, P], R]], Callable[P, R]]:
    """Make a public function, and a command `without` some options. An argument that is None counts as left out."""

    def decorate(function: Callable[Concatenate[Call, P], R]) -> Callable[P, R]:
        signature = inspect.signature(function)
        _, *own, _ = signature.parameters.values()
        if bare := [each.name for each in own if not hasattr(each.annotation, "__metadata__")]:
            raise TypeError(f"{function.__name__}: annotate {bare[0]} with its Flag")

        @functools.wraps(function)
        def public(*args: P.args, **keywords: P.kwargs) -> R:
            bound = signature.bind(None, *args, **keywords)
            given = {name: value for name, value in bound.arguments.items() if value is not None}
            call = Call(function.__name__, (), {}, {}, given.pop("options", {}))
            for each in own:
                value = given.get(each.name, () if each.default is each.empty else each.default)
                if each.name in _EXPORTS:
                    continue
                if each.kind != each.KEYWORD_ONLY:
                    call.operands = value
                elif each.name in given:  # an iterator is read twice: for the experiment, and for its command
                    value = call.given[each.name] = list(value) if isinstance(value, Iterator) else value
                call.inputs[each.name] = value
            return function(call, *args, **keywords)

        vars(public)["spec"] = Spec(parameters_of(function, without)[1:], examples, help)
        vars(public)["__signature__"] = signature.replace(parameters=[*map(_without_flag, parameters_of(function)[1:])])
        return public

    return decorate
