"""Attacks: `cancels`, `cards` and `chosen-or-nobody`."""

from .case import at, case, table


def aces(*with_, **attack):
    return table(*with_, powers={"A": ["wild", "give-pile"]}, attack=attack)


CASES = [
    case(
        "a cancelling rank need not be among the answers",
        aces(cancels=["4"]),
        at("A 9", "4 5", "6", pile="K"),
        "A",
        "answer 4",
        {"pile": "K 4", "gone": "A", "seat": 2},
    ),
    case(
        "a rank in both lists cancels",
        aces(answers=["4", "5"], cancels=["4"]),
        at("A 9", "5 7", "4 6", pile="K"),
        "A",
        "answer 5",
        "answer 4",
        {"pile": "K 4", "gone": "A 5", "seat": 0},
    ),
    case(
        "taken cards go even with an empty pile",
        aces(cards="taken"),
        at("A A 9", "5", "6"),
        "A A",
        {"hands": {1: "5 A A"}, "gone": ""},
    ),
    case(
        "passing an attack on never makes four",
        aces(cards="taken", answers=["A"]),
        at("A A A 9", "A 5", "6"),
        "A A A",
        "answer A",
        {"hands": {2: "6 A A A A"}},
    ),
    case(
        "passing an attack on fires no power",
        aces(cards="taken", answers=["10"]),
        at("A 9", "10 5", "6"),
        "A",
        "answer 10",
        {"hands": {2: "6 10 A"}},
    ),
    case(
        "a transparent answer leaves the attack's card as top",
        aces("three-transparent", cards="taken", cancels=["3"]),
        at("A 9", "3 5", "K A", pile="4"),
        "A",
        "answer 3",
        {"pile": "4 A 3", "top": "A", "moves": {"A", "pickup"}},
    ),
    case(
        "only wild cards go on a joker with no place",
        table("joker-attack", "three-transparent", attack={"cards": "taken", "cancels": ["3"]}),
        at("joker 2 A", "3 5"),
        "joker",
        "answer 3",
        {"top": "joker", "moves": {"2", "pickup"}},
    ),
    case(
        "a card that stays ends a call",
        aces("three-transparent", "seven-calls", cards="taken", cancels=["3"]),
        at("7 4", "A 5", "3 6"),
        "7",
        "call lower",
        "A",
        "answer 3",
        {"moves": {"pickup"}},
    ),
    case(
        "aiming at nobody burns",
        aces(target="chosen-or-nobody", cards="taken"),
        at("A 9", "5", "6", pile="K"),
        "A",
        {"moves": {"at 1", "at 2", "at nobody"}},
        "at nobody",
        {"pile": "", "gone": "K A", "seat": 0, "turns": 1},
    ),
    case(
        "that burn may end the turn",
        aces("burn-ends-turn", target="chosen-or-nobody", then="attacker"),
        at("A 9", "5", "6", pile="K"),
        "A",
        "at nobody",
        {"seat": 1},
    ),
    case(
        "an attacker who is out may burn",
        aces(target="chosen-or-nobody"),
        at("A", "5", "6", pile="K"),
        "A",
        "at nobody",
        {"pile": "", "seat": 1},
    ),
    case(
        "the attacker is asked with one other player in",
        aces(target="chosen-or-nobody"),
        at("A 9", "5"),
        "A",
        {"phase": "target", "moves": {"at 1", "at nobody"}},
    ),
    case(
        "whoever passes an attack on may burn",
        aces(target="chosen-or-nobody", answers=["A"]),
        at("A 9", "A 5", "6", pile="K"),
        "A",
        "at 1",
        "answer A",
        "at nobody",
        {"gone": "K A A", "seat": 1},
    ),
]
