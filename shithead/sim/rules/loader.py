"""Finding a rule set: presets, rule files, and the named house rules that patch them."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from ...errors import InputError, flag, located
from ..files import DATA, names_a_file, suggesting_files, user_path
from ..toml_files import read_toml
from ..words import MAX_NAME, folded, read_keys, read_list, read_name, read_table
from .powers import POWERS
from .schema import SETTINGS, Rules, read_by_rank
from .settings import refuse_unsupported

RulesLike = str | os.PathLike[str] | Mapping[str, Any] | Rules
HouseRules = str | Iterable[str]


@cache
def presets() -> dict[str, dict[str, Any]]:
    return read_toml(DATA / "presets.toml")


@cache
def house_rules() -> dict[str, dict[str, Any]]:
    return read_toml(DATA / "house_rules.toml")


def _from_table(table: Mapping[str, Any], default_name: str) -> Rules:
    for key in read_table(table):
        refuse_unsupported(key)
        if folded(key) in ("play", "tens", "order"):
            raise InputError(f"{key} belongs in a strategy, which is given with {flag('strategies')}")
    changes = read_keys(table, ["name", "description", "base", *SETTINGS, "powers", "not_on"], "setting")
    changes.pop("description", None)
    with located("base"):
        base = _preset(changes.pop("base")) if "base" in changes else Rules()
    for key in ("powers", "not_on"):
        changes[key] = {**getattr(base, key), **read_by_rank(key, changes.get(key, {}))}
    return replace(base, **{"name": default_name, **changes})


def _preset(spelling: object) -> Rules:
    name = read_name(spelling, presets(), "preset")
    return _from_table(presets()[name], name)


def _patched(settings: dict[str, Any], patch: Mapping[str, Any]) -> dict[str, Any]:
    powers, not_on = dict(settings["powers"]), dict(settings["not_on"])
    for rank, added in patch.get("powers", {}).items():
        replaced = {POWERS[power].group for power in added}
        powers[rank] = [power for power in powers.get(rank, ()) if POWERS[power].group not in replaced] + added
    for rank, tops in patch.get("not_on", {}).items():
        not_on[rank] = [*not_on.get(rank, ()), *tops]
    return settings | {key: patch[key] for key in SETTINGS if key in patch} | {"powers": powers, "not_on": not_on}


def load_rules(rules: RulesLike = "classic", with_: HouseRules = ()) -> Rules:
    """The rules of a preset, a TOML file or a dict with a file's keys, after the named house rules in `with_`."""
    if isinstance(rules, Mapping):
        rules = _from_table(rules, "custom")
    elif isinstance(rules, str | os.PathLike) and names_a_file(rules):
        path = user_path(rules)
        with located(path):
            rules = _from_table(read_toml(path), path.stem)
    elif not isinstance(rules, Rules):
        if folded(rules) in house_rules():
            raise InputError(f"{folded(rules)} is a house rule; add it with {flag('with_')}")
        with suggesting_files(rules, ".toml"):
            rules = _preset(rules)
    names = [read_name(name, house_rules(), "house rule") for item in read_list(with_) for name in read_list(item)]
    settings = rules.to_dict()
    for name in names:
        settings = _patched(settings, house_rules()[name])
    settings["name"] = " + ".join([rules.name, *names])[:MAX_NAME]
    with located(settings["name"]):
        return Rules(**settings)
