"""The tutorial: short lessons, each one move at a real table. The learner has seat 0."""

from dataclasses import dataclass

from mustamaija_tui.engine.cards import Suit
from mustamaija_tui.engine.deal import Start
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Lead, Move
from mustamaija_tui.engine.notation import parse_card, parse_cards, parse_move
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.text.language import N_


@dataclass(frozen=True)
class Lesson:
    """Hearts are trump. If the teacher has `led` cards, the learner answers them.

    A move is right if it plays the `wanted` cards; the teacher then makes the `reply`.
    In the `task` and in what is said when `done`, a command's id in braces stands for its key.
    """

    title: str
    task: str
    wrong: str
    done: str
    hand: str
    other_hand: str
    wanted: str
    led: str = ""
    reply: str = ""
    stock: str = "8S 2D 10S 6S 8D JS"

    @property
    def game(self) -> Game:
        hands = parse_cards(self.hand), parse_cards(f"{self.other_hand} {self.led}")
        turned = parse_card("7H") if self.stock else None
        start = Start(hands, parse_cards(self.stock), turned, Suit.HEARTS, int(bool(self.led)))
        game = Game(Rules(), start)
        return game.play(Lead(parse_cards(self.led))) if self.led else game

    @property
    def replies(self) -> tuple[Move, ...]:
        return (parse_move(self.reply),) if self.reply else ()

    def accepts(self, move: Move) -> bool:
        return set(move.cards) == set(parse_cards(self.wanted))


LESSONS = (
    Lesson(
        title=N_("The challenge"),
        task=N_(
            "The aim is to get rid of your cards. On your lead, you put down a challenge: cards "
            "of one suit. Pick all three clubs by their letters, or click them. Then press {send}."
        ),
        wrong=N_("That is allowed, but the more you lead, the more you shed. Lead ♣4 ♣7 ♣9."),
        done=N_(
            "You drew back up to five at once. Your opponent beat one card and had to take the "
            "other two."
        ),
        hand="4C 7C 9C KD 5S",
        other_hand="5C 3D 4S 9S QS",
        wanted="4C 7C 9C",
        reply="beat 4C:5C",
    ),
    Lesson(
        title=N_("Beating"),
        task=N_(
            "Now you answer. A higher card of the same suit beats a led card. Pick your two "
            "diamonds: each goes on the card that it beats. Then press {send}."
        ),
        wrong=N_("What you do not beat, you must take. Put ♦7 on ♦5, and ♦J on ♦9."),
        done=N_(
            "Beaten pairs leave the game. You beat every card, so you would lead next. To choose "
            "where a card goes, first press the led card's number, or click it."
        ),
        hand="3C 7D JD 4S KS",
        other_hand="2C 6C QS",
        led="5D 9D",
        wanted="7D JD",
    ),
    Lesson(
        title=N_("Trumps"),
        task=N_(
            "The turned card by the pile makes hearts trump, marked *. Any trump beats any card "
            "of another suit, even an ace. Beat both clubs, as cheaply as you can."
        ),
        wrong=N_("The cheapest way: ♣8 beats ♣6, and little ♥2 is enough for the ace."),
        done=N_("A trump falls only to a higher trump. Spades are never trump."),
        hand="8C 4D 2H KH 5S",
        other_hand="3D 9S QS",
        led="6C AC",
        wanted="8C 2H",
    ),
    Lesson(
        title=N_("A partial answer"),
        task=N_(
            "You need not beat everything. You take only the cards that you leave unbeaten. "
            "Beat the one diamond that you can, and press {send}."
        ),
        wrong=N_("Then you would take all three. Your ♦6 beats ♦3."),
        done=N_("You took two cards. Taking even one costs you the lead."),
        hand="2C 9C 6D 4S 7S",
        other_hand="5C QS",
        led="3D QD KD",
        wanted="6D",
    ),
    Lesson(
        title=N_("Maija"),
        task=N_(
            "The queen of spades is Maija. She beats nothing, and nothing beats her: press her "
            "number, 2, to try. Then beat ♠3 cheaply, and take her."
        ),
        wrong=N_("Maija comes to you whatever you do. Beat ♠3 with ♠5, and keep the aces."),
        done=N_("Now you hold Maija. Whoever has her at the end loses."),
        hand="6C 10D AH 5S AS",
        other_hand="2C 4D 9D",
        led="3S QS",
        wanted="5S",
    ),
    Lesson(
        title=N_("Handing her on"),
        task=N_("Maija is led like any spade, alone or with others. Lead both of your spades."),
        wrong=N_("Lead ♠4 and ♠Q together: you shed Maija and a low card at once."),
        done=N_("Your opponent had to take her, so you keep the lead. She may well come back."),
        hand="JC 10D 9H 4S QS",
        other_hand="2C 6C 4D 9D 7S",
        wanted="4S QS",
        reply="beat 4S:7S",
    ),
    Lesson(
        title=N_("The ending"),
        task=N_(
            "The pile is empty: whoever runs out of cards now is safe. You need two leads in a "
            "row. Which of your cards is sure to keep you the lead?"
        ),
        wrong=N_("If ♦3 is beaten, your opponent leads and goes out first. Nothing beats Maija."),
        done=N_("Maija had to be taken, so it is your lead again."),
        hand="3D QS",
        other_hand="KD AD",
        wanted="QS",
        reply="take",
        stock="",
    ),
    Lesson(
        title=N_("Going out"),
        task=N_("Lead your last card. You are out as soon as it is on the table."),
        wrong=N_("Lead ♦3."),
        done=N_(
            "The last player is left with Maija, and loses. That is the whole game! In play, "
            "{help} shows help, {hint} gives a hint, and in a duel {decline} passes your lead."
        ),
        hand="3D",
        other_hand="KD AD QS",
        wanted="3D",
        stock="",
    ),
)
