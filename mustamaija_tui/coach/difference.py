"""One sentence on how the line after a fault differs from the line after the better move."""

from collections.abc import Sequence

from mustamaija_tui.coach.lines import Gain, LineAnswer, LinePair
from mustamaija_tui.coach.wording import some_objects
from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.moves import Lead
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
        case Gain.GOOD_CARDS:
            then, instead = _good_cards(lines, player, name)
        case Gain.FEWER_CARDS:
            then, instead = _hands(lines, player, name)
    return _("{then}; after the better move, {instead}.", then=then, instead=instead)


def _why_no_gain(lines: LinePair, player: str) -> str:
    if lines.escapes_anyway:
        return _("As the cards lay, {name} got out anyway.", name=player)
    if lines.escapes_after_better:
        return _("As the cards lay, it would have needed lucky draws too.")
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
        return _plan(lines, player, name)
    if won_bout.event.seat != lines.seat:
        bout = _bout(won_bout, names, name)
        return _("{first}, and {name} {then}", first=bout, name=player, then=_("gets out"))
    spent = lines.played[0].turn.move.cards
    winners = tuple(card for card in won_bout.event.played if card in spent)
    return _(
        "{name} still has {cards} to win a lead with, and gets out",
        name=player,
        cards=_in_order(winners, name),
    )


def _plan(lines: LinePair, player: str, name: Namer) -> str:
    """The cards with which the player goes out in the better line, or else their next lead.

    Only cards that the player has all along are named. It would be confusing to name one that is
    drawn later, or one that is led now and comes back.
    """
    first, *rest = lines.better
    held = lines.own_cards(lines.better)
    own_moves = [step.turn.move for step in rest if step.turn.seat == lines.seat]
    if own_moves:
        held -= set(first.turn.move.cards)
    last_cards = (own_moves[-1] if own_moves else first.turn.move).cards
    if held.issuperset(last_cards):
        return _("{name} goes out with {cards}", name=player, cards=_in_order(last_cards, name))
    leads = [move.cards for move in own_moves if isinstance(move, Lead) and move.cards]
    if leads and held.issuperset(leads[0]):
        cards = _in_order(leads[0], name)
        return _("{name} leads {cards} next, and in the end gets out", name=player, cards=cards)
    return _("{name} gets out in the end", name=player)


def _in_order(cards: Cards, name: Namer) -> str:
    return some_objects(tuple(sorted(cards)), name)


def _good_cards(lines: LinePair, player: str, name: Namer) -> Phrases:
    """The cards that the player has given up in one line, and still holds in the other."""
    kept = lines.good_cards_kept
    return (
        _("{name} gives up {cards}", name=player, cards=some_objects(kept, name)),
        ngettext("that card is still in hand", "those are still in hand", len(kept)),
    )


def _hands(lines: LinePair, player: str, name: Namer) -> Phrases:
    """The cards that the player is stuck with in one line, and is rid of in the other."""
    stuck = lines.cards_shed
    return (
        _("{name} is still stuck with {cards}", name=player, cards=some_objects(stuck, name)),
        ngettext("that card is gone", "those are gone", len(stuck)),
    )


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
