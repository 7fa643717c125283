"""The hand, the table and the move being built, in sentences that are easy to listen to."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from mustamaija_tui.engine.cards import MAIJA, Card
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.drafts import LETTERS, AnswerDraft, Draft
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.scene import Gathering, Result
from mustamaija_tui.sitting.situation import facing_text
from mustamaija_tui.storage.record import Match
from mustamaija_tui.text.cards import card_list, card_words, rank_name, suit_name, told_pair_list
from mustamaija_tui.text.language import _, ngettext
from mustamaija_tui.text.narration import Narrator, finishing_order, match_verdict, score_line
from mustamaija_tui.text.players import SeatLabel
from mustamaija_tui.text.rules import general_rules, house_rules, rules_name


def welcome(labels: Sequence[SeatLabel], rules: Rules) -> str:
    names = ", ".join(label.with_level for label in labels)
    return _("Mustamaija. Players: {names}. Rules: {rules}.", names=names, rules=rules_name(rules))


def hand(view: View) -> list[str]:
    """The hand with a line for each suit, so that a listener can skip from one to the next."""
    if view.seat is None:
        return [_("No hand is shown now.")]
    if not view.hand:
        return [_("You have no cards.")]
    lines = [ngettext("You have {n} card:", "You have {n} cards:", len(view.hand))]
    lettered = zip(LETTERS, view.hand, strict=False)  # Each card is picked by typing its letter.
    for suit, cards in groupby(lettered, key=lambda letter_and_card: letter_and_card[1].suit):
        line = ", ".join(f"{_spoken_letter(letter)}: {card_words(card)}" for letter, card in cards)
        lines.append(_("Trumps, {cards}.", cards=line) if suit == view.trump else f"{line}.")
    return lines


def challenge(view: View) -> list[str]:
    """A line with the led cards that are to be beaten, numbered. Empty if none is led."""
    cards = ", ".join(f"{number}: {card_words(card)}" for number, card in enumerate(view.table, 1))
    return [_("To beat, {cards}.", cards=cards)] if cards else []


def counts(view: View, names: Sequence[str]) -> str:
    """How many cards are left to draw and in each other hand, in one line."""
    left = view.left_to_draw
    pile = ngettext("{n} card to draw.", "{n} cards to draw.", left)
    others = [
        ngettext("{name} has {n} card.", "{name} has {n} cards.", size, name=names[seat])
        for seat, size in enumerate(view.hand_sizes)
        if size and seat != view.seat
    ]
    return " ".join([pile if left else _("Nothing left to draw."), *others])


def turn(view: View, narrator: Narrator) -> list[str]:
    """What a player needs for a move: the card counts, their hand and any challenge.

    With three or more players, a leader is also told who will defend.
    """
    lines = ["", counts(view, narrator.names)]
    if len(view.hand_sizes) > 2 and view.phase == "lead":
        lines.append(facing_text(view, narrator))
    return [*lines, *hand(view), *challenge(view)]


def table(view: View, narrator: Narrator) -> list[str]:
    """Trump, the card counts, who is out or holds Maija, and the challenge."""
    names = narrator.names
    out = [_("{name} is out.", name=names[seat]) for seat in view.out]
    maija = [
        _("{name} holds Maija.", name=names[seat])
        for seat, cards in enumerate(view.known)
        if MAIJA in cards and seat != view.seat
    ]
    standing = " ".join([counts(view, names), *out, *maija])
    lines = [trump(view), standing, facing_text(view, narrator), *challenge(view)]
    return [line for line in lines if line]


def memory(view: View, names: Sequence[str]) -> list[str]:
    """The discarded cards, and the cards that each other player is known to hold."""
    lines = [_("Discarded: {cards}.", cards=suit) for suit in by_suit(view.discarded)]
    known = [
        _("{name} is known to hold {cards}.", name=names[seat], cards="; ".join(by_suit(cards)))
        for seat, cards in enumerate(view.known)
        if cards and seat != view.seat
    ]
    if not lines:
        lines = [_("Nothing has been discarded.")]
    return [*lines, *known]


def by_suit(cards: Iterable[Card]) -> list[str]:
    """A phrase for each suit, such as "clubs 2, 7, jack". It is quicker to hear than each card."""
    phrases = []
    for suit, of_the_suit in groupby(sorted(cards), lambda card: card.suit):
        ranks = ("Maija" if card == MAIJA else rank_name(card.rank) for card in of_the_suit)
        phrases.append(f"{suit_name(suit)} {', '.join(ranks)}")
    return phrases


def rules(rules: Rules) -> list[str]:
    """The general rules, a topic to a line, and last a line with this table's house rules."""
    return [*(f"{heading}: {text}" for heading, text in general_rules()), rules_in_force(rules)]


def rules_in_force(rules: Rules) -> str:
    return " ".join([_("Rules in force: {name}.", name=rules_name(rules)), *house_rules(rules)])


def how_to_move(leading: bool) -> str:
    """A sentence on how to type a lead or, if the player is not `leading`, an answer."""
    if leading:
        return _(
            "To lead, type card letters and then 0, such as a c 0. A suit's name picks all of it."
        )
    return _(
        "To answer, type a led card's number and your card's letter, such as 1a 2c, and then 0."
    )


def all_ways_to_move(rules: Rules) -> list[str]:
    """The help's lines on typing a move, followed by the house rules."""
    return [
        how_to_move(leading=True),
        how_to_move(leading=False),
        _("A letter alone goes on the obvious led card. What you do not beat, you take."),
        _("A letter typed again puts the card back. An empty line sends what you have picked."),
        _("Whole moves are sent at once: lead 4C 9C, beat 4C:5C, take, pass."),
        rules_in_force(rules),
    ]


def gathering(gathered: Gathering) -> list[str]:
    """A line for each seat of a network table, and then a line with the table's terms."""
    seats = (
        f"{number}: {seat.label.with_level}, {seat.state}"
        for number, seat in enumerate(gathered.seats, 1)
    )
    return [*seats, " ".join(gathered.terms)]


def draft(draft: Draft) -> str:
    """Describe the move that the player is building, and tell what to type next."""
    if not isinstance(draft, AnswerDraft):
        if not draft.cards:
            return _("Nothing is picked.")
        return _("Picked: {cards}. 0 sends.", cards=card_list(draft.move.cards, card_words))
    if draft.target:  # The player has chosen a led card, but not yet the card to beat it with.
        beaters = [
            f"{_spoken_letter(letter)}: {card_words(card)}"
            for letter, card in zip(LETTERS, draft.view.hand, strict=False)
            if draft.playable(card)
        ]
        if not beaters:
            return _("No card of yours beats {led}. 0 goes back.", led=card_words(draft.target))
        message = _("To beat {led} you have {cards}. 0 goes back.")
        return message.format(led=card_words(draft.target), cards=", ".join(beaters))
    sentences = []
    if draft.pairs:
        sentences.append(
            _("You would beat {pairs}.", pairs=told_pair_list(draft.move.pairs, card_words))
        )
    if draft.taken:
        sentences.append(_("You would take {cards}.", cards=card_list(draft.taken, card_words)))
    else:
        sentences.append(_("Nothing is left to take."))
    return " ".join([*sentences, _("0 sends.")])


def moves_missed(view: View) -> int:
    """How many moves the others have made since this seat's last move.

    At most one round is counted, which is two moves for each player: a lead and an answer.
    """
    one_round = view.history[-2 * len(view.hand_sizes) :]
    for missed, turn in enumerate(reversed(one_round)):
        if turn.seat == view.seat:
            return missed
    return len(one_round)


def score(position: Position) -> list[str]:
    """A line with everyone's losses, and the match's verdict if the match is decided."""
    lines = [score_line(position.names, position.losses, position.target)]
    if Match(tuple(position.losses), position.target).decided:
        lines.append(match_verdict(position.names, position.losses))
    return lines


def game_over(result: Result, position: Position) -> list[str]:
    """The lines that end a game: the finishing order, the score and any closing remarks."""
    ending = result.ending
    match_highlights = ending.recollections if ending.score.decided else []
    remarks = [ending.stakes, *match_highlights, result.farewell]
    if ending.is_between_two_people:
        remarks = [ending.of_the_game.verdict, ending.games_won, *remarks]
    return [
        f"{ending.resignation} {_('Game over. The finishing order:')}".strip(),
        *finishing_order(position.view, position.names),
        *score(position),
        *(line for line in remarks if line),
    ]


def trump(view: View) -> str:
    if view.trump is None:
        return _("Trump stays hidden until the first challenge.")
    suit = _("Trump is {suit}.", suit=suit_name(view.trump))
    if view.turned is None:
        return suit
    return f"{suit} " + _("The turned card is {card}.", card=card_words(view.turned))


def _spoken_letter(letter: str) -> str:
    """A card's letter as it is read aloud. Capitals are named, since "a" and "A" sound alike."""
    return _("capital {letter}", letter=letter) if letter.isupper() else letter
