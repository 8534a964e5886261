"""One game, played move by move on lists of rank names."""

from .rules import ORDERED_RANKS


def without(cards, removed):
    """The cards, less one copy for each removed card that is among them."""
    rest = list(cards)
    for card in removed:
        if card in rest:
            rest.remove(card)
    return rest


def lead_height(rules, rank):
    """Ranks that are not wild count upward, and all wild ranks tie above them."""
    return len(ORDERED_RANKS) if "wild" in rules["powers"][rank] else ORDERED_RANKS.index(rank)


def possible_leaders(rules, deal):
    everyone = set(range(len(deal)))
    if rules["lead"] == "left-of-dealer":
        return {0}
    if rules["lead"] == "random":
        return everyone

    claims = []
    for dealt in deal:
        hand, up = dealt["hand"].split(), dealt["up"].split()
        if rules["lead"] == "lowest-in-hand":
            claims.append(min(lead_height(rules, card) for card in hand))
            continue
        if rules["deal"] == "swap":
            if "dealt_up" not in dealt:
                return everyone
            dealt_up = dealt["dealt_up"].split()
            hand, up = without(hand + up, dealt_up), dealt_up
        # The second number puts a face-up card before a hand card of the same rank.
        face_up_claims = [(lead_height(rules, card), 0) for card in up]
        hand_claims = [(lead_height(rules, card), 1) for card in hand]
        claims.append(min(face_up_claims + hand_claims))

    tied = {seat for seat in everyone if claims[seat] == min(claims)}
    return {min(tied)} if rules["lead_ties"] == "first-seat" else tied


class Game:
    """The pile reads bottom to top; the stock and the face-down rows are taken from the left."""

    def __init__(self, rules, record):
        deal = record["deal"]
        self.rules = rules
        self.players = len(deal)
        self.hands = [dealt["hand"].split() for dealt in deal]
        self.ups = [dealt["up"].split() for dealt in deal]
        self.downs = [dealt["down"].split() for dealt in deal]
        self.known = [[] for _ in deal]
        if rules["deal"] == "swap":
            self.known = [without(dealt.get("dealt_up", "").split(), dealt["up"].split()) for dealt in deal]
        self.stock = record["stock"].split()
        self.pile = []
        self.gone = []
        self.seat = record["lead"]
        self.clockwise = True
        self.finish = []
        self.turns = 0
        self.pickups = 0
        self.burns = 0
        self.over = False
        self.unfinished = False
        self.losers = []
        self.laid = []  # the lay in progress, which a drawn match may still lengthen
        self.matchable = 0

        if rules["starter_card"] and self.stock:
            starter = self.stock.pop(0)
            if self.has(starter, "burn") or self.has(starter, "give-pile"):
                self.gone.append(starter)
            else:
                self.pile.append(starter)

    def has(self, rank, power):
        return power in self.rules["powers"][rank]

    def holds_cards(self, seat):
        return bool(self.hands[seat] or self.ups[seat] or self.downs[seat])

    def seats_in(self):
        return [seat for seat in range(self.players) if self.holds_cards(seat)]

    def next_seat(self, seat):
        step = 1 if self.clockwise else -1
        seat = (seat + step) % self.players
        while not self.holds_cards(seat):
            seat = (seat + step) % self.players
        return seat

    def opaque_cards(self):
        return [card for card in self.pile if not self.has(card, "transparent")]

    def top(self):
        opaque = self.opaque_cards()
        return opaque[-1] if opaque else None

    def can_lay(self, rank):
        top = self.top()
        if top is None:
            return True
        if top in self.rules["not_on"][rank]:
            return False
        if self.has(rank, "wild") or self.has(top, "reset"):
            return True
        height, top_height = ORDERED_RANKS.index(rank), ORDERED_RANKS.index(top)
        if self.has(top, "lower"):
            return height <= top_height
        if self.has(top, "strictly-lower"):
            return height < top_height
        return height >= top_height

    def lays_of_one_rank(self):
        hand, up = self.hands[self.seat], self.ups[self.seat]
        layer = hand or up
        lays = []
        for rank in dict.fromkeys(layer):
            if not self.can_lay(rank):
                continue
            copies = layer.count(rank)
            if self.rules["hand_with_face_up"] and not self.stock and hand.count(rank) == len(hand) > 0:
                copies += up.count(rank)
            lays += [[rank] * count for count in range(1, copies + 1)]
        return lays

    def sequences(self):
        if self.rules["sequence"] == 0:
            return []
        runs = []
        for start in range(len(ORDERED_RANKS)):
            run = []
            for rank in ORDERED_RANKS[start:]:
                if rank not in self.hands[self.seat] or self.rules["powers"][rank]:
                    break
                run = [*run, rank]
                if len(run) >= self.rules["sequence"] and self.can_lay(run[0]):
                    runs.append(run)
        return runs

    def legal_moves(self):
        if self.over:
            return set()
        if self.matchable:
            return {"stop"} | {" ".join(["+"] + [self.laid[0]] * count) for count in range(1, self.matchable + 1)}
        hand, up = self.hands[self.seat], self.ups[self.seat]
        if not hand and not up:
            return {"flip"}

        lays = self.lays_of_one_rank() + self.sequences()
        if self.rules["lead_plays_lowest"] and self.turns == 0 and hand:
            lowest = min(lead_height(self.rules, card) for card in hand)
            openings = [lay for lay in lays if lead_height(self.rules, lay[0]) == lowest]
            if openings:
                return {" ".join(lay) for lay in openings}

        moves = {" ".join(lay) for lay in lays}
        stuck = not lays
        if self.pile and (stuck or self.rules["voluntary_pickup"]):
            if not hand and self.rules["face_up_pickup"] == "with-card":
                moves |= {f"pickup {card}" for card in up}
            else:
                moves.add("pickup")
        may_chance = self.rules["chance"] == "any-time" or (self.rules["chance"] == "when-stuck" and stuck)
        if may_chance and self.pile and self.stock:
            moves.add("chance")
        return moves

    def apply(self, move):
        """Make one decision: a move, or a drawn match's "+ 5" or "stop"."""
        if move not in self.legal_moves():
            raise ValueError(f"seat {self.seat} may not play {move!r}, only {sorted(self.legal_moves())}")
        words = move.split()
        if words[0] == "pickup":
            self.ups[self.seat] = without(self.ups[self.seat], words[1:])
            self._pick_up(words[1:])
        elif move == "chance":
            self._turn_over(self.stock.pop(0))
        elif move == "flip":
            self._turn_over(self.downs[self.seat].pop(0))
        elif move == "stop":
            self._end_lay()
        elif words[0] == "+":
            self.hands[self.seat] = without(self.hands[self.seat], words[1:])
            self._lay(words[1:])
        else:
            from_face_up = without(words, self.hands[self.seat])
            from_hand = without(words, from_face_up)
            self.hands[self.seat] = without(self.hands[self.seat], from_hand)
            self.known[self.seat] = without(self.known[self.seat], from_hand)
            self.ups[self.seat] = without(self.ups[self.seat], from_face_up)
            self._lay(words)

    def apply_turn(self, written):
        """Play a whole turn as a record writes it, such as "5 + 5", where the closing "stop" is implied."""
        first, *additions = written.split(" + ")
        self.apply(first)
        for addition in additions:
            self.apply(f"+ {addition}")
        if self.matchable:
            self.apply("stop")

    def _turn_over(self, card):
        if self.can_lay(card):
            self._lay([card])
        else:
            self._pick_up([card])

    def _take_pile(self, seat):
        self.hands[seat] += self.pile
        self.known[seat] += self.pile
        self.pile = []

    def _pick_up(self, extra_cards):
        self.pile += extra_cards
        self._take_pile(self.seat)
        self.pickups += 1
        self.seat = self.next_seat(self.seat)
        self._count_turn()

    def _draw(self):
        drawn = []
        while self.stock and len(self.hands[self.seat]) < self.rules["hand"]:
            drawn.append(self.stock.pop(0))
            self.hands[self.seat].append(drawn[-1])
        return drawn

    def _lay(self, cards):
        self.pile += cards
        self.laid += cards
        drawn = self._draw()
        rank = self.laid[-1]
        may_match = (
            self.rules["drawn_match"]
            and len(set(self.laid)) == 1
            and not self.has(rank, "give-pile")
            and not self._lay_burns()
        )
        self.matchable = drawn.count(rank) if may_match else 0
        if not self.matchable:
            self._end_lay()

    def _lay_burns(self):
        if len(set(self.laid)) > 1:
            return False
        rank = self.laid[-1]
        if self.has(rank, "burn"):
            return True
        four = [rank] * 4
        setting = self.rules["four_of_a_kind"]
        if setting == "on-pile":
            return self.pile[-4:] == four
        if setting == "at-once":
            return len(self.laid) >= 4
        if setting == "through-transparent":
            return self.pile[-4:] == four or self.opaque_cards()[-4:] == four
        return False

    def _end_lay(self):
        burned = self._lay_burns()
        laid, self.laid, self.matchable = self.laid, [], 0
        if burned:
            self.gone += self.pile
            self.pile = []
            self.burns += 1

        went_out = not self.holds_cards(self.seat)
        if went_out:
            self.finish.append(self.seat)
        if went_out and (self.rules["end"] == "first-wins" or len(self.seats_in()) == 1):
            self._end_game()
        elif not burned:
            self._fire_powers(laid, went_out)
        elif went_out or not self.rules["burn_plays_again"]:
            self.seat = self.next_seat(self.seat)
        self._count_turn()

    def _fire_powers(self, laid, went_out):
        rank = laid[-1]
        if self.has(rank, "reverse") or (self.has(rank, "reverse-each") and len(laid) % 2 == 1):
            self.clockwise = not self.clockwise

        if self.has(rank, "again") and not went_out:
            return
        passed_over = 0
        if self.has(rank, "skip"):
            passed_over = 1
        elif self.has(rank, "skip-each"):
            passed_over = len(laid)
        elif self.has(rank, "give-pile"):
            self.gone += laid
            self.pile = self.pile[: -len(laid)]
            self._take_pile(self.next_seat(self.seat))
            passed_over = 1
        for _ in range(passed_over + 1):
            self.seat = self.next_seat(self.seat)

    def _count_turn(self):
        self.turns += 1
        if not self.over and self.turns >= self.rules["max_turns"]:
            self.unfinished = True
            self._end_game()

    def _end_game(self):
        self.over = True
        if self.rules["end"] == "last-loses":
            self.losers = self.seats_in()
