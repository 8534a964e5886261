"""Names, numbers and yes-or-no as people type them. Every file, flag and argument is read through here."""

import difflib
import numbers
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from ..errors import InputError

MAX_NAME = 200
CURLY_QUOTE = re.compile(r"[“”„‘]|’(?!\w)")  # but not an apostrophe
_LISTED_CHOICES = 12
_COUNT = re.compile(
    r"([-+]?(?:\d{1,3}(?:[,_ ]\d{3}){1,7}|\d[\d_]{0,24}(?:\.\d{1,15})?(?:e\+?\d{1,2})?)) ?([kmb]?)", re.A
)
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_FOR_TRANSPARENT = re.compile("glass|invisible|see-?through|mirror")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def quoted(value: object) -> str:
    """A value for a message, cut short where it is long."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return f" {joiner} ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def folded(name: object) -> str:
    """The form in which names are compared: any letter case, and `-`, `_` or a space alike."""
    return _folded_text(str(name))


@lru_cache(maxsize=1024)
def _folded_text(text: str) -> str:
    return re.sub(r"[-_\s\u2010-\u2015]+", "-", unicodedata.normalize("NFKC", text).strip().casefold())


def read_name(value: object, names: Collection[str], what: str) -> str:
    """The one of `names` that `value` spells."""
    by_spelling = {folded(name): name for name in names}
    spelling = folded(value)
    if spelling in by_spelling:
        return by_spelling[spelling]
    if (meant := _FOR_TRANSPARENT.sub("transparent", spelling)) in by_spelling:
        if "mirror" in spelling:
            raise InputError(
                "a mirror is transparent at some tables, and at others copies the card beneath. "
                f"For the first, write {by_spelling[meant]!r}; to copy its skip or reverse too, add the power 'mimic'"
            )
        return by_spelling[meant]
    near = difflib.get_close_matches(spelling[:MAX_NAME], by_spelling, n=1)
    message = f"unknown {what} {quoted(value)}."
    if near:
        message += f" Did you mean {by_spelling[near[0]]!r}?"
    if not near or len(names) <= _LISTED_CHOICES:
        message += f" Choose from {', '.join(names)}."
    raise InputError(message)


def refuse_repeats(pairs: Iterable[tuple[str, object]]) -> None:
    """Refuse two spellings of one key, given each key with its spelling."""
    seen: dict[str, object] = {}
    for key, spelling in pairs:
        if key in seen:
            raise InputError(f"{quoted(seen[key])} and {quoted(spelling)} are the same key; keep one")
        seen[key] = spelling


def read_table(table: object) -> Mapping[Any, Any]:
    if not isinstance(table, Mapping):
        raise InputError(f"expected a table of keys and values, not {quoted(table)}")
    return table


def read_keys(table: object, keys: Collection[str], what: str = "key") -> dict[str, Any]:
    """A table with each key in its proper spelling."""
    entries = [(read_name(key, keys, what), key, value) for key, value in read_table(table).items()]
    refuse_repeats((key, spelling) for key, spelling, _ in entries)
    return {key: value for key, _, value in entries}


def read_count(value: object, lowest: int, highest: int) -> int:
    """A whole number: `1000000`, `1e6`, `1_000_000`, `1,000,000`, `500k` or `2M`."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        number = Decimal(int(value))
    elif match := _COUNT.fullmatch(unicodedata.normalize("NFKC", str(value)).strip().lower()):
        number = Decimal(re.sub("[,_ ]", "", match[1])) * _SCALES[match[2]]
        if re.fullmatch(r"\+?[1-9]\d{0,2}\.000", match[0]):
            raise InputError(f"{quoted(value)} could be {number:.0f} or {number * 1000:.0f}; leave out the point")
    else:
        raise InputError(f"{quoted(value)} is not a whole number")
    if number != number.to_integral_value():
        raise InputError(f"{quoted(value)} is not a whole number")
    if not lowest <= number <= highest:
        raise InputError(f"must be from {lowest:,} to {highest:,}, not {number:,.18g}")
    return int(number)


def read_amount(value: object, lowest: float, highest: float) -> float:
    try:
        amount = float(str(value).strip().removesuffix("%"))
    except ValueError:
        raise InputError(f"{quoted(value)} is not a number; write it like 0.5") from None
    if not lowest <= amount <= highest:
        raise InputError(f"must be from {lowest:g} to {highest:g}, not {amount:g}")
    return amount


def is_flag(value: object) -> bool:
    return folded(value) in _FLAGS


def read_flag(value: object) -> bool:
    if not is_flag(value):
        raise InputError(f"must be true or false, not {quoted(value)}")
    return _FLAGS[folded(value)]


def read_title(value: object) -> str:
    """A name that the user chose. It is kept as typed, but for stray white space and bytes that are not UTF-8."""
    if isinstance(value, bool) or not isinstance(value, str | int) or not 0 < len(str(value).strip()) <= MAX_NAME:
        raise InputError(f"must be text of 1 to {MAX_NAME} characters, not {quoted(value)}")
    return re.sub(r"[\ud800-\udfff]", "\ufffd", " ".join(str(value).split()))


def read_list(value: object) -> list[Any]:
    """A list, one item without brackets, or text whose items are set apart by commas."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return list(value) if isinstance(value, Iterable) and not isinstance(value, Mapping) else [value]
