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
from mustamaija_tui.engine.rules import Rules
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
    """`hands` are separated by slashes. If a challenge is `led`, the last seat has led it.

    Any of the `wanted` moves is right, and the other seats then make the `reply`, move by move.
    `tempting` is the move that the lesson warns of: only the tests read it, to hold that the coach
    agrees. `how` and `done_how` tell which keys to use: in them, a command's id in braces stands
    for its key. `pile` counts the face-down cards, which are all the rest by default.
    """

    id: str
    title: str
    task: str
    wrong: str
    done: str
    hands: str
    wanted: str
    tempting: str = ""
    led: str = ""
    reply: str = ""
    pile: int = len(DECK)
    how: str = ""
    done_how: str = ""

    @property
    def game(self) -> Game:
        *hands, last = map(parse_cards, self.hands.split("/"))
        hands.append(last + parse_cards(self.led))
        rest = without(DECK, (TURNED, *(card for hand in hands for card in hand)))
        rng = Random(0)
        stock = tuple(sorted(rest, key=lambda _card: rng.random()))[: self.pile]
        leader = len(hands) - 1 if self.led else 0
        game = Game(
            Rules(), Start(tuple(hands), stock, TURNED if stock else None, Suit.HEARTS, leader)
        )
        return game.play(parse_move(f"lead {self.led}")) if self.led else game

    @property
    def record(self) -> Record:
        """Every seat is a person's, so that no computer moves by itself."""
        names = ["Learner", *_CLASSMATES[: self.hands.count("/")]]
        return Record(self.game, tuple(map(Player, names)))

    @property
    def names(self) -> list[str]:
        return [_("You"), *map(_, _CLASSMATES[: self.hands.count("/")])]

    @property
    def right_moves(self) -> tuple[Move, ...]:
        return _moves(self.wanted)

    @property
    def replies(self) -> tuple[Move, ...]:
        return _moves(self.reply)

    def accepts(self, move: Move) -> bool:
        return any(same_move(move, right) for right in self.right_moves)

    def heading(self) -> str:
        return _(self.title)

    def instruction(self, keys: Mapping[str, str] | None = None, name: Namer = card_sign) -> str:
        """`keys` has the key of each command in `KEYS`. Without it, no keys are mentioned."""
        return _told(self.task, self.how, keys, name)

    def correction(self, name: Namer = card_sign) -> str:
        return _told(self.wrong, "", None, name)

    def conclusion(self, keys: Mapping[str, str] | None = None, name: Namer = card_sign) -> str:
        return _told(self.done, self.done_how, keys, name)


@dataclass(frozen=True, slots=True)
class Course:
    title: str
    lessons: tuple[Lesson, ...]

    def name(self) -> str:
        return _(self.title)

    def heading(self, lesson: Lesson) -> str:
        number = self.lessons.index(lesson) + 1
        return _("Lesson {n} of {total}", n=number, total=len(self.lessons))

    def after(self, lesson: Lesson) -> Lesson | None:
        return next(iter(self.lessons[self.lessons.index(lesson) + 1 :]), None)

    def first_to_learn(self) -> Lesson:
        """The first that is not yet learned, or the very first."""
        learned = learned_lessons()
        return next((each for each in self.lessons if each not in learned), self.lessons[0])


TUTORIAL_COURSE = Course(N_("Tutorial"), tuple(Lesson(**each) for each in CONTENT["tutorial"]))
STRATEGY_COURSE = Course(N_("Strategy"), tuple(Lesson(**each) for each in CONTENT["strategy"]))
COURSES = (TUTORIAL_COURSE, STRATEGY_COURSE)
LESSONS = {lesson.id: lesson for course in COURSES for lesson in course.lessons}


@dataclass(frozen=True, slots=True)
class Theme:
    """What a reason is about, which is also the kind of mistake that it exposes."""

    id: str

    @property
    def lesson(self) -> Lesson:
        return LESSONS[CONTENT["themes"][self.id]["lesson"]]

    def name(self) -> str:
        return _(CONTENT["themes"][self.id]["title"])

    def habit(self) -> str:
        return _(CONTENT["themes"][self.id]["habit"])

    def tip(self) -> str:
        return _(CONTENT["themes"][self.id]["tip"])


THEMES = {id: Theme(id) for id in CONTENT["themes"]}


def course_of(lesson: Lesson) -> Course:
    return next(course for course in COURSES if lesson in course.lessons)


def learned_lessons() -> frozenset[Lesson]:
    solved = read_solved().done
    return frozenset(each for each in LESSONS.values() if f"lesson-{each.id}" in solved)


def mark_learned(lesson: Lesson) -> None:
    """Raises `Refusal`."""
    mark_solved(f"lesson-{lesson.id}")


def _moves(written: str) -> tuple[Move, ...]:
    return tuple(parse_move(move) for move in written.split(";") if move)


def _told(text: str, how: str, keys: Mapping[str, str] | None, name: Namer) -> str:
    told = f"{_(text)} {_(how, **keys)}" if how and keys else _(text)
    return _CARD_SIGNS.sub(lambda signs: card_list(parse_cards(signs[0]), name), told)
