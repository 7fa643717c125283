"""How a game and a match ended, in words. `names` are ready to show."""

from collections.abc import Sequence

from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.view import View
from mustamaija_tui.text.language import N_, _

_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th"), N_("6th"))
_SHORT_MATCHES = {
    1: N_("Match to one loss"),
    2: N_("Match to two losses"),
    3: N_("Match to three losses"),
}


def match_name(target: int) -> str:
    if target in _SHORT_MATCHES:
        return _(_SHORT_MATCHES[target])
    return _("Match to {n} losses", n=target)


def place_name(place: int) -> str:
    return _(_PLACES[place - 1])


def finishing_order(view: View, names: Sequence[str]) -> list[str]:
    """One line a player, the loser last."""
    lines = [f"{place}. {names[seat]}" for place, seat in enumerate(view.out, 1)]
    if view.loser is not None:
        lines.append(f"{len(lines) + 1}. " + _("{name}: left with Maija", name=names[view.loser]))
    return lines


def score_line(names: Sequence[str], losses: Sequence[int], target: int | None) -> str:
    score = ", ".join(f"{name} ({count})" for name, count in zip(names, losses, strict=True))
    if target is None:
        return _("Times left with Maija: {score}.", score=score)
    return _("Times left with Maija (match to {n}): {score}.", score=score, n=target)


def match_verdict(names: Sequence[str], losses: Sequence[int]) -> str:
    """For a match that is decided. Only a match for two is sure to have one winner."""
    if len(names) == 2:
        return _("The match is over: {name} wins it.", name=names[losses.index(min(losses))])
    return _("{name} is the evening's Musta Maija!", name=names[losses.index(max(losses))])


def game_result(game: Game, names: Sequence[str]) -> str:
    """For a list of games. Only a game for two has one winner."""
    if game.state.loser is None:
        return _("unfinished, move {n}", n=len(game.steps) + 1)
    if game.resigned is not None:
        return _("{name} resigned", name=names[game.resigned])
    if len(names) == 2:
        return _("{name} won", name=names[game.state.out[0]])
    return _("{name} lost", name=names[game.state.loser])
