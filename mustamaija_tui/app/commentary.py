"""The running commentary of a visit: its log, its latest note, and what a screen reader says."""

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
    """Collects a place's news. Texts are kept as functions, and translated only when shown."""

    def __init__(self) -> None:
        self.moments: tuple[Moment, ...] = ()
        self.log = VisitLog()
        self._note: Words | None = None
        self._unsaid: list[Words] = []
        self._turn_is_unsaid = False
        self._said_question: int | None = None  # Its number.
        self._said_advice = ""

    def hear(self, news: News, place: Place) -> None:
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
                if cause != "undo":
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
        """The text for the guidance line: a question, a note, advice, the status or what to do.

        A countdown is appended to a note, so that it stays in sight.
        """
        note = self._note() if self._note else ""
        if not scene:
            return note
        if scene.question:
            return scene.question.text
        if note and note not in scene.status:
            return f"{note} {scene.wait}"
        if scene.result and scene.allows("again") and not scene.way_on:
            return scene.wait  # The result already says who lost.
        if scene.advice:
            return scene.advice.text
        return scene.status or scene.guidance

    def take_speech(self, scene: Scene | None) -> tuple[str, ...]:
        """Return the sentences that a screen reader has not been given yet, and forget them."""
        sentences = [words() for words in self._unsaid]
        self._unsaid = []
        if scene:
            sentences += self._take_news_of(scene)
        without_repeats = dict.fromkeys(sentences)
        return tuple(sentence for sentence in without_repeats if sentence)

    def _take_news_of(self, scene: Scene) -> list[str]:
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
