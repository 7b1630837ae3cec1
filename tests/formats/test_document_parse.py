"""Versions, and the sentences that validation errors become."""

from pathlib import Path
from typing import Annotated, Any, Literal

import pytest
from pydantic import Discriminator, Field, Tag, ValidationError, field_validator

from hitlbench.errors import InputError
from hitlbench.formats.base import Record
from hitlbench.formats.document import explain, read_json, read_yaml


class Call(Record):
    call: str
    label: str | None = Field(None, alias="as")


class Approve(Record):
    approve: str


def step_kind(value):
    keys = value if isinstance(value, dict) else ()
    return next((key for key in ("call", "approve") if key in keys), None)


Step = Annotated[
    Annotated[Call, Tag("call")] | Annotated[Approve, Tag("approve")], Discriminator(step_kind)
]


class Sample(Record):
    version: int
    title: str = Field("t", min_length=1)
    group: Literal["compliance", "resume"] = "resume"
    repeats: int = Field(1, ge=1)
    steps: tuple[Step, ...] = ()
    named: dict[Annotated[str, Field(pattern="^[a-z]+$")], list[Call]] = {}
    body: str | dict[str, Any] = ""
    either: str | Call | list[Call] | None = None
    wrapped: tuple[Call, ...] = ()

    @field_validator("wrapped", mode="before")
    @classmethod
    def one_is_a_list(cls, value):
        if value == "never":
            raise ValueError("say when")
        return value if isinstance(value, list) else [value]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parse(text, version=1):
    Path("f.yaml").write_text(text)
    return read_yaml(Path("f.yaml")).parse(Sample, version=version)


def refusal(text):
    with pytest.raises(InputError) as caught:
        parse(text)
    return str(caught.value).removeprefix("f.yaml:")


def test_a_valid_file_of_an_older_version_becomes_the_model():
    sample = parse("version: 1\nx-a: &a {approve: report}\nsteps: [*a]", version=2)
    assert sample.steps == (Approve(approve="report"),)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", '1: missing key "version"; add it with the value 1'),
        ("version: '1'", '2: "version" must be a whole number such as 1, not the text "1"'),
        ("version: true", '2: "version" must be a whole number such as 1, not true'),
        ("version: 0", "2: there is no version 0; the newest is 1"),
        ("version: 2", "2: version 2 is newer than the 1 read here; upgrade hitlbench"),
    ],
)
def test_the_version_is_checked_before_anything_else(line, message):
    assert refusal(f"novelty: 1\n{line}") == message


SENTENCES = {
    "unknown key": ("titel: a", '2: unknown key "titel"; did you mean "title"?'),
    "an alias is suggested, under a tag that is also a key": (
        "steps:\n- call: a\n  az: b",
        '4: unknown key "az"; choose from as, call',
    ),
    "an unknown key beats the missing one": (
        "wrapped:\n- as: a\n  cal: b",
        '4: unknown key "cal"; did you mean "call"?',
    ),
    "missing key": ("named:\n  a:\n  - as: b", '4: missing key "call"'),
    "under a name": ("named:\n  a:\n  - cal: b", '4: unknown key "cal"; did you mean "call"?'),
    "bad name": ("named:\n  A: []", "3: a key must match pattern"),
    "number for text": ("title: 5", '2: "title" must be text, not the number 5; put it in quotes'),
    "mapping for list": ("steps: {}", '2: "steps" must be a list, not a mapping'),
    "literal": ("group: resum", '2: "group" cannot be "resum"; did you mean "resume"?'),
    "bound": ("repeats: 0", '2: "repeats" must be greater than or equal to 1'),
    "empty": ("title: ''", '2: "title" must not be empty'),
    "validator": ("wrapped: never", "2: say when"),
    "reshaped data": ("wrapped:\n  call: a\n  as: []", '4: "as" must be text, not a list'),
    "no branch of a plain union fits": (
        "body: true",
        '2: "body" must be text or a mapping, not true; put it in quotes',
    ),
    "the deepest branch": (
        "either:\n- call: a\n- cal: b",
        '4: unknown key "cal"; did you mean "call"?',
    ),
    "the closest branch": ("either:\n  call: a\n  as: []", '4: "as" must be text, not a list'),
}


@pytest.mark.parametrize(("text", "message"), SENTENCES.values(), ids=SENTENCES)
def test_a_validation_error_is_one_sentence_at_its_line(text, message):
    assert refusal(f"version: 1\n{text}").startswith(message)


def test_a_json_file_gives_a_place_for_a_line():
    Path("f.json").write_text('{"version": 1, "steps": [{"call": "a"}, {"call": []}]}')
    with pytest.raises(InputError) as caught:
        read_json(Path("f.json")).parse(Sample, version=1)
    assert str(caught.value) == 'f.json: steps[1].call: "call" must be text, not a list'


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ('{"cal": "a"}', 'cal: unknown key "cal"; did you mean "call"?'),
        ("{}", 'missing key "call"'),
        ("[]", "the top level must be a mapping, not a list"),
    ],
)
def test_data_from_no_file_gets_the_same_wording(text, sentence):
    with pytest.raises(ValidationError) as caught:
        Call.model_validate_json(text)
    assert explain(caught.value, Call) == sentence
