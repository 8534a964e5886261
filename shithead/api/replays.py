"""What `replay` does with a run, and with a file of records."""

import logging
from functools import cache
from pathlib import Path
from typing import Any

from ..analysis.study import Study
from ..errors import InputError, flag, located
from ..play.game import Game
from ..play.lineup import MAX_GAMES, Count
from ..reports.narration import Say, narrate
from ..sim.codes import ENGINE_VERSION
from ..sim.records.record import doubts_about, parse_record, record_lines
from ..sim.records.referee import Referee
from ..sim.records.screening import Screen
from ..sim.rules.loader import load_rules, rules_given
from ..sim.rules.rule_sheet import idle_settings
from ..sim.rules.schema import Rules
from ..sim.words import counted, listed, read_count
from ..strategies.lookup import load_strategy, running_no_code
from .stored_functions import with_functions


def _refuse(given: dict[str, Any], reason: str) -> None:
    if given:
        raise InputError(f"{reason}; leave out {flag(next(iter(given)))}")


def replay_run(stored: Study | None, table: dict[str, Any], game: Count | None, check: bool, say: Say) -> None:
    if check:
        raise InputError(
            f"{flag('check', True)} judges a file of records; name one, as in `sim replay games.jsonl --check`"
        )
    if stored:
        has_function = any("function" in each for each in stored.arguments.get("strategies", ()))
        arguments = with_functions(stored.arguments, table.pop("strategies", None) if has_function else None)
        _refuse(table, "a stored result has its own seed, rules and strategies")
        if stored.kind != "run":
            raise InputError(
                f"{stored.folder} holds a {stored.kind} result; only the games of `sim run` can be replayed"
            )
        if stored.engine_version != ENGINE_VERSION:
            raise InputError(
                f"{stored.folder} was played by engine version {stored.engine_version}, whose games differ"
            )
        with located(f"{flag('game')} of {stored.folder}"):
            read_count(1 if game is None else game, 1, stored.summary["games"])
        table = {key: arguments[key] for key in ("players", "rules", "strategies")} | {"seed": stored.seed}
        with running_no_code():
            table["strategies"] = list(map(load_strategy, table["strategies"]))
    if "seed" not in table:
        raise InputError(f"name a file of records, a stored run, or a run's {flag('seed')} with its {flag('game')}")
    table["rules"] = load_rules(table.get("rules", "classic"), table.pop("with_", ()))
    dealt = Game.deal(game=1 if game is None else game, **table)
    for warning in idle_settings(dealt.rules):
        logging.getLogger("shithead").warning(warning)
    say(f"Game {game or 1} of seed {table['seed']}, under {dealt.rules.name}")
    narrate(dealt, say)


def replay_records(path: Path, table: dict[str, Any], game: Count | None, check: bool, say: Say) -> None:
    given = rules_given(table.pop("rules", None), table.pop("with_", None))
    _refuse(table, "a record has its own cards and moves")
    with located(flag("game")):
        wanted = None if game is None else read_count(game, 1, MAX_GAMES)
    number = followed = 0
    judged_under: dict[Rules, str] = {}
    screen, warn = Screen(given), cache(logging.getLogger("shithead").warning)
    for number, (line, value) in enumerate(record_lines(path), 1):
        rules, record = screen.passes(value) if check else None, None
        if not rules:
            with located(f"{path}: line {line}"):
                record = parse_record(value, given, warn=warn)
            rules = record.rules
        if wanted not in (None, number):
            continue
        for warning in [*doubts_about(value, given), *([] if rules in judged_under else idle_settings(rules))]:
            warn(warning)
        judged_under[rules] = rules.name
        with located(
            f"{path}, judged under {rules.name}: game {number}" + (f" (line {line})" if line != number else "")
        ):
            if record:
                referee = Referee(record)
                played = Game(referee.boards, start=record)
                if check:
                    referee.follow(played.apply)
                else:
                    say(f"Game {number} of {path.name}, under {rules.name}")
                    narrate(played, say, referee.follow)
        followed += 1
        if wanted:
            break
    if not followed:
        raise InputError(
            f"{path}: it holds {counted(number, 'record')}" + (f", so there is no game {wanted}" if wanted else "")
        )
    if check:
        say(f"{counted(followed, 'record')} checked: all legal under {listed(judged_under.values())}.")
