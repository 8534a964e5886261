"""A table with no rows keeps its columns."""

import polars as pl
import pytest

import shithead
from shithead.analysis.store.frames import frame_of
from tests.experiments.kinds import play
from tests.experiments.test_store import KEPT

ALWAYS_HAVE_ROWS = {
    *("strategies", "seats", "from_lead", "cells", "changes", "win_ranking", "matrix", "mixed"),
    *("choices", "chart", "ranks", "moves", "position", "cards", "skill", "players"),
}


@pytest.mark.parametrize("folder", sorted(KEPT.iterdir()), ids=lambda folder: folder.name)
def test_every_table_always_has_rows_or_declares_its_columns(folder):
    result = shithead.load(folder)
    for name, table in result.tables.items():
        if (name.partition("_")[2] if result.kind == "guide" else name) not in ALWAYS_HAVE_ROWS:
            declared = frame_of(name, []).schema
            assert declared, f"add {name} to COLUMNS"
            # `compare` adds a ranking to its candidates, of which it always has some.
            assert list(declared.items()) == list(table.schema.items())[: len(declared)]
            assert name.endswith("candidates") or len(declared) == table.width


@pytest.mark.parametrize(
    ("kind", "table", "options"),
    [
        ("run", "clauses", {"strategies": ["lowest"]}),
        ("impact", "interactions", {}),
        ("tournament", "loss_ranking", {"with_": "first-wins"}),
    ],
)
def test_an_empty_table_has_the_columns_of_a_full_one(tmp_path, kind, table, options):
    result, full = (
        play(kind, out=tmp_path, games=20, **options),
        play(kind.replace("impact", "combined"), ["sharp", "hasty"]),
    )
    expected = full.tables[table]
    assert expected.height and not result.tables[table].height
    assert pl.read_parquet(tmp_path / f"{table}.parquet").schema == result.tables[table].schema == expected.schema
    assert result.to_csv(table).splitlines() == full.to_csv(table).splitlines()[:1]
    assert list(result.to_pandas(table)) == expected.columns
