"""The power `choose-direction`."""

from .case import at, case, table

EIGHTS = table(powers={"8": ["choose-direction"]})
ASKED = {"phase": "call", "seat": 0, "moves": {"call onward", "call back"}}


CASES = [
    case(
        "onward keeps the direction",
        EIGHTS,
        at("8 4", "5", "6"),
        "8",
        ASKED,
        "call onward",
        {"seat": 1, "clockwise": True, "turns": 1},
    ),
    case(
        "back turns play round, once for the lay",
        EIGHTS,
        at("8 8 4", "8 5", "8 6"),
        "8 8",
        "call back",
        {"seat": 2, "clockwise": False},
        "8",
        "call back",
        {"seat": 0, "clockwise": True},
    ),
    case("a player who is out still chooses", EIGHTS, at("8", "5", "6", "7"), "8", ASKED, "call back", {"seat": 3}),
    case(
        "nobody chooses between two players",
        EIGHTS,
        at("8 4", "5"),
        "8",
        {"phase": "turn", "seat": 1, "clockwise": True},
    ),
    case("nobody chooses on leaving two players in", EIGHTS, at("8", "5", "6"), "8", {"phase": "turn", "seat": 1}),
    case("nobody chooses after a burn", EIGHTS, at("8 4", "5", "6", pile="8 8 8"), "8", {"phase": "turn", "seat": 0}),
    case(
        "a skip follows the chosen direction",
        table(powers={"8": ["choose-direction", "skip"]}),
        at("8 4", "5", "6", "7", "9"),
        "8",
        "call back",
        {"seat": 3},
    ),
    case(
        "a mimic chooses too",
        table("three-mimics", powers={"8": ["choose-direction"]}),
        at("3 4", "5", "6", pile="8"),
        "3",
        ASKED,
    ),
    case("a pair may choose", table(powers={"8 8": ["choose-direction"]}), at("8 8 4", "5", "6"), "8 8", ASKED),
    case(
        "a named card may then choose",
        table("joker-any", powers={"8": ["choose-direction"]}),
        at("", "5", "6", face_down=["joker 4", "", ""]),
        "flip",
        "call 8",
        ASKED,
    ),
]
