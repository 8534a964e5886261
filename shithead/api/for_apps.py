"""For people who build their own Shithead: an engine to ask, vectors to test against, and schemas."""

import json
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated, Any

from ..errors import flag, located
from ..sim.files import DATA, check_ending, check_new, user_path, write_text
from ..sim.words import read_count, read_name
from . import arguments as shared
from .arguments import Amount, Flag, PathLike
from .spec import command

if TYPE_CHECKING:
    from ..play.lineup import Strategies

__all__ = ["engine", "schema", "vectors"]

SCHEMAS = DATA / "schemas"
MOST_GAMES = 100_000
_STRATEGY = "A strategy that requests may name, beside the built-in ones; the first is the usual one. Repeatable."


def _deliver(text: str, output: PathLike | None, overwrite: bool) -> None:
    if output is not None:
        write_text(user_path(output), text, overwrite=overwrite)


def _check_output(output: PathLike | None, ending: str, overwrite: bool) -> None:
    if output is not None:
        check_ending(path := user_path(output), [ending])
        check_new(path, overwrite=overwrite)


@command(
    "engine",
    "engine -s mine.py --rules ours.toml",
    help='Send lines such as {"id": 1, "record": …, "strategy": "champion"}, and read one reply to each.',
)
def engine(
    *,
    strategies: Annotated["Strategies | None", Flag("STRATEGY", _STRATEGY, "-s", repeatable=True)] = None,
    rules: Annotated[shared.RulesGiven, Flag("PRESET|FILE", "The rules, in the place of each record's own.")] = None,
    with_: shared.With = None,
) -> None:
    """Answer another program, in JSON lines on standard input and output.

    It returns when its input ends.
    """
    from ..play.lineup import as_items, read_strategies
    from ..sim.rules.loader import rules_given
    from .engine_lines import Engine, lines_in

    answering, replies = (
        Engine(read_strategies(as_items(strategies)) if strategies else [], rules_given(rules, with_)),
        sys.stdout,
    )
    with redirect_stdout(sys.stderr):  # a Python strategy may print
        for line in lines_in(sys.stdin.buffer):
            print(answering.reply(line), file=replies, flush=True)


@command("vectors --rules ours.toml -o vectors.jsonl", "vectors --rules online -p 3 --games 300 -o more.jsonl")
def vectors(
    *,
    output: Annotated[
        PathLike | None,
        Flag("FILE", "A .jsonl file; vectors.jsonl if left out.", "-o", usual_file="vectors.jsonl"),
    ] = None,
    games: Annotated[Amount, Flag("N", "Games in which to look for them.", "-n")] = 100,
    players: shared.Players = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    seed: Annotated[Amount, Flag("N", "Another gives other vectors.")] = 0,
    overwrite: shared.Overwrite = False,
) -> list[dict[str, Any]]:
    """Write test vectors for someone else's implementation of a table's rules.

    Each has a `position`, which is the arguments of `Game.from_position`, its `phase`, and `moves`: the position after
    each legal move. They are returned, and written to any `output` as JSON lines.
    """
    from ..play.lineup import USUAL_PLAYERS, read_players, read_seed
    from ..play.vectors import vectors_of
    from ..sim.rules.conflicts import load_rules

    chosen = load_rules(rules or "classic", with_ or ())
    with located(flag("games")):
        count = read_count(games, 1, MOST_GAMES)
    _check_output(output, ".jsonl", overwrite)
    found = list(
        vectors_of(
            chosen, read_players(USUAL_PLAYERS if players is None else players, chosen), count, read_seed(seed) or 0
        )
    )
    _deliver("".join(f"{json.dumps(each)}\n" for each in found), output, overwrite)
    return found


@command("schema rules -o rules.schema.json", "schema request")
def schema(
    name: Annotated[str, Flag("rules | strategy | record | notes | request | reply | vector", required=True)],
    *,
    output: Annotated[PathLike | None, Flag("FILE", "Write it to a .json file.", "-o")] = None,
    overwrite: shared.Overwrite = False,
) -> dict[str, Any]:
    """Give the JSON Schema of a kind of file, for an editor or a validator."""
    files = {path.name.partition(".")[0]: path for path in sorted(SCHEMAS.glob("*.json"))}
    text = files[read_name(name, files, "schema")].read_text(encoding="utf-8")
    _check_output(output, ".json", overwrite)
    _deliver(text, output, overwrite)
    return dict(json.loads(text))
