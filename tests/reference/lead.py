"""Who may move first."""

from .cards import lead_height, without

LAYERS_JUDGED = {"lowest-in-hand": ["hand"], "face-up-only": ["up"], "lowest-of-all": ["hand", "up"]}


def possible_leaders(rules, deal):
    """The seats that may lead. Give the deal as it is after any stacking, but for `lowest-face-up` as before it."""
    everyone = set(range(len(deal)))
    if rules["lead"] == "left-of-dealer":
        return {0}
    if rules["lead"] == "random":
        return everyone

    if rules["lead"] == "lowest-face-up":
        if was_swapped(rules) and not all("dealt_up" in dealt for dealt in deal):
            return everyone
        claims = [[face_up_claim(rules, dealt)] for dealt in deal]
    else:
        layers = LAYERS_JUDGED[rules["lead"]]
        claims = [sorted(lead_height(rules, card) for name in layers for card in dealt[name].split()) for dealt in deal]

    tied = lowest_at(0, claims, everyone)
    if rules["lead_ties"] == "first-seat":
        return {min(tied)}
    if rules["lead_ties"] == "next-lowest":
        place = 1
        while all(place < len(claims[seat]) for seat in tied):
            tied = lowest_at(place, claims, tied)
            place += 1
    return tied


def was_swapped(rules):
    return rules["deal"] == "swap" and rules["face_up"] > 0


def face_up_claim(rules, dealt):
    hand, up = dealt["hand"].split(), dealt["up"].split()
    if was_swapped(rules):
        dealt_up = dealt["dealt_up"].split()
        hand, up = without(hand + up, dealt_up), dealt_up
    # The second number puts a face-up card before a hand card of the same rank.
    return min([(lead_height(rules, card), 0) for card in up] + [(lead_height(rules, card), 1) for card in hand])


def lowest_at(place, claims, seats):
    lowest = min(claims[seat][place] for seat in seats)
    return {seat for seat in seats if claims[seat][place] == lowest}
