"""Four of a kind: `burn_count`, `counting-transparent` and `burn_goes_on_all`."""

from .case import at, case, table

COUNTING = table("three-transparent", four_of_a_kind="counting-transparent")


CASES = [
    case("three of a kind burns", table("three-of-a-kind"), at("6 4", "5", pile="6 6"), "6", {"pile": "", "seat": 0}),
    case(
        "four are too few where five burn",
        table(burn_count=5, decks=2),
        at("6 4", "6 5", pile="6 6 6"),
        "6",
        {"pile": "6 6 6 6"},
        "6",
        {"pile": ""},
    ),
    case(
        "the count holds at once",
        table(burn_count=3, four_of_a_kind="at-once"),
        at("6 6 4", "7 7 7 5", pile="6"),
        "6 6",
        {"pile": "6 6 6"},
        "7 7 7",
        {"pile": ""},
    ),
    case(
        "the count holds through transparent cards",
        table("three-transparent", burn_count=3, four_of_a_kind="through-transparent"),
        at("6 4", "5", pile="6 3 6"),
        "6",
        {"pile": ""},
    ),
    case(
        "the count holds for jumping in",
        table("three-of-a-kind", "jump-in-fours"),
        at("6 4", "7", "6 9", pile="6"),
        "6",
        {"moves": {"jump 6", "pass"}},
        "jump 6",
        {"pile": "", "seat": 2},
    ),
    case("a transparent card counts as the top beneath", COUNTING, at("6 4", "5", pile="6 3 6"), "6", {"pile": ""}),
    case("a transparent card may be the fourth", COUNTING, at("3 4", "5", pile="6 6 6"), "3", {"pile": "", "seat": 0}),
    case(
        "a transparent card never counts as the card above",
        COUNTING,
        at("6 4", "5", pile="5 3 6 6"),
        "6",
        {"pile": "5 3 6 6 6"},
    ),
    case(
        "with no top a transparent card counts as itself",
        COUNTING,
        at("3 4", "3 5", pile="3 3"),
        "3",
        {"pile": "3 3 3"},
        "3",
        {"pile": ""},
    ),
    case(
        "a counted card helps a jump to four",
        table("three-transparent", "jump-in-fours", four_of_a_kind="counting-transparent"),
        at("6 4", "7", "6 3 9", pile="6 3"),
        "6",
        {"seat": 2, "moves": {"jump 6", "pass"}},
    ),
    case(
        "a jump still matches the uppermost card",
        table("three-transparent", "jump-in-fours", four_of_a_kind="counting-transparent"),
        at("3 4", "7", "6 3 9", pile="6 6"),
        "3",
        {"seat": 2, "moves": {"jump 3", "pass"}},
    ),
    case(
        "more than four go anywhere too",
        table("fours-go-anywhere", decks=2),
        at("4 4 4 4 4 7", "5", pile="A"),
        {"moves": {"4 4 4 4", "4 4 4 4 4", "pickup"}},
        "4 4 4 4",
        {"pile": "", "seat": 0},
    ),
    case(
        "three go anywhere where three burn",
        table("fours-go-anywhere", "three-of-a-kind"),
        at("4 4 4 7", "5", pile="A"),
        {"moves": {"4 4 4", "pickup"}},
    ),
    case(
        "fours ignore a barred top",
        table("fours-go-anywhere", not_on={"9": ["5"]}),
        at("9 9 9 9", "6", pile="5"),
        {"moves": {"9 9 9 9", "pickup"}},
    ),
    case(
        "fours ignore a barred empty pile",
        table("fours-go-anywhere", not_on={"9": ["empty"]}),
        at("9 9 9 9", "6"),
        {"moves": {"9 9 9 9"}},
    ),
    case(
        "whoever has four is not stuck",
        table("fours-go-anywhere", "no-voluntary-pickup", "chance-card"),
        at("4 4 4 4", "5", pile="A", stock="K"),
        {"moves": {"4 4 4 4"}},
    ),
    case(
        "fours do not free a bound opening",
        table("fours-go-anywhere", lead_plays_lowest=True),
        at("3 4 4 4 4", "5", opening=True),
        {"moves": {"3"}},
    ),
    case(
        "four of the lowest rank bind an opening",
        table("fours-go-anywhere", lead_plays_lowest=True),
        at("4 4 4 4 A", "5", pile="K", opening=True),
        {"moves": {"4 4 4 4"}},
    ),
    case(
        "fours do not finish on a barred rank",
        table("fours-go-anywhere", no_finish_on=["4"]),
        at("4 4 4 4", "5", pile="A"),
        {"moves": {"pickup"}},
    ),
    case(
        "face-up cards help to make four",
        table("fours-go-anywhere", "hand-with-face-up"),
        at("4 4", "5", face_up=["4 4 9", ""], pile="A"),
        {"moves": {"4 4 4 4", "pickup"}},
    ),
    case(
        "two colours make no lay of four",
        table("fours-go-anywhere", powers={"red 4": ["skip"]}),
        at("4r 4r 4b 4b", "5", pile="A"),
        {"moves": {"pickup"}},
    ),
    case(
        "cards on the pile do not help a lay to go",
        table("fours-go-anywhere", powers={"7": ["strictly-lower"]}),
        at("7 7 7 9", "5", pile="7"),
        {"moves": {"pickup"}},
    ),
]
