"""The lessons and themes of lessons.toml, and how far the player has come.

A lesson is one move at a real table. The learner has seat 0, and hearts are trump.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random

from mustamaija_tui.coach.chances import same_move
from mustamaija_tui.engine.cards import DECK, Suit, without
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.notation import parse_card, parse_cards, parse_move
from mustamaija_tui.engine.rules import Rules, default_rules
from mustamaija_tui.storage.people import Person
from mustamaija_tui.storage.progress import mark_solved, read_solved
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.text.cards import Namer, card_list, card_sign
from mustamaija_tui.text.language import N_, _

CONTENT = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8"))
KEYS = ("send", "help", "hint")
TURNED = parse_card("7H")
_CARD_SIGNS = re.compile(r"[♣♦♥♠]\w+(?: [♣♦♥♠]\w+)*")
_CLASSMATES = (N_("Teacher"), N_("Pupil"), N_("Visitor"))


@dataclass(frozen=True)
class Lesson:
    """A position with one move to find, and what the coach says about it."""

    id: str
    title: str
    task: str  # Said before the move.
    wrong: str  # Said after a wrong move.
    done: str  # Said after a right move.
    hands: str  # The seats' hands, separated by slashes.
    wanted: str  # The right moves, separated by semicolons. Any of them will do.
    tempting: str = ""  # The bad move that the lesson warns of. Tests check that the coach agrees.
    led: str = ""  # The challenge that the last seat has led, if any.
    reply: str = ""  # The moves that the other seats make after the right one.
    pile: int = len(DECK)  # How many cards lie face down. By default, all the rest do.
    # These follow `task` and `done`, and tell which keys to use. In them, a command's id in braces
    # stands for its key.
    how: str = ""
    done_how: str = ""

    @property
    def game(self) -> Game:
        """The game at the moment when the learner is to move.

        The cards that the lesson does not place go into the pile, in a fixed random order.
        """
        hands = [parse_cards(hand) for hand in self.hands.split("/")]
        hands[-1] += parse_cards(self.led)  # The last seat starts with the cards that it leads.
        held = [card for hand in hands for card in hand]
        rest = without(DECK, [TURNED, *held])
        rng = Random(0)
        shuffled = sorted(rest, key=lambda _card: rng.random())
        stock = tuple(shuffled[: self.pile])
        turned = TURNED if stock else None
        leader = len(hands) - 1 if self.led else 0
        # As in the default rules of real games, passing is allowed only in a duel.
        rules = Rules(passing=default_rules(len(hands)).passing)
        game = Game(rules, Start(tuple(hands), stock, turned, Suit.HEARTS, leader))
        return game.play(parse_move(f"lead {self.led}")) if self.led else game

    @property
    def _classmates(self) -> tuple[str, ...]:
        """The untranslated names of the other seats."""
        other_seats = len(self.hands.split("/")) - 1
        return _CLASSMATES[:other_seats]

    @property
    def record(self) -> Record:
        """The game with a person in every seat, so that no computer moves by itself."""
        names = ["Learner", *self._classmates]
        return Record(self.game, tuple(map(Player, names)))

    @property
    def names(self) -> list[str]:
        return [_("You"), *map(_, self._classmates)]

    @property
    def right_moves(self) -> tuple[Move, ...]:
        return _moves(self.wanted)

    @property
    def replies(self) -> tuple[Move, ...]:
        return _moves(self.reply)

    def accepts(self, move: Move) -> bool:
        """Whether the move is one of the lesson's right moves."""
        return any(same_move(move, right) for right in self.right_moves)

    def heading(self) -> str:
        return _(self.title)

    def instruction(self, keys: Mapping[str, str] | None = None, name: Namer = card_sign) -> str:
        """The task in words. With `keys`, it also says which keys to press.

        `keys` maps each command in `KEYS` to its key.
        """
        return _lesson_text(self.task, self.how, keys, name)

    def correction(self, name: Namer = card_sign) -> str:
        """What the coach says after a wrong move."""
        return _lesson_text(self.wrong, how="", keys=None, name=name)

    def conclusion(self, keys: Mapping[str, str] | None = None, name: Namer = card_sign) -> str:
        """What the coach says after a right move."""
        return _lesson_text(self.done, self.done_how, keys, name)


@dataclass(frozen=True, slots=True)
class Course:
    """Lessons that are taken in order."""

    title: str
    lessons: tuple[Lesson, ...]

    def name(self) -> str:
        return _(self.title)

    def heading(self, lesson: Lesson) -> str:
        number = self.lessons.index(lesson) + 1
        return _("Lesson {n} of {total}", n=number, total=len(self.lessons))

    def after(self, lesson: Lesson) -> Lesson | None:
        """The lesson that follows this one, or None after the last."""
        later = self.lessons[self.lessons.index(lesson) + 1 :]
        return later[0] if later else None


TUTORIAL_COURSE = Course(N_("Tutorial"), tuple(Lesson(**each) for each in CONTENT["tutorial"]))
STRATEGY_COURSE = Course(N_("Strategy"), tuple(Lesson(**each) for each in CONTENT["strategy"]))
COURSES = (TUTORIAL_COURSE, STRATEGY_COURSE)
LESSONS = {lesson.id: lesson for course in COURSES for lesson in course.lessons}


@dataclass(frozen=True, slots=True)
class Theme:
    """A topic of strategy, such as trumps. The coach's reasons and mistakes are sorted by theme."""

    id: str

    @property
    def lesson(self) -> Lesson:
        return LESSONS[CONTENT["themes"][self.id]["lesson"]]

    def name(self) -> str:
        return _(CONTENT["themes"][self.id]["title"])

    def habit(self) -> str:
        """A few words for making this kind of mistake often."""
        return _(CONTENT["themes"][self.id]["habit"])

    def tip(self) -> str:
        return _(CONTENT["themes"][self.id]["tip"])


THEMES = {id: Theme(id) for id in CONTENT["themes"]}


def course_of(lesson: Lesson) -> Course:
    return next(course for course in COURSES if lesson in course.lessons)


def learned_lessons(person: Person) -> frozenset[Lesson]:
    solved = read_solved(person).done
    return frozenset(each for each in LESSONS.values() if f"lesson-{each.id}" in solved)


def mark_learned(person: Person, lesson: Lesson) -> None:
    """Store that the lesson is done. Raises `Refusal` if that cannot be saved."""
    mark_solved(person, f"lesson-{lesson.id}")


def _moves(written: str) -> tuple[Move, ...]:
    """The moves in a text that has them in the game's notation, separated by semicolons."""
    return tuple(parse_move(move) for move in written.split(";") if move)


def _lesson_text(text: str, how: str, keys: Mapping[str, str] | None, name: Namer) -> str:
    """A lesson's text, translated and ready to show.

    If there are `keys`, the sentence `how` is added with the keys filled in. Card signs in the
    text, such as ♠Q, are rewritten with `name`.
    """
    told = f"{_(text)} {_(how, **keys)}" if how and keys else _(text)
    return _CARD_SIGNS.sub(lambda signs: card_list(parse_cards(signs[0]), name), told)
