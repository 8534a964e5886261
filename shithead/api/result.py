"""What the public functions return. Slow imports wait until they are used, since `sim --help` loads this module."""

import io
import json
import os
from collections.abc import Iterable
from copy import deepcopy
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ..errors import InputError
from ..reports.blocks import Chart, Report
from ..reports.render.csv import as_csv
from ..reports.render.report_file import write_report
from ..sim.files import user_path
from ..sim.words import read_name

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from matplotlib.figure import Figure

    from ..analysis.study import Study

Frame: TypeAlias = "pl.DataFrame"
RESULTS: dict[str, type["Result"]] = {}  # by kind
BIG_TABLES = ("per_game", "per_move")  # each is stored if the argument of its name asks, and read when it is used


class Page:
    """Something to read: it prints as text, and shows as HTML in a notebook."""

    def __init__(self, screen: Report) -> None:
        self._screen = screen

    @property
    def warnings(self) -> list[str]:
        return list(self._screen.warnings)

    def _print(self, **console: Any) -> None:
        from rich.console import Console

        from ..reports.render.terminal import print_report

        print_report(self._screen, Console(force_jupyter=False, **console))

    def show(self) -> None:
        """Print it as the command does, in colour and to the terminal's width."""
        self._print()

    def __repr__(self) -> str:
        self._print(file=(text := io.StringIO()), width=100, color_system=None)
        return "".join(f"Warning: {warning}\n" for warning in self.warnings) + text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        from ..reports.render.html import to_html_fragment

        return to_html_fragment(self._screen)


class Result(Page):
    """An experiment's figures. A subclass annotates its tables and summary values, which makes them attributes."""

    games: int
    games_per_second: float | None
    reproduced: bool  # only of a rerun

    def __init__(self, study: "Study") -> None:
        from ..reports.document import screen_of

        super().__init__(screen_of(study))
        self._study, self.kind, self.seed, self.rules = study, study.kind, study.seed, study.rules
        self.partial = study.partial  # whether it was interrupted before all its games were played

    def __init_subclass__(cls, kinds: Iterable[str] = ()) -> None:
        RESULTS.update(dict.fromkeys(kinds, cls))
        for name in Result.__annotations__ | cls.__annotations__:
            setattr(cls, name, property(partial(Result._figure, name=name), doc=""))

    @property
    def written(self) -> list[Path]:
        """The folder and files that the call saved."""
        return list(self._study.written)

    @property
    def findings(self) -> list[str]:
        return list(self._screen.findings)

    @property
    def summary(self) -> dict[str, Any]:
        return deepcopy(self._study.summary)

    @cached_property
    def tables(self) -> "dict[str, pl.DataFrame]":
        from ..analysis.store.frames import frame_of

        return {name: frame_of(name, rows) for name, rows in self._study.tables.items()}

    def _figure(self, name: str) -> Any:
        if name in self._study.tables:
            return self.tables[name]
        if name in self._study.summary:
            return deepcopy(self._study.summary[name])
        if name in BIG_TABLES and self._study.arguments.get(name) and self._study.folder:
            from ..analysis.store.result_format import read_big_table

            return read_big_table(self._study.folder, name)
        raise AttributeError(f"this result has no {name!r}; see its tables and summary")

    def _table_name(self, table: str | None) -> str:
        """By default the main table, which is the first that has rows."""
        tables = self._study.tables
        return max(tables, key=lambda name: bool(tables[name])) if table is None else read_name(table, tables, "table")

    def to_pandas(self, table: str | None = None) -> "pd.DataFrame":
        """One table, by default the main one, as a pandas frame."""
        import pandas as pd

        frame = self._figure(table) if table and table in BIG_TABLES else self.tables[self._table_name(table)]
        return pd.DataFrame({column.name: column.to_numpy() for column in frame})

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        about = {"kind": self.kind, "seed": self.seed, "rules": self.rules.name, "partial": self.partial}
        return deepcopy(about | self._study.summary | self._study.tables | {"warnings": self._study.warnings})

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=1, allow_nan=False) + "\n"

    def to_csv(self, table: str | None = None) -> str:
        name = self._table_name(table)
        return as_csv(rows) if (rows := self._study.tables[name]) else self.tables[name].write_csv()

    def plot(self) -> "list[Figure]":
        """The report's charts, as matplotlib figures."""
        from ..reports.charts import draw
        from ..reports.document import report_of

        report = report_of([self._study])
        charts = [block for section in report.sections for block in section.blocks if isinstance(block, Chart)]
        return _Figures(draw(chart, report.strategies) for chart in charts)

    def report(self, output: str | os.PathLike[str], *, title: str | None = None) -> Path:
        """Write an HTML or PDF report, by the file's ending."""
        from ..reports.document import report_of

        write_report(report_of([self._study], title), user_path(output))
        return user_path(output)


class ArmsResult(Result):
    """The result of an experiment that plays several arms."""

    measure: str
    unfinished: int | None
    total_games: int


def result_of(study: "Study") -> Result:
    if study.kind not in RESULTS:
        raise InputError(f"this version cannot report a result of the kind {study.kind!r}; upgrade shithead-sim")
    return RESULTS[study.kind](study)


class _Figures(list["Figure"]):
    """A list that a notebook shows as its figures."""

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(*self)


class UnsavedError(InputError):
    """The games were played, but a file could not be written. `result` holds the figures."""

    def __init__(self, message: str, result: Result | None = None) -> None:  # pickle gives only the message
        super().__init__(message)
        self.result = result


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped an experiment. `result` holds the figures so far, marked as partial if games are missing."""

    def __init__(self, result: Result) -> None:
        super().__init__("the result so far is in this exception's `result`")
        self.result = result
