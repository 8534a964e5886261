"""Reading a condition from text. The text is parsed against the words in `facts`, never executed."""

import operator
import re
from collections.abc import Callable
from typing import Any

from ...errors import InputError, located
from ...sim.words import folded, is_flag, quoted, read_flag, read_name
from .conditions import COMPARISONS, MAX_NESTING, NO_DIVISION, Amount, Comparable, Condition, RankOf, joined
from .vocabulary import WORDS, CountedCards, Player, always, never

MAX_CONDITION = 2000

_KEYWORD = r"(?:and|or|not)(?![\w-])"
_HYPHEN = r"(?<!size)(?<!run)(?<!players)(?<!\d)-"  # after the name of a number, it is a minus
_NAME = rf"(?!{_KEYWORD})[\w♠♥♦♣]+(?:(?:{_HYPHEN}|[ \t]+(?!{_KEYWORD}))[\w♠♥♦♣]+)*"
_STEP = re.compile(rf"({_NAME})(?:\s*\(([^()]*)\))?", re.IGNORECASE)
_TOKEN = re.compile(
    rf"""\s*(?:(?P<sign>[<>=!]=|[<>=≤≥≠])|(?P<mark>&&?|\|\|?|[()~!+*/-]|{_KEYWORD})"""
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
        kind, path = self._tokens[-1]
        left = self._sum() if kind == "path" else path
        if isinstance(left, Condition):
            return left
        if not isinstance(left, Comparable):
            raise InputError(f"expected something like `pile.size >= 8` or `stuck`, not {path}")
        if self._tokens[-1][0] != "sign":
            raise InputError(f"compare {path} with something, using one of {' '.join(COMPARISONS)}")
        sign, (kind, word) = self._tokens.pop()[1], self._tokens[-1]
        if kind not in ("path", "literal"):
            raise InputError(f"expected a value after {sign}, not {word}")
        right = self._sum() if isinstance(left, Amount) else self._tokens.pop()[1]
        if isinstance(right, Condition | RankOf):
            raise InputError(f"{path} cannot be compared with {word}")
        compared: Condition = COMPARISONS[sign](left, right)
        return compared

    def _sum(self) -> object:
        return self._chain(self._product, {"+": operator.add, "-": operator.sub})

    def _product(self) -> object:
        product = self._chain(self._value, {"*": operator.mul})
        if self._accept("/"):
            raise InputError(NO_DIVISION)
        return product

    def _chain(self, operand: Callable[[], object], operations: dict[str, Callable[[Any, Any], object]]) -> object:
        value = operand()
        while mark := next(filter(self._accept, operations), None):
            sides = value, operand()
            if any(isinstance(side, Condition | RankOf) for side in sides):
                raise InputError(f"`{mark}` goes between numbers, as in hand.size > pile.size {mark} 2")
            if not any(isinstance(side, Amount) for side in sides):
                raise InputError(f"write {sides[0]} {mark} {sides[1]} as one number")
            value = operations[mark](*sides)
        return value

    def _value(self) -> object:
        """A word of the language, or else a constant as it was written."""
        kind, word = self._tokens.pop()
        if kind not in ("path", "literal"):
            raise InputError(f"expected a number, not {word}")
        return _look_up(word) if kind == "path" and not word[0].isdigit() else word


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
