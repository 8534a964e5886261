"""What a lay may hold: `most_in_lay` and `sequence_with_powers`."""

from .case import at, case, table


def runs(powers, **rules):
    return table("any-run", powers=powers, **rules)


CASES = [
    case("a lay is capped", table(most_in_lay=2), at("5 5 5", "6"), {"moves": {"5", "5 5"}}),
    case(
        "added cards count towards the cap",
        table("drawn-match", most_in_lay=2),
        at("5 8", "6", stock="5 5 5 K"),
        "5",
        {"moves": {"+ 5", "stop"}},
        "+ 5",
        {"seat": 1, "phase": "turn", "pile": "5 5"},
    ),
    case(
        "face-up cards count towards the cap",
        table("hand-with-face-up", most_in_lay=2),
        at("5", "6", face_up=["5 5", ""]),
        {"moves": {"5", "5 5"}},
    ),
    case(
        "a jump has a cap of its own",
        table("jump-in", most_in_lay=2),
        at("5 9", "6", "5 5 5"),
        "5",
        {"moves": {"jump 5", "jump 5 5", "pass"}},
    ),
    case(
        "the cap limits an opening of every copy",
        table(most_in_lay=2, lead_plays_lowest=True, lead_plays_all=True),
        at("3 3 3 4", "6", opening=True),
        {"moves": {"3 3"}},
    ),
    case("the cap does not limit a sequence", table(most_in_lay=2, sequence=3), at("4 5 6", "9"), {"legal": {"4 5 6"}}),
    case(
        "the cap does not limit a pickup",
        table(most_in_lay=2, face_up_pickup="with-copies"),
        at("", "9", face_up=["4 4 4", ""], pile="K"),
        {"legal": {"pickup 4 4 4"}},
    ),
    case(
        "powers keep a rank out of an ordinary sequence",
        table(sequence=3),
        at("2 3 4 8 9 10", "5"),
        {"illegal": {"2 3 4", "8 9 10"}},
    ),
    case(
        "a wild card starts a run on anything",
        runs({}),
        at("2 3 4 5 9", "6", pile="K"),
        {"moves": {"2", "2 3 4", "2 3 4 5", "pickup"}},
    ),
    case("a wild last card does not make a run go", runs({}), at("8 9 10", "6", pile="K"), {"moves": {"10", "pickup"}}),
    case(
        "powers inside a run do not fire",
        runs({"4": ["reverse"], "5": ["skip"]}),
        at("4 5 6 K", "7", "8"),
        "4 5 6",
        {"seat": 1, "clockwise": True},
    ),
    case(
        "the last card fires as a lay of one",
        runs({"6": ["skip-each"], "6 6 6": ["again"]}),
        at("4 5 6 K", "7", "8", "9", "J"),
        "4 5 6",
        {"seat": 2},
    ),
    case(
        "a ten ends a run and burns",
        runs({}),
        at("8 9 10 J Q", "6"),
        {"illegal": {"8 9 10 J", "9 10 J", "10 J Q"}},
        "8 9 10",
        {"pile": "", "seat": 0},
    ),
    case(
        "a run never makes four",
        runs({"7": ["transparent"], "8": ["transparent"]}, four_of_a_kind="counting-transparent"),
        at("6 7 8 K", "9", pile="6"),
        "6 7 8",
        {"pile": "6 6 7 8"},
    ),
    case(
        "only the last card of a run is the attack",
        runs({"6": ["give-pile"]}),
        at("4 5 6 7", "9", "J"),
        {"illegal": {"4 5 6 7", "5 6 7"}},
        "4 5 6",
        {"gone": "6", "hands": {1: "4 5 9"}},
    ),
    case(
        "the last card of a run is called",
        runs({"6": ["call"]}),
        at("4 5 6 K", "3 9"),
        "4 5 6",
        "call lower",
        {"moves": {"3", "pickup"}},
    ),
    case(
        "a transparent last card leaves the one before as top",
        runs({"7": ["lower"], "8": ["transparent"]}),
        at("6 7 8 K", "3 9"),
        "6 7 8",
        {"top": "7", "moves": {"3", "pickup"}},
    ),
    case(
        "a call card inside a run is plain",
        runs({"7": ["call"], "8": ["transparent"]}),
        at("7 K", "6 7 8 K", "3 9"),
        "7",
        "call lower",
        "6 7 8",
        {"seat": 2, "moves": {"9", "pickup"}},
    ),
    case(
        "a last card mimics the one before",
        runs({"7": ["skip"], "8": ["transparent", "mimic"]}),
        at("6 7 8 K", "3", "9"),
        "6 7 8",
        {"seat": 2},
    ),
    case(
        "the joker and a split rank join no run",
        runs({"red 6": ["skip"]}, jokers=1),
        at("4 5 6b 7 K A joker", "9"),
        {"moves": {"4", "5", "6b", "7", "K", "A", "joker"}},
    ),
]
