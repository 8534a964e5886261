"""Random strategies over every word and clause, and the strategy file that says the same."""

from .cards import ORDERED_RANKS, RANKS
from .powers import POWER_GROUPS
from .strategy import ALWAYS, LOWEST, SIGNS

GROUPS = ["plain", *(power for group in POWER_GROUPS for power in group)]
TABLE_FLAGS = ["always", "never", "clockwise", "repeated", "stuck", "only_wild_is_legal"]
CARD_FLAGS = ["wild", "matches_top", "completes_four", "long_sequence", "unanswered", "blocks"]
CARD_FLAGS += ["shuts_out_lowest", "sets_up_four", "invites_block"]
ACTIONS = ["lowest", "highest", "random", "spend", "complete-four", "block", "hold", "pickup", "singly", "together"]


def random_words(rng):
    return rng.sample(RANKS + GROUPS, rng.randint(1, 5))


def random_order(rng):
    if rng.random() < 0.4:
        return rng.sample(RANKS, len(RANKS))
    words = [*random_words(rng), "rest"]
    return rng.sample(words, len(words))


def random_number(rng, per_rank):
    """A number, and the most that it is worth comparing it with."""
    who = rng.choice(["next_player", "previous_player", f"player({rng.randint(1, 9)})"])
    seen = rng.choice(
        ["hand", "face_up", "known", "legal", "unplayable", "pile", "gone", "unseen", f"{who}.known", f"{who}.face_up"]
    )
    if per_rank:
        path = rng.choice([f"{seen}.copies"] * 4 + ["copies", "answers", "sequence_length"])
        return (path, []), {"answers": 14, "sequence_length": 4}.get(path, 2)
    sized = rng.choice(
        ["face_down", "cards", "stock", *(f"{who}.{name}" for name in ("hand", "face_down", "cards", "hidden"))]
    )
    many = 30 if seen in ("gone", "unseen") else 4
    return rng.choice(
        [((f"{seen}.size", []), many), ((f"{seen}.count", random_words(rng)), many // 2), ((f"{sized}.size", []), 6)]
        * 3
        + [(("players", []), 5), (("pile.run", []), 3), (("ranks_held", []), 4)]
    )


def random_sum(rng, number):
    """It is worked out from the left, so it is written without brackets."""
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        other = random_number(rng, per_rank=False)[0]
        number = number, rng.choice("+-"), rng.choice([rng.randint(0, 3), other, (rng.randint(1, 3), "*", other)])
    return number


def random_condition(rng, about_card, depth=2):
    kind = rng.choice(["flag", "flag", "number", "number", "number", "rank", "among"] + ["and", "or", "not"] * depth)
    subject, sign = rng.choice(["top", "rank"] if about_card else ["top"]), rng.choice(list(SIGNS))
    if kind in ("and", "or"):
        return kind, [random_condition(rng, about_card, depth - 1) for _ in range(rng.randint(2, 3))]
    if kind == "not":
        return kind, random_condition(rng, about_card, depth - 1)
    if kind == "flag":
        return kind, rng.choice(TABLE_FLAGS + CARD_FLAGS * 2 * about_card)
    if kind == "among":
        return kind, subject, random_words(rng)
    if kind == "rank":
        return kind, subject, sign, rng.choice(RANKS if sign in ("==", "!=") else ORDERED_RANKS)
    per_rank = about_card and rng.random() < 0.5
    left, most = random_number(rng, per_rank)
    right = rng.randint(0, most) if per_rank or rng.random() < 0.75 else random_number(rng, per_rank=False)[0]
    if not per_rank:
        left, right = random_sum(rng, left), right if isinstance(right, int) else random_sum(rng, right)
    return kind, left, sign, right


def random_clause(rng):
    action = rng.choice([*ACTIONS, "highest", "highest", "hold"])
    clause = {"do": action, "when": random_condition(rng, action != "pickup")}
    if action == "pickup":
        # A player who takes every pile never reaches the end of a game.
        clause["when"] = ("and", [clause["when"], random_condition(rng, False), ("rank", "top", ">", "9")])
    elif rng.random() < 0.15:
        clause["when"] = ALWAYS
    if action in ("lowest", "highest", "spend", "block") and rng.random() < 0.5:
        clause["copies"] = rng.choice([1, 2, 3, "all"])
    return clause


def random_strategy(rng):
    face_up = {
        "order": rng.choice([[], random_words(rng), random_order(rng)]),
        "keep_pairs": rng.choice([0, rng.randint(1, 14)]),
        "reverse": rng.random() < 0.3,
    }
    choices = {
        "order": random_order(rng),
        "swap": rng.choice(["none", "random", face_up, face_up, face_up]),
        "take": rng.choice([random_words(rng), random_order(rng)]),
    }
    # The engine has a short path for strategies that ask nothing, so some must be like that.
    if rng.random() < 0.8:
        choices |= {axis: [random_clause(rng) for _ in range(rng.randint(1, 3))] for axis in ("pickup", "tens", "play")}
        choices |= {key: random_condition(rng, key != "chance") for key in ("chance", "drawn_match", "sequence")}
        if rng.random() < 0.1:
            choices["playouts"] = {"deals": 1, "when": random_condition(rng, False)}
    return LOWEST | {key: value for key, value in choices.items() if rng.random() < 0.6}


def _number_text(number):
    if isinstance(number, int):
        return str(number)
    if len(number) == 3:
        return f"{_number_text(number[0])} {number[1]} {_number_text(number[2])}"
    path, words = number
    return f"{path}({' '.join(words)})" if words else path


def condition_text(condition):
    match condition:
        case ("and" | "or" as word, parts):
            return f" {word} ".join(f"({condition_text(part)})" for part in parts)
        case ("not", part):
            return f"not ({condition_text(part)})"
        case ("flag", name):
            return name
        case ("among", subject, words):
            return f"{subject}.among({' '.join(words)})"
        case ("rank", subject, sign, rank):
            return f"{subject} {sign} {rank}"
        case ("number", left, sign, right):
            return f"{_number_text(left)} {sign} {_number_text(right)}"
    raise ValueError(condition)


def as_file(value):
    """The contents of the strategy's file."""
    if isinstance(value, dict):
        return {key: as_file(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [as_file(item) for item in value]
    return condition_text(value) if isinstance(value, tuple) else value
