"""Giving typer the flags that a function's parameters declare."""

from collections.abc import Callable, Iterable
from inspect import Parameter, Signature
from typing import Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from .api.arguments import Flag
from .errors import InputError, flag_name
from .sim.files import UsualName


class TextCommand(TyperCommand):
    """Skips typer's conversion of values, which imports pydantic, and so is slow, only to find that text is text."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, extra, _ = self.make_parser(ctx).parse_args(list(args))
        if extra or "help" in values or any(each.required and not values.get(str(each.name)) for each in self.params):
            return super().parse_args(ctx, args)  # which shows the help, or says what is wrong
        ctx.params = values
        return []


def _option(parameter: Parameter, flag: Flag) -> Parameter:
    kind: Any = (list[str] if flag.repeatable else str) | None if flag.metavar else bool
    spellings = flag_name(parameter.name), *flag.also.split()
    option = Option(*spellings, metavar=flag.metavar, help=flag.help, show_default=False)
    default = Parameter.empty if flag.required else None if flag.metavar else False
    return Parameter(parameter.name, Parameter.KEYWORD_ONLY, annotation=Annotated[kind, option], default=default)


def _operands(parameter: Parameter, flag: Flag) -> Parameter:
    kind: Any = list[str] if flag.repeatable or parameter.kind == Parameter.VAR_POSITIONAL else str
    annotation = Annotated[kind | None, Argument(metavar=flag.metavar, hidden=True)]
    default = Parameter.empty if flag.required else None
    return Parameter("operands", Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def with_flags(function: Callable[..., object], parameters: Iterable[Parameter]) -> Callable[..., None]:
    """A command for typer, which calls the function with the arguments that were given."""
    flags = [(each, flag) for each in parameters for flag in getattr(each.annotation, "__metadata__", ())]

    def command(operands: str | list[str] | None = None, **values: Any) -> None:
        given = {name: value for name, value in values.items() if value is not None and value is not False}
        words = [operands] if isinstance(operands, str) else operands or []
        for each, flag in flags:
            if flag.usual_file:
                given.setdefault(each.name, UsualName(flag.usual_file))
            if each.kind == Parameter.VAR_POSITIONAL:
                words = [*words, *given.pop(each.name, ())]
            elif words and not flag.help:
                if each.name in given:
                    raise InputError(f"name the {each.name} once: leave out {flag_name(each.name)}")
                words = [" ".join(words)]  # several are cards left unquoted, which the function will point out
        function(*words, **given)

    shown = [_option(each, flag) if flag.help else _operands(each, flag) for each, flag in flags]
    vars(command)["__signature__"] = Signature(shown)
    command.__annotations__ = {each.name: each.annotation for each in shown}
    return command
