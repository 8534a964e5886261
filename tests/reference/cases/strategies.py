"""What `lowest` does under those rules."""

from .case import at, case, table

ANY = table("joker-any")
BOTH = table("joker-any", "fours-go-anywhere", not_on={"2": ["A"], "10": ["A"], "A": ["A"]})


CASES = [
    case("it keeps an any card as a wild one", ANY, at("A joker", "5", pile="9"), {"lowest": "A"}),
    case(
        "it spends one before a two or a ten, under its earliest name",
        ANY,
        at("2 10 joker", "5", pile="9"),
        {"lowest": "joker=9"},
    ),
    case("it lays one without company", ANY, at("9 9 joker", "5", pile="9"), {"lowest": "9 9"}),
    case("it names a flipped one likewise", ANY, at("", "5", face_down=["joker", ""]), "flip", {"lowest": "call 3"}),
    case(
        "it prefers even a ten to a four that would not otherwise go",
        table("fours-go-anywhere"),
        at("4 4 4 4 10", "5", pile="A"),
        {"lowest": "10"},
    ),
    case(
        "it lays the earliest such four when nothing else goes",
        BOTH,
        at("3 3 3 joker 4 4 4 4 5 5 5 5", "6", pile="A"),
        {"lowest": "4 4 4 4"},
    ),
    case(
        "it completes one with an any card as a last resort",
        BOTH,
        at("3 3 3 joker", "6", pile="A"),
        {"lowest": "3 3 3 joker=3"},
    ),
    case("it lays a run from a wild card", table("any-run"), at("2 3 4", "6", pile="A"), {"lowest": "2 3 4"}),
    case(
        "it calls onward",
        table(powers={"8": ["choose-direction"]}),
        at("8 4", "5", "6"),
        "8",
        {"lowest": "call onward"},
    ),
    case(
        "it never aims at nobody",
        table(powers={"A": ["give-pile"]}, attack={"target": "chosen-or-nobody"}),
        at("A 4", "5"),
        "A",
        {"lowest": "at 1"},
    ),
]
