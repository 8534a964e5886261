"""House rules that undo each other, and the public `load_rules`, which warns of them. A result has its own warnings."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from ..words import listed
from . import loader
from .loader import CLASSIC, HouseRules, RulesLike, house_rules, patched
from .schema import Rules


def _flat(settings: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in settings.items():
        inner = set(value) if isinstance(value, list) else value
        flat |= _flat(value, f"{key}.") if isinstance(value, dict) else {prefix + key: inner}
    return flat


def overruled(rules: Rules) -> Iterator[str]:
    """A house rule is undone where patching with it again would change something, and the winner would change it back.

    They are read from the name, which records and stored results keep.
    """
    base, *_ = parts = (rules._whole_name or rules.name).split(" + ")
    names, settings = [name for name in parts if name in house_rules()], rules.to_dict()
    for name in dict.fromkeys(names) if parts[1:] else ():
        patch = house_rules()[name]
        usual_jokers = {"replaces": {"joker": CLASSIC["powers"]["joker"]}} if "jokers" in patch else {}
        again, now, lost = patched(settings, usual_jokers | patch), _flat(settings), defaultdict(list)
        for key in (key for key, value in _flat(again).items() if value != now.get(key)):
            winners = [each for each in names if _flat(patched(again, house_rules()[each]))[key] == now.get(key)]
            lost[[base, *winners][-1]].append(f"what a {key[7:]} does" if key.startswith("powers.") else key)
        for winner, keys in lost.items():
            yield f"In {rules.name}, {name} and {winner} disagree on {listed(keys)}, and {winner} wins."


def load_rules(rules: RulesLike = "classic", with_: HouseRules = ()) -> Rules:
    """The rules of a preset, a TOML file or a dict with a file's keys, after the named house rules in `with_`."""
    loaded = loader.load_rules(rules, with_)
    for warning in overruled(loaded) if with_ else ():
        logging.getLogger("shithead").warning(warning)
    return loaded
