"""The JSON Schemas, from the code's own declarations. `python -m shithead.api.schemas` writes those that ship.

They describe the usual spelling of each file. The readers also take others, such as any letter case.
"""

import json
from typing import Any

from ..play.lineup import MAX_SEED
from ..sim import codes
from ..sim.records.positions import PENDING
from ..sim.rules.loader import presets
from ..sim.rules.powers import POWERS
from ..sim.rules.schema import SETTINGS
from ..sim.rules.settings import Setting
from ..sim.words import MAX_NAME
from ..strategies.catalogue import CATALOGUE
from ..strategies.language.clauses import CLAUSES
from ..strategies.language.decisions import DECISIONS
from ..strategies.learned.network import MOST_DEALS, MOST_NOISE
from ..strategies.lookup import built_in
from ..strategies.strategy import CLAUSE_AXES, MAX_PLAYOUT_DEALS
from .for_apps import SCHEMAS

Schema = dict[str, Any]

_RANK = "(?:[2-9JQKA]|10|joker)"
_CARD = f"{_RANK}[rb]?"
_TEXT: Schema = {"type": "string"}
_FLAG: Schema = {"type": "boolean"}
_NULL: Schema = {"type": "null"}
_NAME = _TEXT | {"minLength": 1, "maxLength": MAX_NAME}
_CONDITION: Schema = {"type": ["string", "boolean"], "examples": ["stock.size == 0 and players == 2"]}


def _object(properties: Schema, *required: str) -> Schema:
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | ({"required": list(required)} if required else {})


def _list(items: Schema, **more: int) -> Schema:
    return {"type": "array", "items": items, **more}


def _either(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


def _whole(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _named(meanings: dict[str, str]) -> Schema:
    return _either(*({"const": name, "description": meaning} for name, meaning in meanings.items()))


def _cards(card: str = _CARD, end: str = "") -> Schema:
    return _TEXT | {"pattern": f"^ *(?:(?:{card})(?: +|$))*{end}$"}


_SEAT = _whole(0, codes.MAX_PLAYERS - 1)
_WORDS = _either(_TEXT, _list({"type": ["string", "integer"]}))


def _setting(setting: Setting) -> Schema:
    if setting.choices:
        values = _named({choice: setting.sentence(choice) for choice in setting.choices})
    else:
        values = _WORDS if setting.reader else _FLAG if isinstance(setting.default, bool) else _whole(*setting.limits)
    return values | {"description": setting.meaning} | ({} if setting.default is None else {"default": setting.default})


def _by_rank(entry: Schema, description: str) -> Schema:
    ranks = {"pattern": f"^(?:(?:red|black) {_RANK}|{_RANK}(?: {_RANK})*)$"}
    return {"type": "object", "description": description, "propertyNames": ranks, "additionalProperties": entry}


def _rules() -> Schema:
    settings, power = (
        {key: _setting(each) for key, each in SETTINGS.items()},
        _named({name: each.effect for name, each in POWERS.items()}),
    )
    attack = {key.removeprefix("attack."): settings.pop(key) for key in list(settings) if "." in key}
    powers = _either(_list(power), _TEXT | {"pattern": f"^(?:(?:{'|'.join(POWERS)})(?: +|$))*$"})
    tables = {
        "powers": _by_rank(powers, "what each rank does"),
        "not_on": _by_rank(_WORDS, "the tops on which a rank may not be laid"),
    }
    base = _named({name: preset["description"] for name, preset in presets().items()})
    return _object({"name": _NAME, "description": _TEXT, "base": base, **settings, **tables, "attack": _object(attack)})


def _choices(axis: str) -> Schema:
    return _named({name: choice.summary for name, choice in CATALOGUE[axis].items()})


def _strategy() -> Schema:
    actions = _named({word: kind.__doc__ or "" for word, kind in CLAUSES.items()})
    clause = _object({"do": actions, "when": _CONDITION, "copies": _either(_whole(1, 12), {"const": "all"})})
    keys: Schema = {
        "name": _NAME,
        "description": _TEXT,
        "base": {"enum": list(built_in())},
        "order": _WORDS,
        "take": _WORDS,
    }
    by_order = _object({"order": _WORDS, "keep_pairs": {"type": ["boolean", "integer"]}, "reverse": _FLAG})
    keys["swap"] = _either(_choices("swap"), by_order, _object({"chart": _WORDS}, "chart"))
    keys |= {axis: _either(_choices(axis), clause, _list(_either(_choices(axis), clause))) for axis in CLAUSE_AXES}
    for key, decision in DECISIONS.items():
        ways = [_choices(key)] if key in CATALOGUE else []
        keys[key] = _either(*ways, *[_CONDITION] * bool(decision.phrase)) | {"description": decision.comment}
    policy = _either({"enum": list(built_in())}, {"$ref": "#"})
    keys["playouts"] = _either(
        {"const": False}, _object({"deals": _whole(1, MAX_PLAYOUT_DEALS), "policy": policy, "when": _CONDITION})
    )
    network = {
        "weights": {"type": ["string", "object"], "examples": ["champion", "expert"]},
        "slips": {"type": "number", "minimum": 0, "maximum": MOST_NOISE},
        "look_ahead": _whole(0, MOST_DEALS),
        "search": _whole(0, codes.MOST_SEARCHED),
        "decides": _list({"enum": list(codes.MATTERS)}),
        "when": _CONDITION,
    }
    return _object(keys | {"network": _either({"const": False}, _TEXT, _object(network))})


_RULES_GIVEN = _either({"enum": list(presets())}, {"$ref": "#/$defs/rules"})


def _record(*, is_notes: bool) -> Schema:
    unseen = rf"{_CARD}|\?" if is_notes else _CARD
    seat = _object(
        {"hand": _cards(unseen), "up": _cards(), "down": _cards(unseen), "dealt_up": _cards()}, "hand", "up", "down"
    )
    items = [_SEAT, _TEXT, *[_cards() | {"description": "the cards drawn or turned"}] * is_notes]
    keys = {
        "rules": _RULES_GIVEN,
        "deal": _list(seat, minItems=2, maxItems=codes.MAX_PLAYERS),
        "stock": _cards(unseen, r"(?:\.\.\.)?" * is_notes),
        "lead": _SEAT,
        "moves": _list({"type": "array", "prefixItems": items, "minItems": 2, "maxItems": len(items)}),
        "finish": _either(_list(_SEAT), _NULL),
        "strategies": _list(_TEXT),
        "game": {"type": "integer", "minimum": 1},
        "table": {"type": "object", "description": "what `sim play` needs to carry on"},
    }
    return _object(keys, "deal", "stock", "lead", "moves")


_ID: Schema = {"type": ["string", "integer", "null"]}


def _request() -> Schema:
    record = _record(is_notes=True) | {"required": ["deal", "stock"]}
    keys = {"id": _ID, "record": record, "strategy": _TEXT, "seed": _whole(0, MAX_SEED), "exchange": _SEAT}
    return _object(keys, "record")


def _reply() -> Schema:
    chances = {"type": ["object", "null"], "additionalProperties": {"type": "number", "minimum": 0, "maximum": 1}}
    keys = {"id": _ID, "seat": _either(_SEAT, _NULL), "phase": {"enum": list(codes.PHASES)}, "legal": _list(_TEXT)}
    keys |= {"move": _either(_TEXT, _NULL), "chances": chances, "finish": _list(_SEAT), "warnings": _list(_TEXT)}
    return _either(_object(keys, *keys), _object({"id": _ID, "error": _TEXT}, "id", "error"))


def _vector() -> Schema:
    phase, kinds = (
        {"enum": list(codes.PHASES)},
        {"attacker": _SEAT, "due": _SEAT, "leaders": _list(_SEAT), "turned": _cards()},
    )
    pending = _object(
        {key: kinds.get(key, {"type": "integer"}) | {"description": words} for key, words in PENDING.items()}
    )
    keys = {key: _list(_cards()) for key in ("hands", "face_up", "face_down")}
    keys |= {"pile": _cards(f"{_CARD}(?:={_CARD})?"), "stock": _cards(), "gone": _cards(), "to_move": _SEAT}
    keys |= dict.fromkeys(["clockwise", "opening", "called_lower"], _FLAG) | {"last_layer": _either(_SEAT, _NULL)}
    position, each = (
        _object(keys | {"phase": phase, "pending": pending, "rules": _RULES_GIVEN}),
        {"$ref": "#/$defs/position"},
    )
    line = {"position": each, "phase": phase, "moves": {"type": "object", "additionalProperties": each}}
    return _object(line, *line) | {"$defs": {"position": position, "rules": _rules()}}


def schemas() -> dict[str, Schema]:
    with_rules = {"$defs": {"rules": _rules()}}
    found = {
        "rules": ("A rule file", _rules()),
        "strategy": ("A strategy file", _strategy()),
        "record": ("The record of a game", _record(is_notes=False) | with_rules),
        "notes": ("One player's notes of a game", _record(is_notes=True) | with_rules),
        "request": ("A request to sim engine", _request() | with_rules),
        "reply": ("A reply from sim engine", _reply()),
        "vector": ("A line of sim vectors", _vector()),
    }
    draft = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {name: draft | {"title": title} | schema for name, (title, schema) in found.items()}


def as_files() -> dict[str, str]:
    return {f"{name}.schema.json": json.dumps(schema, indent=1) + "\n" for name, schema in schemas().items()}


if __name__ == "__main__":
    for file_name, text in as_files().items():
        (SCHEMAS / file_name).write_text(text, encoding="utf-8")
