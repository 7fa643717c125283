"""The review of a finished game as plain texts, which the web page shows all at once."""

from typing import NamedTuple

from mustamaija_tui.app.story import Story
from mustamaija_tui.coach.counting import known_hand, rivals
from mustamaija_tui.coach.judgement import Judgement
from mustamaija_tui.coach.puzzles import verdict_on_try
from mustamaija_tui.coach.wording import capitalised
from mustamaija_tui.engine.game import Step
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.cards import card_list, move_text, suit_name
from mustamaija_tui.text.language import _, ngettext, percent
from mustamaija_tui.text.narration import Narrator


class ToldMove(NamedTuple):
    """A move in words, and the seat that made it."""

    seat: int
    text: str


class Sequel(NamedTuple):
    """The moves that followed a bad move, or those that would have followed the better one."""

    title: str
    moves: tuple[ToldMove, ...]


class Try(NamedTuple):
    """A move that the reader may try at a turning point, and what the coach then says."""

    move: str
    verdict: str


class ToldPoint(NamedTuple):
    """A turning point in words."""

    number: int  # Of the move, counting from 1.
    heading: str
    position: tuple[str, ...]  # What the player could see.
    question: str
    tries: tuple[Try, ...]
    answer: str
    evidence: str
    sequels: tuple[Sequel, ...]  # Empty for a good move.


class Recap(NamedTuple):
    """One player's game: how it went, its turning points, and every move."""

    opening: str
    # The chance between equals at the deal and after each move. Empty if the player never moved.
    chances: tuple[float, ...]
    points: tuple[ToldPoint, ...]
    summary: str
    moves: tuple[ToldMove, ...]
    habits: tuple[str, ...]  # Empty until they have been found.


def recap_of(story: Story) -> Recap:
    """Put the whole story into words. Call its `find_points` and `illustrate` first."""
    review = story.review
    points = []
    for index in range(len(story.points)):
        story.go_to(index)
        points.append(_tell_point(story))
    steps = review.record.game.steps
    return Recap(
        opening=" ".join(story.opening()),
        chances=tuple(chance for chance in review.chances() if chance is not None),
        points=tuple(points),
        summary=f"{review.names[review.subject]}: {review.analysis.summary(review.subject)}.",
        moves=tuple(_tell_real_move(story, number) for number in range(1, len(steps) + 1)),
        habits=tuple(review.habit_sentences()),
    )


def _tell_point(story: Story) -> ToldPoint:
    """The story's current turning point, put into words."""
    point = story.point
    assert point
    sequels = (
        Sequel(line.title, tuple(_tell_move(story, step) for step in line.steps))
        for line in story.review.lines()
    )
    return ToldPoint(
        number=point.index + 1,
        heading=story.heading(),
        position=_tell_position(story.view, story.review.names),
        question=story.question(),
        tries=_tries(point),
        answer=story.answer(),
        evidence=" ".join(story.evidence()),
        sequels=tuple(sequels),
    )


def _tell_position(view: View, names: list[str]) -> tuple[str, ...]:
    """The lines that tell what the player to move could see."""
    trump = suit_name(view.trump) if view.trump else "?"
    lines = [
        f"{_('Your hand')}: {card_list(view.hand)}",
        f"{_('Trump')}: {trump}. {_('Pile')}: {view.left_to_draw}.",
    ]
    for seat in rivals(view):
        size = ngettext("{n} card", "{n} cards", view.hand_sizes[seat])
        known = known_hand(view, seat)
        if known:
            size = _("{size}, known: {cards}", size=size, cards=card_list(known))
        lines.append(f"{names[seat]}: {size}")
    if view.table:
        lines.append(_("To be beaten: {cards}", cards=card_list(view.table)))
    return tuple(lines)


def _tries(point: Judgement) -> tuple[Try, ...]:
    """The moves that the reader may try at a turning point, each with the coach's reply.

    They are sorted by their cards, so that the order does not give the best one away.
    """
    better = point.why.this
    worse = point.why.that
    assert worse
    worse_was_played = not point.grade.approved
    tries = []
    for choice in sorted(point.choices, key=lambda choice: sorted(choice.move.cards)):
        verdict = verdict_on_try(choice, better, worse, worse_was_played)
        tries.append(Try(capitalised(move_text(choice.move)), _(verdict.words)))
    return tuple(tries)


def _tell_real_move(story: Story, number: int) -> ToldMove:
    """The game's move with this number, in words. The first move is number 1.

    A move by the player under review is followed by its grade and their chance of escaping. If it
    was a bad move, the explanation follows too.
    """
    review = story.review
    told = _tell_move(story, review.record.game.steps[number - 1])
    note = review.stand_in_note(number)
    judged = review.judgement(number)
    if judged and judged.seat == review.subject:
        note = f"{judged.label()} ({percent(judged.played.worth)})."
        if not judged.grade.approved:
            note = f"{judged.label()} ({judged.change()}). {judged.explanation()}"
    return told._replace(text=f"{told.text} {note}".strip())


def _tell_move(story: Story, step: Step) -> ToldMove:
    """A move in words. Every player is called by name, and none is called "you"."""
    narrator = Narrator(story.review.names, you=None)
    return ToldMove(step.turn.seat, " ".join(narrator.tell(step.events[0])))
