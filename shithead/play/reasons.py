"""Why one move is better than another, in a sentence that a player would say.

Each reason is a plain difference between the two moves, as far as the actor can foresee them. The first that holds is
given, and they are asked from the most telling to the least.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from ..sim import codes
from ..sim.boards import Boards
from ..sim.core import Move, kind_of, without_reason
from ..sim.records.notation import cards_in, read_move, write_move
from ..sim.rules.ranks import goes_on, pack_of, possible_tops
from ..sim.rules.rule_sheet import with_burn_count
from ..sim.rules.schema import Rules
from ..sim.words import counted, listed
from ..strategies.language.rank_words import kind_of_card
from ..strategies.strategy import Strategy
from .foresight import Foreseen
from .judge import Judged, surely_worse
from .suggestions import ask

_STRONG, _WEAK = 0.8, 0.55  # the share of tops on which such a card goes: at least, and at most
_CLEAR_GAP = 0.12  # between two such shares
_CLEAR_ODDS = 0.15  # between the shares of the unseen cards that go on two tops
_MOST_NAMED = 3
_NUMBERS = ("", "one", "two", "three", "four")


@lru_cache(maxsize=16)
def _reaches(rules: Rules) -> dict[int, float]:
    """For each rank, the share of tops on which it goes."""
    tops = possible_tops(rules)
    return {card: sum(goes_on(rules, card, top) for top in tops) / max(len(tops), 1) for card in pack_of(rules).ranks}


@dataclass(frozen=True)
class _Choice:
    rules: Rules
    before: Foreseen
    better: Foreseen
    worse: Foreseen
    refutation: Move | None  # the judge's reply to the worse move, where it has a line

    def name(self, card: int, *, plural: bool = False) -> str:
        return kind_of_card(pack_of(self.rules).names[card], plural=plural)

    def named(self, cards: Iterable[int]) -> str:
        """`five`, `fives` or `five and king`."""
        counts = Counter(cards)
        return listed(self.name(card, plural=counts[card] > 1) for card in list(counts)[:_MOST_NAMED])

    def reach(self, card: int) -> float:
        return _reaches(self.rules)[card]

    def strong(self, cards: Iterable[int]) -> list[int]:
        return sorted((card for card in cards if self.reach(card) >= _STRONG), key=self.reach, reverse=True)

    def weak(self, cards: Iterable[int]) -> list[int]:
        return sorted((card for card in cards if self.reach(card) <= _WEAK), key=self.reach)

    @property
    def spared(self) -> list[int]:
        """The cards that only the worse move spends."""
        return list((Counter(self.worse.laid) - Counter(self.better.laid)).elements())

    @property
    def kept(self) -> list[int]:
        """The cards to play from after the better move. A last rank is left out where the rules may bar it."""
        cards = self.better.shown(self.before.seat)
        return [] if self.rules.no_finish_on and len(set(cards)) == 1 else cards

    @property
    def after_worse(self) -> str:
        return f"after the {self.named(self.worse.laid)}" if self.worse.laid else "if you take the pile"

    def allowed_by_worse(self, does: Callable[[Foreseen], bool]) -> Foreseen | None:
        """A reply that does this, if only the worse move allows one, and the judge does not prefer another."""
        worse, better = ([*filter(does, each.lays)] * (each.follower is not None) for each in (self.worse, self.better))
        if better or self.better.to_move is None or not (self.worse.laid or self.worse.is_pickup):
            return None
        return next((reply for reply in reversed(worse) if self.refutation in (None, reply.move)), None)


def _goes_out(choice: _Choice) -> str | None:
    better = choice.better
    if better.went_out:
        return "It takes you out."
    last = next((lay for lay in better.lays if lay.went_out), None) if better.is_mine else None
    return f"It gives you another turn at once, and you go out on the {choice.named(last.laid)}." if last else None


def _lets_them_out(choice: _Choice) -> str | None:
    reply = choice.allowed_by_worse(lambda reply: reply.went_out)
    return f"{choice.after_worse}, the next player goes out on their {choice.named(reply.laid)}." if reply else None


def _blocks(choice: _Choice) -> str | None:
    if not choice.better.blocks or choice.worse.blocks:
        return None
    pile = choice.better.pile
    what = f"the {choice.named(choice.better.laid)}" if choice.better.laid else "it"
    low = f", with the {choice.named(choice.weak(pile))} in it" if choice.weak(pile) else ""
    return f"The next player cannot follow {what}, and is stuck with a pile of {len(pile)}{low}."


def _makes_four(choice: _Choice) -> str | None:
    better = choice.better
    if not better.made_four or choice.worse.burned:
        return None
    return "It makes four of a kind, which burns the pile" + " and gives you the lead" * better.is_mine + "."


def _sets_up_their_four(choice: _Choice) -> str | None:
    reply = choice.allowed_by_worse(lambda reply: reply.made_four)
    return f"{choice.after_worse}, the next player would make four of a kind." if reply else None


def _invites_block(choice: _Choice) -> str | None:
    reply = choice.allowed_by_worse(lambda reply: reply.is_mine and reply.is_stuck)
    if not reply or choice.better.follower is None:
        return None
    if answers := [card for card in reply.going(choice.spared) if card in choice.kept]:
        is_only = set(reply.going(choice.kept)) == {answers[0]}
        need = "it is your only" if is_only else "you need an"
        return f"Keep the {choice.name(answers[0])}: {need} answer to their {choice.name(reply.laid[0])}."
    anyway = " anyway, with more in it" * choice.better.is_pickup
    return f"{choice.after_worse}, their {choice.name(reply.laid[0])} would make you take the pile{anyway}."


def _gives_them_good_cards(choice: _Choice) -> str | None:
    worse, good = choice.worse, choice.strong(choice.worse.pile)
    if not worse.blocks or choice.better.blocks or len(good) <= len(choice.weak(worse.pile)):
        return None
    return f"Do not make the next player pick up: you would hand them the {choice.named(good)}."


def _keeps_only_answer(choice: _Choice) -> str | None:
    before, me = choice.before, choice.before.seat
    if choice.worse.hidden(me):  # what is drawn may answer too
        return None
    threats = set(before.shown(int(before.state["players"][me]["behind"]))) & set(possible_tops(choice.rules))
    for threat in sorted(threats, key=choice.reach):
        kept, left = (
            {card for card in cards if goes_on(choice.rules, card, threat)}
            for cards in (choice.kept, choice.worse.shown(me))
        )
        if len(kept) == 1 and not left and kept <= set(choice.spared):
            whose = "their {}" if before.state["players_in"] == 2 else "the {} of the player before you"
            return f"Keep the {choice.named(kept)}: it is your only answer to {whose.format(choice.name(threat))}."
    return None


def _takes_pile(choice: _Choice) -> str | None:
    if not (choice.better.is_pickup and choice.worse.laid):
        return None
    pile, held = choice.before.pile, choice.before.shown(choice.before.seat)
    good, spent = choice.strong(pile), choice.strong(choice.spared)
    gains = [f"wins you the {choice.named(good)}"] * bool(good)
    gains += [f"saves your {choice.named(spent)}"] * bool(spent)
    if not good and set(pile) <= set(held):
        gains.append("adds only ranks that you hold already")
    return f"Taking the pile {', and '.join(gains)}." if gains else None


def _leaves_pile(choice: _Choice) -> str | None:
    worse, before = choice.worse, choice.before
    if not worse.is_pickup or choice.better.is_pickup:
        return None
    if low := choice.weak(set(before.pile) - set(before.shown(before.seat))):
        return f"The pile is not worth taking: you would have to get rid of the {choice.named(low)} in it."
    if worse.follower is not None and (low := choice.weak(worse.shown(worse.follower))):
        return f"If you take the pile, the next player has a free turn to get rid of their {choice.name(low[0])}."
    return None


def _takes_worse_card(choice: _Choice) -> str | None:
    taken, other = (cards_in(each.move, pack_of(choice.rules)) for each in (choice.better, choice.worse))
    if not (choice.better.is_pickup and choice.worse.is_pickup and Counter(taken) - Counter(other)):
        return None
    if choice.reach(taken[0]) == 1 or (other and choice.reach(taken[0]) > choice.reach(other[0])):
        return None
    return f"Take the {choice.named(taken)} with the pile: left face up, {_it(taken)} could make you pick up again."


def _it(cards: list[int]) -> str:
    return "they" if len(cards) > 1 else "it"


def _number_of_copies(choice: _Choice) -> str | None:
    better, worse = choice.better.laid, choice.worse.laid
    is_match = choice.before.state["phase"] == codes.MATCH
    if len({*better, *worse}) != 1 or not (is_match or (better and worse)) or len(better) == len(worse):
        return None
    if (choice.better.burned, choice.better.to_move) != (choice.worse.burned, choice.worse.to_move):
        return None
    card = (better or worse)[0]
    if len(better) > len(worse):
        together = f"Lay the {choice.name(card, plural=True)} together: one left behind costs you another turn."
        is_all = len(better) >= choice.before.shown(choice.before.seat).count(card)
        return together if is_all and choice.worse.follower is not None else None
    if not choice.strong([card]) and choice.weak([card]):
        return None
    enough = f"Laying {_NUMBERS[len(better)]} does the same job, and" if 0 < len(better) < len(_NUMBERS) else "Stopping"
    return f"{enough} leaves you {pack_of(choice.rules).with_article(card)} for later."


def _moves_again(choice: _Choice) -> str | None:
    better, me = choice.better, choice.before.seat
    if not better.is_mine or choice.worse.to_move == me or not better.laid:
        return None
    freed = choice.weak(set(better.going(better.shown(me))) - set(choice.before.going(better.shown(me))))
    does = "burns the pile and gives you the lead" if better.burned else "gives you another turn at once"
    if freed:
        return f"It {does}, so you can get rid of your {choice.name(freed[0])}."
    return f"It {does}, so you play twice before anyone else moves."


def _keeps_stronger_card(choice: _Choice) -> str | None:
    if not (choice.better.laid and choice.spared):
        return None
    shed, kept = choice.better.laid[0], max(choice.spared, key=choice.reach)
    if choice.reach(kept) - choice.reach(shed) < _CLEAR_GAP and (choice.reach(kept) < 1 or choice.reach(shed) == 1):
        return None
    spared = [card for card in choice.spared if card == kept]
    if choice.strong(spared):
        on = "anything" if choice.reach(kept) == 1 else "most cards"
        goes = f"{_it(spared)} will go on {on} later"
        return f"Keep the {choice.named(spared)}: {goes}, and the {choice.named(choice.better.laid)} will do now."
    harder = f"{_it(choice.better.laid)} will be harder to lay later than the {choice.named(spared)}"
    return f"Get rid of the {choice.named(choice.better.laid)} while you can: {harder}."


def _shuts_out_low_card(choice: _Choice) -> str | None:
    better, worse = choice.better, choice.worse
    if better.follower is None or better.follower != worse.follower or not (better.laid and worse.laid):
        return None
    theirs = worse.going(worse.shown(better.follower))
    shut_out = sorted(set(theirs) - set(better.going(theirs)), key=choice.reach)
    if not shut_out or choice.strong(shut_out[:1]):
        return None
    return f"It keeps the next player's {choice.name(shut_out[0])} stuck; {choice.after_worse} they could lay it."


def _harder_to_follow(choice: _Choice) -> str | None:
    better, worse, unseen = choice.better, choice.worse, choice.before.unseen
    follower = better.follower
    if follower is None or follower != worse.follower or better.lays or not (better.laid and worse.laid):
        return None
    few, many = len(better.going(unseen)), len(worse.going(unseen))
    if not better.hidden(follower) or many - few < max(1, _CLEAR_ODDS * len(unseen)):
        return None
    opening = "The next player must flip blind" if better.must_flip(follower) else "It may make the next player pick up"
    odds = f"{few} of the {counted(len(unseen), 'unseen card')} would go on the {choice.name(better.laid[-1])}"
    return f"{opening}: {odds}, and {many} on the {choice.name(worse.laid[-1])}."


def _exchanges(choice: _Choice) -> str | None:
    if kind_of(choice.better.move) != codes.UP:
        return None
    better, worse = (Counter(cards_in(each.move, pack_of(choice.rules))) for each in (choice.better, choice.worse))
    up, down = list((better - worse).elements()), list((worse - better).elements())
    if sum(map(choice.reach, up)) - sum(map(choice.reach, down)) >= _CLEAR_GAP:
        swap = f"Put the {choice.named(up)} face up, not the {choice.named(down)}"
        return f"{swap}: you play that row late, with no hand to fall back on."
    if len(better) < len(worse):
        return f"Put the {choice.name(better.most_common()[0][0], plural=True)} up together: they go in one turn."
    return None


_REASONS = (
    _exchanges,
    _goes_out,
    _lets_them_out,
    _makes_four,
    _blocks,
    _sets_up_their_four,
    _invites_block,
    _gives_them_good_cards,
    _keeps_only_answer,
    _takes_pile,
    _leaves_pile,
    _takes_worse_card,
    _number_of_copies,
    _moves_again,
    _keeps_stronger_card,
    _shuts_out_low_card,
    _harder_to_follow,
)


def why_better(boards: Boards, better: Move, worse: Move, refutation: Move | None = None) -> str | None:
    """For the actor, who has been shown that it is. None if no plain reason is found."""
    before = Foreseen.by_actor(boards)
    choice = _Choice(boards.rules, before, before.after(better), before.after(worse), refutation)
    words = next(filter(None, (reason(choice) for reason in _REASONS)), None)
    return words and with_burn_count(words[0].upper() + words[1:], boards.rules)


def refutation_of(move: Judged) -> Move | None:
    """The other player's reply, if that is how its line begins."""
    return next((reply for is_mine, reply in move.line[:1] if not is_mine), None)


def why_not(boards: Boards, moves: dict[str, Judged], worse: str) -> str | None:
    """Why the first of the judge's moves beats this one. There is none unless the judge is sure that it does."""
    best = next(iter(moves))
    if moves[worse].order[0] == moves[best].order[0] or not surely_worse(moves[worse], moves[best]):
        return None
    return why_better(boards, read_move(best, boards.pack), read_move(worse, boards.pack), refutation_of(moves[worse]))


def most_tempting(boards: Boards) -> str:
    """The move of a casual player, who uses no chance and so leaves the game as it was."""
    return write_move(without_reason(ask(Strategy(), boards)), boards.pack)


def why_best(boards: Boards, moves: dict[str, Judged]) -> str | None:
    """Against the most tempting move, or else the nearest rival for which there is a reason."""
    return next(filter(None, (why_not(boards, moves, other) for other in (most_tempting(boards), *moves))), None)
