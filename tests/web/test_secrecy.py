"""Every byte that a page is sent in a whole game is read for cards that it may not know."""

import json
import re
from random import Random

from mustamaija_tui.engine.cards import DECK, MAIJA
from mustamaija_tui.engine.rules import Rules
from mustamaija_tui.text.cards import card_sign, card_words
from tests.net.tables import until
from tests.net.test_secrecy import visible
from tests.web.pages import Page, get

# As notation, in signs, in words, and as the name of its drawing.
SPELLINGS = {
    spelling: card
    for card in DECK
    for spelling in (str(card), card_sign(card), card_words(card), f"#{card.suit}-{card.rank}")
} | {"#maija": MAIJA, "chip maija": MAIJA, "has-maija": MAIJA}
LIKE_A_CARD = re.compile(
    r"\b(?:\w\w?[CDHS]\b|Maija \(queen of spades\)|\w+ of [cdhs]\w+|chip maija|has-maija)"
    r"|[#♣♦♥♠][\w-]+"
)


def cards_in(message):
    """Maija's portrait also hangs in the lobby and over the result, whoever holds her."""
    frame = json.loads(message)
    stage = frame["parts"].get("stage", "")
    portrait = re.search(r'class="(spread|emblem)".*?</div>', stage, re.S)
    frame["parts"]["stage"] = stage.replace(portrait[0], "") if portrait else stage
    # The seat's link has a random token, and one such as "2C-..." would be read as a card.
    menu = frame["parts"].get("menu", "")
    frame["parts"]["menu"] = re.sub(r'data-link="[^"]*"', "", menu)
    found = LIKE_A_CARD.findall(json.dumps(frame, ensure_ascii=False))
    return {SPELLINGS[spelling] for spelling in found if spelling in SPELLINGS}


def test_the_reading_knows_every_spelling():
    assert LIKE_A_CARD.findall(json.dumps([*SPELLINGS], ensure_ascii=False)) == [*SPELLINGS]


async def test_no_frame_shows_a_hidden_card_or_anothers_token(net):
    seats, rng = 3, Random(3)
    server = await net.table("human " * seats, rules=Rules(trump_shown="first_lead"), web=True)
    *players, spectator = pages = [await Page.open(net, server) for _ in range(seats + 1)]
    for page in pages:
        await page.tap("watch" if page is spectator else "sit")
        await page.sees("Waiting for the game")
    undealt = await get(server, f"/{server.hosted.page_code}")
    server.room.start()
    table = server.room.table
    seen, may_know = ({page: set() for page in pages} for _ in range(2))

    while True:  # Nobody moves until all that was sent has been read.
        game, mover = table.game, table.game.state.to_move
        prompt = "Game over" if game.over else f"Player {mover + 1} to {game.state.phase}"
        for seat, page in zip([*range(seats), None], pages, strict=True):
            await page.sees(
                f"Your {game.state.phase}" if seat == mover and not game.over else prompt
            )
            seen[page].update(*map(cards_in, page.log))
            may_know[page] |= visible(game, seat, since=len(game.steps))
            assert seen[page] <= may_know[page]
            tokens = [other.kept["token"] for other in pages if other is not page]
            assert not any(token in text for token in tokens for text in page.log)
            page.log.clear()
        if game.over:
            break
        await players[mover].move(rng)
        await until(lambda game=game: table.game is not game)

    # The reading does find cards, and the document is as it was before any were dealt.
    assert all(seen[page] >= set(game.start.hands[seat]) for seat, page in enumerate(players))
    assert await get(server, f"/{server.hosted.page_code}") == undealt
