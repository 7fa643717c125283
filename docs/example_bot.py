"""An outside bot: it leads its lowest suit and beats what it can without trumps."""

import json
import sys

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def rank(card):
    return RANKS.index(card[:-1])


def choose(view):
    hand = sorted(view["hand"], key=lambda card: (card[-1] == view["trump"], rank(card)))
    if view["phase"] == "lead":
        cards = [card for card in hand if card[-1] == hand[0][-1]]
        most = view["rules"].get("most_led", 13) if view["rules"]["lead_limit"] == "none" else 1
        return "lead " + " ".join(cards[:most])
    pairs = []
    for led in sorted(view["table"], key=rank):
        for card in hand:
            if "QS" not in (led, card) and card[-1] == led[-1] and rank(card) > rank(led):
                pairs.append(f"{led}:{card}")
                hand.remove(card)
                break
    return "beat " + " ".join(pairs) if pairs else "take"


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
