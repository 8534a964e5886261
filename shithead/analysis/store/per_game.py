"""One row a game, written in parts as the games are played and joined at the end."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from ...errors import InputError, located
from ...sim.core import Array
from ...sim.rules.pack import Pack
from ...sim.rules.ranks import pack_of
from ...sim.rules.schema import Rules
from ..rates import names_losers
from .result_format import write_table

ROWS_A_PART = 100_000
MOST_ROWS_WAITING = 20 * ROWS_A_PART  # in memory, while the disk refuses them


def _cards_as_text(cards: Array, pack: Pack) -> pl.Series:
    distinct, places = np.unique(cards, return_inverse=True)
    return pl.Series([pack.shown(each) for each in distinct.tolist()]).gather(places)


def games_frame(first: int, outcomes: Array, chairs: Sequence[str], rules: Rules) -> pl.DataFrame:
    seats, finished = len(chairs), outcomes["finished"].astype(bool)
    places = outcomes["place"][:, :seats].astype(np.int64)
    places[(places == 0) & finished[:, None] & names_losers(rules)] = seats
    columns: dict[str, Array] = {"game": np.arange(first + 1, first + 1 + len(outcomes)), "finished": finished}
    columns |= {name: outcomes[name] for name in ("lead", "turns", "pickups", "burns")}
    for seat in range(seats):
        columns[f"strategy_{seat}"] = pl.Series(chairs).gather(outcomes["chair"][:, seat].astype(np.int64))
        columns[f"place_{seat}"] = pl.Series(places[:, seat]).replace(0, None)
        columns |= {
            f"{name}_{seat}": _cards_as_text(outcomes[name][:, seat], pack_of(rules))
            for name in ("hand", "face_up", "face_down")
        }
    return pl.DataFrame(columns)


class GameRows:
    """Parts are named by their first deal, so those of games that are being played again are easy to drop."""

    def __init__(self, folder: Path, chairs: Sequence[str], rules: Rules) -> None:
        self._folder, self._chairs, self._rules = folder, chairs, rules
        self._waiting: list[tuple[int, Array]] = []
        self._begun = False
        with located(f"cannot write {folder}"):
            folder.mkdir(exist_ok=True)

    def _parts(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]*.parquet"))

    def add(self, first: int, outcomes: Array) -> None:
        if not self._begun:
            self._begun = True
            for part in self._parts():
                if int(part.stem) >= first:
                    part.unlink()
        self._waiting.append((first, outcomes))
        waiting = first + len(outcomes) - self._waiting[0][0]
        if waiting % ROWS_A_PART < len(outcomes):  # once for each part's worth
            try:
                self.flush()
            except InputError:
                if waiting >= MOST_ROWS_WAITING:
                    raise

    def flush(self) -> None:
        if self._waiting:
            first, outcomes = self._waiting[0][0], np.concatenate([outcomes for _, outcomes in self._waiting])
            rows = games_frame(first, outcomes, self._chairs, self._rules)
            write_table(self._folder / f"{first:015}.parquet", partial(rows.write_parquet, compression="lz4"))
            self._waiting = []

    def join(self, path: Path) -> None:
        self.flush()
        pl.scan_parquet(self._parts(), glob=False).sink_parquet(path)
