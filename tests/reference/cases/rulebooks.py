"""Tables from public rulebooks and bug reports."""

from .case import at, case, table

ACES = table(powers={"A": ["wild", "give-pile"]}, attack={"answers": ["A"], "cancels": ["2"], "cards": "taken"})
DEADLOCK = table(face_up=0, face_down=0, powers={"10": ["burn"]}, not_on={"10": ["empty"], "J": ["empty"]}, max_turns=3)


CASES = [
    case(
        "a three between nines counts as a nine",
        table("three-transparent", four_of_a_kind="counting-transparent"),
        at("9 4", "5", "6", pile="9 3 9"),
        "9",
        {"pile": "", "gone": "9 3 9 9", "seat": 0},
    ),
    case(
        "a joker is the fourth jack",
        table("joker-any"),
        at("J joker 4", "5", "6", pile="J J"),
        "J joker=J",
        {"pile": "", "gone": "J J J joker", "seat": 0},
    ),
    case(
        "a joker laid as a king is picked up as a joker",
        table("joker-any"),
        at("joker 4", "Q", "6", pile="5"),
        "joker=K",
        {"seat": 1, "moves": {"pickup"}},
        "pickup",
        {"hands": {1: "5 Q joker"}},
    ),
    case(
        "four fours go on an ace",
        table("fours-go-anywhere"),
        at("4 4 4 4 7", "5", "6", pile="A"),
        {"moves": {"4 4 4 4", "pickup"}},
    ),
    case(
        "a run that ends in a seven asks for lower",
        table("any-run", base="online"),
        at("5 6 7 8 K", "4 7 9", "6", pile="4"),
        "5 6 7",
        {"seat": 1, "moves": {"4", "7", "pickup"}},
    ),
    case(
        "a run that ends in an eight skips",
        table("any-run", base="online"),
        at("5 6 7 8 K", "4", "4 9", pile="4"),
        "5 6 7 8",
        {"seat": 2, "moves": {"9", "pickup"}},
    ),
    case(
        "aces go with the pile",
        ACES,
        at("A 4", "A 5", "2 6", pile="8"),
        "A",
        "answer A",
        {"seat": 2, "moves": {"answer 2", "pass"}},
        "pass",
        {"hands": {2: "2 6 8 A A"}, "gone": ""},
    ),
    case(
        "a two stops the aces",
        ACES,
        at("A 4", "A 5", "2 6", pile="8"),
        "A",
        "answer A",
        "answer 2",
        {"pile": "8 A A 2", "hands": {0: "4", 1: "5", 2: "6"}, "seat": 0},
    ),
    case(
        "nobody can open with tens and jacks",
        DEADLOCK,
        at("10 J", "10 10", "J J"),
        *[{"moves": {"wait"}}, "wait"] * 3,
        {"unfinished": True},
    ),
]
