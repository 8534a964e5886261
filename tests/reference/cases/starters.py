"""Cards that are turned past: `starter_not`, and `any` as a starter."""

from .case import case, dealt, table


def starting(*with_, **rules):
    return table("starter-card", *with_, hand=2, face_up=0, face_down=0, lead="left-of-dealer", **rules)


CASES = [
    case(
        "the next card is turned onto a barred starter",
        starting(starter_not=["2", "10"]),
        dealt("4 9", "5 6", stock="2 10 7 K"),
        {"pile": "2 10 7", "gone": "", "moves": {"9", "pickup"}},
    ),
    case(
        "the last card of the stock starts whatever it is",
        starting(starter_not=["A", "K"]),
        dealt("4 9", "5 6", stock="A K"),
        {"pile": "A K", "top": "K"},
    ),
    case(
        "a starter that burns takes those beneath with it",
        starting(starter_not=["A"]),
        dealt("4 9", "5 6", stock="A 10 7"),
        {"pile": "", "gone": "A 10"},
    ),
    case(
        "a card turned past shows through a transparent starter",
        starting("three-transparent", starter_not=["10"]),
        dealt("4 J", "5 6", stock="10 3 7"),
        {"top": "10", "moves": {"J", "pickup"}},
    ),
    case(
        "starters never burn as four",
        starting(starter_not=["5"]),
        dealt("4 9", "6 7", stock="5 5 5 5"),
        {"pile": "5 5 5 5"},
    ),
    case(
        "cards turned past count towards a later four",
        starting("three-of-a-kind", starter_not=["5"]),
        dealt("5 9", "6 7", stock="5 5"),
        "5",
        {"pile": ""},
    ),
    case(
        "one colour may be turned past",
        starting(starter_not=["red 8"]),
        dealt("4 9", "5 6", stock="8r 8b 7"),
        {"pile": "8r 8b"},
    ),
    case(
        "an any card is turned past",
        starting("joker-any"),
        dealt("4 9", "5 6", stock="joker 7 K"),
        {"pile": "joker 7"},
        "pickup",
        {"hands": {0: "4 7 9 joker"}},
    ),
    case(
        "an any card that was never named leaves no top",
        starting("joker-any", starter_not=["A"]),
        dealt("4 9", "5 6", stock="A joker"),
        {"pile": "A joker", "top": None, "moves": {"4", "9", "pickup"}},
    ),
]
