"""What plain mode asks at a table."""

from mustamaija_tui.plain import words
from mustamaija_tui.plain.questions import yes_or_no
from mustamaija_tui.sitting.position import Position
from mustamaija_tui.sitting.scene import Scene
from mustamaija_tui.text.language import _


def at_the_table(scene: Scene) -> str | None:
    """The prompt that suits the table's present state. None if no input is to be read now."""
    position = scene.position
    if scene.question:
        return yes_or_no(scene.question.text)
    if scene.offline or not position:
        return scene.status
    if position.curtain is not None:  # The keyboard is passing to the player in that seat.
        name = position.names[position.curtain]
        return _("{name} is next. Press Enter when nobody else can see or hear.", name=name)
    if scene.automatic:  # The move is forced, or has already been sent.
        return None
    if scene.draft:  # It is the player's turn.
        news = scene.wait
        if scene.poll:
            news = f"{scene.poll.text} {_('Type yes or no, before or after your move.')}"
        return f"{news} {_for_a_move(position)}".strip()
    if scene.result and scene.allows("again"):
        asking = _("Play again? Yes or no:")
        if scene.result.ending.score.is_evening:
            asking = yes_or_no(f"{scene.offers['again'].label}?")
        return f"{scene.wait} {asking}".strip()
    if scene.allows("tour"):
        return _("Press Enter for the tour's map:")
    if not scene.gathering:
        return None
    # A network table reads input while the others move, so that commands such as quit work.
    return _while_waiting(scene, position)


def _for_a_move(position: Position) -> str:
    """The prompt for a move. It names the player if several people share the keyboard."""
    asking = _("Your challenge:") if position.view.phase == "lead" else _("Your answer:")
    if position.you is not None:  # Only one person plays here.
        return asking
    return f"{position.names[position.view.to_move or 0]}. {asking}"


def _while_waiting(scene: Scene, position: Position) -> str:
    """The prompt while others move at a network table. It is empty while a computer does."""
    mover = position.view.to_move
    if scene.way_on and scene.way_on.name in words.OF_COMMANDS:
        word_to_go_on = words.OF_COMMANDS[scene.way_on.name]
        return f"{scene.status} {word_to_go_on.explained()}"
    if scene.promise:  # A latecomer is told what they will get at the next deal.
        return scene.promise
    if mover is None:  # The game is over.
        return "" if position.spectator else scene.status
    if mover in position.away or scene.wait:  # The status tells of the absence or the countdown.
        return scene.status
    label = position.labels[mover]
    return _("Waiting for {name}.", name=label.name) if label.human else ""
