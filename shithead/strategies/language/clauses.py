"""The clauses that a strategy lists. The first that applies and names a legal move decides."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ...errors import InputError, located
from ...sim import codes
from ...sim.words import counted, folded, listed, quoted, read_count, read_keys, read_name
from .conditions import Condition, in_english, is_about_a_card, is_compound, joined, requirements
from .parser import read_condition
from .vocabulary import always, blocks, completes_four, rank


def read_table_condition(value: object, asker: str) -> Condition:
    """A condition for a choice in which no card is being considered."""
    when = read_condition(value)
    if is_about_a_card(when):
        raise InputError(f"{asker} lays no card, so its condition cannot speak of one; try legal.count(...) or top")
    return when


def with_condition(phrase: str, when: Condition, *, about_a_card: bool) -> str:
    """A sentence that gives the phrase as an instruction."""
    if when == always:
        return f"{phrase[0].upper()}{phrase[1:]}."
    return f"If {in_english(when, about_a_card=about_a_card)}, {phrase}."


def _which_cards(tests: list[Condition]) -> str:
    """Tests of a card narrow the choice of cards, so they read as "that is not wild" rather than "if"."""
    if not tests:
        return ""
    said = [in_english(test) for test in tests]
    if all(text.startswith("it ") for text in said) and not any(map(is_compound, tests)):
        return " that " + listed(text.removeprefix("it ") for text in said)
    return f" such that {in_english(joined('and', *tests))}"


@dataclass(frozen=True, init=False, repr=False)
class Clause:
    """`when` must hold for the table and for the card; `copies` is a number, "all", or left out for the usual."""

    when: Condition
    copies: int | str | None

    word: ClassVar[str]
    _phrase: ClassVar[str]
    _bare_phrase: ClassVar[str] = ""  # where nothing is asked of the card, if that reads differently
    _action: ClassVar[int] = codes.DO_LOWEST
    _requires: ClassVar[Condition] = always
    _counts_copies: ClassVar[bool] = True

    def __init__(self, when: Condition | str = always, copies: int | str | None = None) -> None:
        with located("when"):
            picks_up = self._action == codes.DO_PICK_UP
            when = read_table_condition(when, "a pickup") if picks_up else read_condition(when)
        with located("copies"):
            if copies is not None and not self._counts_copies:
                raise InputError(f"a {self.word} clause takes no number of copies")
            if copies is not None:
                copies = "all" if folded(copies) == "all" else read_count(copies, 1, 12)
        object.__setattr__(self, "when", when)
        object.__setattr__(self, "copies", copies)

    def _arguments(self) -> dict[str, Any]:
        given = {"copies": self.copies, "when": None if self.when == always else self.when}
        return {key: value for key, value in given.items() if value is not None}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in self._arguments().items())})"

    def __str__(self) -> str:
        """The clause in plain English."""
        if isinstance(self.copies, int):
            how_many = ", singly" if self.copies == 1 else f", up to {counted(self.copies, 'card')} at once"
        else:
            how_many = ", with every copy" if self.copies else ""
        parts = requirements(self.when)
        of_card = [self._requires] if isinstance(self, Block) else []
        of_card += filter(is_about_a_card, parts)
        of_table = joined("and", *[part for part in parts if not is_about_a_card(part)] or [always])
        phrase = (self._phrase if of_card else self._bare_phrase or self._phrase).format(which=_which_cards(of_card))
        return with_condition(phrase + how_many, of_table, about_a_card=not isinstance(self, PickUp))


class Lowest(Clause):
    """Lay the earliest rank in the strategy's order."""

    word, _phrase = "lowest", "lay your lowest card{which}"


class Highest(Clause):
    """Lay the latest rank in the strategy's order."""

    word, _phrase, _action = "highest", "lay your highest card{which}", codes.DO_HIGHEST


class Random(Clause):
    """Lay a rank at random, and a random number of its cards."""

    word, _action, _counts_copies = "random", codes.DO_RANDOM, False
    _phrase = "lay a random card{which}, with a random number of its copies"


class Spend(Clause):
    """Lay a card that burns the pile."""

    word, _phrase, _requires = "spend", "lay a burn card{which}", rank.among("burn")


class CompleteFour(Clause):
    """Lay every card of the earliest rank that burns the pile as four of a kind."""

    word, _requires, _counts_copies = "complete-four", completes_four, False
    _phrase, _bare_phrase = "complete four of a kind with a card{which}", "complete four of a kind"


class Block(Clause):
    """Lay the earliest rank that the next player is known not to beat."""

    word, _phrase, _requires = "block", "lay your lowest card{which}", blocks


class Hold(Clause):
    """Keep cards out of the reach of later clauses, unless no other card can be laid."""

    word, _action, _counts_copies = "hold", codes.DO_HOLD, False
    _phrase = "hold back any card{which}, unless nothing else can be laid"


class PickUp(Clause):
    """Take the pile by choice."""

    word, _phrase, _action, _counts_copies = "pickup", "take the pile", codes.DO_PICK_UP, False


class Singly(Clause):
    """Choose no rank, but lay only one card of whichever is chosen."""

    word, _phrase, _action, _counts_copies = "singly", "lay just one copy of a card{which}", codes.DO_SET_COPIES, False
    _bare_phrase = "lay just one copy"


class Together(Clause):
    """Choose no rank, but lay every copy of whichever is chosen, even of a wild one."""

    word, _phrase, _action, _counts_copies = "together", "lay every copy of a card{which}", codes.DO_SET_COPIES, False
    _bare_phrase = "lay every copy, even of a wild card"


CLAUSES = {
    kind.word: kind for kind in (Lowest, Highest, Random, Spend, CompleteFour, Block, Hold, PickUp, Singly, Together)
}


def read_clause(value: object, usual: type[Clause]) -> Clause:
    """A clause, or a TOML table with `do`, `when` and `copies`."""
    if isinstance(value, Clause):
        return value
    if isinstance(value, type) and issubclass(value, Clause):
        return value()
    if not isinstance(value, Mapping):
        raise InputError(f'expected a clause such as {{ do = "{usual.word}", when = "..." }}, not {quoted(value)}')
    keys = read_keys(value, ("do", "when", "copies"))
    with located("do"):
        word = keys.pop("do", usual.word)
        kind = PickUp if folded(word) == "pick-up" else CLAUSES[read_name(word, CLAUSES, "clause")]
    return kind(**keys)


def clause_as_dict(clause: Clause) -> dict[str, Any]:
    given = {key: str(value) if key == "when" else value for key, value in clause._arguments().items()}
    return {"do": clause.word} | given


def lowered_parts(clause: Clause) -> tuple[int, Condition, int]:
    """The kernel's action, the whole condition, and the kernel's number of copies."""
    every = clause.copies == "all" or isinstance(clause, CompleteFour | Together)
    copies = codes.ALL_COPIES if every else int(clause.copies or isinstance(clause, Singly) or codes.USUAL_COPIES)
    return clause._action, clause._requires & clause.when, copies
