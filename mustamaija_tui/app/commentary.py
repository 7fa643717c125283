"""What a guest in a browser is told as the game goes on: a log, a note and spoken sentences."""

from collections.abc import Sequence
from functools import partial

from mustamaija_tui.app.visit_scene import LogEntry, VisitLog
from mustamaija_tui.engine.events import Events
from mustamaija_tui.sitting.guidance import draft_guidance
from mustamaija_tui.sitting.news import Drafted, News
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.scene import Scene
from mustamaija_tui.sitting.situation import Moment, moments
from mustamaija_tui.sitting.talk import Remark
from mustamaija_tui.storage.record import Player
from mustamaija_tui.table.updates import Moved, Notice, Reacted, Reset, Words
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import player_names


class Commentary:
    """Turns news from the table into the log, the guidance line and a screen reader's speech.

    Texts are kept as functions, so that they are translated only when they are shown.
    """

    def __init__(self) -> None:
        self.moments: tuple[Moment, ...] = ()
        self.log = VisitLog()
        self._note: Words | None = None
        # The rest keeps track of what the screen reader has been given and what it has not.
        self._unsaid: list[Words] = []
        self._turn_is_unsaid = False
        self._said_question: int | None = None  # The number of the question that was last read.
        self._said_advice = ""

    def hear(self, news: News, place: Place) -> None:
        """Take in one piece of news: update the log, and queue sentences for the screen reader."""
        match news:
            case Notice(words):
                self.say(words)
                self._add_to_log(words)
            case Moved(events):
                self.moments = tuple(moments(events, place.view))
                self._add_to_log(*events)
                players = place.client.players
                self._unsaid.append(partial(_tell_move, events, players, place.you))
            case Reset(cause):
                self.moments = ()
                if cause == "deal":
                    # On a shared phone, the last game's moves may still be waiting to be read.
                    self._unsaid = []
                if cause != "undo":  # Moves that are taken back stay in the log.
                    self.log = VisitLog(self.log.edition + 1, place.log)
            case Reacted() if place.talk.remark:
                self._unsaid.append(partial(_tell_remark, place.talk.remark, place.client.players))
            case Drafted() if place.draft:
                self._unsaid.append(partial(draft_guidance, place.draft))
        if isinstance(news, Moved | Reset):
            self.drop_note()
            self._turn_is_unsaid = True

    def say(self, note: Words) -> None:
        """Show a note in place of the guidance, until the next tap or move."""
        self._note = note
        self._unsaid.append(note)

    def drop_note(self) -> None:
        self._note = None

    def guidance(self, scene: Scene | None) -> str:
        """The text for the page's guidance line, which has room for only one message.

        In order of priority, it is an open question, the latest note, the coach's advice, the
        status, or what to do next. A note is followed by any countdown, so that the countdown stays
        in sight.
        """
        note = self._note() if self._note else ""
        if not scene:
            return note
        if scene.question:
            return scene.question.text
        if note and note not in scene.status:
            return f"{note} {scene.wait}"
        if scene.result and scene.allows("again") and not scene.way_on:
            # The status would only say who lost, which the result already shows.
            return scene.wait
        if scene.advice:
            return scene.advice.text
        return scene.status or scene.guidance

    def take_speech(self, scene: Scene | None) -> tuple[str, ...]:
        """Return the sentences that a screen reader has not been given yet, and forget them."""
        sentences = [words() for words in self._unsaid]
        self._unsaid = []
        if scene:
            sentences += self._take_unsaid_from(scene)
        without_repeats = dict.fromkeys(sentences)
        return tuple(sentence for sentence in without_repeats if sentence)

    def _take_unsaid_from(self, scene: Scene) -> list[str]:
        """Sentences for the player's turn, the question and the advice. Each is given only once."""
        sentences = []
        if self._turn_is_unsaid and scene.draft:
            sentences += [f"{scene.prompt}.", scene.guidance]
        self._turn_is_unsaid = False

        question = scene.question or scene.poll
        if question and question.number != self._said_question:
            sentences.append(question.text)
        self._said_question = question.number if question else None

        advice = scene.advice.text if scene.advice else ""
        if advice != self._said_advice:
            sentences.append(advice)
        self._said_advice = advice
        return sentences

    def _add_to_log(self, *entries: LogEntry) -> None:
        self.log = self.log._replace(entries=self.log.entries + entries)


def _tell_move(events: Events, players: Sequence[Player], you: int | None) -> str:
    narrator = Narrator(player_names(players), you)
    return " ".join(narrator.tell(*events))


def _tell_remark(remark: Remark, players: Sequence[Player]) -> str:
    return f"{player_names(players)[remark.seat]}: {remark.text}"
