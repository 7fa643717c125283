"""What a player can do at a table besides building a move.

Each command is defined here and nowhere else. The screen's keys, help and palette, plain mode's
words and the page's buttons are all made from these definitions.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from mustamaija_tui.sitting import consulting
from mustamaija_tui.sitting.command import Command, Rest, refusal_unless
from mustamaija_tui.sitting.place import Place
from mustamaija_tui.sitting.questions import Question, also_undone
from mustamaija_tui.table.local import LocalClient
from mustamaija_tui.table.updates import Changed, Notice
from mustamaija_tui.text.errors import refusal_text
from mustamaija_tui.text.language import N_, NP_, _
from mustamaija_tui.text.players import level_name
from mustamaija_tui.text.reactions import REACTION_LABELS

Condition = Callable[[Place], bool]


def _request(name: str, label: str, when: Condition = lambda _place: True, **more: Any) -> Command:
    """A command that sends the request `name` to the table.

    It is available if the table allows the request and `when(place)` is true. `more` sets any other
    fields of the `Command`.
    """

    def hindrance(place: Place) -> str:
        return _tables_objection(place, name) or refusal_unless(when(place))

    command = Command(
        label,
        effect=lambda place: place.client.request(name),
        hindrance=hindrance,
        belongs=lambda place: name in place.client.allowed,
    )
    return command._replace(**more)


def _tables_objection(place: Place, request: str) -> str:
    """Why the table would refuse this request now. Empty if it would not."""
    client = place.client
    if client.stopped:
        return client.stopped.words()
    if not client.started:
        return refusal_text("not_started")
    if code := client.hindrance(request):
        return client.connection_trouble() if client.connection_trouble else refusal_text(code)
    return ""


# Ways on, for when there is no move to build.


def _lift_curtain(place: Place) -> None:
    """Show the next player's cards, which are hidden while people swap at a shared terminal."""
    assert isinstance(place.client, LocalClient)
    place.client.lift_curtain()


def _hurry_label(place: Place) -> str:
    """The label that replaces "Hurry up" once all who play from here are out, or else empty."""
    nobody_here_plays = set(place.client.seats) <= set(place.view.out)
    return _("Skip to the result") if nobody_here_plays else ""


def _seats_waited_for(place: Place) -> tuple[int, ...]:
    """The seats of the people who hold up a network game. This player may go on without them."""
    return place.client.lobby.held_up_by if place.client.lobby else ()


def _stop_waiting_label(place: Place) -> str:
    """A label with the name of the person who is waited for. Empty unless there is exactly one."""
    names = [place.labels[seat].name for seat in _seats_waited_for(place)]
    return _("Play on without {name}", name=names[0]) if len(names) == 1 else ""


# Each of these is the one way forward at some moment, so on the screen they share the key of Send.
WAYS_ON = {
    "show_cards": Command(
        N_("Show my cards"),
        _lift_curtain,
        hindrance=lambda place: refusal_unless(place.client.curtain is not None),
    ),
    "come_back": _request(
        "come_back",
        N_("Take my seat back"),
        when=lambda place: place.benched,
        outlasts_moves=True,
        words=NP_("typed", "return"),
        about=N_("takes your seat back from the computer."),
    ),
    "stop_waiting": _request(
        "stop_waiting",
        N_("Play on"),
        when=lambda place: bool(_seats_waited_for(place)),
        relabel=_stop_waiting_label,
        commits=True,
        words=NP_("typed", "proceed"),
        about=N_("plays on without the one who is waited for."),
    ),
    "hurry": _request("hurry", N_("Hurry up"), relabel=_hurry_label, outlasts_moves=True),
}


# During a game.


def _undo(place: Place) -> None:
    """Take back the last move. Other people, at this terminal or elsewhere, must first agree."""
    client = place.client
    if isinstance(client, LocalClient) and len(client.seats) > 1:
        client.hide_hand()
        words = partial(_, N_("Take back the last move? Everyone should agree."))
        place.ask(Question(words, partial(client.request, "undo")))
        return
    client.request("undo")
    people = sum(player.human for player in client.players)
    if client.lobby and people > 1:
        [seat] = client.seats
        place.tell(Notice(lambda: _("Asking the others…") + also_undone(client, seat)))


def _may_undo(place: Place) -> bool:
    """Whether the player may ask for an undo now.

    During a game they may. An undo after the game is over starts another game, so it is allowed
    only where a new game may begin, and never at a network table.
    """
    if not place.over:
        return True
    return place.leaves_room_for("undo") and not place.client.lobby


def _hints_are_allowed(place: Place) -> bool:
    return "hint" in place.client.allowed and place.settings.hints


def _why_no_coach(place: Place) -> str:
    """Why the coach cannot be asked for a hint or a verdict now. Empty if it can."""
    if objection := _tables_objection(place, "hint"):
        return objection
    if not place.settings.hints:
        return _("Hints are turned off in the settings.")
    return place.out_of_turn()


def _hint_label(place: Place) -> str:
    """The label "Next hint" while one of several hints is shown. Empty means the usual label."""
    counsel = place.counsel
    return _("Next hint") if counsel.hint and len(counsel.hints) > 1 else ""


def _may_resign(place: Place) -> bool:
    holds_cards = place.view.seat is not None and place.view.seat not in place.view.out
    return holds_cards and not (place.over or place.benched)


def _ask_about_resigning(place: Place) -> None:
    """Ask the player to confirm. Other people who still hold cards must agree as well."""
    client = place.client
    in_the_game = set(range(len(client.players))) - set(place.view.out)
    people = [seat for seat in in_the_game if client.players[seat].human]
    if len(people) == 1:
        question = N_("Resign? The game ends, and you are left with Maija.")
    elif client.lobby:
        question = N_("Resign? If the others agree, the game ends and you are left with Maija.")
    else:
        question = N_("Resign, and end the game for everyone? Everyone should agree.")
    seat = client.viewer

    def still_possible() -> bool:
        return _may_resign(place) and client.viewer == seat and not client.stopped

    place.ask(
        Question(partial(_, question), partial(client.request, "resign"), stays_open=still_possible)
    )


def _reaction(name: str, word: str, key: str) -> Command:
    """A command that sends a reaction, such as praise, to everyone at the table.

    `word` is typed for it in plain mode, and `key` is its key on the screen.
    """
    about = N_("says so to the table.")
    return _request(
        name, REACTION_LABELS[name], outlasts_moves=True, words=word, about=about, spare=key
    )


REACTIONS = {
    "praise": _reaction("praise", NP_("typed", "bravo"), "dollar_sign"),
    "laugh": _reaction("laugh", NP_("typed", "haha"), "right_parenthesis"),
    "groan": _reaction("groan", NP_("typed", "ouch"), "left_parenthesis"),
    "thank": _reaction("thank", NP_("typed", "thanks"), "ampersand"),
}


def _vote(place: Place, poll: int | None = None, *, agree: bool) -> None:
    """Vote yes or no on what the network table is asking.

    The web page passes `poll`, the number of the question that it showed. If that question has
    closed meanwhile, the vote is ignored.
    """
    place.questions.vote(agree, poll)
    place.tell(Changed())


def _voting(label: str, agree: bool, **more: Any) -> Command:
    """A command that answers a poll without leaving the move that is being built."""
    command = Command(
        label,
        effect=partial(_vote, agree=agree),
        hindrance=lambda place: "" if place.questions.poll else _("Nothing is being asked now."),
        belongs=lambda place: place.questions.poll is not None,
        commits=True,
        outlasts_moves=True,
    )
    return command._replace(**more)


def _why_not_go_home(place: Place) -> str:
    """Why the player cannot give up their seat for good now. Empty if they can."""
    if place.client.started:
        return _tables_objection(place, "go_home")
    # Before the game only a guest may go, as the game cannot start without its host.
    client = place.client
    is_seated_guest = bool(client.seats) and not client.hosts
    return refusal_unless(is_seated_guest and not client.stopped)


VOTES = {
    "agree": _voting(
        N_("Yes"),
        agree=True,
        words=NP_("typed", "agree"),
        about=N_("says yes to what the table asks."),
        spare="f8",
    ),
    "disagree": _voting(
        N_("No"),
        agree=False,
        words=NP_("typed", "disagree"),
        about=N_("says no to what the table asks."),
        spare="f9",
    ),
}
# These change who sits at a network table's next deal.
SEATING = {
    "add_seat": _request(
        "add_seat",
        N_("Add a seat"),
        words=NP_("typed", "more"),
        about=N_("adds a seat to the next evening."),
        spare="ctrl+n",
    ),
    "remove_seat": _request(
        "remove_seat",
        N_("Remove a seat"),
        words=NP_("typed", "fewer"),
        about=N_("removes a computer's seat from the next evening."),
        spare="ctrl+x",
    ),
    "go_home": _request(
        "go_home",
        N_("Go home"),
        hindrance=_why_not_go_home,
        question=N_("Go home? Your seat goes to the computer, or to someone who comes later."),
        outlasts_moves=True,
        words=NP_("typed", "home"),
        about=N_("gives up your seat for good."),
        spare="ctrl+g",
    ),
}
IN_PLAY = {
    "undo": _request(
        "undo",
        N_("Undo"),
        when=_may_undo,
        effect=_undo,
        commits=True,
        outlasts_moves=True,
        words=NP_("typed", "undo"),
        about=N_("takes back your last move."),
        keys="ctrl+z",
    ),
    "redo": _request(
        "redo",
        N_("Redo"),
        belongs=lambda place: place.client.started and not place.client.hindrance("redo"),
        words=NP_("typed", "redo"),
        about=N_("plays it again."),
        keys="ctrl+y",
    ),
    "hint": Command(
        N_("Hint"),
        consulting.give_hint,
        hindrance=_why_no_coach,
        belongs=_hints_are_allowed,
        relabel=_hint_label,
        words=NP_("typed", "hint"),
        about=N_("suggests a move."),
        keys="exclamation_mark",
    ),
    "judge": Command(
        N_("Judge"),
        consulting.judge_draft,
        hindrance=_why_no_coach,
        belongs=_hints_are_allowed,
        words=NP_("typed", "judge"),
        about=N_("asks the coach about what you have picked."),
        spare="percent_sign,f7",
    ),
    "resign": _request(
        "resign",
        N_("Resign"),
        when=_may_resign,
        effect=_ask_about_resigning,
        outlasts_moves=True,
        words=NP_("typed", "resign"),
        about=N_("ends the game with you as the loser."),
        spare="ctrl+r",
    ),
    "step_out": _request(
        "step_out",
        N_("Leave my seat"),
        when=lambda place: not place.benched,
        question=N_("Let the computer play for you? You can take your seat back at any time."),
        outlasts_moves=True,
        words=NP_("typed", "leave"),
        about=N_("lets the computer play for you until you return."),
        spare="ctrl+l",
    ),
    **SEATING,
    **VOTES,
    **REACTIONS,
}


# After a game.


def _new_game(name: str, label: str, **more: Any) -> Command:
    """A command that begins another game once this one is over."""

    def is_possible(place: Place) -> bool:
        if name == "next_level" and not place.counsel.suggested_level:
            return False
        return place.over and place.leaves_room_for(name) and not _has_asked_for_another(place)

    return _request(name, label, when=is_possible, commits=True, **more)


def _has_asked_for_another(place: Place) -> bool:
    """Whether the player has already told a network table that they are ready for another game."""
    lobby = place.client.lobby
    return bool(lobby and lobby.you is not None and lobby.seats[lobby.you].state == "ready")


def _try_suggested_level(place: Place) -> None:
    """Start a game against the level that the coach suggested, and make it the usual opponent."""
    level = place.counsel.suggested_level or ""
    place.client.request("next_level", level)
    place.preferences.change_settings(opponent=level)


def _suggested_level_label(place: Place) -> str:
    level = place.counsel.suggested_level
    return _("Try {level}", level=level_name(level)) if level else ""


AFTER_A_GAME = {
    "again": _new_game(
        "again",
        N_("Play again"),
        relabel=lambda place: place.ending.again_label if place.over else "",
        keys="n",
    ),
    "next_level": _new_game(
        "next_level",
        N_("Next level"),
        effect=_try_suggested_level,
        relabel=_suggested_level_label,
        words=NP_("typed", "level"),
        about=N_("plays against the level that was suggested."),
        spare="l",
    ),
    "same_deal": _new_game(
        "same_deal",
        N_("Same deal"),
        words=NP_("typed", "same"),
        about=N_("plays the same deal again."),
        keys="d",
    ),
    "swap_seats": _new_game(
        "swap_seats",
        N_("Swap seats"),
        words=NP_("typed", "swap"),
        about=N_("plays the same deal with the hands passed on."),
        keys="s",
    ),
}
COMMANDS = WAYS_ON | IN_PLAY | AFTER_A_GAME


# Commands that front ends ask for by name, and that no help or menu lists.


def _answer(place: Place, yes: bool) -> Rest:
    """Answer the open question. The question closes even if acting on the answer raises."""
    question = place.questions.close()
    if not question:
        return None
    try:
        return question.agreed() if yes else question.declined()
    finally:
        place.tell_of_question()


UNLISTED = {
    "yes": Command(N_("Yes"), partial(_answer, yes=True), commits=True),
    "no": Command(N_("No"), partial(_answer, yes=False), commits=True),
    "choose_hint": Command("", consulting.choose_hint),
    "look_up_news": Command("", consulting.look_up_news),
}
