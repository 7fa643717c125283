"""Every word of plain mode's manual, in both languages. A network table's are in test_network."""

import pytest

from mustamaija_tui.storage.record_file import write_record
from mustamaija_tui.text.words import unaccented
from tests.positions import position, record_of

PLACES = {
    "answer": record_of(
        position("5C 10C 2H QS / 4C 9C 8D 7D", "lead 4C 9C", leader=1), "human", "beginner"
    ),
    "lead": record_of(position("2C 3D 4H QS / 5D 6D 7D", rules="duel"), "human", "beginner"),
    "review": record_of(
        position("3D QS / KD 2C", "lead 3D", "beat 3D:KD", "lead 2C"), "human", "casual"
    ),
}
# The words, where they are typed, the lines with a _ for the word, and what only the word brings.
WORDS = [
    ("help apua", "answer", "_", "hand: reads your cards."),
    ("menu valikko", "answer", "_", "Mustamaija, the menu."),
    ("hand käsi", "answer", "_", "Your answer:\nYou have 4 cards:"),
    ("table pöytä", "answer", "_", "Your answer:\nTrump is hearts."),
    ("memory muisti", "answer", "_", "Discarded:"),
    ("last toista", "answer", "_", "leads 4 of clubs"),
    ("score tilanne", "answer", "_", "Times left with Maija"),
    ("rules säännöt", "answer", "_", "Get rid of your cards"),
    ("cheapest halvin", "answer", "_", "Nothing is left to take."),
    ("hint vihje", "answer", "_", "Hint: beat"),
    ("judge arvioi", "answer", "ab|_", "nlike"),
    ("back takaisin", "answer", "ab|_|0", "You take 9 of clubs"),
    ("clear tyhjennä", "answer", "ab|_|0", "You take 4 of clubs, 9 of clubs"),
    ("take nosta", "answer", "_", "You take 4 of clubs, 9 of clubs"),
    ("beat kaada", "answer", "_ 4C:2H", "You beat 4 of clubs with 2 of hearts"),
    ("lead lyö", "lead", "_ 2C", "You lead 2 of clubs"),
    ("pass passaa", "lead", "_", "You pass"),
    ("clubs risti", "lead", "_|0", "You lead 2 of clubs"),
    ("diamonds ruutu", "lead", "_|0", "You lead 3 of diamonds"),
    ("hearts hertta", "lead", "_|0", "You lead 4 of hearts"),
    ("spades pata", "lead", "_|0", "You lead Maija"),
    ("undo kumoa", "lead", "a0|_", "The move is taken back."),
    ("redo palauta", "lead", "a0|undo|_", "The move is played again."),
    ("resign luovuta", "lead", "_|yes", "You resign"),
    ("yes kyllä", "lead", "resign|_", "You resign"),
    ("review analyysi", "answer", "resign|yes|_", "The game has 1 move."),
    ("back takaisin", "review", "2|_", "Move 1 of 3."),
    ("hands kädet", "review", "_", "clubs 2; diamonds king."),
    ("summary yhteenveto", "review", "_", "The costliest mistakes:"),
    ("mistakes virheet", "review", "_", "Your challenge:"),
    ("play pelaa", "review", "1|_", "Your challenge:"),
    ("close sulje", "answer", "resign|yes|review|_|hand", "You have 4 cards:\na: 5"),
    ("solution ratkaisu", "review", "mistakes|_", "Solution: lead Maija"),
    ("next seuraava", "review", "mistakes|_", "Solved on your own: 0 of 1."),
    ("line jatko", "review", "1|_", "After the better move:"),
    ("lesson oppitunti", "review", "_|", "What must go now?"),
    ("restart alusta", "menu", "puzzles|1|_", "Trump is"),
]


@pytest.mark.parametrize(("words", "place", "lines", "told"), WORDS, ids=[row[0] for row in WORDS])
def test_a_word_works_in_both_languages_and_without_dots(
    typing, tmp_path, words, place, lines, told
):
    command, path = [], tmp_path / "game.json"
    if place in PLACES:
        write_record(path, PLACES[place])
        command = ["replay", path] if place == "review" else ["play", "--from", path]

    def times_told(word):
        return typing(command, lines.replace("_", word)).count(told)

    without = times_told("xyzzy")
    for word in {*words.split(), *unaccented(words).split()}:
        assert times_told(word) > without, word
