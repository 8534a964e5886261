"""The strategy language, interpreted one rank at a time on the reference game.

A strategy is a dict with a strategy file's keys, but with lists for its rank words and tuples for its conditions:
("and" | "or", parts), ("not", part), ("flag", name), ("among", subject, words), ("rank", subject, sign, rank), and
("number", left, sign, right), where a number is an int, (path, words), or two numbers with +, - or * between.
"""

import operator

from . import lowest
from .cards import ORDERED_RANKS, as_held, as_laid, counts_as_wild, is_sequence, powers_of, without
from .powers import TURN_AND_DIRECTION_POWERS
from .rules import all_cards

SIGNS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
MOST_ANSWERS = 15
ALWAYS = ("flag", "always")
LOWEST = {
    "order": [],
    "swap": {"order": [], "keep_pairs": 0, "reverse": False},
    "pickup": [],
    "tens": [],
    "play": [],
    "chance": ("flag", "stuck"),
    "drawn_match": ("not", ("flag", "wild")),
    "sequence": ("flag", "long_sequence"),
    "take": [],
    "playouts": None,
}
MOVING_POWERS = ["burn", "give-pile", "call", "mimic", *sorted(TURN_AND_DIRECTION_POWERS)]


def is_named(rules, rank, words):
    names = [rank, *powers_of(rules, rank), "wild" if counts_as_wild(rules, rank) else "plain"]
    return any(word in names for word in words)


def arranged(rules, ranks, words):
    def place(rank):
        if rank in words:
            return words.index(rank)
        for index, word in enumerate(words):
            if is_named(rules, rank, [word]):
                return index
        return words.index("rest") if "rest" in words else len(words)

    return sorted(ranks, key=place)


def order_of(strategy, rules):
    return arranged(rules, lowest.order(rules), strategy["order"])


def choose_face_up(strategy, rules, cards):
    """The row that a swap table puts up, out of the hand and face-up cards together."""
    swap = strategy["swap"]
    wanted = arranged(rules, order_of(strategy, rules)[::-1], swap["order"])
    if swap["reverse"]:
        wanted.reverse()
    row = []
    while room := rules["face_up"] - len(row):
        fitting = {rank: min(without(cards, row).count(rank), room) for rank in wanted}
        scores = {rank: swap["keep_pairs"] * (fit - 1) - wanted.index(rank) for rank, fit in fitting.items() if fit}
        best = max(scores, key=scores.get)
        row += [best] * fitting[best]
    return row


class Facts:
    """What the player to move knows."""

    def __init__(self, game, order):
        self.game, self.order = game, order
        self.rules = game.rules
        self.hand, self.up = game.hands[game.seat], game.ups[game.seat]
        self.layer = self.hand or self.up
        self.moves = game.legal_moves()
        lays = lowest.lays_among(game, self.moves)
        if game.matchable:
            laid, game.laid = game.laid, []  # or `most_in_lay` would count it against these lays
            lays = game.lays_of_one_rank() + game.sequences()
            game.laid = laid
        self.lays = lowest.lays_considered(game, lays, order)
        self.legal_ranks = {as_held(lay[0]) for lay in self.lays}

    def seat_of(self, who):
        game = self.game
        if who == "previous_player":
            return next(seat for seat in game.seats_in() if game.next_seat(seat) == game.seat)
        seat = game.seat
        for _ in range(1 if who == "next_player" else int(who.removeprefix("player(").removesuffix(")"))):
            seat = game.next_seat(seat)
        return seat

    def unseen(self):
        game = self.game
        others_known = [card for seat, known in enumerate(game.known) if seat != game.seat for card in known]
        rows = [card for row in game.ups for card in row]
        return without(all_cards(self.rules), self.cards("pile") + game.gone + rows + self.hand + others_known)

    def cards(self, path):
        game = self.game
        who, _, name = path.rpartition(".")
        seat = self.seat_of(who) if who else game.seat
        hand, up, down = game.hands[seat], game.ups[seat], game.downs[seat]
        if name == "unseen":
            return self.unseen()
        return {
            "hand": hand,
            "face_up": up,
            "face_down": down,
            "cards": hand + up + down,
            "known": game.known[seat],
            "hidden": without(hand, game.known[seat]) if hand or up else down,
            "legal": [card for card in self.layer if card in self.legal_ranks],
            "unplayable": [card for card in self.layer if card not in self.legal_ranks],
            "pile": [as_held(card) for card in game.pile],
            "stock": game.stock,
            "gone": game.gone,
        }[name]

    def longest_sequence(self, rank):
        return max((lay for lay in self.lays if lay[0] == rank and is_sequence(lay)), key=len, default=[])

    def lays_of(self, rank):
        """Its lays that are not sequences, shortest first."""
        return sorted((lay for lay in self.lays if as_held(lay[0]) == rank and not is_sequence(lay)), key=len)

    def would_be(self, rank):
        """An `any` card is judged by the name that it would be given."""
        return next((as_laid(lay[0]) for lay in self.lays_of(rank)), rank)

    def going_on(self, rank, cards):
        """Those of the cards that could go on the top as it would be after this rank."""
        game = self.game
        pile, rank = game.pile, self.would_be(rank)
        game.pile = [] if is_named(self.rules, rank, ["burn", "give-pile"]) else [*pile, rank]
        answers = {card for card in set(cards) if game.can_lay(card)}
        game.pile = pile
        return [card for card in cards if card in answers]

    def completes_four(self, rank):
        game = self.game
        lay = [rank] * game.matchable or self.lays_of(rank)[-1]
        return game.makes_four(game.laid + lay, game.pile + lay)

    def shown(self):
        return self.cards("next_player.known" if self.cards("next_player.hand") else "next_player.face_up")

    def could_block(self, name):
        by_count = any(self.rules["powers"].get(" ".join([name] * count)) for count in (2, 3, 4))
        return not (by_count or is_named(self.rules, name, MOVING_POWERS))

    def sets_up_four(self, rank):
        game, mine, theirs = self.game, [rank] * self.layer.count(rank), [rank] * self.shown().count(rank)
        if not theirs or is_named(self.rules, rank, ["any"]) or game.makes_four(mine, game.pile + mine):
            return False
        return self.rules["four_of_a_kind"] != "at-once" and game.makes_four(theirs, game.pile + mine + theirs)

    def invites_block(self, rank):
        left = [card for card in self.layer if card != rank] or (self.up if self.hand else [])
        replies = (
            card for card in self.going_on(rank, self.shown()) if not is_named(self.rules, card, ["transparent", "any"])
        )
        blocking = (self.could_block(reply) and not self.going_on(reply, left) for reply in replies)
        return bool(left) and self.could_block(rank) and any(blocking)

    def number(self, number, rank):
        if isinstance(number, int):
            return number
        if len(number) == 3:
            return OPERATIONS[number[1]](self.number(number[0], rank), self.number(number[2], rank))
        path, words = number
        pile = [as_laid(card) for card in self.game.pile]
        match path:
            case "players":
                return len(self.game.seats_in())
            case "ranks_held":
                return len(set(self.layer))
            case "pile.run":
                return max(run for run in range(len(pile) + 1) if len(set(pile[len(pile) - run :])) <= 1)
            case "copies":
                return self.layer.count(rank)
            case "answers":
                return min(len(self.going_on(rank, self.unseen())), MOST_ANSWERS)
            case "sequence_length":
                return len(self.longest_sequence(rank))
        path, _, measure = path.rpartition(".")
        cards = self.cards(path)
        if measure == "count":
            return sum(is_named(self.rules, card, words) for card in cards)
        return len(cards) if measure == "size" else cards.count(rank)

    def flag(self, name, rank):
        game = self.game
        match name:
            case "always" | "never":
                return name == "always"
            case "clockwise":
                return game.clockwise
            case "repeated":
                return game.repeated
            case "stuck":
                return len(self.legal_ranks) <= (1 if rank else 0)
            case "only_wild_is_legal":
                return bool(self.legal_ranks) and all(counts_as_wild(self.rules, each) for each in self.legal_ranks)
            case "wild":
                return counts_as_wild(self.rules, rank)
            case "matches_top":
                return rank == game.top()
            case "completes_four":
                return self.completes_four(rank)
            case "long_sequence":
                return len(self.longest_sequence(rank)) > self.hand.count(rank)
            case "unanswered":
                return self.could_block(self.would_be(rank)) and not self.going_on(rank, self.shown())
            case "shuts_out_lowest":
                lowest_shown = sorted(self.shown(), key=self.order.index)[:1]
                return (
                    bool(lowest_shown)
                    and self.could_block(self.would_be(rank))
                    and not self.going_on(rank, lowest_shown)
                )
            case "sets_up_four":
                return self.sets_up_four(rank)
            case "invites_block":
                return self.invites_block(rank)
            case "blocks":
                return self.flag("unanswered", rank) and not self.cards("next_player.hidden")
        raise ValueError(name)

    def holds(self, condition, rank=None):
        """`rank` is the card being considered, if there is one."""
        subjects = {"rank": rank, "top": self.game.top()}
        match condition:
            case ("and", parts):
                return all(self.holds(part, rank) for part in parts)
            case ("or", parts):
                return any(self.holds(part, rank) for part in parts)
            case ("not", part):
                return not self.holds(part, rank)
            case ("flag", name):
                return self.flag(name, rank)
            case ("number", left, sign, right):
                return SIGNS[sign](self.number(left, rank), self.number(right, rank))
            case ("among", subject, words):
                return subjects[subject] is not None and is_named(self.rules, subjects[subject], words)
            case ("rank", subject, "==" | "!=" as sign, other):
                return SIGNS[sign](subjects[subject], other)
            case ("rank", subject, sign, other):
                card = subjects[subject]
                return card in ORDERED_RANKS and SIGNS[sign](ORDERED_RANKS.index(card), ORDERED_RANKS.index(other))
        raise ValueError(condition)


COPIES = {"singly": 1, "together": "all"}
REQUIRED = {
    "spend": ("among", "rank", ["burn"]),
    "complete-four": ("flag", "completes_four"),
    "block": ("flag", "blocks"),
}


def _lay(strategy, facts, rank, copies):
    if copies is None:
        if facts.longest_sequence(rank) and facts.holds(strategy["sequence"], rank):
            return " ".join(facts.longest_sequence(rank))
        clauses = strategy["pickup"] + strategy["tens"] + strategy["play"]
        set_by_clause = [
            COPIES[each["do"]] for each in clauses if each["do"] in COPIES and facts.holds(each["when"], rank)
        ]
        copies = [*set_by_clause, 1 if counts_as_wild(facts.rules, rank) else "all"][0]
    lays = facts.lays_of(rank)
    return " ".join(max((lay for lay in lays if copies == "all" or len(lay) <= copies), key=len, default=lays[0]))


def possible_moves(strategy, game):
    """The moves that the strategy may make now: just one, unless a random clause or playouts decide."""
    order = order_of(strategy, game.rules)
    if game.phase not in ("turn", "match"):
        return {lowest.choose_move(game, order)}
    facts = Facts(game, order)
    moves = facts.moves
    if moves == {"flip"} or (strategy["playouts"] and facts.holds(strategy["playouts"]["when"])):
        return moves
    if game.matchable:
        rank = as_laid(game.laid[0])
        return {" ".join(["+"] + [rank] * game.matchable) if facts.holds(strategy["drawn_match"], rank) else "stop"}
    if "chance" in moves and facts.holds(strategy["chance"]):
        return {"chance"}

    pickups = ["pickup"] + [f"pickup {rank}" for rank in arranged(game.rules, order, strategy["take"])]
    pickup = next((move for move in pickups if move in moves), None)
    open_ranks = [rank for rank in order if rank in facts.legal_ranks]
    if not open_ranks:
        return {pickup}

    for clause in strategy["pickup"] + strategy["tens"] + strategy["play"]:
        action = clause["do"]
        if action in COPIES:
            continue
        if action == "pickup":
            if pickup and facts.holds(clause["when"]):
                return {pickup}
            continue
        when = ("and", [REQUIRED.get(action, ALWAYS), clause["when"]])
        passing = [rank for rank in open_ranks if facts.holds(when, rank)]
        if action == "hold":
            open_ranks = without(open_ranks, passing) or open_ranks
        elif passing and action == "random":
            return {" ".join(lay) for rank in passing for lay in facts.lays_of(rank)}
        elif passing:
            copies = "all" if action == "complete-four" else clause.get("copies")
            return {_lay(strategy, facts, passing[-1 if action == "highest" else 0], copies)}
    return {_lay(strategy, facts, open_ranks[0], None)}
