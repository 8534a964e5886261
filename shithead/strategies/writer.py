"""A strategy as data, as a TOML file, as a Python class and in plain English."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tomli_w

from ..errors import InputError
from ..sim.codes import LESSER_DECISIONS, MATTERS
from ..sim.rules.ranks import has_exchange, pack_of
from ..sim.rules.schema import Rules
from ..sim.words import counted
from .catalogue import CATALOGUE
from .functions import function_as_dict
from .language.clauses import CLAUSES, Clause, Singly, Together, clause_as_dict, with_condition
from .language.conditions import Condition
from .language.decisions import DECISIONS
from .language.rank_words import order_in_english
from .language.swaps import swap_as_data
from .language.vocabulary import WORDS, always
from .learned.network import network_as_dict, network_in_english
from .plans import order_of
from .strategy import CLAUSE_AXES, Playouts, Strategy, clauses_of, declared_keys, varied

_COMMENTS = {
    "order": "Ranks from the first to lay to the last; empty for the usual order. Powers and `rest` stand for ranks.",
    **{key: f"Where the rules ask: {decision.comment}." for key, decision in DECISIONS.items()},
    "take": "Which face-up card goes with the pile, most wanted first; empty for the earliest in the order.",
}
_USUAL_COPIES = "every copy, or one if it is wild"
_UNLESS_A_CLAUSE_APPLIES = {
    "pickup": "{} not take the pile by choice.",
    "tens": "{} not lay a burn card while a lower card can be laid.",
    "play": "{} not lay any card but your lowest, or one that burns.",
}
_RARELY_ASKED = [key for key in DECISIONS if key in CATALOGUE]  # written out only where they differ from `lowest`


def strategy_as_dict(strategy: Strategy) -> dict[str, Any]:
    """Everything about it, with nothing left to a base or a catalogue."""
    left_out = set(_RARELY_ASKED) - set(declared_keys(strategy))
    values = {key: value for key, value in vars(strategy).items() if key not in left_out}
    data: dict[str, Any] = {key: str(value) if isinstance(value, Condition) else value for key, value in values.items()}
    data |= {"order": " ".join(strategy.order), "take": " ".join(strategy.take), "swap": swap_as_data(strategy.swap)}
    data |= {axis: [clause_as_dict(clause) for clause in getattr(strategy, axis)] for axis in CLAUSE_AXES}
    if playouts := data.pop("playouts"):
        policy = strategy_as_dict(playouts.policy)
        data["playouts"] = {"deals": playouts.deals, "when": str(playouts.when), "policy": policy}
    if network := data.pop("network"):
        data["network"] = network_as_dict(network)
    if function := data.pop("function"):
        data["function"] = function_as_dict(function)
    return data


def _refuse_function(strategy: Strategy) -> None:
    if strategy.function:
        raise InputError(f"{strategy.function.source} is a Python function, so it cannot be written as a strategy file")


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 116))


def strategy_as_toml(strategy: Strategy, notes: Mapping[int | str, str] | None = None, *, short: bool = False) -> str:
    """A commented file. `notes` add a remark to keys and numbered clauses; `short` leaves out the defaults."""
    _refuse_function(strategy)
    data, notes = strategy_as_dict(strategy), notes or {}
    parts = [tomli_w.dumps({key: data[key] for key in ("name", "description")})]
    for key, comment in _COMMENTS.items():
        if key in data and (not short or key in declared_keys(strategy)):
            parts.append(_comment(f"{comment} {notes.get(key, '')}") + tomli_w.dumps({key: data[key]}))
    if not short:
        parts.append(_comment(f"Under some house rules, these are asked too: {', '.join(_RARELY_ASKED)}."))
    swap = _comment(f"{strategy.swap} {notes.get('swap', '')}")
    parts.append(swap + tomli_w.dumps({"swap": data["swap"]}, multiline_strings=True))
    if not short:
        parts.append(
            "# Clauses are asked in the order [[pickup]], [[tens]], [[play]]; the first to name a move decides.\n"
            f"# Each has `do` ({', '.join(CLAUSES)}), and may have `when` and `copies`:\n"
            '#   [[play]]\n#   do = "lowest"\n#   copies = 1\n#   when = "stock.size > 0 and rank >= J"\n'
        )
    for number, (axis, clause) in enumerate(clauses_of(strategy)):
        remark = _comment(f"{clause} {notes.get(number, '')}")
        parts.append(f"{remark}[[{axis}]]\n{tomli_w.dumps(clause_as_dict(clause))}")
    if strategy.playouts:
        parts.append(_comment(_playouts_in_english(strategy.playouts)) + tomli_w.dumps({"playouts": data["playouts"]}))
    if strategy.network:
        about = network_in_english(strategy.network, is_last=False)
        if strategy.network.when == always:
            about += " Any key above that differs from `lowest`'s takes that decision away from the network."
        parts.append(_comment(about) + tomli_w.dumps({"network": data["network"]}))
    return "\n".join(parts)


def _class_source(strategy: Strategy, class_name: str) -> str:
    before = ""
    lines = [f"class {class_name}(Strategy):", f"    name = {strategy.name!r}"]
    lines += [f"    description = {strategy.description!r}"] if strategy.description else []
    for key in declared_keys(strategy):
        value = getattr(strategy, key)
        if key in CLAUSE_AXES:
            lines += [f"    {key} = (", *(f"        {clause!r}," for clause in value), "    )"]
        elif key == "network":
            lines.append(f"    network = {network_as_dict(value)!r}")
        elif key == "playouts":
            before = _class_source(value.policy, "_Policy") + "\n\n"
            lines.append(f"    playouts = Playouts(deals={value.deals}, policy=_Policy, when={value.when!r})")
        else:
            lines.append(f"    {key} = {' '.join(value) if isinstance(value, tuple) else value!r}")
    return before + "\n".join(lines) + "\n"


def strategy_as_python(strategy: Strategy) -> str:
    _refuse_function(strategy)
    class_name = re.sub(r"^\d+", "", "".join(re.findall("[A-Za-z0-9]+", strategy.name.title())))
    vocabulary = {*WORDS, *(kind.__name__ for kind in CLAUSES.values())}
    vocabulary |= {"FaceUp", "NoSwap", "Playouts", "RandomSwap", "Strategy", "SwapChart"}
    source = _class_source(strategy, f"{class_name}Strategy" if class_name else "MyStrategy")
    code = re.sub(r"""^ *\w+ = |\w+=(?!=)|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\.\w+""", " ", source, flags=re.MULTILINE)
    used = ", ".join(sorted(vocabulary & set(re.findall("[A-Za-z_]+", code))))
    return f"from shithead.strategies import {used}\n\n\n{source}"


def strategy_file(strategy: Strategy, name: str) -> dict[str, Callable[[], str]]:
    """The text of a file to edit, by ending. It takes a new name, so as not to be mistaken for the original."""
    renamed = varied(strategy, name=name)
    return {".toml": lambda: strategy_as_toml(renamed), ".py": lambda: strategy_as_python(renamed)}


def _playouts_in_english(playouts: Playouts) -> str:
    phrase = (
        f"play every legal move out on {counted(playouts.deals, 'imagined deal')}, "
        f"with everyone playing as {playouts.policy.name}, and take the best"
    )
    return with_condition(phrase, playouts.when, about_a_card=False)


def _how_many_in_english(clauses: Sequence[Clause]) -> str:
    sentences = [str(clause) for clause in clauses]
    if clauses[-1].when != always:
        sentences.append(f"Lay {_USUAL_COPIES}.")
    if len(sentences) > 1:
        sentences[-1] = f"Otherwise {sentences[-1][0].lower()}{sentences[-1][1:]}"
    return " ".join(["How many?", *sentences])


def _explain_learned(strategy: Strategy, rules: Rules) -> list[str]:
    declared = [matter for matter in MATTERS if matter not in strategy.network.decides]
    steps = [f"Before play: {strategy.swap}"] if "swap" in declared and has_exchange(rules) else []
    for axis in filter(declared.__contains__, CLAUSE_AXES):
        clauses = getattr(strategy, axis)
        steps += [*map(str, clauses), _UNLESS_A_CLAUSE_APPLIES[axis].format("Otherwise, do" if clauses else "Do")]
    asked = [
        key for key, each in DECISIONS.items() if LESSER_DECISIONS.get(key, key) in declared and each.arises(rules)
    ]
    steps += [DECISIONS[key].in_english(getattr(strategy, key)) for key in asked]
    return [*steps, network_in_english(strategy.network, is_last=bool(steps))]


def explain_strategy(strategy: Strategy, rules: Rules) -> list[str]:
    """Its steps in order, as they apply under these rules."""
    if strategy.network and strategy.network.when != always:
        declared = explain_strategy(varied(strategy, network=None), rules)
        return [*declared, network_in_english(strategy.network, is_last=True)]
    if strategy.network:
        return _explain_learned(strategy, rules)
    steps = [f"Before play: {strategy.swap}"] if has_exchange(rules) else []
    if function := strategy.function:
        return [*([] if function.exchanges else steps), f"Do as the Python function {function.source} says."]
    options = {key: each.in_english(getattr(strategy, key)) for key, each in DECISIONS.items() if each.arises(rules)}
    steps += [options.pop("stack")] if "stack" in options else []
    if strategy.playouts:
        steps.append(_playouts_in_english(strategy.playouts))
        if strategy.playouts.when == always:
            return steps + [words for key, words in options.items() if key in _RARELY_ASKED and key != "take_copies"]
    steps += [options.pop("chance")] if "chance" in options else []
    counting = [clause for _, clause in clauses_of(strategy) if isinstance(clause, Singly | Together)]
    choosing = [str(clause) for _, clause in clauses_of(strategy) if clause not in counting]
    steps += choosing
    opening = "Otherwise lay" if choosing else "Lay"
    ranks = f"From low to high, cards run {pack_of(rules).written(order_of(strategy, rules))}."
    if counting:
        steps.append(f"{opening} your lowest card. {ranks}")
        steps.append(_how_many_in_english(counting))
    else:
        steps.append(f"{opening} your lowest card: {_USUAL_COPIES}. {ranks}")
    steps += options.values()
    if strategy.take and rules.face_up_pickup != "pile-only":
        steps.append(f"With the pile, take a face-up card in this order: {order_in_english(strategy.take)}.")
    return steps
