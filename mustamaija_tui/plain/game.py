"""A game as a conversation: tell what happened, ask, and do what was typed."""

from contextlib import suppress

from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.notation import after_verb
from mustamaija_tui.plain import describe
from mustamaija_tui.plain.console import LONGEST_LINE, Left, ask, say, scroll_away
from mustamaija_tui.plain.help import help_lines, rules_lines
from mustamaija_tui.plain.typed import read_line
from mustamaija_tui.plain.words import command_in, reply_in
from mustamaija_tui.table.client import LocalClient
from mustamaija_tui.table.drafts import AnswerDraft, Draft, draft_for, draft_of
from mustamaija_tui.table.updates import Moved, Notice, Update
from mustamaija_tui.text.cards import card_words, move_text
from mustamaija_tui.text.errors import Refusal, explain
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator


def play_plain(client: LocalClient, *, hints: bool = True) -> None:
    """Play until the player quits or the input ends. Raises `Refusal` if a bot fails."""
    try:
        _Conversation(client, hints).hold()
    finally:
        client.table.close()


class _Conversation:
    def __init__(self, client: LocalClient, hints: bool) -> None:
        self._client, self._table = client, client.table
        self._hints = hints and client.allows_hints
        self._shared = len(client.seats) > 1
        self._draft: Draft | None = None
        self._announced = False
        self._hand_shown = False
        client.listener = self._hear

    def hold(self) -> None:
        say(describe.welcome(self._table.record, self._client.names), _("Type help at any time."))
        self._table.open()
        self._set_scene()
        with suppress(Left):
            while True:
                if self._table.computer_to_move:
                    self._table.play(self._table.game.state.to_move, self._table.thinker()())
                else:
                    self._converse()
        if self._table.game.over or not self._table.saved:
            say(_("Goodbye."))
        else:
            say(_("The game is saved. To continue it: mustamaija resume --plain"))

    def _hear(self, update: Update) -> None:
        if isinstance(update, Notice):
            say(update.message)
            return
        self._draft, self._announced = draft_for(self._client.view), False
        if isinstance(update, Moved):
            self._narrate(update.events)

    def _narrate(self, events: Events) -> None:
        """People who share the keyboard are called by name, since "you" would be unclear."""
        you = None if self._shared else self._client.viewer
        narrator = Narrator(self._client.names, you, card_words)
        say(*(line for event in events for line in narrator.tell(event)))

    def _set_scene(self) -> None:
        """After the start, undo or a change of player: trump, and what this player has missed."""
        view = self._client.view
        self._draft = draft_for(view)
        if self._client.curtain is None and view.phase != "over":
            say(describe.trump(view))
            self._narrate(describe.latest_moves(self._client.events, describe.moves_missed(view)))

    def _converse(self) -> None:
        if not self._announced:
            self._announced = True
            self._announce()
        try:
            line = ask(self._prompt())
            if len(line) > LONGEST_LINE:
                raise Refusal(_("That line is too long."))
            self._obey(line.lstrip("\ufeff").strip())
        except (IllegalMove, BadNotation) as error:
            say(explain(error, card_words))
        except Refusal as refusal:
            say(str(refusal))

    def _announce(self) -> None:
        view, names = self._client.view, self._client.names
        if self._client.curtain is not None:
            if self._hand_shown:
                scroll_away()
            self._hand_shown = False
        elif record := self._client.finished_record:
            say("", *describe.game_over(record, names))
        else:
            self._hand_shown = True
            say("", describe.counts(view, names), *describe.hand(view), *describe.challenge(view))

    def _prompt(self) -> str:
        view, names = self._client.view, self._client.names
        if self._client.curtain is not None:
            name = names[self._client.curtain]
            return _("{name} is next. Press Enter when nobody else can see or hear.", name=name)
        if view.to_move is None:
            return _("Play again? Yes or no:")
        prompt = _("Your challenge:") if view.phase == "lead" else _("Your answer:")
        return f"{names[view.to_move]}. {prompt}" if self._shared else prompt

    def _obey(self, line: str) -> None:
        if command := command_in(line):
            self._command(command)
        elif self._client.curtain is not None:
            self._lift_curtain(line)
        elif self._draft is None:
            self._play_again(reply_in(line))
        elif isinstance(result := read_line(line, self._draft), Move):
            self._client.send(result)
        else:
            self._edit(result)

    def _lift_curtain(self, line: str) -> None:
        """A whole move lifts it too, so that a list of moves can be piped in."""
        if line and after_verb(line) is None:
            raise Refusal(_("Press Enter alone to see the cards, or type help."))
        self._client.lift_curtain()
        self._set_scene()
        if line:
            self._obey(line)

    def _play_again(self, reply: bool | None) -> None:
        if reply is None:
            raise Refusal(_("Type yes for another game, or no to leave."))
        if not reply:
            raise Left
        say("", _("A new game."))
        self._client.play_again()
        self._set_scene()

    def _command(self, command: str) -> None:
        client, view = self._client, self._client.view
        match command:
            case "help":
                say(*help_lines(view.rules, self._hints))
            case "rules":
                say(*rules_lines(view.rules))
            case "hand" if view.seat is None:
                raise Refusal(_("No hand is shown now."))
            case "hand":
                say(*describe.hand(view))
            case "table":
                say(*describe.table(view, client.names))
            case "last" if not view.history:
                raise Refusal(_("No move has been made yet."))
            case "last":
                count = max(2, describe.moves_missed(view) + 1)
                self._narrate(describe.latest_moves(client.events, count))
            case "score":
                say(*describe.score(client.score, client.names))
            case "undo":
                self._undo()
            case "redo":
                client.redo()
                say(_("The move is played again."))
                self._set_scene()
            case "quit":
                raise Left
            case _:
                self._draft_command(command)

    def _draft_command(self, command: str) -> None:
        draft = self._draft
        if draft is None:
            raise Refusal(_("That works only on your turn."))
        if command == "hint":
            self._hint(draft)
        elif command == "back":
            self._edit(draft.take_back())
        elif command == "clear":
            self._edit(draft.clear().clear())  # The first may only let go of a led card.
        elif isinstance(draft, AnswerDraft):
            self._edit(draft.cheapest())
        else:
            raise Refusal(_("There is no challenge to answer: it is your lead."))

    def _edit(self, draft: Draft) -> None:
        self._draft = draft
        say(describe.draft(draft))

    def _hint(self, draft: Draft) -> None:
        if not self._hints:
            raise Refusal(_("Hints are turned off in the settings."))

        from mustamaija_tui.coach.hints import hint

        self._client.note_hint()
        advice = hint(draft.view, name=card_words)
        self._draft = draft_of(draft.view, advice.move)
        move = move_text(advice.move, card_words)
        say(_("Hint: {move}. Why: {reason}.", move=move, reason=advice.reason))
        say(_("0 sends."))

    def _undo(self) -> None:
        self._client.check_undo()
        if self._shared and not reply_in(
            ask(_("Take back the last move? All must agree. Yes or no:"))
        ):
            raise Refusal(_("The move stands."))
        self._client.undo()
        say(_("The move is taken back."))
        self._set_scene()
