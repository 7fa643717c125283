import json
import unicodedata
from dataclasses import replace
from datetime import date, datetime

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.rules import PRESETS
from mustamaija_tui.storage.record import MOST_MOVES, Match, Player, Record, new_game_id
from mustamaija_tui.storage.record_file import RecordFile, read_record, write_record
from mustamaija_tui.storage.record_format import record_from_json, record_to_json
from mustamaija_tui.storage.text_file import MOST_BYTES
from mustamaija_tui.table.table import Table
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.safe import printable
from tests.positions import random_game
from tests.storage.records import SAMPLES, finished, unfinished

SAMPLE = (SAMPLES / "record-1.json").read_text(encoding="utf-8")


@pytest.fixture
def read(tmp_path):
    def read_content(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_record(path)

    return read_content


def changed(old, new):
    assert old in SAMPLE
    return SAMPLE.replace(old, new)


def test_the_typed_sample_opens():
    record = read_record(SAMPLES / "record-1.json")
    assert record.players == (Player("Äijä"), Player("Casual", "casual"))
    assert record.game.rules == PRESETS["duel"]
    assert str(record.game.state.hands) == "((2H, AH, KS), (10S, QS))"


def test_the_history_sample_opens_with_every_detail():
    record = read_record(SAMPLES / "history-1.json")
    assert (len(record.game.moves), record.game.state.loser) == (47, 1)
    assert replace(record, game=record.game.after(0)) == Record(
        Game.dealt(20251231),
        (Player("Äijä"), Player("Casual", "casual")),
        datetime.fromisoformat("2025-12-31T18:30:00+02:00"),
        deal=20251231,
        day=date(2025, 12, 31),
        match=Match((1, 0), 3),
        undo_used=True,
        hints_used=True,
        practice=True,
        ladder=1,
    )


@pytest.mark.parametrize("seed", range(10))
def test_what_is_written_reads_back(tmp_path, seed):
    game = random_game(seed)
    names = ["[bold]x[/]", "李", "\x1b[2J\x9b", "x" * 200, '../"\\', "👨‍👩‍👧 “x” #"]
    players = tuple(Player(name) for name in names[-len(game.start.hands) :])
    record = Record(game, players, deal=seed, match=Match((0,) * len(players)))
    write_record(tmp_path / "game.json", record)
    assert read_record(tmp_path / "game.json") == record
    assert (tmp_path / "game.json").read_text("utf-8").replace("\n", "").isprintable()


@given(st.lists(st.text(st.characters(codec="utf-8"), max_size=200), min_size=2, max_size=2))
@example(["Åsa", "ÄÄÄ"])
@example(["×÷±" * 60, "ЖÖа"])
def test_no_name_makes_a_saved_game_unreadable(tmp_path, names):
    write_record(tmp_path / "game.json", finished(players=tuple(Player(f"<{n}>") for n in names)))
    read_back = [player.name for player in read_record(tmp_path / "game.json").players]
    assert read_back == [unicodedata.normalize("NFC", f"<{name}>") for name in names]


def test_a_resigned_rated_game_reads_back_with_its_id(tmp_path):
    record = unfinished("lead 2C", rated=True, game_id=new_game_id())
    write_record(tmp_path / "game.json", record := replace(record, game=record.game.resign(0)))
    written, read_back = (
        json.loads((tmp_path / "game.json").read_bytes()),
        read_record(tmp_path / "game.json"),
    )
    assert (written["rated"], written["resigned"]) == (True, 0)
    assert (read_back, read_back.game_id) == (record, record.game_id)


def test_an_id_from_a_file_cannot_steer_a_path(read):
    assert read(changed('"format"', '"game_id": "../../x", "format"')).game_id is None


def test_a_name_with_an_undecodable_byte_opens(read):
    assert read(changed("Äijä", r"\udcc4ij \ud83d\ude00")).players[0].name == "?ij 😀"


@pytest.mark.parametrize(
    "clock", ["1969-12-31T19:00-05:00", "1970-01-01T00:00Z", "3001-01-01T00:00Z"]
)
def test_a_game_saved_under_a_wrong_clock_opens(tmp_path, clock):
    record = unfinished(started=datetime.fromisoformat(clock))
    write_record(tmp_path / "game.json", record)
    assert read_record(tmp_path / "game.json") == record


def test_a_later_rule_is_written_only_when_it_is_in_force(read):
    assert "most_led" not in record_to_json(read(SAMPLE))["rules"]
    limited = read(changed('"duel"', '{"most_led": "5", "passing": true}'))
    assert record_to_json(limited)["rules"]["most_led"] == 5


VARIANTS = {
    **{name: SAMPLE.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "CRLF": changed("\n", "\r\n"),
    "CR": changed("\n", "\r"),
    "capitals": SAMPLE.upper().replace("ÄIJÄ", "Äijä").replace('CASUAL",', 'Casual",'),
    "decomposed letters": changed("ä", "a\u0308"),
    "stray spaces": changed('"duel"', '" duel "').replace('"trump"', '" trump"'),
    "full stop": changed('"duel"', '"Duel."'),
    "wide letters": changed('"duel"', '"ｄｕｅｌ"'),
    "no-break spaces": changed(" ", "\u00a0"),
    "signs": changed("QS", "♠Q").replace("10S", "TS").replace("AH", "HERTTA 1"),
    "a hand in one string": changed('["JD", "3C", "10S"]', '"jd, risti 3, 10♠"'),
    "numbers in quotes": changed(": 1,", ': "1",').replace(": 0", ': "0"'),
    "last commas": changed('"take"]', '"take",],'),
    "comments": "// Friday's game\n" + changed('"duel",', '"duel", /* ours */ # for now'),
    "typographic quotes": changed('"duel"', "“duel”").replace('"C"', "'C'"),
    "code fence": f"```json\n{SAMPLE}```\n",
    "another program's field": changed('"format"', '"comment": [{"by": "me"}], "format"'),
    "whole numbers with a point": changed(": 0", ": 0.0").replace(
        '"duel"', '{"hand_size": 5.0, "most_led": "None", "passing": 1, "draw_turned": "ei"}'
    ),
    "rules spelt out": changed('"duel"', '{"Passing": "yes", "draw-turned": false}'),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_record_reads_the_same_however_it_was_saved(read, variant):
    assert read(VARIANTS[variant]) == read(SAMPLE)


@pytest.mark.parametrize("day", ["2025-12-03", "3.12.2025", "2025/12/03"])
def test_dates(read, day):
    assert read(changed('"format"', f'"day": "{day}", "format"')).day == date(2025, 12, 3)


FAULTS = {
    "The file is empty": " \n",
    "cut short": SAMPLE[:-20],
    "Line 4, column 3": changed('"duel",', '"duel"'),
    "Line 4 is not UTF-8": SAMPLE.encode().replace(b"Casual", b"\xff"),
    "Line 1, column 1": b"\x89PNG\r\n",
    "Expected: named fields": "[]",
    "Format 2 is from a newer": '{"format": 2, "rule": 1}',
    "format: This is missing": changed('"format": 1,', ""),
    "format: Found true": changed('"format": 1', '"format": true'),
    '"rules" is given twice': changed('"rules"', '"rules": "traditional", "rules"'),
    '"leader" is given twice': changed('"leader"', "leader: 1, /* { */ 'leader'"),
    '"trump" is given twice': changed('"trump"', '"Trump": "D", "trump"'),
    'Did you mean "moves"': changed('"moves"', '"mvoes"'),
    'Did you mean "stock"': changed('"stock"', '"stok"'),
    'rules: "jokers" is unknown': changed('"duel"', '{"jokers": true}'),
    "rules.hand_size: Found 7": changed('"duel"', '{"hand_size": 7}'),
    'players[1].kind: Found "wizard"': changed('"casual"', '"wizard"'),
    "There are 2 hands, but this lists 3": changed('"players": [', '"players": [{}, '),
    'start.hands[1][1]: In "3R", R could be ruutu or risti': changed('"3C"', '"3R"'),
    "start.leader: Found -1": changed('"leader": 0', '"leader": -1'),
    'day: Found "01/02/2025"': changed('"format"', '"day": "01/02/2025", "format"'),
    'started: Found "0001-01-01"': changed('"format"', '"started": "0001-01-01", "format"'),
    "start.trump: This is missing": changed('"trump": "C",', ""),
    'rules: Found "?"': changed('"duel"', r'"\udcc4"'),
    "deal: Found 1000": changed('"format"', f'"deal": {10**30}, "format"'),
    "resigned: Found 2": changed('"format"', '"resigned": 2, "format"'),
    "match.games[0]: There are 2 hands": changed(
        '"format"', '"match": {"losses": [0, 1], "games": [[0, 0]]}, "format"'
    ),
    "larger than the limit": SAMPLE + " " * MOST_BYTES,
    "more moves than the limit": changed('"take"', '"take"' + ', "pass"' * MOST_MOVES),
    "text is longer than the limit": changed("Äijä", "a" + "\u0301\u0323" * 100_000),
    "nesting is deeper": changed('"duel"', "[" * 21 + "]" * 21),
    "nesting is too deep": "[" * 100_000,
    "number in the file is too long": changed('"leader": 0', '"leader": ' + "1" * 5000),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_record_is_refused_with_file_cause_and_place(read, cause):
    with pytest.raises(Refusal, match=r"game\.json: ") as refused:
        read(FAULTS[cause])
    assert cause in str(refused.value)
    assert (refused.value.code, refused.value.move) == ("bad_record", None)


def test_the_longest_game_opens(read):
    fields = json.loads(SAMPLE) | {"moves": ["pass"] * MOST_MOVES}
    assert len(read(json.dumps(fields)).game.moves) == MOST_MOVES


def test_a_file_never_names_a_program(read):
    bot = read(changed('"casual"', '"exec:touch gotcha"')).players[1]
    assert (bot.kind, bot.command) == ("exec", "")
    record = replace(unfinished(), players=(Player("A"), Player("B", "exec", "secret")))
    assert "secret" not in json.dumps(record_to_json(record))


def test_players_may_be_left_out():
    fields = json.loads(SAMPLE)
    del fields["players"]
    assert record_from_json(fields).players == (Player("Player 1"), Player("Player 2"))


def test_a_record_file_follows_the_table(tmp_path):
    last = finished().game.steps[-1].turn
    before = replace(finished(), game=finished().game.after(-1))
    table = Table(before, [RecordFile(tmp_path / "game.json")])
    table.open()
    assert read_record(tmp_path / "game.json") == before
    table.play(last.seat, last.move)
    assert read_record(tmp_path / "game.json") == finished()
    table.grant("again", ())
    assert read_record(tmp_path / "game.json") == table.record != finished()


def assert_game_or_clear_error(read, content):
    try:
        record = read(content)
    except Refusal as refusal:
        assert printable(str(refusal), 10**4) == str(refusal)
        assert (refusal.code == "bad_record") == (refusal.move is None)
    else:
        assert record_from_json(record_to_json(record)) == record


@given(st.binary(), st.integers(0, len(SAMPLE)), st.integers(0, 5))
def test_any_bytes_give_a_game_or_a_clear_error(read, junk, at, dropped):
    clean = SAMPLE.encode()
    assert_game_or_clear_error(read, junk)
    assert_game_or_clear_error(read, clean[:at] + junk[:3] + clean[at + dropped :])


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@given(json_values)
def test_any_value_in_any_field_gives_a_game_or_a_clear_error(value):
    fields = json.loads((SAMPLES / "history-1.json").read_bytes()) | {"moves": []}
    for holder in (fields, fields["start"], fields["rules"], fields["match"], fields["players"][0]):
        for name, original in holder.items():
            holder[name] = value
            assert_game_or_clear_error(record_from_json, fields)
            holder[name] = original


def with_field(text):
    return "{" + text + SAMPLE.strip()[1:]


@pytest.mark.parametrize("comment", ["// {}\n", "# {}\n", "/* {}\n */", '"note": ["{}", /**/],'])
def test_comments_and_last_commas_are_read_in_a_file_of_any_size(read, comment):
    assert read(with_field(comment.format("x" * 1_800_000))) == read(SAMPLE)


def test_the_rest_of_json5_is_read_only_in_a_small_file(read):
    assert read(with_field(f"note: '{'x' * 30_000}',")) == read(SAMPLE)
    with pytest.raises(Refusal, match=r"Line 1, column 2 .* over 32 KiB"):
        read(with_field(f"note: '{'x' * 33_000}',"))


@pytest.mark.parametrize("value", ["[,]", "{,}", "[ /**/ ,]", "[1,,]", "1/**/2", "1 /* open"])
def test_what_json5_refuses_is_not_read_by_dropping_commas_and_comments(read, value):
    with pytest.raises(Refusal):
        read(with_field(f'"note": {value},'))


def test_commas_and_comment_signs_in_a_name_stay(read):
    name = "a,] // b /* c */"
    assert read("// A note.\n" + changed("Äijä", name)).players[0].name == name


def test_an_endless_list_is_refused_by_its_length(read):
    with pytest.raises(Refusal, match="limit of 50000 items"):
        read(json.dumps(json.loads(SAMPLE) | {"players": [{}] * 50_001}))
