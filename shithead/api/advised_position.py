"""The position that `advise` is asked about: typed in, or taken from a game or a record."""

from ..analysis.experiments.advise.advise import read_others
from ..analysis.experiments.advise.recorded_move import position_in, recorded_position
from ..analysis.study import Row
from ..errors import InputError, flag
from ..play.game import Game
from ..play.lineup import as_items
from ..sim.cards import card_words
from ..sim.engines.threads import only_on_cores
from ..sim.files import user_path
from ..sim.rules.loader import load_rules, rules_given
from ..sim.rules.ranks import pack_of
from .spec import Call


def settle_position(call: Call) -> None:
    """Put the position among the call's inputs, and among its given arguments as the command line spells it."""
    if call.options.get("device") not in (None, "cpu") or call.options.get("cluster") is not None:
        raise only_on_cores()
    given, inputs = call.given, call.inputs
    source, game, move = (inputs.pop(name) for name in ("source", "game", "move"))
    typed: Row = {
        name: " ".join(card_words(given.pop(name))) for name in ("hand", "up", "pile", "gone") if name in given
    }
    typed |= {name: given.pop(name) for name in ("down", "stock", "players") if name in given}
    typed |= {name: given.pop(name) for name in ("opening", "phase", "called_lower") if inputs[name]}
    others = as_items(given.pop("others", None))
    if source is None:
        if game is not None or move is not None:
            raise InputError(f"{flag('game')} and {flag('move')} point into a file of records; name one")
        inputs |= typed | {"others": others}
        inputs["rules"], inputs["with_"] = load_rules(inputs["rules"], inputs["with_"]), ()
        described = read_others(others, inputs["players"], pack_of(inputs["rules"]))[: len(others)]
        call.given = typed | {"others": [str(each) for each in described]} | given
        return

    if isinstance(source, Game):
        if extra := [*typed, *given.keys() & {"game", "move", "rules", "with_"}, *(["others"] if others else [])]:
            raise InputError(f"a game has its own position and rules; leave out {flag(extra[0])}")
        inputs |= position_in(source)
        return

    path = user_path(source)
    if path.is_dir():
        raise InputError(f"{source} is a folder; name a file of records, as `run` writes with {flag('records')}")
    if typed and not path.exists():
        raise InputError(f"there is no file {source}; put several cards in quotes, as in {flag('hand', '4 4 10')}")
    if typed or others:
        raise InputError(f"a record has its own position; leave out {flag(next(iter(typed), 'others'))}")
    if move is None:
        raise InputError(f"say which move of the record with {flag('move', 'N')}; `replay` numbers them")
    inputs |= recorded_position(
        path, 1 if game is None else game, move, rules_given(given.get("rules"), inputs["with_"])
    )
