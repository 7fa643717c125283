"""The tutorial and the strategy lessons."""

from mustamaija_tui.coach.lesson import Lesson
from mustamaija_tui.coach.lessons import Course, learned_lessons, mark_learned
from mustamaija_tui.engine.events import seen_by
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.plain import describe
from mustamaija_tui.plain.console import Console
from mustamaija_tui.plain.exercise import Exercise
from mustamaija_tui.plain.questions import choose, pause
from mustamaija_tui.plain.seat import Seat
from mustamaija_tui.text.cards import card_words, move_text
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


async def take_course(console: Console, course: Course) -> None:
    learned = learned_lessons().intersection(course.lessons)
    lesson: Lesson | None = course.first_to_learn()
    if learned:  # A newcomer has nothing to choose.
        labels = {
            each: _("{lesson} (done)", lesson=each.heading()) if each in learned else each.heading()
            for each in course.lessons
        }
        lesson = await choose(console, course.name(), labels, lesson)
    explained: set[str] = set()
    while lesson:
        console.say("", f"{course.heading(lesson)}: {lesson.heading()}.")
        await _teach(console, lesson, explained)
        lesson = course.after(lesson)


async def _teach(console: Console, lesson: Lesson, explained: set[str]) -> None:
    """How to type a lead and an answer is told once each, and noted in `explained`."""

    def accepts(move: Move) -> bool:
        if not lesson.accepts(move):
            raise Refusal(lesson.correction(card_words))
        return True

    def reveal() -> Move:
        console.say(_("Solution: {move}.", move=move_text(lesson.right_moves[0], card_words)))
        return lesson.right_moves[0]

    game = lesson.game
    seat = Seat(console, game.view(0), lesson.names, 0)
    how = {describe.how_to_move(seat.view.phase == "lead")} - explained
    explained |= how
    console.say(describe.trump(seat.view))
    task = [lesson.instruction(None, card_words), *how]
    if move := await Exercise(console, seat, task, accepts, reveal).found():
        for step in game.play_all((move, *lesson.replies)).steps[len(game.steps) :]:
            seat.narrate(seen_by(step.events, 0))
        console.say(lesson.conclusion(None, card_words))
        try:
            mark_learned(lesson)
        except Refusal as refusal:
            console.say(str(refusal))
        await pause(console)
