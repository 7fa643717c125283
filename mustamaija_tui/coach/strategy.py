"""How to play well, a lesson at a time."""

from mustamaija_tui.coach.lesson import Lesson
from mustamaija_tui.text.language import N_

STRATEGY = (
    Lesson(
        id="take-on-purpose",
        title=N_("Taking on purpose"),
        task=N_(
            "Beating is never compulsory. Early in the game, good cards matter more than the "
            "lead. You could beat these two trumps with your own. Should you?"
        ),
        wrong=N_("Beating throws trumps away in pairs. Take both cards."),
        done=N_(
            "Now you hold four trumps instead of none. Take cards that you would be glad to "
            "draw, and beat the rest."
        ),
        hands="9C 10D QH AH KS / 2C 4D QS",
        led="9H JH",
        wanted="take",
        tempting="beat 9H:QH JH:AH",
    ),
    Lesson(
        id="save-trumps",
        title=N_("Saving trumps"),
        task=N_(
            "You cannot beat all four clubs, so the lead is lost whatever you do. Which of them "
            "are worth beating?"
        ),
        wrong=N_("Beat ♣3 with ♣5, and no more. A trump would buy you nothing here."),
        done=N_(
            "You kept both trumps, and picked up high clubs to beat with. Spend a trump when it "
            "wins you something."
        ),
        hands="5C 8D QH KH 6S / QS",
        led="3C 10C JC KC",
        wanted="beat 3C:5C",
        tempting="beat 3C:5C 10C:QH JC:KH",
        pile=20,
    ),
    Lesson(
        id="spend-trumps",
        title=N_("The time for a trump"),
        task=N_(
            "This is what trumps are saved for. The pile is empty, your opponent has two spades "
            "left, and whoever leads next goes out."
        ),
        wrong=N_("If you take, your opponent leads again and is out. Beat ♣2 with ♥A."),
        done=N_("The lead is yours, and your diamonds go in one challenge."),
        hands="3D 6D AH / 8S QS",
        led="2C",
        wanted="beat 2C:AH",
        tempting="take",
        pile=0,
    ),
    Lesson(
        id="maija-in-time",
        title=N_("When to hand Maija on"),
        task=N_(
            "The pile is empty, and the others hold a card or two each. They may all be out "
            "before you lead again. What must go now?"
        ),
        wrong=N_("Then you may never lead again, and Maija stays with you. Lead ♠Q while you can."),
        done=N_(
            "The next player had to take her, and lost their turn too. At a larger table, hand "
            "Maija on before the leads run out."
        ),
        hands="6C QS / JC 5H / 4D 8D / 9D",
        wanted="lead QS",
        tempting="lead 6C",
        reply="take",
        pile=0,
    ),
    Lesson(
        id="maija-held",
        title=N_("When to hold Maija"),
        task=N_(
            "In a duel, Maija is a sure lead for whoever holds her. Your opponent has ♣9 ♦9 ♠5, "
            "so you must lose the lead once. Who should hold her then?"
        ),
        wrong=N_("Lead ♣3 or ♦4 first. You need ♥A to win the lead back, and Maija to keep it."),
        done=N_(
            "If that is beaten, ♥A wins the lead back, Maija keeps it, and your last card takes "
            "you out. Given away, she would have done the same for your opponent."
        ),
        hands="3C 4D AH QS / 9C 9D 5S",
        wanted="lead 3C; lead 4D",
        tempting="lead QS",
        pile=0,
    ),
    Lesson(
        id="keep-the-lead",
        title=N_("Keeping the lead"),
        task=N_(
            "In a duel you keep the lead as long as one led card goes unbeaten. Your opponent "
            "has ♣9 ♣J ♦6 ♠Q, and no trump. Which suit goes first?"
        ),
        wrong=N_("Your clubs can be beaten, so they must go last. Lead ♦K."),
        done=N_(
            "Lead what cannot be beaten first, and your weakest suit last: you are out before "
            "anyone can answer it."
        ),
        hands="4C 5C KD / 9C JC 6D QS",
        wanted="lead KD",
        tempting="lead 4C 5C",
        reply="take",
        pile=0,
    ),
    Lesson(
        id="table-of-four",
        title=N_("A table of four"),
        task=N_(
            "At a larger table, taking costs you a whole round, and you need not be first out: "
            "only the last loses. The pile is nearly gone, and you hold Maija."
        ),
        wrong=N_("If you take, you are skipped with Maija in your hand. Beat ♣6 with ♥3."),
        done=N_(
            "Now you lead, and Maija can go. With more players your turns are few, so the lead "
            "is worth a small trump."
        ),
        hands="3H 4D 4S 8S QS / 2C 9C 5D JD 6S / 4C KC 7D 5H KS / 10C 3D 9D 9H",
        led="6C",
        wanted="beat 6C:3H",
        tempting="take",
        pile=2,
    ),
    Lesson(
        id="count-the-ending",
        title=N_("Counting the ending"),
        task=N_(
            "With the pile gone, what you have not seen is in your opponent's hand: Maija, one "
            "diamond and one trump. Count before you lead. What is sure to go unbeaten?"
        ),
        wrong=N_("The trump beats even ♣A. But two cards cannot beat three: lead ♦3 ♦4 ♦5."),
        done=N_(
            "One diamond had to be taken, so ♣A takes you out. The card memory shows what is "
            "still out, if you lose count."
        ),
        hands="AC 3D 4D 5D / JD 2H QS",
        wanted="lead 3D 4D 5D",
        tempting="lead AC",
        reply="beat 3D:JD 4D:2H",
        pile=0,
    ),
    Lesson(
        id="collector",
        title=N_("What the collector does"),
        task=N_(
            "A collector takes everything, wins one lead when the pile is gone, and goes out "
            "suit by suit. You are the collector now, against ♣A ♦K ♥Q ♥A ♠Q. Lead a whole "
            "suit that is too long to beat."
        ),
        wrong=N_("That can be beaten, or leaves a stray card. Lead all your clubs or diamonds."),
        done=N_(
            "Even the best cards cannot beat so many. Two more leads, the short suit last, and "
            "your big hand is gone."
        ),
        hands="2C 4C 5C 8C 9C JC 2D 3D 6D 7D 10D 3S 6S / AC KD QH AH QS",
        wanted="lead 2C 4C 5C 8C 9C JC; lead 2D 3D 6D 7D 10D",
        tempting="lead 3S 6S",
        reply="take",
        pile=0,
    ),
    Lesson(
        id="meet-the-collector",
        title=N_("Meeting the collector"),
        task=N_(
            "The collector needs one lead at the end, so gather cards that it cannot beat, above "
            "all top trumps. Until then, it keeps whatever you give it. Give it rubbish."
        ),
        wrong=N_("Do not feed it anything good. Lead ♦3 ♦6, and keep the rest."),
        done=N_(
            "Each such lead draws you new cards to choose from. Taking a few challenges yourself "
            "helps too: long suits are as hard for it to beat."
        ),
        hands="AC 3D 6D KH AH / 2C 4C 5C 8C 9C 2D 4D 7D 8D 2S 3S 5S 7S QS",
        wanted="lead 3D 6D",
        tempting="lead KH AH",
        reply="take",
        pile=20,
    ),
)
