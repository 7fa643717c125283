"""What the board's commands and keys are called, which depends on the move being built."""

from collections.abc import Callable

from mustamaija_tui.table.drafts import AnswerDraft, Draft
from mustamaija_tui.text.language import _
from mustamaija_tui.ui.board.prompt import Button
from mustamaija_tui.ui.board.snapshot import Snapshot
from mustamaija_tui.ui.commands import COMMANDS


def may_decline(draft: Draft | None) -> bool:
    return isinstance(draft, AnswerDraft) or (draft is not None and draft.view.rules.passing)


def answer_label(command: str, draft: Draft | None) -> str:
    """Empty unless an answer gives the command a name of its own."""
    if isinstance(draft, AnswerDraft):
        match command:
            case "propose":
                return _("Cheapest defence")
            case "decline":
                return _("Take all")
            case "send" if draft.target:
                return _("Back")
    return ""


def draft_buttons(draft: Draft, key: Callable[[str], str]) -> list[Button]:
    chosen = bool(draft.cards or answer_label("send", draft))
    return [
        Button(
            command,
            key(command),
            answer_label(command, draft) or _(COMMANDS[command].label),
            main=command == "send",
            ready=chosen or command != "send",
        )
        for command in ("send", "propose", "decline")
        if command != "decline" or may_decline(draft)
    ]


def card_keys(draft: Draft | None) -> list[tuple[str, str]]:
    keys = [
        ("a b c …", _("Pick a card"), draft),
        ("← → ↑ ↓", _("Move the cursor"), draft),
        ("1 2 3 …", _("Pick a led card"), isinstance(draft, AnswerDraft)),
        ("0", _("Send, or go back"), draft),
    ]
    return [(key, label) for key, label, works in keys if works]


def curtain_text(snapshot: Snapshot, key: str) -> str:
    if snapshot.curtain is None:
        return ""
    return _(
        "{name}, it is your turn. When nobody else is looking, press {key} or click here.",
        name=snapshot.labels[snapshot.curtain].signed,
        key=key,
    )
