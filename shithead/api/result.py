"""What the public functions return."""

import io
import os
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console

from ..analysis.study import Study
from ..errors import InputError
from ..reports.blocks import Chart, Report
from ..reports.document import report_of, screen_of
from ..reports.render.json_and_csv import as_csv, as_dict, as_json, main_table
from ..reports.render.report_file import write_report
from ..reports.render.terminal import print_report
from ..sim.files import user_path
from ..sim.rules.loader import load_rules
from ..sim.rules.schema import Rules
from ..sim.words import read_name

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from matplotlib.figure import Figure


class Page:
    """Something to read: it prints as text, and shows as HTML in a notebook."""

    def __init__(self, screen: Report) -> None:
        self._screen = screen

    @property
    def warnings(self) -> list[str]:
        return list(self._screen.warnings)

    def show(self) -> None:
        """Print it as the command does, in colour and to the terminal's width."""
        print_report(self._screen, Console(force_jupyter=False))

    def __repr__(self) -> str:
        text = io.StringIO()
        print_report(self._screen, Console(file=text, width=100, color_system=None, force_jupyter=False))
        return "".join(f"Warning: {warning}\n" for warning in self.warnings) + text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        from ..reports.render.html import to_html_fragment

        return to_html_fragment(self._screen)


class Result(Page):
    """An experiment's figures. Each table and each summary value is also an attribute: `result.strategies`."""

    def __init__(self, study: Study) -> None:
        super().__init__(screen_of(study))
        self._study = study

    @property
    def kind(self) -> str:
        return self._study.kind

    @property
    def seed(self) -> int:
        return self._study.seed

    @property
    def partial(self) -> bool:
        """Whether it was interrupted before all its games were played."""
        return self._study.partial

    @property
    def rules(self) -> Rules:
        return load_rules(self._study.arguments["rules"])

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

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            if name in self._study.tables:
                return self.tables[name]
            if name in self._study.summary:
                return deepcopy(self._study.summary[name])
            if name == "per_game" and self._study.arguments.get(name) and self._study.folder:
                from ..analysis.store.result_format import read_per_game

                return read_per_game(self._study.folder)
        raise AttributeError(f"this result has no {name!r}; see its tables and summary")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._study.tables, *self._study.summary]

    def _table_name(self, table: str | None) -> str:
        return main_table(self._study) if table is None else read_name(table, self._study.tables, "table")

    def to_pandas(self, table: str | None = None) -> "pd.DataFrame":
        """One table, by default the main one, as a pandas frame."""
        import pandas as pd

        frame = self.per_game if table == "per_game" else self.tables[self._table_name(table)]
        return pd.DataFrame({column.name: column.to_numpy() for column in frame})

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return deepcopy(as_dict(self._study))

    def to_json(self) -> str:
        return as_json(self._study)

    def to_csv(self, table: str | None = None) -> str:
        name = self._table_name(table)
        return as_csv(rows) if (rows := self._study.tables[name]) else self.tables[name].write_csv()

    def plot(self) -> "list[Figure]":
        """The report's charts, as matplotlib figures."""
        from ..reports.charts import draw

        report = report_of([self._study])
        charts = [block for section in report.sections for block in section.blocks if isinstance(block, Chart)]
        return _Figures(draw(chart, report.strategies) for chart in charts)

    def report(self, output: str | os.PathLike[str], *, title: str | None = None) -> Path:
        """Write an HTML or PDF report, by the file's ending."""
        write_report(report_of([self._study], title), user_path(output))
        return user_path(output)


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
