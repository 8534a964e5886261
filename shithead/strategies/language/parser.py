"""Reading a condition from text. The text is parsed against the words in `facts`, never executed."""

import re
from typing import Any

from ...errors import InputError, located
from ...sim.words import folded, is_flag, quoted, read_flag, read_name
from .conditions import COMPARISONS, MAX_NESTING, Comparable, Condition, Number, RankOf, joined
from .vocabulary import WORDS, CountedCards, Player, always, never

MAX_CONDITION = 2000

_KEYWORD = r"(?:and|or|not)(?![\w-])"
_NAME = rf"(?!{_KEYWORD})[\w♠♥♦♣-]+(?:[ \t]+(?!{_KEYWORD})[\w-]+)*"
_STEP = re.compile(rf"({_NAME})(?:\s*\(([^()]*)\))?", re.IGNORECASE)
_TOKEN = re.compile(
    rf"""\s*(?:(?P<sign>[<>=!]=|[<>=≤≥≠])|(?P<mark>&&?|\|\|?|[()~!]|{_KEYWORD})"""
    rf"""|["'](?P<literal>[^"']*)["']|(?P<path>{_STEP.pattern}(?:\.{_STEP.pattern})*))""",
    re.IGNORECASE,
)
_SYNONYMS = {"=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "&": "and", "&&": "and", "|": "or", "||": "or"}
_SYNONYMS |= {"~": "not", "!": "not"}

Token = tuple[str, str]


def _tokens(text: str) -> list[Token]:
    tokens, at = [], 0
    while at < len(text):
        match = _TOKEN.match(text, at)
        if not match:
            raise InputError(f"cannot read {quoted(text[at:].strip())}")
        kind = next(kind for kind in ("sign", "mark", "literal", "path") if match[kind] is not None)
        word = match[kind].lower() if kind == "mark" else match[kind]
        tokens.append((kind, _SYNONYMS.get(word, word)))
        at = match.end()
    return tokens


def _members(value: object) -> dict[str, Any]:
    if not isinstance(value, CountedCards | Player | RankOf):
        return {}
    names = ["among"] if isinstance(value, RankOf) else [name for name in dir(value) if not name.startswith("_")]
    return {name: getattr(value, name) for name in names}


def _look_up(path: str) -> object:
    value: object = None
    for step in _STEP.finditer(path):
        members = WORDS if value is None else _members(value)
        if not members:
            raise InputError(f"nothing can follow {path[: step.start() - 1]}")
        if re.search(r"\s(in|is)\b", step[1], re.IGNORECASE) and folded(step[1]) not in map(folded, members):
            raise InputError("there is no `in` or `is`; write, say, rank.among(J Q wild) or top == A")
        name = read_name(step[1], members, "word")
        value = members[name]
        if callable(value) != (step[2] is not None):
            raise InputError(f"{name} takes {'something in' if callable(value) else 'no'} brackets")
        if callable(value):
            value = value(re.sub("[\"']", "", step[2]))
    if isinstance(value, CountedCards | Player):
        raise InputError(f"say what about {path}: {', '.join(f'{path}.{name}' for name in _members(value))}")
    return value


class _Parser:
    """`or` binds loosest, then `and`, then `not`."""

    def __init__(self, text: str) -> None:
        self._tokens = [*_tokens(text), ("end", "the end")][::-1]

    def whole(self) -> Condition:
        parsed = self._any_of(0)
        if self._tokens[-1][0] != "end":
            raise InputError(f"expected `and` or `or`, not {self._tokens[-1][1]}")
        return parsed

    def _accept(self, mark: str) -> bool:
        return self._tokens[-1] == ("mark", mark) and bool(self._tokens.pop())

    def _any_of(self, depth: int) -> Condition:
        parts = [self._all_of(depth)]
        while self._accept("or"):
            parts.append(self._all_of(depth))
        return joined("or", *parts)

    def _all_of(self, depth: int) -> Condition:
        parts = [self._one(depth)]
        while self._accept("and"):
            parts.append(self._one(depth))
        return joined("and", *parts)

    def _one(self, depth: int) -> Condition:
        if depth > MAX_NESTING:
            raise InputError(f"a condition may be nested at most {MAX_NESTING} deep")
        if self._accept("not"):
            return ~self._one(depth + 1)
        if not self._accept("("):
            return self._test()
        inner = self._any_of(depth + 1)
        if not self._accept(")"):
            raise InputError(f"expected `)`, not {self._tokens[-1][1]}")
        return inner

    def _test(self) -> Condition:
        kind, path = self._tokens.pop()
        if kind != "path" or path[0].isdigit():
            raise InputError(f"expected something like `pile.size >= 8` or `stuck`, not {path}")
        left = _look_up(path)
        if isinstance(left, Condition):
            return left
        if self._tokens[-1][0] != "sign":
            raise InputError(f"compare {path} with something, using one of {' '.join(COMPARISONS)}")
        sign, (kind, word) = self._tokens.pop()[1], self._tokens.pop()
        if kind not in ("path", "literal"):
            raise InputError(f"expected a value after {sign}, not {word}")
        right = _look_up(word) if isinstance(left, Number) and kind == "path" and word[0].isalpha() else word
        if isinstance(right, Condition | RankOf) or not isinstance(left, Comparable):
            raise InputError(f"{path} cannot be compared with {word}")
        compared: Condition = COMPARISONS[sign](left, right)
        return compared


def read_condition(value: object) -> Condition:
    if isinstance(value, Condition):
        return value
    if isinstance(value, bool | str) and is_flag(value):
        return always if read_flag(value) else never
    if not isinstance(value, str):
        raise InputError(f'expected a condition such as "pile.size >= 8", not {quoted(value)}')
    if len(value) > MAX_CONDITION:
        raise InputError(f"a condition may have at most {MAX_CONDITION:,} characters")
    with located(f"in {quoted(value)}"):
        return _Parser(value.strip()).whole()
