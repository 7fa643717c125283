"""A player's place in a position: what they can ask about it, and the move that they build."""

from collections.abc import Sequence

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.plain import describe, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Words
from mustamaija_tui.plain.typed import read_line
from mustamaija_tui.table.drafts import AnswerDraft, Draft, draft_for, draft_of
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator


class Seat:
    """It lasts for one position. `draft` is None unless it is this player's turn."""

    def __init__(self, console: Console, view: View, names: Sequence[str], you: int | None) -> None:
        self.view = view
        self.draft = draft_for(view)
        self.narrator = Narrator(names, you, card_words)
        self._say = console.say

    def prompt(self) -> str:
        view, narrator = self.view, self.narrator
        prompt = _("Your challenge:") if view.phase == "lead" else _("Your answer:")
        if narrator.you is None and view.seat is not None:  # People share the keyboard.
            return f"{narrator.names[view.seat]}. {prompt}"
        return prompt

    def announce(self) -> None:
        self._say(*describe.turn(self.view, self.narrator))

    def narrate(self, events: Events) -> None:
        self._say(*describe.story(events, self.narrator))

    def instructions(self) -> list[str]:
        return [
            describe.how_to_move(leading=True),
            describe.how_to_move(leading=False),
            _("A letter alone goes on the obvious led card. What you do not beat, you take."),
            _("A letter typed again puts the card back. An empty line sends what you have picked."),
            _("Whole moves are sent at once: lead 4C 9C, beat 4C:5C, take, pass."),
            describe.rules_in_force(self.view.rules),
        ]

    def words(self) -> Words:
        view, say = self.view, self._say
        known: Words = {
            words.HAND: self._hand,
            words.TABLE: lambda: say(*describe.table(view, self.narrator)),
            words.MEMORY: lambda: say(*describe.memory(view, self.narrator.names)),
            words.RULES: lambda: say(*describe.rules(view.rules)),
        }
        if draft := self.draft:
            known[words.BACK] = lambda: self._edit(draft.take_back())
            # The first clearing may only let go of a led card.
            known[words.CLEAR] = lambda: self._edit(draft.clear().clear())
            known[words.CHEAPEST] = self._cheapest
        return known

    def read(self, line: str) -> Move | None:
        """The move, once the line sends one. Raises `Refusal`, `IllegalMove` and `BadNotation`."""
        assert self.draft
        if isinstance(result := read_line(line, self.draft), Move):
            return result
        self._edit(result)
        return None

    def propose(self, move: Move) -> None:
        self.draft = draft_of(self.view, move)
        self._say(_("0 sends."))

    def _hand(self) -> None:
        if self.view.seat is None:
            raise Refusal(_("No hand is shown now."))
        self._say(*describe.hand(self.view))

    def _cheapest(self) -> None:
        if not isinstance(self.draft, AnswerDraft):
            raise Refusal(_("There is no challenge to answer: it is your lead."))
        self._edit(self.draft.cheapest())

    def _edit(self, draft: Draft) -> None:
        self.draft = draft
        self._say(describe.draft(draft))
