import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mustamaija_tui.storage.text_file import read_text
from mustamaija_tui.text.errors import Refusal

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "settings.toml"

    def read_bytes(data):
        path.write_bytes(data)
        return read_text(path)

    return read_bytes


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["Aino", "Ö", "Äijä", "Åke Määttä", "Šakki–Zoé"])
def test_a_finnish_name_reads_the_same_in_every_encoding(read, encoding, name):
    for line_end in ("\n", "\r\n", "\r"):
        assert read(f'name = "{name}"{line_end}'.encode(encoding)) == f'name = "{name}"\n'


@given(st.text(st.characters(categories=["L", "M", "N", "P", "S", "Zs"])))
def test_any_name_in_utf_8_reads_back_exactly(read, name):
    text = f'name = "{name}"\n'
    assert read(text.encode()) == text


def test_a_name_at_the_end_of_a_long_file_decides_its_encoding(read):
    text = "# A comment.\n" * 30_000 + 'name = "Äijä"\n'
    assert read(text.encode("cp1252")) == text


def test_a_file_that_mixes_encodings_is_refused_with_the_line(read):
    with pytest.raises(Refusal, match="Line 2 is not UTF-8"):
        read('name = "Äijä"\n'.encode() + "# Päivin\n".encode("cp1252"))


def test_plain_utf_8_is_read_without_loading_the_detector(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('name = "Äijä"\n', encoding="utf-8")
    program = (
        "import pathlib, sys; from mustamaija_tui.storage.text_file import read_text;"
        "read_text(pathlib.Path(sys.argv[1])); sys.exit('chardet' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program, path]).returncode == 0
