"""Where the cards lie, who is asked what, and what they may say. Nothing here changes the position."""

from .cards import (
    ORDERED_RANKS,
    as_held,
    as_laid,
    ends_with_equal,
    entry_for,
    has_place,
    height,
    is_listed,
    is_sequence,
    lowest_for_the_lead,
    nameable_cards,
    powers_of,
    rank_of,
    without,
)
from .rules import completed


class Position:
    """The pile reads bottom to top; the stock and the face-down rows are taken from the left."""

    def __init__(self, rules, deal, stock):
        self.rules = completed(rules)
        self.nameable = nameable_cards(rules)
        self.players = len(deal)
        self.hands = [dealt["hand"].split() for dealt in deal]
        self.ups = [dealt["up"].split() for dealt in deal]
        self.downs = [dealt["down"].split() for dealt in deal]
        self.known = [[] for _ in deal]
        if rules["deal"] == "swap":
            self.known = [without(dealt.get("dealt_up", "").split(), dealt["up"].split()) for dealt in deal]
        self.stock = stock.split()
        self.pile = []
        self.gone = []
        self.clockwise = True
        self.over = False
        self.after_pickups = []  # what everyone could see, each time that the pile was taken
        self.repeated = False

        self.seat = 0  # the player asked
        self.phase = "turn"  # or "stack", "match", "call", "target", "answer", "jump"
        self.opening = True  # `lead_plays_lowest` may still bind
        self.chanced = False  # the player has just taken a chance card into their hand
        self.laid = []  # the lay in progress, which a drawn match may still lengthen
        self.matchable = 0  # how many drawn cards may be added to it
        self.turned = None  # an `any` card from a flip or a chance, which waits beside the pile for its name
        self.call = None  # "higher" or "lower", if that was said of the top
        self.last_layer = None  # who laid the pile's uppermost card

    # The players

    def cards_held(self, seat):
        turned = [self.turned] if self.turned and seat == self.seat else []
        return self.hands[seat] + self.ups[seat] + self.downs[seat] + turned

    def every_card(self):
        held = [card for seat in range(self.players) for card in self.cards_held(seat)]
        return held + self.stock + [as_held(card) for card in self.pile] + self.gone

    def holds_cards(self, seat):
        return bool(self.cards_held(seat))

    def seats_in(self):
        return [seat for seat in range(self.players) if self.holds_cards(seat)]

    def others_after(self, seat):
        """The other players still in, in playing order."""
        step = 1 if self.clockwise else -1
        others = [(seat + step * distance) % self.players for distance in range(1, self.players)]
        return [other for other in others if self.holds_cards(other)]

    def next_seat(self, seat):
        return [*self.others_after(seat), seat][0]

    def layer(self):
        return self.hands[self.seat] or self.ups[self.seat]

    # The pile

    def has(self, card, power):
        return power in powers_of(self.rules, card)

    def top_of(self, pile):
        top = None
        for card in pile:
            stands_alone = top is None and self.rules["transparent_alone"] == "own-rank" and has_place(self.rules, card)
            if self.has(card, "any"):  # turned up as a starter, so never named
                top = None
            elif stands_alone or not self.has(card, "transparent"):
                top = as_laid(card)
        return top

    def top(self):
        return self.top_of(self.pile)

    def can_lay(self, card):
        if self.has(card, "any"):
            return any(self.can_lay(name) for name in self.nameable)
        not_on = entry_for(self.rules["not_on"], card)
        if not self.pile and "empty" in not_on:
            return False
        top = self.top()
        if top is None:
            return True
        if is_listed(top, not_on):
            return False
        if self.has(card, "wild") or self.has(top, "reset"):
            return True
        card_height, top_height = height(self.rules, card), height(self.rules, top)
        if self.has(top, "lower") or (self.has(top, "call") and self.call == "lower"):
            return card_height <= top_height
        if self.has(top, "strictly-lower"):
            return card_height < top_height
        return card_height >= top_height

    def goes(self, lay):
        """Whether a lay of one rank goes on the pile."""
        return self.can_lay(lay[0]) or (self.rules["burn_goes_on_all"] and len(lay) >= self.rules["burn_count"])

    def four_uppermost(self, pile):
        """Here and below, "four" is `burn_count`."""
        if ends_with_equal(pile, self.rules["burn_count"]):
            return True
        if self.rules["four_of_a_kind"] != "counting-transparent":
            return False
        # Each card counts as the top that it leaves, which for one that is not transparent is itself.
        counted = [self.top_of(pile[: index + 1]) or card for index, card in enumerate(pile)]
        return ends_with_equal(counted, self.rules["burn_count"])

    def makes_four(self, lay, pile):
        """Whether a pile that ends with this lay burns by four of a kind."""
        setting, four = self.rules["four_of_a_kind"], self.rules["burn_count"]
        if setting == "off" or is_sequence(lay):
            return False
        if setting == "at-once":
            return len(lay) >= four
        if self.four_uppermost(pile):
            return True
        if setting == "through-transparent" and not self.has(lay[0], "transparent"):
            return ends_with_equal([card for card in pile if not self.has(card, "transparent")], four)
        return False

    def burns_pile(self, lay, pile):
        return self.has(lay[-1], "burn") or self.makes_four(lay, pile)

    # What the player asked could lay

    def is_barred_finish(self, cards):
        """Whether parting with these would put the player out on a rank that `no_finish_on` names."""
        goes_out = not self.stock and len(cards) == len(self.cards_held(self.seat))
        return goes_out and is_listed(cards[-1], self.rules["no_finish_on"])

    def sets_of(self, card, copies):
        """Each number of these copies that may be laid together, or added to the lay in progress."""
        if self.rules["most_in_lay"]:
            copies = min(copies, self.rules["most_in_lay"] - len(self.laid))
        singly = self.rules["singly"]
        if singly == "always" or (singly == "face-up" and not self.hands[self.seat]):
            copies = min(copies, 1)
        sets = [[card] * count for count in range(1, copies + 1)]
        return [cards for cards in sets if not self.is_barred_finish(cards)]

    def lays_of_one_rank(self):
        hand, up = self.hands[self.seat], self.ups[self.seat]
        lays = []
        for card in dict.fromkeys(self.layer()):
            if self.has(card, "any"):
                lays += self.lays_with_stand_in(card)
                continue
            copies = self.layer().count(card)
            if self.rules["hand_with_face_up"] and not self.stock and hand.count(card) == len(hand) > 0:
                copies += up.count(card)
            lays += self.sets_of(card, copies)
        return [lay for lay in lays if self.goes(lay)]

    def lays_with_stand_in(self, card):
        sets = [cards for name in self.nameable for cards in self.sets_of(name, self.layer().count(name) + 1)]
        return [[*others, f"{card}={name}"] for *others, name in sets]

    def joins_sequences(self, rank):
        if self.rules["sequence_with_powers"]:
            return not self.has(rank, "any")
        return not powers_of(self.rules, rank)

    def sequences(self):
        if self.rules["sequence"] == 0:
            return []
        runs = []
        for start in range(len(ORDERED_RANKS)):
            run = []
            for rank in ORDERED_RANKS[start:]:
                # A split rank breaks the run too, since its cards are "6r" and "6b", never "6".
                if rank not in self.hands[self.seat] or not self.joins_sequences(rank):
                    break
                run = [*run, rank]
                if len(run) >= self.rules["sequence"] and self.can_lay(run[0]) and not self.is_barred_finish(run):
                    runs.append(run)
                if self.has(rank, "burn") or self.has(rank, "give-pile"):
                    break
        return runs

    def opens_with(self, lay, card):
        """Whether the lay will do for a leader whose lowest card is this. A stand-in is no substitute for it."""
        if is_sequence(lay):
            return lay[0] == card and not self.rules["lead_plays_all"]
        needed = 1
        if self.rules["lead_plays_all"] and not self.has(card, "any"):
            copies = self.hands[self.seat].count(card)
            needed = min(copies, self.rules["most_in_lay"] or copies)
        return [as_held(each) for each in lay].count(card) >= needed

    def bound_openings(self, lays):
        """The lays that the opening move is held to; none if it is free."""
        hand = self.hands[self.seat]
        if not (self.rules["lead_plays_lowest"] and self.opening and hand):
            return []
        lowest = lowest_for_the_lead(self.rules, hand)
        return [lay for lay in lays if any(self.opens_with(lay, card) for card in lowest)]

    # The decisions

    def legal_moves(self):
        if self.over:
            return set()
        return {
            "stack": lambda: self.stacks() | {"pass"},
            "turn": self.turn_moves,
            "match": lambda: self.drawn_matches() | {"stop"},
            "call": self.calls,
            "target": self.targets,
            "answer": lambda: self.answers() | {"pass"},
            "jump": lambda: self.jumps() | {"pass"},
        }[self.phase]()

    def turn_moves(self):
        if not self.layer():
            return {"flip", "pickup"} if self.rules["pickup_for_flip"] and self.pile else {"flip"}

        lays = self.lays_of_one_rank() + self.sequences()
        if openings := self.bound_openings(lays):
            return {" ".join(lay) for lay in openings}

        moves = {" ".join(lay) for lay in lays}
        stuck = not lays
        chance = self.rules["chance"]
        chance_applies = chance == "any-time" or (chance in ("when-stuck", "forced") and stuck)
        if chance_applies and self.pile and self.stock and not self.chanced:
            moves.add("chance")
        must_chance = chance == "forced" and "chance" in moves
        if self.pile and (stuck or self.rules["voluntary_pickup"]) and not must_chance:
            moves |= self.pickups_allowed()
        return moves or {"wait"}

    def pickups_allowed(self):
        setting, up = self.rules["face_up_pickup"], self.ups[self.seat]
        if self.hands[self.seat] or setting == "pile-only":
            return {"pickup"}
        if setting == "with-card":
            return {f"pickup {card}" for card in up}
        if setting == "with-lowest":
            return {f"pickup {card}" for card in lowest_for_the_lead(self.rules, up)}
        moves = {" ".join(["pickup"] + [card] * count) for card in up for count in range(1, up.count(card) + 1)}
        return moves | {"pickup"} if setting == "optional" else moves

    def drawn_matches(self):
        return {" ".join(["+"] + [as_laid(self.laid[0])] * count) for count in range(1, self.matchable + 1)}

    def names_for_turned(self):
        return [name for name in self.nameable if self.can_lay(name) and not self.is_barred_finish([name])]

    def calls(self):
        if self.turned:
            return {f"call {name}" for name in self.names_for_turned()}
        return {"call higher", "call lower"} if self.has(self.laid[-1], "call") else {"call onward", "call back"}

    def targets(self):
        nobody = ["nobody"] if self.rules["attack"]["target"] == "chosen-or-nobody" else []
        return {f"at {target}" for target in self.others_after(self.seat) + nobody}

    def stacks(self):
        if not self.stock:
            return set()
        hand, up = self.hands[self.seat], self.ups[self.seat]
        return {f"stack {card}" for card in hand if len({*up, card}) <= self.rules["face_up"]}

    def answers(self):
        listed = self.rules["attack"]["answers"] + self.rules["attack"]["cancels"]
        cards = [card for card in self.layer() if is_listed(card, listed) and not self.has(card, "any")]
        return {f"answer {card}" for card in cards if not self.is_barred_finish([card])}

    def jumps(self):
        matching = {card for card in self.layer() if rank_of(card) == rank_of(self.pile[-1])}
        lays = [lay for card in matching for lay in self.sets_of(card, self.layer().count(card))]
        if self.rules["out_of_turn"] == "fours":
            lays = [lay for lay in lays if self.four_uppermost(self.pile + lay)]
        return {" ".join(["jump", *lay]) for lay in lays}
