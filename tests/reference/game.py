"""One game, played decision by decision on lists of card names."""

from .cards import as_held, as_laid, is_listed, is_sequence, powers_by_count, without
from .lead import possible_leaders
from .position import Position
from .rules import completed, rules_of_record

PICKUPS_RECALLED = 64


class Game(Position):
    def __init__(self, rules, record):
        """Start from the record's deal, stock and lead. With no rules, take the record's own."""
        super().__init__(rules or rules_of_record(record), record["deal"], record["stock"])
        self.deal = record["deal"]
        self.lead = record["lead"]
        self.leaders = None  # the seats that may lead, once play has opened
        self.attacker = None  # who began the attack in progress
        self.to_move = None  # whose turn it is if nobody jumps in
        self.yet_to_ask = []  # who may stack or jump after the player asked
        self.finish = []
        self.turns = 0
        self.pickups = 0
        self.burns = 0
        self.unfinished = False
        self.losers = []
        self._offer_stacking(list(range(self.players)) if self.rules["stacking"] else [])

    @classmethod
    def at(cls, rules, hands, ups=None, downs=None, pile="", stock="", seat=0, opening=False):
        """A game in mid-play with `seat` to move. Cards are written as in a record, one string for each player."""
        nothing = [""] * len(hands)
        layers = zip(hands, ups or nothing, downs or nothing, strict=True)
        deal = [{"hand": hand, "up": up, "down": down} for hand, up, down in layers]
        no_setting_up = rules | {"stacking": False, "starter_card": False, "lead": "random"}
        game = cls(no_setting_up, {"deal": deal, "stock": stock, "lead": seat})
        game.rules, game.pile, game.opening = completed(rules), pile.split(), opening
        return game

    def apply(self, move):
        """Make one decision, written as `legal_moves` writes it."""
        if move not in self.legal_moves():
            raise ValueError(f"seat {self.seat} may not play {move!r}, only {sorted(self.legal_moves())}")
        match move.split():
            case ["stack", card]:
                self._stack(card)
            case ["pass"] if self.phase == "stack":
                self._offer_stacking(self.yet_to_ask)
            case ["pass"] if self.phase == "answer":
                self._give_pile()
            case ["pass"]:
                self._offer_jumps(self.yet_to_ask)
            case ["wait"]:
                self._count_turn()
                self._give_turn(self.next_seat(self.seat))
            case ["pickup", *cards]:
                self.ups[self.seat] = without(self.ups[self.seat], cards)
                self._pick_up(cards)
            case ["chance"] if self.rules["chance_to_hand"]:
                self.hands[self.seat].append(self.stock.pop(0))
                self.chanced, self.opening = True, False
            case ["chance"]:
                self._turn_over(self.stock.pop(0))
            case ["flip"]:
                self._turn_over(self.downs[self.seat].pop(0))
            case ["+", *cards]:
                self.hands[self.seat] = without(self.hands[self.seat], cards)
                self._lay(cards)
            case ["stop"]:
                self._end_lay()
            case ["call", "higher" | "lower" as call]:
                self.call = call
                self._fire_powers()
            case ["call", "onward"]:
                self._fire_powers()
            case ["call", "back"]:
                self.clockwise = not self.clockwise
                self._fire_powers()
            case ["call", name]:
                card, self.turned = self.turned, None
                self._lay([f"{card}={name}"])
            case ["at", "nobody"]:
                self._burn()
                self._give_turn_after_burn()
            case ["at", seat]:
                self._attack(int(seat))
            case ["answer", card]:
                self._answer(card)
            case ["jump", *cards] | [*cards]:
                self._part_with(cards)
                self._lay(cards)
        # Whatever needed no decision has now happened, and a question that is left goes unasked.
        if not self.over and self.turns >= self.rules["max_turns"]:
            self.unfinished = True
            self._end_game()

    def apply_turn(self, written, seat=None):
        """Play one of a record's moves, such as "5 + 5". The passes before it and a closing "stop" are implied."""
        first, *additions = written.split(" + ")
        while "pass" in self.legal_moves() and not (first in self.legal_moves() and seat in (None, self.seat)):
            self.apply("pass")
        if seat not in (None, self.seat):
            raise ValueError(f"seat {seat} may not play {written!r}: seat {self.seat} is asked")
        self.apply(first)
        for addition in additions:
            self.apply(f"+ {addition}")
        if self.matchable:
            self.apply("stop")

    def follow(self, record):
        """Play all of a record's moves. A question that is open after the last stays open."""
        for seat, written in record["moves"]:
            self.apply_turn(written, seat)
        return self

    # Setting up

    def _offer_stacking(self, seats):
        self.phase = "stack"
        for index, seat in enumerate(seats):
            self.seat, self.yet_to_ask = seat, seats[index + 1 :]
            if self.stacks():
                return
        self._open_play()

    def _stack(self, card):
        self._part_with([card])
        self.ups[self.seat].append(card)
        self._draw()
        self._offer_stacking([self.seat, *self.yet_to_ask])

    def _turn_starter(self):
        starter = self.stock.pop(0)
        self.pile.append(starter)
        if self.stock and (self.has(starter, "any") or is_listed(starter, self.rules["starter_not"])):
            self._turn_starter()
        elif self.has(starter, "burn") or self.has(starter, "give-pile"):
            self.gone += self._lift_pile()

    def _open_play(self):
        if self.rules["starter_card"] and self.stock:
            self._turn_starter()
        stacked = [{"hand": " ".join(hand), "up": " ".join(up)} for hand, up in zip(self.hands, self.ups, strict=True)]
        self.leaders = possible_leaders(self.rules, self.deal if self.rules["lead"] == "lowest-face-up" else stacked)
        self._give_turn(self.lead)

    # Moving cards

    def _part_with(self, cards):
        """Take the cards from the hand, and any that it lacks from the face-up row."""
        cards = [as_held(card) for card in cards]
        from_face_up = without(cards, self.hands[self.seat])
        from_hand = without(cards, from_face_up)
        self.hands[self.seat] = without(self.hands[self.seat], from_hand)
        self.known[self.seat] = without(self.known[self.seat], from_hand)
        self.ups[self.seat] = without(self.ups[self.seat], from_face_up)

    def _take_openly(self, cards):
        self.hands[self.seat] += cards
        self.known[self.seat] += cards

    def _draw(self):
        drawn = []
        while self.stock and len(self.hands[self.seat]) < (self.rules.get("draw_to") or self.rules["hand"]):
            drawn.append(self.stock.pop(0))
            self.hands[self.seat].append(drawn[-1])
        return drawn

    def _lift_pile(self):
        pile, self.pile, self.call, self.last_layer, self.repeated = self.pile, [], None, None, False
        return [as_held(card) for card in pile]

    def _burn(self):
        self.gone += self._lift_pile()
        self.burns += 1

    # A turn

    def _turn_over(self, card):
        self.turned = card
        if self.has(card, "any") and self.names_for_turned():
            self.phase = "call"
            return
        goes = not self.has(card, "any") and self.can_lay(card) and not self.is_barred_finish([card])
        self.turned = None
        if goes:
            self._lay([card])
        else:
            self._pick_up([card])

    def _pick_up(self, extra_cards):
        setting = self.rules["after_pickup"] if self.pile else "next"
        if setting == "taker":
            starts = self.seat
        elif setting == "last-layer" and self.last_layer in self.others_after(self.seat):
            starts = self.last_layer
        else:
            starts = self.next_seat(self.seat)
        self._take_openly(self._lift_pile() + extra_cards)
        self.pickups += 1
        layers = zip(self.hands, self.known, self.ups, self.downs, strict=True)
        seen = [(len(hand), sorted(known), sorted(up), len(down)) for hand, known, up, down in layers]
        position = (seen, len(self.stock), sorted(self.gone), starts, self.clockwise)
        self.repeated = position in self.after_pickups[-PICKUPS_RECALLED:]
        self.after_pickups.append(position)
        self._count_turn()
        self._give_turn(starts)

    def _lay(self, cards, takes_matches=True):
        card = as_laid(cards[-1])
        self.pile += cards
        self.laid += cards
        self.last_layer = self.seat
        if any(self._covers_the_top(each) for each in cards):
            self.call = None
        drawn = self._draw()
        may_match = (
            takes_matches
            and self.rules["drawn_match"]
            and not is_sequence(self.laid)
            and not self.has(card, "give-pile")
            and not self.burns_pile(self.laid, self.pile)
        )
        self.matchable = len(self.sets_of(card, drawn.count(card))) if may_match else 0
        if self.matchable:
            self.phase = "match"
        else:
            self._end_lay()

    def _covers_the_top(self, card):
        leaves = self.has(card, "give-pile") and self.rules["attack"]["cards"] == "gone"
        return not leaves and not self.has(card, "transparent")

    def _end_lay(self):
        self.matchable = 0
        burned = self.burns_pile(self.laid, self.pile)
        if burned:
            self._burn()
        self._settle_player()
        if self.over:
            return
        if burned:
            self._give_turn_after_burn()
        elif self.has(self.laid[-1], "give-pile"):
            self._begin_attack()
        elif self.has(self.laid[-1], "call") or self._chooses_direction():
            self.phase = "call"
        else:
            self._fire_powers()

    def _settle_player(self):
        """The turn's cards are down and the hand is drawn up: the row may join it, or the player may be out."""
        self._count_turn()
        if not self.stock and len(self.hands[self.seat]) < self.rules["face_up_to_hand"]:
            self._take_openly(self.ups[self.seat])
            self.ups[self.seat] = []
        if not self.holds_cards(self.seat):
            self.finish.append(self.seat)
            if self.rules["end"] == "first-wins" or len(self.seats_in()) == 1:
                self._end_game()

    def _cards_that_fire(self):
        return self.laid[-1:] if is_sequence(self.laid) else self.laid

    def _powers_of_lay(self):
        card, count = self.laid[-1], len(self._cards_that_fire())
        if self.has(card, "mimic"):
            card = self.top_of(self.pile[:-count])
        return powers_by_count(self.rules, card, count) if card else []

    def _chooses_direction(self):
        return "choose-direction" in self._powers_of_lay() and len(self.seats_in()) > 2

    def _fire_powers(self):
        powers, count = self._powers_of_lay(), len(self._cards_that_fire())
        self.laid = []
        if "reverse" in powers or ("reverse-each" in powers and count % 2 == 1):
            self.clockwise = not self.clockwise

        steps = 1
        if "again" in powers and self.holds_cards(self.seat):
            steps = 0
        elif "skip" in powers:
            steps = 2
        elif "skip-each" in powers:
            steps = 1 + count
        self.to_move = self.seat
        for _ in range(steps):
            self.to_move = self.next_seat(self.to_move)
        self._offer_jumps([] if self.rules["out_of_turn"] == "off" else self.others_after(self.to_move))

    def _offer_jumps(self, seats):
        self.phase = "jump"
        for index, seat in enumerate(seats):
            self.seat, self.yet_to_ask = seat, seats[index + 1 :]
            if self.jumps():
                return
        self._give_turn(self.to_move)

    # Attacks

    def _begin_attack(self):
        if self.rules["attack"]["cards"] == "gone":
            cards = self._cards_that_fire()
            self.gone += [as_held(card) for card in cards]
            self.pile = self.pile[: -len(cards)]
        self.laid = []
        self.attacker = self.seat
        self._find_target()

    def _find_target(self):
        if self.rules["attack"]["target"] != "next" and len(self.targets()) >= 2:
            self.phase = "target"
        else:
            self._attack(self.next_seat(self.seat))

    def _attack(self, target):
        self.seat, self.phase = target, "answer"
        if not self.answers():
            self._give_pile()

    def _answer(self, card):
        self._part_with([card])
        attack = self.rules["attack"]
        if attack["on_answer"] == "cancel" or is_listed(card, attack["cancels"]):
            self._lay([card], takes_matches=False)
            return
        if attack["cards"] == "taken":
            self.pile.append(card)
            self.last_layer = self.seat
        else:
            self.gone.append(card)
        self._draw()
        self._settle_player()
        if not self.over:
            self._find_target()

    def _give_pile(self):
        self._take_openly(self._lift_pile())
        then = self.rules["attack"]["then"]
        if then == "after-target":
            self._give_turn(self.next_seat(self.seat))
        elif then == "target":
            self._give_turn(self.seat)
        elif then == "attacker" and self.holds_cards(self.attacker):
            self._give_turn(self.attacker)
        else:
            self._give_turn(self.next_seat(self.attacker))

    # Between turns

    def _count_turn(self):
        self.turns += 1
        self.opening = self.chanced = False

    def _give_turn(self, seat):
        self.seat, self.phase = seat, "turn"
        self.laid, self.attacker, self.to_move, self.yet_to_ask = [], None, None, []

    def _give_turn_after_burn(self):
        plays_again = self.rules["burn_plays_again"] and self.holds_cards(self.seat)
        self._give_turn(self.seat if plays_again else self.next_seat(self.seat))

    def _end_game(self):
        self._give_turn(self.seat)
        self.over = True
        if self.rules["end"] == "last-loses":
            self.losers = self.seats_in()
