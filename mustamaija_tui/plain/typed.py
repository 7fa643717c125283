"""Turning a typed line into actions on the move being built, which is called the draft.

Letters and numbers do what the same keys do on the full screen.
"""

import re

from mustamaija_tui.engine.notation import after_verb
from mustamaija_tui.plain.words import suit_in
from mustamaija_tui.sitting.building import edited
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.drafts import LETTERS, AnswerDraft, Draft, LeadDraft
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable
from mustamaija_tui.text.words import in_english, parse_move

SEND = "0"
_SMALL_LETTERS = 26
_KEY = r"[0-9]+|[^\s,:;]"  # A number, or any other single character but a separator.
_WRITTEN_PAIR = re.compile(r"[1-9][0-9]*:?[a-zA-Z]")  # Such as "2c".
# Such as "lead a c 0". The group is what follows the verb.
_VERB_AND_LETTERS = r"(?i)\w+[ ,:;.]+([a-z]([ ,]+[a-z])*( 0)?)[ ,;.]*"


def read_line(line: str, draft: Draft) -> list[Action]:
    """The actions that a line stands for. If any of them would fail, the whole line is refused.

    Raises `Refusal`, `IllegalMove` and `BadNotation`.
    """
    if not line:
        return _empty_line(draft)
    if suit := suit_in(line):
        return [Action("pick_suit", suit)]
    if is_whole_move(line):
        # "lead a c" is read as the cards lettered a and c, although it also spells ace of clubs.
        letters = re.fullmatch(_VERB_AND_LETTERS, line)
        if not letters:
            return [Action("play", parse_move(line))]
        line = letters[1]
    keys = re.findall(_KEY, line)
    if not keys or not all(_is_key(key, draft) for key in keys):
        raise _not_understood(line, draft)
    return _actions_for_keys(line, draft)


def is_whole_move(line: str) -> bool:
    """Whether the line begins with a move's verb, as "lead 4C 9C" and "take" do."""
    return after_verb(in_english(line)) is not None


def _empty_line(draft: Draft) -> list[Action]:
    """The actions for an empty line: the same as for 0. With nothing picked, it is refused.

    This keeps a stray Enter from passing or taking every card.
    """
    if draft.cards or draft.aiming:
        return _actions_for_keys(SEND, draft)
    if isinstance(draft, AnswerDraft):
        raise Refusal(_("Nothing is picked yet. Type a card's letter, or take to take it all."))
    if draft.view.rules.passing:
        raise Refusal(_("Nothing is picked yet. Type a card's letter, or pass to pass."))
    raise Refusal(_("Nothing is picked yet. Type a card's letter."))


def _actions_for_keys(line: str, draft: Draft) -> list[Action]:
    """The actions for a line of keys, such as "1a 2c 0".

    Each key gives an edit, which is tried on a copy of the draft, so that an illegal one raises an
    error before anything changes. If the line ends by sending, the only action is to play the
    finished move.
    """
    actions = []
    keys = list(re.finditer(_KEY, line))
    for key in keys:
        if key.group() == SEND and not draft.aiming:
            if key is not keys[-1]:
                raise Refusal(_("0 sends the move, so it must come last."))
            return [Action("play", draft.move)]
        edits = [_edit_for(key.group(), draft)]
        begins_a_pair = _WRITTEN_PAIR.match(line, key.start())
        if begins_a_pair and isinstance(draft, AnswerDraft) and draft.loose:
            # The loose card is one that was picked without naming a led card, like a in "a 2c".
            # Leave it where it lies. Otherwise the 2 would pair with a instead of c.
            edits.insert(0, Action("drop", (draft.loose, None)))
        for edit in edits:
            draft = edited(draft, edit)
        actions += edits
    return actions


def _edit_for(key: str, draft: Draft) -> Action:
    """The edit that one key makes to the draft.

    A number chooses a led card to beat, 0 cancels that choice, and a letter picks a card of the
    hand.
    """
    if key == SEND:
        return Action("back_out")
    if key.isdigit():
        return Action("aim", draft.view.table[int(key) - 1])
    index = _letters(draft).index(_as_card_letter(key, draft))
    return Action("pick", draft.view.hand[index])


def _is_key(key: str, draft: Draft) -> bool:
    """Whether this is 0, a led card's number or the letter of a card in the hand."""
    numbers = map(str, range(len(draft.view.table) + 1))
    return key in numbers or _as_card_letter(key, draft) in list(_letters(draft))


def _letters(draft: Draft) -> str:
    """The letters that pick the cards of the hand, one for each card."""
    return LETTERS[: len(draft.view.hand)]


def _as_card_letter(key: str, draft: Draft) -> str:
    """The key as a card's letter. Capitals matter only once a hand runs out of small letters."""
    return key if len(draft.view.hand) > _SMALL_LETTERS else key.lower()


def _not_understood(line: str, draft: Draft) -> Refusal:
    """The error for a line that means nothing. It tells what can be typed instead."""
    if isinstance(draft, LeadDraft):
        message = _(
            'I do not know "{text}". Type card letters ({letters}), '
            "a move such as lead 4C 9C, or help."
        )
    else:
        message = _(
            'I do not know "{text}". Type a led card\'s number ({numbers}) and a card letter '
            "({letters}), a move such as beat 4C:5C, or help."
        )
    letters = _span("a", _letters(draft)[-1])
    numbers = _span("1", str(len(draft.view.table)))
    return Refusal(message.format(text=printable(line, 40), letters=letters, numbers=numbers))


def _span(first: str, last: str) -> str:
    """A range in words, such as "a to e". A range of one item is just that item."""
    return first if first == last else _("{first} to {last}", first=first, last=last)
