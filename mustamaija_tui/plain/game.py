"""A game in plain mode, and at a network table also the lobby before it.

The `Sitting` runs the game. Its `Scene` holds all that there is to tell at one moment.
"""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from mustamaija_tui.engine.view import View
from mustamaija_tui.plain import describe, prompts, words
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.conversation import Conversation, ToMenu, Vocabulary
from mustamaija_tui.plain.questions import confirm
from mustamaija_tui.plain.typed import is_whole_move, read_line
from mustamaija_tui.sitting.building import BUILDING
from mustamaija_tui.sitting.command import Action
from mustamaija_tui.sitting.manner import Manner
from mustamaija_tui.sitting.news import Departed, Drafted, News
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.scene import Result, Scene
from mustamaija_tui.sitting.sitting import Sitting
from mustamaija_tui.sitting.talk import Remark
from mustamaija_tui.storage.record import Record
from mustamaija_tui.table.updates import Moved, Notice, Reacted, Reset
from mustamaija_tui.text.cards import card_words
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.narration import Narrator

Reviewer = Callable[[Console, Record, Sequence[int]], Awaitable[None]]

_ADVICE_COMMANDS = ("hint", "judge", "solution")
_WHY_RESET = {
    "deal": N_("A new game."),
    "undo": N_("The move is taken back."),
    "redo": N_("The move is played again."),
}


def position_words(console: Console, view: View, narrator: Narrator) -> Vocabulary:
    """The command words that read out a position. Games and reviews both have them."""
    return {
        words.TABLE: lambda: console.say(*describe.table(view, narrator)),
        words.MEMORY: lambda: console.say(*describe.memory(view, narrator.names)),
        words.RULES: lambda: console.say(*describe.rules(view.rules)),
    }


class PlainTable(Conversation):
    """The conversation at a table. It reads out what is new in each scene, and only once."""

    def __init__(self, console: Console, sitting: Sitting, review: Reviewer | None = None) -> None:
        super().__init__(console)
        self.sitting = sitting
        sitting.adapt(Manner("words"), console)
        self.setting_told = False  # Whether trump and the missed moves have been read out.
        self.turn_told = False  # Whether the hand and challenge, or the result, have been read out.
        self._review = review
        self._departure = Departed()
        self._welcomed = False
        self._hand_shown = False
        self._draft_changed = False
        self._remark_told: Remark | None = None
        self._progress_told = ""

    @property
    def scene(self) -> Scene:
        return self.sitting.scene

    @property
    def position(self) -> Position:
        position = self.scene.position
        assert position, "there is always a position, except in a network table's lobby"
        return position

    async def sit(self) -> Departed:
        """Run the conversation until the player leaves the table, and return where they go next."""
        scene = self.scene
        if scene.gathering and not scene.position:  # This is a network table's lobby.
            self.say(*describe.gathering(scene.gathering))
            self.say(describe.rules_in_force(scene.gathering.rules), _("Type help at any time."))
        self.sitting.listen(self.hear)
        await self.hold_during(self.sitting.run())
        return self._departure

    # What is told.

    def hear(self, news: News) -> None:
        """Read out a piece of news, or mark what `announce` must read before the next prompt."""
        match news:
            # A local game's final notice is not read out here. The caller of `sit` reports it.
            case Notice(told, final=final) if not final or self.scene.gathering:
                self.say(told())
            case Moved(events):
                self.turn_told = False
                if self.setting_told:
                    self.say(*self.position.narrator(card_words).tell(*events))
                    self._tell_new_remark()
            case Reacted():
                self._tell_new_remark()
            case Reset(cause):
                self.setting_told = False
                self.turn_told = False
                self._tell_why_reset(cause)
            case Drafted():
                self._draft_changed = True
            case Departed(parting_words=parting_words):
                self._departure = news
                self.say_any(parting_words)
                self.finish()
            case _:
                self._tell_new_progress()
        self.changed.set()

    async def announce(self) -> None:
        """Read out trump, the missed moves and the player's turn, unless that has been done."""
        if not self.scene.position:
            return
        if not self.setting_told:
            self.tell_setting()
        if not self.turn_told:
            self.turn_told = True
            await self._tell_turn(self.scene)

    def tell_setting(self) -> None:
        """Read out trump and the moves that this player has missed.

        This is done at the start, after an undo, and when the next person takes the keyboard.
        """
        self.setting_told = True
        if not self._welcomed:
            self._welcomed = True
            self.welcome()
        position = self.position
        changing_players = position.curtain is not None
        if not changing_players and not self.scene.result:
            self.say(describe.trump(position.view))
            self._narrate_latest(describe.moves_missed(position.view))
            self._tell_new_remark()

    def welcome(self) -> None:
        """Introduce the table: its players, its rules and what is played for."""
        scene = self.scene
        if scene.gathering:
            self.say("")  # A blank line sets the game apart from the lobby's lines.
        self.say(describe.welcome(self.position.labels, self.position.view.rules))
        self.say_any(*scene.introduction, scene.goal, _("Type help at any time."))

    async def announce_end(self, result: Result) -> None:
        """Read out the game's result, the changes to ratings, and what can be typed next."""
        position = self.position
        self.say("", *describe.game_over(result, position))
        if result.record and result.record.deal is not None:
            self.say(_("This was deal number {n}.", n=result.record.deal))
        self.say_any(result.shared_line)
        await self.act(Action("look_up_news"))  # This adds the ratings and standings to the result.
        scene = self.scene
        full_result = scene.result or result
        for seat, change, suggestion in full_result.ratings:
            self.say(f"{position.names[seat]}: {change}. {suggestion}".strip())
        self.say_any(*full_result.standings)
        if scene.allows("next_level"):
            self.say(words.OF_COMMANDS["next_level"].explained())
        if result.record:
            self.say(words.REVIEW.explained())

    def tell_advice(self) -> None:
        if advice := self.scene.advice:
            self.say(*advice.sentences)

    def prompt(self) -> str | None:
        return prompts.at_the_table(self.scene)

    def instructions(self) -> Sequence[str]:
        position = self.scene.position
        return describe.all_ways_to_move(position.view.rules) if position else ()

    # What is typed.

    def words(self) -> Vocabulary:
        """The command words that can be typed now, each with the function that it calls."""
        scene = self.scene
        known: Vocabulary = {words.MENU: self._to_menu}
        if gathering := scene.gathering:
            known[words.SEATS] = lambda: self.say(*describe.gathering(gathering))
            known[words.RULES] = lambda: self.say(*describe.rules(gathering.rules))
        position = scene.position
        if not position:  # A network table's lobby has no game to ask about.
            if scene.allows("go_home"):
                known[words.OF_COMMANDS["go_home"]] = partial(self.act, Action("go_home"))
            return known
        known[words.HAND] = lambda: self.say(*describe.hand(position.view))
        known |= position_words(self.console, position.view, position.narrator(card_words))
        known[words.LAST] = self._repeat
        known[words.SCORE] = lambda: self.say(*describe.score(position))
        if self._review and scene.result and scene.result.record:
            record = scene.result.record
            known[words.REVIEW] = partial(self._review, self.console, record, position.seats)
        for name, word in words.OF_COMMANDS.items():
            if scene.allows(name):
                known[word] = partial(self.act, Action(name))
        return known

    async def obey(self, line: str) -> None:
        """Act on a typed line: an answer, a command, a move, or the choice to play again."""
        scene = self.scene
        reply = words.reply_in(line)
        command = words.command_in(line)
        # Any line answers the player's own question. Another player's needs a clear yes or no.
        if scene.question and (reply is not None or not scene.question.unbidden):
            await self.act(Action("yes" if reply else "no"))
        elif scene.poll and reply is not None:
            await self.act(Action("agree" if reply else "disagree"))
        elif _comes_too_early(scene, command):
            await self.too_early(line, scene.out_of_turn)
        elif command and (scene.draft or command not in BUILDING):
            # This command is not available now, or `words` would have handled it.
            # Trying it raises a refusal that tells the player why.
            # A word that edits a move, such as `back`, is tried only while a move is being built.
            await self.act(Action(command))
        elif self.position.curtain is not None:  # The keyboard is passing to the next player.
            await self._reveal_next_hand(line)
        elif scene.draft:
            await self.act(*read_line(line, scene.draft))
        elif scene.allows("tour"):  # A game of the tour has ended, and any line opens the map.
            await self.act(Action("tour"))
        elif reply is None:
            raise Refusal(_("Type yes for another game, or no to leave."))
        elif reply:
            await self.act(Action("again"))
        else:
            await self._decline_another_game()

    async def act(self, *actions: Action) -> None:
        """Carry out the actions of one typed line. Then read out the advice or the new draft."""
        draft_before = self.scene.draft
        self._draft_changed = False
        for action in actions:
            if remaining_work := self.sitting.act(action):
                await remaining_work
        draft = self.scene.draft
        if actions[-1].command in _ADVICE_COMMANDS:
            self.tell_advice()
            if draft and draft is not draft_before:  # The advice has picked the cards of a move.
                self.say(_("0 sends."))
        elif draft and self._draft_changed:
            self.say(describe.draft(draft))

    async def _decline_another_game(self) -> None:
        """Leave. A guest at a network table gives up their seat, so that nobody waits for them."""
        if self.scene.allows("go_home") and not self.scene.hosting:
            await self.act(Action("go_home"), Action("yes"))
        self.finish()

    async def _tell_turn(self, scene: Scene) -> None:
        """Read out the player's turn, or the result if the game is over.

        If the keyboard is about to pass to another person, scroll the last hand out of sight
        instead.
        """
        position = self.position
        if position.curtain is not None and self._hand_shown:
            self._hand_shown = False
            self.console.scroll_away()
        elif scene.draft:
            self._hand_shown = True
            if scene.gathering:
                self.console.ring()
            self.say(*describe.turn(position.view, position.narrator(card_words)))
            if scene.automatic:
                self.say(scene.status)
        elif scene.result:
            await self.announce_end(scene.result)

    def _tell_why_reset(self, cause: str | None) -> None:
        """Say why the position jumped: a new deal, an undo or a redo."""
        if not (cause and self._welcomed):
            return
        if cause == "undo" and self.scene.gathering:  # A network table announces an undo itself.
            return
        if cause == "deal":
            self.say("")
        self.say(_(_WHY_RESET[cause]))

    def _tell_new_remark(self) -> None:
        """Read out the latest thing that a player has said, unless it has been read already."""
        position = self.position
        remark = position.remark
        if remark and remark != self._remark_told:
            name = position.names[remark.seat]
            self.say(_('{name}: "{remark}"', name=name, remark=remark.text))
        self._remark_told = remark

    def _tell_new_progress(self) -> None:
        """Tell how far working out the ratings has come after a game, if that has changed."""
        result = self.scene.result
        if result and result.progress != self._progress_told:
            self._progress_told = result.progress
            self.say_any(result.progress)

    def _repeat(self) -> None:
        """Read out the moves from this player's last one on, and at least the latest two."""
        view = self.position.view
        if not view.history:
            raise Refusal(_("No move has been made yet."))
        self._narrate_latest(max(2, describe.moves_missed(view) + 1))

    def _narrate_latest(self, moves: int) -> None:
        """Read out this many of the latest moves, or all of them if there are fewer."""
        position = self.position
        if moves := min(moves, len(position.view.history)):
            self.say(*position.narrator(card_words).tell(*position.recent(moves)))

    async def _reveal_next_hand(self, line: str) -> None:
        """Show the next player's cards when they press Enter.

        A whole move is accepted instead of Enter, and is played. This lets moves be piped in.
        """
        if line and not is_whole_move(line):
            raise Refusal(_("Press Enter alone to see the cards, or type help."))
        await self.act(Action("show_cards"))
        if line and (draft := self.scene.draft):
            self.tell_setting()
            await self.act(*read_line(line, draft))

    async def _to_menu(self) -> None:
        """Go to the menu, after asking for confirmation if leaving affects other people."""
        question = self.scene.leaving.question
        if not question or await confirm(self.console, question):
            raise ToMenu


def _comes_too_early(scene: Scene, command: str | None) -> bool:
    """Whether a typed line needs the player's turn, while a network table waits for others.

    `command` is None if the line is not a command, and so is probably a move.
    """
    needs_the_turn = command is None or command in BUILDING or command in _ADVICE_COMMANDS
    waiting = not (scene.draft or scene.allows("again"))
    at_network_table = bool(scene.gathering)
    return at_network_table and waiting and needs_the_turn
