"""One sentence on how the line after a fault differs from the line after the better move."""

from collections.abc import Sequence

from mustamaija_tui.coach.lines import Gain, LineAnswer, LinePair
from mustamaija_tui.coach.wording import some_objects
from mustamaija_tui.engine.cards import Cards, without
from mustamaija_tui.engine.moves import Answer
from mustamaija_tui.text.cards import Namer, card_sign
from mustamaija_tui.text.language import _, ngettext

# An answer is told as "later" if it comes after the first bout that begins in the line. That bout
# is over after two moves if the line starts with a lead, and after three if with an answer.
FIRST_BOUT_MOVES = 3

Phrases = tuple[str, str]  # What happens in the played line, and what in the better line.


def difference(lines: LinePair, names: Sequence[str], name: Namer = card_sign) -> str:
    """What the better move gains in these lines, or that it gains nothing in this deal."""
    player = names[lines.seat]
    match lines.gain:
        case None:
            return _why_no_gain(lines, player)
        case Gain.ESCAPE:
            then, instead = _endings(lines, names, name)
        case Gain.BOUT:
            then, instead = (_bout(answer, names, name) for answer in lines.answers)
        case Gain.TRUMPS:
            then, instead = _trumps(lines, player, name)
        case Gain.FEWER_CARDS:
            then, instead = _hands(lines, player, name)
    return _("{then}; after the better move, {instead}.", then=then, instead=instead)


def _why_no_gain(lines: LinePair, player: str) -> str:
    if lines.escapes_anyway:
        return _("As the cards lay, {name} got out anyway.", name=player)
    if lines.escapes_after_better:
        return _("As the cards lay, it would have won only with lucky draws.")
    return _("As the cards lay, it would not have helped.")


def _endings(lines: LinePair, names: Sequence[str], name: Namer) -> Phrases:
    """How the player ends up in each line, after the bout that decides it if there is one."""
    player = names[lines.seat]
    has_lost = lines.played[-1].state.loser == lines.seat
    bad_end = _("is left with Maija") if has_lost else _("is still in the game")

    def ending_after(answer: LineAnswer, ending: str) -> str:
        bout = _bout(answer, names, name)
        if answer.event.seat == lines.seat:  # The bout already begins with the player's name.
            return _("{first} and {then}", first=bout, then=ending)
        return _("{first}, and {name} {then}", first=bout, name=player, then=ending)

    if lines.answers:
        lost_bout, won_bout = lines.answers
        return ending_after(lost_bout, bad_end), ending_after(won_bout, _("gets out"))
    return f"{player} {bad_end}", _way_out(lines, names, name)


def _way_out(lines: LinePair, names: Sequence[str], name: Namer) -> str:
    """How the player gets out in the better line, when no one bout differs between the lines."""
    player = names[lines.seat]
    won_bout = lines.use_of_kept_cards
    if not won_bout:
        last_cards = tuple(sorted(lines.better[-1].turn.move.cards))
        return _("{name} goes out with {cards}", name=player, cards=some_objects(last_cards, name))
    if won_bout.event.seat != lines.seat:
        bout = _bout(won_bout, names, name)
        return _("{first}, and {name} {then}", first=bout, name=player, then=_("gets out"))
    spent = lines.played[0].turn.move.cards
    winners = tuple(sorted(card for card in won_bout.event.discarded if card in spent))
    return _(
        "{name} still has {cards} to win a lead with, and gets out",
        name=player,
        cards=some_objects(winners, name),
    )


def _trumps(lines: LinePair, player: str, name: Namer) -> Phrases:
    """The trumps that the player has lost in one line, and still holds in the other."""
    kept = lines.trumps_kept
    return (
        _("{name} is without {cards}", name=player, cards=some_objects(kept, name)),
        ngettext("that trump is still in hand", "those are still in hand", len(kept)),
    )


def _hands(lines: LinePair, player: str, name: Namer) -> Phrases:
    """The cards that only the better move gets rid of or, with none, the sizes of the two hands."""
    hand = lines.last_hand(lines.played)
    better_hand = lines.last_hand(lines.better)
    stuck = tuple(card for card in without(hand, better_hand) if card in _rubbish(lines))
    if stuck:
        return (
            _("{name} is still stuck with {cards}", name=player, cards=some_objects(stuck, name)),
            ngettext("that card is gone", "those are gone", len(stuck)),
        )
    held = ngettext("{n} card", "{n} cards", len(hand))
    would_hold = ngettext("{n} card", "{n} cards", len(better_hand))
    return _("{name} soon has {cards}", name=player, cards=held), would_hold


def _rubbish(lines: LinePair) -> Cards:
    """The cards that the better move is made to get rid of: those that it leads, or beats."""
    move = lines.better[0].turn.move
    return move.beaten if isinstance(move, Answer) else move.cards


def _bout(answer: LineAnswer, names: Sequence[str], name: Namer) -> str:
    """An answer in words, such as "Fox takes ♦3"."""
    event = answer.event
    is_later = answer.moves > FIRST_BOUT_MOVES
    if event.taken:
        words = _("{name} later takes {cards}") if is_later else _("{name} takes {cards}")
    else:
        words = _("{name} later beats {cards}") if is_later else _("{name} beats {cards}")
    cards = some_objects(event.taken or event.beaten, name)
    return words.format(name=names[event.seat], cards=cards)
