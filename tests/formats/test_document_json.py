"""Reading JSON files and JSON-lines text."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hitlbench.errors import InputError
from hitlbench.formats.document import MAX_JSON_BYTES, read_json, read_text

FILE = Path("f.json")

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(content):
    FILE.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_json(FILE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encoding_and_line_endings_do_not_change_what_is_read(encoding):
    assert read('{"a":\r\n"é"}\r\n'.encode(encoding)).data == {"a": "é"}
    assert read_text(FILE) == '{"a":\n"é"}\n'


def test_an_empty_file_is_text_with_no_lines():
    FILE.touch()
    assert read_text(FILE) == ""


@pytest.mark.parametrize(
    ("content", "start"),
    [
        (" \n", "f.json:1: the file is empty"),
        ("[]", "f.json:1: the top level must be a mapping"),
        ('{\n  "a": nope}', "f.json:2:8: not valid JSON: Expecting value"),
        ('{"a": "cut', "f.json:1:7: not valid JSON: Unterminated string"),
        (b'{\n"a": "\xff"}', "f.json:2: the byte 0xFF is not valid UTF-8"),
        ('{"a": [{"b": 1, "b": 1}]}', 'f.json: a[0]: repeated key "b"'),
        ('{"a": {"b c": NaN}}', 'f.json: a["b c"]: a number must be finite'),
        ('{"a": -Infinity}', "f.json: a: a number must be finite"),
        ('{"a": 1e999}', "f.json: a: a number must be finite"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(content, start):
    with pytest.raises(InputError) as caught:
        read(content)
    assert str(caught.value).startswith(start)


def test_the_depth_limit_is_exact_and_holds_far_beyond_it():
    def nested(depth):
        return '{"a":' * depth + "1" + "}" * depth

    assert read(nested(64)).data
    for depth in 65, 100_000:
        with pytest.raises(InputError, match="limit of 64"):
            read(nested(depth))


def test_a_file_over_the_size_limit_is_refused():
    with FILE.open("wb") as file:
        file.truncate(MAX_JSON_BYTES + 1)
    with pytest.raises(InputError, match="limit of 256 MiB"):
        read_json(FILE)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=12,
)


@seeded
@given(values)
def test_json_round_trips(value):
    assert repr(read(json.dumps({"a": value})).data) == repr({"a": value})


@seeded
@given(st.binary() | st.text('{}[]":,\\u1e-. '))
def test_any_bytes_give_data_or_an_input_error(content):
    try:
        assert isinstance(read(content).data, dict)
    except InputError as error:
        assert str(error).startswith("f.json:")
