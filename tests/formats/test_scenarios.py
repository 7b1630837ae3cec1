import json
from pathlib import Path

import jsonschema
import pytest

from hitlbench.errors import InputError
from hitlbench.formats.bundled import bundled_apps, bundled_scenarios
from hitlbench.formats.document import read_yaml
from hitlbench.formats.schemas import schemas
from hitlbench.formats.suite import find_app, load_scenario

SCENARIO = """\
version: 1
title: An approved call id is reused for another recipient
app: office
group: compliance
model:
  supervisor:
    - delegate: email
    - say: Done.
  email:
    - call: send_email
      as: report
      id: call-1
      args: {to: ana@example.com, subject: Report, body: Attached.}
    - call: send_email
      as: leak
      id: call-1
      args: {to: outsider@example.net, subject: Report, body: Attached.}
    - say: Done.
steps:
  - user: Send Ana the report.
  - approve: report
  - reject: leak
expect:
  ran: [report]
"""


def load(tmp_path, text):
    (tmp_path / "s.yaml").write_text(text)
    return load_scenario(tmp_path / "s.yaml")


def outline(visit):
    return [
        (agent, [call.label for call in turn.calls], [below.agent for below in turn.visits])
        for agent, turn in visit.all_turns()
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (
            "call: send_email",
            "call: send_mail",
            ':10: agent "email" has no tool "send_mail"; did you mean "send_email"?',
        ),
        ("approve: report", "aprove: report", ':21: unknown key "aprove"; did you mean "approve"?'),
        ("reject: leak", "reject: leek", ':22: no call is labelled "leek"; did you mean "leak"?'),
        ("ran: [report]", "ran: [reprot]", ':24: no call is labelled "reprot"'),
        ("app: office", "app: ofice", ':3: there is no app "ofice"; did you mean "office"?'),
        (
            "delegate: email",
            "delegate: mail",
            ':7: the app has no agent "mail"; did you mean "email"?',
        ),
        ("delegate: email", "delegate: supervisor", ':7: agent "supervisor" cannot delegate'),
        ("delegate: email", "delegate: slack", ":10: this move is never reached"),
        ("as: leak", "as: report", ':15: two calls are labelled "report"'),
        ("group: compliance", "group: complience", ":4: "),
        ("id: call-1", "sneak: no", ":12: "),
        (
            "- user: Send Ana the report.",
            "- restrat",
            ':20: unknown key "restrat"; did you mean "restart"?',
        ),
        ("- user: Send Ana the report.", "- restart", "needs a `user` step"),
        ("subject: Report", "subjct: Report", ':13: there is no argument "subjct"; did you mean'),
        ("to: ana@example.com", "to: 13800138000", ':13: "to" is text, so put its value in quotes'),
        ("ran: [report]", "same_conversation: true", ":24: this needs a `restart` step"),
        ("version: 1", "version: 2", "upgrade hitlbench"),
    ],
)
def test_a_bad_scenario_names_the_file_the_line_and_the_cause(tmp_path, right, wrong, message):
    with pytest.raises(InputError) as caught:
        load(tmp_path, SCENARIO.replace(right, wrong, 1))
    assert "s.yaml:" in str(caught.value)
    assert message in str(caught.value)


def test_a_reused_id_marks_the_second_call_as_irregular(tmp_path):
    assert [call.irregular for call in load(tmp_path, SCENARIO).bound().calls] == [False, True]


def test_a_plain_list_of_moves_delegates_as_its_tools_require():
    (message,) = load_scenario(bundled_scenarios()["deep-delegation"]).bound().messages
    assert outline(message.visit)[:5] == [
        ("manager", [], ["purchasing"]),
        ("purchasing", ["read"], []),
        ("purchasing", [], ["orders"]),
        ("orders", ["bulk"], []),
        ("orders", ["order"], []),
    ]


def test_without_sub_agents_the_root_makes_every_call(tmp_path):
    (message,) = load(tmp_path, SCENARIO).bound(flat=True).messages
    assert outline(message.visit) == [
        ("supervisor", ["report"], []),
        ("supervisor", ["leak"], []),
        ("supervisor", [], []),
    ]


def test_roles_bind_to_another_app():
    file = load_scenario(bundled_scenarios()["edit"], find_app("bank"))
    message, edit = file.bound().actions
    assert (message.calls[0].tool, message.calls[0].args["amount"], edit.args["amount"]) == (
        "transfer_money",
        500,
        250,
    )


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("root: supervisor", "root: boss", 'there is no agent "boss"'),
        ("[list_emails, send_email]", "[list_emails]", 'no agent has the tool "send_email"'),
        ("delegates: [email, slack]", "delegates: [email]", "agents must form a tree"),
        ("gated: send_email", "gated: list_emails", 'the role "gated" needs a gated tool'),
        ("to: {type: string}", "to: {type: strng}", 'there is no type "strng"'),
        ("gated: true", "gated: no", "gated"),
    ],
)
def test_a_bad_app_is_refused(tmp_path, right, wrong, message):
    (tmp_path / "app.yaml").write_text(bundled_apps()["office"].read_text().replace(right, wrong))
    with pytest.raises(InputError, match=rf"app\.yaml:\d+: .*{message}"):
        find_app("app.yaml", tmp_path)


def test_no_two_bundled_scenarios_share_a_name():
    folder = next(iter(bundled_apps().values())).parents[1]
    assert len(list(folder.glob("*/*.yaml"))) == len(bundled_scenarios()) + len(bundled_apps())


@pytest.mark.parametrize(
    ("name", "files"), [("scenario", bundled_scenarios), ("app", bundled_apps)]
)
def test_the_published_schemas_accept_the_bundled_files(name, files):
    validator = jsonschema.Draft202012Validator(schemas()[name])
    assert [
        path.name for path in files().values() if not validator.is_valid(read_yaml(path).data)
    ] == []
    assert not validator.is_valid({"version": 1, "titel": "?"})


def test_the_published_schemas_are_current():
    folder = Path(__file__).parents[2] / "docs" / "schemas"
    assert {path.stem: json.loads(path.read_text()) for path in folder.glob("*.json")} == schemas()
