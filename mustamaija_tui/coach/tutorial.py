"""The rules, a lesson at a time."""

from mustamaija_tui.coach.lesson import Lesson
from mustamaija_tui.text.language import N_

TUTORIAL = (
    Lesson(
        id="challenge",
        title=N_("The challenge"),
        task=N_(
            "The aim is to get rid of your cards. On your lead, you put down a challenge: cards "
            "of one suit. Lead all three clubs."
        ),
        how=N_("Pick them by their letters, or click them. Then press {send}."),
        wrong=N_("That is allowed, but the more you lead, the more you shed. Lead ♣4 ♣7 ♣9."),
        done=N_(
            "You drew back up to five at once. Your opponent beat one card and had to take the "
            "other two."
        ),
        hands="4C 7C 9C KD 5S / 5C 3D 4S 9S QS",
        wanted="lead 4C 7C 9C",
        reply="beat 4C:5C",
    ),
    Lesson(
        id="beating",
        title=N_("Beating"),
        task=N_(
            "Now you answer. A higher card of the same suit beats a led card. Beat both "
            "diamonds with your own."
        ),
        how=N_("Pick them: each goes on the card that it beats. Then press {send}."),
        wrong=N_("What you do not beat, you must take. Put ♦7 on ♦5, and ♦J on ♦9."),
        done=N_("Beaten pairs leave the game. You beat every card, so you would lead next."),
        done_how=N_("To choose where a card goes, first press the led card's number, or click it."),
        hands="3C 7D JD 4S KS / 2C 6C QS",
        led="5D 9D",
        wanted="beat 5D:7D 9D:JD",
    ),
    Lesson(
        id="trumps",
        title=N_("Trumps"),
        task=N_(
            "The turned card by the pile makes hearts trump, marked *. Any trump beats any card "
            "of another suit, even an ace. Beat both clubs, as cheaply as you can."
        ),
        wrong=N_("The cheapest way: ♣8 beats ♣6, and little ♥2 is enough for the ace."),
        done=N_("A trump falls only to a higher trump. Spades are never trump."),
        hands="8C 4D 2H KH 5S / 3D 9S QS",
        led="6C AC",
        wanted="beat 6C:8C AC:2H",
    ),
    Lesson(
        id="partial",
        title=N_("A partial answer"),
        task=N_(
            "You need not beat everything. You take only the cards that you leave unbeaten. "
            "Beat the one diamond that you can."
        ),
        how=N_("Then press {send}."),
        wrong=N_("Then you would take all three. Your ♦6 beats ♦3."),
        done=N_("You took two cards. Taking even one costs you the lead."),
        hands="2C 9C 6D 4S 7S / 5C QS",
        led="3D QD KD",
        wanted="beat 3D:6D",
    ),
    Lesson(
        id="maija",
        title=N_("Maija"),
        task=N_(
            "The queen of spades is Maija. She beats nothing, and nothing beats her. Beat ♠3 "
            "cheaply, and take her."
        ),
        how=N_("You can first press her number, 2, to try to beat her."),
        wrong=N_("Maija comes to you whatever you do. Beat ♠3 with ♠5, and keep the aces."),
        done=N_("Now you hold Maija. Whoever has her at the end loses."),
        hands="6C 10D AH 5S AS / 2C 4D 9D",
        led="3S QS",
        wanted="beat 3S:5S",
    ),
    Lesson(
        id="handing-on",
        title=N_("Handing her on"),
        task=N_(
            "Three are playing now, and you lead to the next. Maija is led like any spade, alone "
            "or with others. Lead both of your spades."
        ),
        wrong=N_("Lead ♠4 and ♠Q together: you shed Maija and a low card at once."),
        done=N_(
            "The teacher had to take her, so the lead skips to the third player. Maija may well "
            "come back to you."
        ),
        hands="JC 10D 9H 4S QS / 2C 6C 4D 9D 7S / 3C 8C 5D KD 2H",
        wanted="lead 4S QS",
        reply="beat 4S:7S",
    ),
    Lesson(
        id="ending",
        title=N_("The ending"),
        task=N_(
            "The pile is empty: whoever runs out of cards now is safe. You need two leads in a "
            "row. Which of your cards is sure to keep you the lead?"
        ),
        wrong=N_("If ♦3 is beaten, your opponent leads and goes out first. Nothing beats Maija."),
        done=N_("Maija had to be taken, so it is your lead again."),
        hands="3D QS / KD AD",
        wanted="lead QS",
        tempting="lead 3D",
        reply="take",
        pile=0,
    ),
    Lesson(
        id="going-out",
        title=N_("Going out"),
        task=N_("Lead your last card. You are out as soon as it is on the table."),
        wrong=N_("Lead ♦3."),
        done=N_("The last player is left with Maija, and loses. That is the whole game!"),
        done_how=N_(
            "In play, {help} shows help, {hint} gives a hint, and in a duel {decline} passes "
            "your lead."
        ),
        hands="3D / KD AD QS",
        wanted="lead 3D",
        pile=0,
    ),
)
