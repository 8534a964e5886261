"""What an experiment is, and what it leaves behind."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from ..errors import InputError
from ..play.lineup import as_items
from ..sim.rules.loader import load_rules
from ..sim.rules.schema import Rules
from ..strategies.strategy import Strategy
from ..strategies.writer import strategy_as_dict
from .inputs import Inputs

if TYPE_CHECKING:
    from .session import Session

Row = dict[str, Any]
KINDS: dict[str, type["Experiment"]] = {}  # those that have been imported


@dataclass
class Measurements:
    """Plain data: single values, and tables as lists of rows. Rates are fractions."""

    summary: Row
    tables: dict[str, list[Row]]
    notes: list[str] = field(default_factory=list)  # warnings that only this experiment can give
    settled: Row = field(default_factory=dict)  # arguments that a rerun must use instead, such as games for minutes
    made: Row = field(default_factory=dict)  # what is stored but is too large to show, such as weights
    warns_of_unfinished: bool = True  # false where the report deals with unfinished games itself


class Experiment(ABC):
    """A question with its inputs resolved.

    `read` checks the arguments of its function in `api/`, and keeps each in an attribute of the same name. Reading
    `arguments()` back gives the same experiment, which is how a stored result is rerun without the original files.
    """

    kind: ClassVar[str]
    always_resumes: ClassVar[bool] = False  # with no folder named, it keeps its checkpoint beside its output

    def __init_subclass__(cls, kind: str = "") -> None:
        if kind:
            cls.kind, KINDS[kind] = kind, cls

    def __init__(self, **arguments: object) -> None:
        given = Inputs(arguments)
        self.rules = given.rules
        self.read(given)
        if given.unread:
            raise TypeError(f"the argument {min(given.unread)!r}, which {type(self).__name__} does not read")

    @abstractmethod
    def read(self, given: Inputs) -> None: ...

    @abstractmethod
    def measure(self, session: "Session") -> Measurements: ...

    def follow(self, stored: "Study") -> None:  # noqa: B027
        """Take from a study that is being rerun whatever its arguments leave open."""

    def named_strategies(self) -> list[Strategy]:
        """The strategies among its arguments."""
        items = as_items([value for name, value in vars(self).items() if not name.startswith("_")])
        return [item for item in items if isinstance(item, Strategy)]

    def leans_on(self) -> list[Strategy]:
        """The strategies whose play its answer takes to be good."""
        return self.named_strategies()

    def arguments(self) -> Row:
        return {name: _as_data(value) for name, value in vars(self).items() if not name.startswith("_")}

    def identity(self) -> Row:
        """The arguments that an unfinished run must share with this experiment, to be resumed by it."""
        return self.arguments()


def _as_data(value: object) -> object:
    if isinstance(value, Rules):
        return value.to_dict()
    if isinstance(value, Strategy):
        return strategy_as_dict(value)
    return [_as_data(item) for item in value] if isinstance(value, list | tuple) else value


@dataclass
class Study:
    """An experiment's inputs and figures: all that is stored, and all that a report reads."""

    kind: str
    arguments: Row
    seed: int
    command: str
    summary: Row
    tables: dict[str, list[Row]]
    warnings: list[str]
    program_version: str
    engine_version: int
    settled: Row = field(default_factory=dict)
    made: Row = field(default_factory=dict)
    stopped_at: tuple[int, int] | None = None  # the stage and the deal at which it was interrupted
    folder: Path | None = None
    written: list[Path] = field(default_factory=list)  # what was saved as it was made
    failures: list[str] = field(default_factory=list)  # why the rest was not
    saving_interrupted: bool = False

    @cached_property
    def rules(self) -> Rules:
        return load_rules(self.arguments["rules"])

    @property
    def partial(self) -> bool:
        return self.stopped_at is not None

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Note what stops a file being written, so that the figures can still be shown."""
        try:
            yield
        except InputError as error:
            self.failures.append(str(error))
        except KeyboardInterrupt:
            self.saving_interrupted = True
            self.warnings.append("It was interrupted before all its files were written.")


def parts_of(guide: Study) -> dict[str, Study]:
    """A guide's experiments, each as the study that it would have been on its own."""
    parts = {name: replace(guide, **part, tables={}) for name, part in guide.summary["parts"].items()}
    for key, rows in guide.tables.items():
        name, _, table = key.partition("_")
        parts[name].tables[table] = rows
    return parts
