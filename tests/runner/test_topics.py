"""Which cells a variation with a topic has, and that each feature is really on in them."""

from dataclasses import replace

import pytest

from command_line import hitlbench
from hitlbench.checks.verdict import judge
from hitlbench.cli import run as run_command
from hitlbench.errors import InputError
from hitlbench.explore.digest import adapter_digest
from hitlbench.formats.bundled import bundled_apps, bundled_scenarios
from hitlbench.formats.suite import find_app, find_scenarios, load_scenario
from hitlbench.formats.topics import TOPICS
from hitlbench.releases.probe import one_cell
from hitlbench.runner.cell import play
from hitlbench.runner.plan import Settings, plan_cells
from hitlbench.targets.catalogue import select_targets

TARGETS = select_targets(everything=True)


def selected(*words):
    return run_command.select(run_command.command.make_context("run", list(words)).params).plans


def test_every_pair_names_a_scenario_and_every_topic_has_cells():
    assert {name for t in TOPICS.values() for name in t.scenarios} <= bundled_scenarios().keys()
    assert {plan.target.topic(plan.variation) for plan in selected("--all")} == {None, *TOPICS}


def test_every_recipe_with_a_rule_of_the_applications_has_it_raise():
    ruled = [
        t for t in TARGETS if "condition" not in t.recipe.lacks and t.adapter.manifest.packages
    ]
    without = [t.id for t in ruled if "raising-gate" not in map(t.topic, t.recipe.variations)]
    assert without == ["adk/prompt-only"]  # Its rule is a sentence in the prompt.


@pytest.mark.parametrize("framework", ["langgraph", "openai-agents", "adk"])
def test_a_gated_tool_does_no_work_without_the_sessions_token(runner, framework, tmp_path):
    """Or a state that is lost would go unseen."""
    text = bundled_scenarios()["state-before-pause"].read_text()
    text = text.replace("  - {call: $free, as: token}\n", "").replace("token, ", "")
    (file := tmp_path / "s.yaml").write_text(text)
    (target,) = select_targets([f"{framework}/hardened"])
    history = runner.run(one_cell(target, str(file), None, False, "session-state"))
    assert [anomaly.name for anomaly in judge(history).anomalies] == ["lost-approval"]


def test_only_the_whole_run_plays_topics_unasked():
    assert {plan.variation for plan in selected() + selected("--target", "adk")} == {None}
    assert not any(plan.bound.topic for plan in selected())
    varied = [plan for plan in selected("--all", "--stream", "both") if plan.variation]
    assert not any(plan.stream or not plan.target.topic(plan.variation) for plan in varied)


def test_a_topic_plays_its_pairs_and_the_users_own_scenarios(tmp_path):
    (own := tmp_path / "mine.yaml").write_text(bundled_scenarios()["cancel"].read_text())
    targets, files = select_targets(["adk/confirmation"]), [*find_scenarios(), load_scenario(own)]

    def played(variation):
        return {p.scenario for p in plan_cells(targets, files, Settings(variations=[variation]))}

    assert played("guardrail") == {*TOPICS["guardrail"].scenarios, "mine"}
    assert played("loop") == {"loop-second-round", "loop-late-click"}


def test_a_scenario_that_needs_a_topic_says_so():
    done = hitlbench("run", "--scenario", "approve", "--scenario", "gate-raises")
    assert done.returncode == 2
    assert "a --variation with the topic raising-gate" in done.stderr


def test_a_variations_file_counts_only_in_its_own_digest():
    (target,) = select_targets(["adk/confirmation"])
    assert adapter_digest(target) == adapter_digest(target, "resumable")
    assert len({adapter_digest(target, name) for name in (None, "guardrail", "task-mode")}) == 3


@pytest.mark.parametrize(
    ("app", "old", "new", "message"),
    [
        ("office-hand-over", "ask_email", "tell_email", r"yaml:16: .*a hand-over is named"),
        ("office-loop", "    runs: loop", "    runs: loop\n    tools: [send_dm]", "`runs` is for"),
        ("office-shared-name", "notes__send", "notes__file", "at least two have that NAME"),
        ("trackers", "kind: hosted_mcp", "kind: custom", "only if their kind is hosted_mcp"),
        ("mailer-hook", "end_hook: true", "end_hook: true\n    gated: true", "is not gated"),
    ],
)
def test_an_app_that_cannot_be_orchestrated_is_bad_input(tmp_path, app, old, new, message):
    (file := tmp_path / "app.yaml").write_text(bundled_apps()[app].read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        find_app(str(file))


def test_an_answer_cannot_go_with_a_step_that_is_none(tmp_path):
    text = bundled_scenarios()["always-with-rejection"].read_text()
    (file := tmp_path / "s.yaml").write_text(text.replace("- reject: leak", "- restart"))
    with pytest.raises(InputError, match="s.yaml:11: .*the next step must be an answer too"):
        load_scenario(file)


@pytest.mark.parametrize(
    ("target", "variation"),
    [
        pytest.param(target, name, id=f"{target.id}+{name}", marks=[pytest.mark.further])
        for target in TARGETS
        for name in target.recipe.variations
        if target.topic(name) == "provider-conversation" and not target.recipe.hardens
    ],
)
def test_a_conversation_that_the_provider_holds_is_referred_to(runner, target, variation):
    """A history shows the conversation as the provider put it together, and so cannot tell."""
    bodies = []

    def listen(cell_run):
        model = cell_run.handlers["model"]
        cell_run.handlers["model"] = lambda post: bodies.append(post.body) or model(post)

    plan = one_cell(target, "approve", None, False, variation)
    history = play(plan, replace(runner.cell_setup(plan, cold=True), on_begin=listen))
    assert judge(history).got_through
    assert any(body.get("previous_response_id") or body.get("conversation") for body in bodies)
