"""A case: rules, a start, and steps.

A step is a move to make, or a dict of what must hold by then:

    moves                  the set of legal moves
    legal, illegal         some moves that are among them, and some that are not
    lowest                 the move that `lowest` would make
    pile, gone             cards as text: the pile from the bottom, those out of the game in any order
    hands                  a dict from a seat to its cards, in any order
    seat, phase, top, clockwise, turns, finish, unfinished
"""

from dataclasses import dataclass


@dataclass
class Case:
    name: str
    rules: dict  # a rule file's keys
    with_: tuple  # house rules
    position: dict | None  # the arguments of `Game.from_position`; seat 0 is to move
    record: dict | None  # in its place, where the setting up matters
    steps: tuple

    def check(self, game, facts_of):
        """`game` is at the start. `facts_of(game)` has all the keys above but `legal` and `illegal`, cards in lists."""
        for number, step in enumerate(self.steps):
            if isinstance(step, str):
                game.apply(step)
                continue
            facts = facts_of(game)
            for key, wanted in step.items():
                assert holds(key, wanted, facts), f"step {number}: wanted {key} {wanted!r} in {facts}"


def holds(key, wanted, facts):
    match key:
        case "legal":
            return wanted <= facts["moves"]
        case "illegal":
            return not wanted & facts["moves"]
        case "pile":
            return wanted.split() == facts["pile"]
        case "gone":
            return sorted(wanted.split()) == sorted(facts["gone"])
        case "hands":
            return all(sorted(cards.split()) == sorted(facts["hands"][seat]) for seat, cards in wanted.items())
    return wanted == facts[key]


def table(*with_, **rules):
    return rules, with_


def at(*hands, **position):
    return {"hands": list(hands), **position}, None


def dealt(*hands, stock):
    deal = [{"hand": hand, "up": "", "down": ""} for hand in hands]
    return None, {"deal": deal, "stock": stock, "lead": 0, "moves": []}


def case(name, table, start, *steps):
    return Case(name, *table, *start, steps)
