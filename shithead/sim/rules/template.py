"""A rule set as a commented file to edit."""

import json
from typing import Any

import tomli_w

from ..words import read_title
from .powers import POWERS
from .schema import SETTINGS, Rules, value_of
from .settings import ATTACKS, MOMENTS


def _assignment(key: str, value: Any) -> str:
    return f"{json.dumps(key) if ' ' in key else key} = {json.dumps(value)}"


def _in_one_line(rules: Rules, key: str) -> str:
    setting, value = SETTINGS[key], value_of(rules, key)
    line = f"# {key} = {rules.hand}" if value is None else _assignment(key.removeprefix("attack."), value)
    return f"{line:<28}  # {setting.meaning} ({setting.allowed()})"


def rules_as_toml(rules: Rules, name: str) -> str:
    """The common settings first, then the others by the moment of play."""
    lines = ["# Edit this file, check it with `sim rules FILE`, and use it with `--rules FILE`."]
    lines += [tomli_w.dumps({"name": read_title(name)})]
    for key, setting in SETTINGS.items():
        if setting.common:
            lines += [f"# {setting.meaning} ({setting.allowed()})", _assignment(key, value_of(rules, key)), ""]
    lines += ["# The special cards are under [powers], further down. Most tables need nothing else before that."]
    rest = {
        moment: [key for key, each in SETTINGS.items() if each.moment == moment and not each.common]
        for moment in MOMENTS
    }
    for moment, keys in rest.items():
        if keys and moment != ATTACKS:
            lines += ["", f"# {moment}", *(_in_one_line(rules, key) for key in keys)]

    lines += ["", "# A rank has at most one pile, one turn and one direction power; [] makes it plain."]
    lines += [
        f"#   {name} ({'alone' if name == 'any' else power.group}): {power.effect}" for name, power in POWERS.items()
    ]
    lines += [
        '# One rank may differ by colour, as in "red 6" = ["burn"], and a lay by its count, as in "8 8" = ["again"].'
    ]
    lines += ["[powers]", *(_assignment(*entry) for entry in rules.to_dict()["powers"].items())]
    lines += ["", '# Tops that a rank may not be laid on, such as 10 = ["7"] or 2 = ["empty"].']
    lines += ["[not_on]", *(_assignment(*entry) for entry in rules.not_on.items())]
    lines += ["", "# What a give-pile card does.", "[attack]", *(_in_one_line(rules, key) for key in rest[ATTACKS])]
    return "\n".join(lines) + "\n"
