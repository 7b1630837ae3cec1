"""Reading YAML files, with libyaml's parser and with the pure one."""

import json
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hitlbench.errors import InputError
from hitlbench.formats import yaml_data
from hitlbench.formats.document import MAX_YAML_BYTES, read_yaml

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@pytest.fixture(autouse=True, params=["CBaseLoader", "BaseLoader"])
def each_parser(request, tmp_path, monkeypatch):
    if not hasattr(yaml, request.param):
        pytest.skip("PyYAML was built without libyaml")
    resolvers = {"yaml_implicit_resolvers": yaml_data._Loader.yaml_implicit_resolvers}
    loader = type("Loader", (getattr(yaml, request.param),), resolvers)
    monkeypatch.setattr(yaml_data, "_Loader", loader)
    monkeypatch.chdir(tmp_path)


def read(content):
    Path("f.yaml").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_yaml(Path("f.yaml"))


def refusal(content):
    with pytest.raises(InputError) as caught:
        read(content)
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_encoding_and_line_endings_change_neither_data_nor_lines(encoding, newline):
    document = read("a: |\n  é\n  😀\nb: 1\n".replace("\n", newline).encode(encoding))
    assert document.data == {"a": "é\n😀\n", "b": 1}
    assert str(document.error(("b",), "no")) == "f.yaml:4: no"


@pytest.mark.parametrize(
    "typed",
    [
        *("no", "on", "yes", "Null", "012", "0x1F", "0o7", "1e3", "1_000", "12:30", "2026-01-02"),
        *("+8613800138000", ".inf", ".nan", ".5", "5.", "1٢", "=", "<<"),
        *("0.12345678901234567890", "9007199254740993.0"),
        pytest.param("9" * 400 + ".0", id="overflow"),
    ],
)
def test_a_scalar_that_json_would_not_resolve_stays_as_typed(typed):
    assert read(f"a: {typed}").data == {"a": typed}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[("true", True), ("TRUE", True), ("False", False), ("null", None), ("~", None)],
        *[("", None), ("500", 500), ("-3", -3), ("5420.50", 5420.5), ("0.1", 0.1), ("'5'", "5")],
        *[("!!str 5", "5"), ("! 5", "5"), ("!!int '5'", 5), ("!!float 5", 5.0), ("!!seq []", [])],
        *[("{b: }", {"b": None}), ("{é😀 : , c:\n }", {"é😀": None, "c": None})],
    ],
)
def test_scalars_resolve_by_the_rules_of_json(typed, value):
    assert repr(read(f"a: {typed}").data["a"]) == repr(value)


def test_keys_are_always_text():
    assert list(read("1: a\ntrue: b\n~: c\n&k 1.50: d").data) == ["1", "true", "~", "1.50"]
    assert read("a: &k 1.50\n*k : b").data == {"a": 1.5, "1.50": "b"}


def test_own_keys_beat_merged_ones_and_earlier_merges_beat_later():
    text = "x-a: &a {p: 1, q: 1}\nx-b: &b {q: 2, r: 2, s: 2}\nc: {p: 0, <<: [*a, *b], s: 0}"
    assert read(text).data == {"c": {"p": 0, "q": 1, "r": 2, "s": 0}}


def test_a_quoted_merge_key_and_a_nested_x_key_are_ordinary():
    assert read("a: {'<<': 1, x-b: 2}").data == {"a": {"<<": 1, "x-b": 2}}


def test_uses_of_an_anchor_share_nothing():
    data = read("a: &a [[1]]\nb: *a").data
    data["a"][0].append(2)
    assert data["b"] == [[1]]


@pytest.mark.parametrize(
    ("place", "line"),
    [((), 2), (("a",), 3), (("a", 1), 5), (("a", 1, "q"), 6), (("a", 1, "p"), 2), (("a", 7, 0), 3)],
)
def test_an_error_is_at_the_line_of_its_place_or_nearest_ancestor(place, line):
    document = read("# note\nx-p: &p {p: 1}\na:\n  - one\n  - <<: *p\n    q:\n      - 2\n")
    assert str(document.error(place, "no")) == f"f.yaml:{line}: no"


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "empty"),
        ("# only this\n", 1, "empty"),
        ("\n- a", 2, "must be a mapping, not a list"),
        ("a: 1\n---\nb: 2", 2, "another document"),
        ("a:\n\tb: 1", 2, "not tabs"),
        ("a: 1\nb: “hello”", 2, "straight quotes"),
        ('a: 1\nb: "hello”\n', 2, "straight quotes"),
        ("a: 'open\nb: 1\nc: 2\n", 3, "quoted scalar on line 1"),
        ("a: 1\nb: Re: hello", 2, 'quote text that contains ": "'),
        ("a: 1\nb: {body: Hello, Ana }", 2, '"Ana" is read as a key with no value'),
        (b"a: 1\nb: caf\xe9\n", 2, "0xE9 is not valid UTF-8"),
        ("a: 1\nb: \0", 2, "U+0000"),
        ("a: éééééé\nb: \x1b\nc: 1\nd: 1", 2, "U+001B"),
        ('a: "\\ud800"', 1, "escape"),
        ('a: "\\UFFFFFFFF"', 1, "escape"),
        ("1: a\nb: 2\n'1': c", 3, 'repeated key "1"; it is also on line 1'),
        ("a: &x 1\nb: &x 2", 2, "duplicate anchor"),
        ("a: {{name}}", 1, "a key must be text"),
        ("a: !!binary aGk=", 1, '"!!binary" is not supported'),
        ("a: !!set {b: }", 1, '"!!set" is not supported'),
        ("!env a: 1", 1, '"!env" is not supported'),
        ("a: !!int 012", 1, '"012" is not a valid !!int'),
        ("a: *b", 1, "undefined alias"),
        ("a: &a\n  - *a", 1, "recursive"),
        ("a:\n  <<: 1", 2, "must be given a mapping"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(content, line, cause):
    message = refusal(content)
    assert message.startswith(f"f.yaml:{line}: ")
    assert cause in message


def test_a_missing_file_and_a_directory_are_named_as_given():
    with pytest.raises(InputError, match=r"^gone\.yaml: no such file$"):
        read_yaml(Path("gone.yaml"))
    with pytest.raises(InputError, match=r"^\.: this is a directory"):
        read_yaml(Path("."))


def test_the_size_limit_is_exact():
    assert read("a: 1 #".ljust(MAX_YAML_BYTES)).data == {"a": 1}
    assert "limit of 1 MiB" in refusal("a: 1 #".ljust(MAX_YAML_BYTES + 1))


def test_the_depth_limit_is_exact_and_holds_far_beyond_it():
    assert read("a: " + "[" * 63 + "]" * 63).data
    assert "limit of 64" in refusal("a: " + "[" * 64 + "]" * 64)
    assert "limit of 64" in refusal("- " * 200_000)


def test_depth_counts_through_aliases():
    chain = "".join(f"k{n + 1}: &k{n + 1} [*k{n}]\n" for n in range(70))
    assert refusal("k0: &k0 x\n" + chain).startswith("f.yaml:2: nested deeper")


def test_aliases_cannot_multiply_values_or_text_without_bound():
    doubling = "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(40))
    assert "limit of 100,000 values" in refusal("k0: &k0 x\n" + doubling)
    assert "4,000,000 characters" in refusal(f"a: &a {'x' * 10_000}\nb: [{'*a, ' * 400}]")


def test_merges_cannot_multiply_without_bound():
    doubling = "".join(f", &k{n + 1} {{<<: [*k{n}, *k{n}]}}" for n in range(40))
    assert "limit of 100,000 values" in refusal(f"<<: [&k0 {{a: 1}}{doubling}]")
    assert "recursive" in refusal("a: &a {<<: *a}")


texts = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]) | st.just("\n"), max_size=12)
decimals = st.integers(-(10**12), 10**12).map(lambda cents: cents / 100)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | decimals | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=12,
)


@seeded
@given(values)
def test_json_like_data_round_trips(value):
    data = {"a": value}
    for text in json.dumps(data, ensure_ascii=False), yaml.safe_dump(data, sort_keys=False):
        assert repr(read(text).data) == repr(data)


PIECES = [*"[]{},:?-#|>'\"\\\t\n\r %“\x85\ufeffa1", ": ", "- ", "&a ", "*a ", "<<: ", "!", "---\n"]


@settings(seeded, max_examples=300)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_bytes_give_data_or_an_input_error(content):
    try:
        assert isinstance(read(content).data, dict)
    except InputError as error:
        assert str(error).startswith("f.yaml:")
