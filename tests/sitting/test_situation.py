import pytest

from mustamaija_tui.engine.events import Answered
from mustamaija_tui.sitting import situation
from mustamaija_tui.sitting.drafts import draft_for
from mustamaija_tui.sitting.guidance import sending_question
from mustamaija_tui.text.narration import Narrator
from tests.positions import position, random_game

FOUR = "2C 3C QS / 5C 6D / 7D 8D / 9D"
NARRATOR = Narrator("ABCD", 0)


@pytest.mark.parametrize(
    ("moves", "facing", "states"),
    [
        ([], (0, 1), ["leads", "", "", ""]),
        (["lead 2C 3C"], (0, 1), ["led 2", "answers", "", ""]),
        (["lead 2C 3C", "beat 2C:5C"], (2, 3), ["led 2", "took 1 skipped", "leads", ""]),
        (["lead 2C", "beat 2C:5C"], (1, 2), ["led 1", "beat 1 leads", "", ""]),
        (
            ["lead 2C", "take", "lead 7D", "beat 7D:9D"],
            (0, 1),
            ["led 1 leads", "took 1", "led 1", "out, 1st"],
        ),
    ],
)
def test_who_leads_to_whom_and_what_each_last_did(moves, facing, states):
    view = position(FOUR, *moves).view(None)
    assert situation.facing_text(view, Narrator("0123", None)) == "{} leads to {}.".format(*facing)
    assert [f"{seat.deed} {seat.status}".strip() for seat in situation.seat_states(view)] == states


def test_maija_is_known_only_once_everyone_has_seen_her_taken():
    game = position(FOUR, "lead QS", "take")
    assert not any(seat.maija for seat in situation.seat_states(game.after(0).view(0)))
    assert [seat.maija for seat in situation.seat_states(game.view(2))] == [0, 1, 0, 0]


def test_the_last_bout_is_told_as_past():
    bout = situation.last_bout(position(FOUR, "lead 2C 3C", "beat 2C:5C", "lead 7D").view(0))
    assert situation.bout_text(bout, NARRATOR) == "B beat ♣2 and took ♣3."
    assert situation.bout_text(bout, NARRATOR, None) == "B beat 1 and took 1."


@pytest.mark.parametrize("seed", range(12))
def test_the_latest_moves_are_enough_in_any_game(seed):
    game, moved, answer, piles = random_game(seed), set(), None, 0
    for number, step in enumerate(game.steps, 1):
        view = game.after(number).view(None)
        moved.add(step.turn.seat)
        answer = next((event for event in step.events if isinstance(event, Answered)), answer)
        deeds = {seat for seat, state in enumerate(situation.seat_states(view)) if state.deed}
        assert deeds == moved - set(view.out)
        bout = situation.last_bout(view)
        assert (bout and set(bout.taken)) == (answer and set(answer.taken))
        piles += sum(moment.kind == "pile" for moment in situation.moments(step.events, view))
    assert piles == 1


@pytest.mark.parametrize(
    ("moves", "rules", "question"),
    [
        (["lead 2C"], "duel", "Take the card, though you could beat it?"),
        (["lead QS"], "duel", ""),
        ([], "duel", "Pass, and let the next player lead?"),
        ([], "traditional", ""),
    ],
)
def test_sending_nothing_asks_only_when_there_was_a_choice(moves, rules, question):
    game = position(FOUR, *moves, rules=rules)
    assert sending_question(draft_for(game.view(game.state.to_move))) == question
