"""Finding a rule set: presets, rule files, and the named house rules that patch them."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, reduce
from typing import Any

from ...errors import InputError, flag, located
from ..files import DATA, names_a_file, suggesting_files, user_path
from ..toml_files import read_toml
from ..words import MAX_NAME, folded, quoted, read_keys, read_list, read_name, read_table
from .by_rank import read_by_rank
from .powers import POWERS
from .schema import SETTINGS, Rules
from .unsupported import refuse_unsupported

RulesLike = str | os.PathLike[str] | Mapping[str, Any] | Rules
HouseRules = str | Iterable[str]

CLASSIC = Rules().to_dict()
_USUALLY_WILD = ("2", "10")
_MISSPELT = 0.75  # how alike an unknown key must be to one of ours to be taken for it


@cache
def presets() -> dict[str, dict[str, Any]]:
    return read_toml(DATA / "presets.toml")


@cache
def house_rules() -> dict[str, dict[str, Any]]:
    return read_toml(DATA / "house_rules.toml")


_KEYS = ["name", "description", "base", *(key for key in SETTINGS if "." not in key), "powers", "not_on", "attack"]


def _check_key(key: object) -> None:
    if folded(key) in map(folded, _KEYS):
        return
    if folded(key) in ("play", "tens", "order"):
        raise InputError(f"{key} belongs in a strategy, which is given with {flag('strategies')}")
    if f"attack.{folded(key)}" in map(folded, SETTINGS):
        raise InputError(f"{key} belongs under the heading [attack]")
    refuse_unsupported(key)
    if near := get_close_matches(folded(key)[:MAX_NAME].replace("-", "_"), _KEYS, n=1, cutoff=_MISSPELT):
        raise InputError(f"unknown setting {quoted(key)}. Did you mean {near[0]!r}?")
    raise InputError(
        f"unknown setting {quoted(key)}. A rule of that name is not supported; "
        "`sim rules classic -o ours.toml` writes out every setting that is"
    )


def _from_table(table: Mapping[str, Any], default_name: str, *, inherits_ranks: bool = True) -> Rules:
    for key in read_table(table):
        _check_key(key)
    changes = read_keys(table, _KEYS, "setting")
    changes.pop("description", None)
    with located("base"):
        base = _preset(changes.pop("base")) if "base" in changes else Rules()
    for key in ("powers", "not_on"):
        inherited = getattr(base, key) if inherits_ranks else {}
        changes[key] = {**inherited, **read_by_rank(key, changes.get(key, {}), SETTINGS)}
    return replace(base, **{"name": default_name, **changes})


def rules_of_record(table: Mapping[str, Any]) -> tuple[Rules, list[str]]:
    """A record's `rules`, in which ranks that are not listed are plain unless it names a `base`; and those ranks."""
    has_base = "base" in map(folded, table)
    powers: object = next((entry for key, entry in table.items() if folded(key) == "powers"), {})
    named = {name.removeprefix("red ").removeprefix("black ") for name in read_by_rank("powers", powers, SETTINGS)}
    left_plain = [rank for rank in _USUALLY_WILD if not has_base and rank not in named]
    return _from_table(table, "the record's rules", inherits_ranks=has_base), left_plain


def rules_for_record(rules: Rules) -> dict[str, Any]:
    """A plain 2 or 10 is listed, to show that it is meant."""
    changed = {key: value for key, value in rules.to_dict().items() if key == "name" or value != CLASSIC.get(key)}
    for key in ("cards", "cancels") if "attack" in changed else ():  # earlier releases can then read the record
        if changed["attack"][key] == CLASSIC["attack"][key]:
            del changed["attack"][key]
    plain = {rank: () for rank in _USUALLY_WILD if rank not in rules.powers}
    return changed | {"powers": {name: list(powers) for name, powers in {**rules.powers, **plain}.items()}}


def _preset(spelling: object) -> Rules:
    name = read_name(spelling, presets(), "preset")
    return _from_table(presets()[name], name)


def patched(settings: dict[str, Any], patch: Mapping[str, Any]) -> dict[str, Any]:
    powers, not_on = settings["powers"] | patch.get("replaces", {}), dict(settings["not_on"])

    def entries(table: Mapping[str, Any], rank: str) -> list[str]:
        return [rank, *(name for name in (f"red {rank}", f"black {rank}") if name in table)]

    for rank, added in patch.get("powers", {}).items():
        replaced = set().union(*(POWERS[power].groups for power in added))
        for name in entries(powers, rank):
            powers[name] = [
                power for power in powers.get(name, ()) if power == "any" or not POWERS[power].groups & replaced
            ] + added
    for rank, tops in patch.get("not_on", {}).items():
        not_on |= {name: [*not_on.get(name, ()), *tops] for name in entries(not_on, rank)}
    tables = {"powers": powers, "not_on": not_on, "attack": settings["attack"] | patch.get("attack", {})}
    return settings | {key: patch[key] for key in SETTINGS if key in patch} | tables


def load_rules(rules: RulesLike = "classic", with_: HouseRules = ()) -> Rules:
    """As the public `conflicts.load_rules`, but it logs nothing."""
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
    if not names:
        return rules
    settings = reduce(patched, (house_rules()[name] for name in names), rules.to_dict())
    whole_name = " + ".join([rules._whole_name or rules.name, *names])
    settings["name"] = whole_name[:MAX_NAME]
    with located(settings["name"]):
        loaded = Rules(**settings)
    vars(loaded)["_whole_name"] = whole_name
    return loaded


def rules_given(rules: RulesLike | None, with_: HouseRules | None) -> Rules | None:
    """None where the caller named none, so that a record's own may be used."""
    return None if rules is None and not with_ else load_rules("classic" if rules is None else rules, with_ or ())
