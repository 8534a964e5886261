"""Do our strategies help under our rules, and what is a wild card in the hand worth? Run it with `python`."""

import tempfile
from pathlib import Path

import polars as pl
from careful import Careful

import shithead

here = Path(__file__).parent
ours = here / "kitchen_table.toml"

comparison = shithead.compare("lowest", Careful, here / "thrifty.toml", rules=ours, games=20_000, seed=1)
print(f"Under {comparison.rules.name} rules:", comparison.findings[0])
print(comparison.candidates.select("name", "loss_rate", "diff", "diff_low", "diff_high"))

with tempfile.TemporaryDirectory() as folder:
    games = shithead.run(strategies="lowest", rules=ours, games=20_000, seed=1, per_game=True, out=folder).per_game

wild_cards = pl.col("hand_0").str.count_matches(r"\b(2|8|10)\b").alias("wild_cards")
lost = (pl.col("place_0") == 4).mean().alias("loss_rate")
print(games.group_by(wild_cards).agg(lost, games=pl.len()).sort("wild_cards"))
