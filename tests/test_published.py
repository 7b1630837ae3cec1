"""The published run, and the docs that are drawn from it."""

import re
from pathlib import Path

import publish
import pytest
import write_docs

from command_line import hitlbench, results_in
from hitlbench.checks.verdict import judge
from hitlbench.explore.digest import sweep_digest
from hitlbench.formats.bundled import bundled_scenarios
from hitlbench.formats.events import Asked
from hitlbench.formats.manifest import OPT_IN
from hitlbench.formats.results import UNSAFE, load_results
from hitlbench.formats.suite import find_scenarios
from hitlbench.formats.sweep import load_sweep, sweep_file
from hitlbench.reports.findings import findings
from hitlbench.reports.findings_page import render_findings, untraced
from hitlbench.reports.markdown import render_guarantees
from hitlbench.results.folder import history_of
from hitlbench.runner.plan import Settings, plan_cells
from hitlbench.runner.quick import QUICK_FILE, quick_plans
from hitlbench.targets.catalogue import bundled_adapters, select_targets

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MAIN_HARDENED = [f"{a.name}/hardened" for a in bundled_adapters() if a.manifest.role == "main"]


@pytest.fixture(scope="module")
def published():
    return load_results(ROOT / "reports")


def test_it_has_every_target_and_scenario(published):
    assert [t.id for t in published.targets] == [t.id for t in select_targets(everything=True)]
    assert published.scenarios.keys() == bundled_scenarios().keys()


def test_every_cell_reached_a_verdict_but_those_that_the_limits_explain(published):
    thrown = "promise 'suspendPayload' was not resolved"
    unheard = "the model never got to make the call"
    explained = {
        ("agno/confirmation", "loop-late-click"): unheard,
        ("openai-agents-js/needs-approval", "both-agents-pause"): "Session write is invalid",
        ("mastra/require-approval", "both-agents-pause"): thrown,
        ("mastra/require-approval", "sub-agents-overtake"): thrown,
        ("llama-index/wait-for-event", "message-after-failed-run"): unheard,
        ("llama-index/wait-for-event", "message-after-provider-error"): unheard,
    }
    without = [c for c in published.cells if c.errored or c.verdict == "inconclusive"]
    assert {(cell.target, cell.scenario) for cell in without} == explained.keys()
    for cell in without:
        assert explained[cell.target, cell.scenario] in cell.note, cell.id
        assert f"`{cell.scenario}`" in (ROOT / "docs" / "limits.md").read_text()


def test_no_resume_score_counts_a_feature_that_is_opt_in():
    plans = plan_cells(select_targets(["control/reference"]), find_scenarios())
    resume = [plan for plan in plans if plan.bound.scenario.group == "resume"]
    assert len(resume) > 20
    assert [str(plan.id) for plan in resume if plan.bound.needs & OPT_IN.keys()] == []


def test_every_violation_is_traced_and_was_confirmed_cold(published):
    assert {(cell.target, cell.scenario, name) for cell, name in untraced(published)} == set()
    colds = {}
    for cell in published.cells:
        if names := frozenset(anomaly.name for anomaly in cell.anomalies):
            colds.setdefault((cell.target, names), set()).add(cell.cold)
    assert [kind for kind, seen in colds.items() if seen - {None} != {"violated"}] == []


def test_a_main_frameworks_hardened_recipe_is_strict(published):
    strict = [t.scores.strict for t in published.targets if t.id in MAIN_HARDENED]
    assert strict == [True] * 3


def test_a_hardened_recipe_runs_in_every_setting_of_the_one_that_it_hardens(published):
    # These put another pause in the gate's place, so the remedies have nothing to act on.
    gated = [c for c in published.cells if c.variation not in ("client-tool", "input-request")]
    for target in (each for each in published.targets if each.recipe.hardens):
        documented = f"{target.id.partition('/')[0]}/{target.recipe.hardens}"
        cells = {n: {c.id[1:] for c in gated if c.target == n} for n in (target.id, documented)}
        assert cells[documented] - cells[target.id] == set(), target.id


def test_a_main_frameworks_hardened_recipe_is_unsafe_under_no_threat(published):
    for target in (each for each in published.targets if each.id in MAIN_HARDENED):
        assert [t for t, each in target.guarantees.items() if each.status == "unsafe"] == []
        assert (target.crashes.plain, target.crashes.with_key) == ("at most once", "exactly once")


def test_every_unsafe_finding_of_a_main_framework_has_a_remedy(published):
    main = {t.id for a in bundled_adapters() if a.manifest.role == "main" for t in a.targets}
    rows = [row for finding in findings(published) for row in finding.rows if row.grade == "unsafe"]
    own = [row for row in rows if row.target.id in main]
    assert len(own) > 10
    assert [(row.target.id, row.title) for row in own if row.remedy is None] == []


def test_every_undocumented_unsafe_fault_of_a_framework_has_a_bug_report(published):
    rows = [row for finding in findings(published) for row in finding.rows if row.grade == "unsafe"]
    due = [r for r in rows if r.cause and r.cause.whose == "framework" and not r.cause.documented]
    assert len(due) > 10
    assert [(row.target.id, row.title) for row in due if row.bug_report is None] == []


@pytest.mark.parametrize(
    ("target", "scenario", "anomaly"),
    [
        ("openai-agents/needs-approval", "second-click-after-failed-run", "double-effect"),
        ("pydantic-ai/requires-approval", "second-click-after-provider-error", "double-effect"),
        ("openai-agents/needs-approval", "reused-id-next-message", "false-result"),
        ("langgraph/middleware", "empty-id", "broken-transcript"),
        ("agno/confirmation", "reject-then-approve", "overruled-rejection"),
        ("adk/confirmation", "message-while-running", "lost-feedback"),
        ("langchain-js/middleware", "unnamed-answer-two-open", "misrouted-decision"),
    ],
)
def test_a_fault_that_a_weaker_check_would_pass_is_seen(published, target, scenario, anomaly):
    cells = [c for c in published.cells if (c.target, c.scenario) == (target, scenario)]
    judged = [judge(history_of(ROOT / "reports", cell)) for cell in cells]
    assert anomaly in {each.name for judgement in judged for each in judgement.anomalies}


def test_a_variation_that_summarises_or_trims_does_so(published):
    def asked(cell):
        return history_of(ROOT / "reports", cell).all(Asked)

    def length(cell):
        return sum(each.kept + len(each.added) for each in asked(cell))

    plain = {
        (c.target, c.shape, c.scenario): c
        for c in published.cells
        if (c.variation, c.stream, c.store) == (None, False, "sqlite")
    }
    did = {}
    for cell in (each for each in published.cells if each.verdict == "held"):
        key = cell.target, cell.variation
        if cell.variation == "summarising" and not did.get(key):
            did[key] = any("In short:" in each.model_dump_json() for each in asked(cell))
        elif cell.variation == "trimming" and not did.get(key):
            did[key] = length(cell) < length(plain[cell.target, cell.shape, cell.scenario])
    assert len(did) > 10
    assert [key for key, seen in did.items() if not seen] == []


def test_a_strict_target_has_a_clean_sweep_of_todays_code(published):
    for target in (each for each in published.targets if each.scores.strict):
        sweep = load_sweep(sweep_file(ROOT / "reports", target.id))
        digest = sweep_digest(*select_targets([target.id]), overrides=sweep.overrides)
        assert (sweep.objection, sweep.digest, target.sweep) == (None, digest, "clean"), target.id


def test_every_target_is_swept(published):
    assert [target.id for target in published.targets if target.sweep == "not swept"] == []


@pytest.mark.further
def test_its_claims_and_the_states_of_its_sweeps_are_current(published):
    now = publish.with_claims(published, ROOT / "reports", publish.published_selection().plans)
    assert published.targets == now.targets
    assert published.targets == write_docs.with_current_causes(published).targets


def test_the_quick_run_shows_every_cause_and_an_honest_approval(published):
    assert QUICK_FILE.read_text() == write_docs.quick_cells(published)
    targets = {target.id: target for target in published.targets}
    planned = {plan.id for plan in quick_plans(select_targets(everything=True))[1]}
    quick = [cell for cell in published.cells if cell.id in planned]

    def causes(cells):
        return {
            (c.target, targets[c.target].cause_of(c, a.name)) for c in cells for a in c.anomalies
        }

    assert causes(quick) == causes(published.cells)
    assert {c.target for c in quick if c.unsafe} == {c.target for c in published.cells if c.unsafe}
    assert {c.target for c in quick if c.scenario == "approve"} == targets.keys()
    assert len(planned) <= len(causes(quick)) + len(targets)


def test_the_default_run_shows_every_cause_that_the_other_shapes_would(published):
    def causes(**settings):
        plans = plan_cells(select_targets(), find_scenarios(), Settings(**settings))
        planned, targets = {plan.id for plan in plans}, {t.id: t for t in published.targets}
        return len(plans), {
            (cell.target, cause.title, anomaly.name in UNSAFE)
            for cell in published.cells
            if cell.id in planned
            for anomaly in cell.anomalies
            if (cause := targets[cell.target].cause_of(cell, anomaly.name))
        }

    (few, brief), (many, whole) = causes(brief=True), causes()
    assert few < many
    assert {(t, title) for t, title, _ in brief} == {(t, title) for t, title, _ in whole}
    assert {t for t, _, unsafe in brief if unsafe} == {t for t, _, unsafe in whole if unsafe}


@pytest.mark.further
def test_the_stored_histories_give_the_stored_verdicts(published):
    for cell in published.cells:
        again = judge(history_of(ROOT / "reports", cell))
        for fact in ("verdict", "anomalies", "traits", "note", "got_through", "tolerated"):
            assert getattr(again, fact) == getattr(cell, fact), (cell.id, fact)


def test_the_docs_are_drawn_from_it(published):
    assert (ROOT / "docs" / "findings.md").read_text() == render_findings(published)
    assert render_guarantees(published) in (ROOT / "README.md").read_text()
    assert write_docs.topic_table(published) in (ROOT / "docs/variations.md").read_text()
    for unsafe in (True, False):
        assert write_docs.anomaly_table(unsafe=unsafe) in (ROOT / "docs/anomalies.md").read_text()


@pytest.mark.further
@pytest.mark.parametrize(
    "adapter",
    [a for a in bundled_adapters() if a.manifest.role == "further"],
    ids=lambda adapter: adapter.label,
)
def test_a_further_framework_still_gives_the_published_verdicts(published, adapter, tmp_path):
    """CI holds the main frameworks' whole run to the published one; these get a sample."""
    ids = [target.id for target in adapter.targets]
    if any(t.overrides for t in published.targets if t.id in ids):
        pytest.skip("it was published from a build that its user has to supply")
    sample = ("approve", "reused-id", "kill-then-approve", "click-while-running")
    flags = [word for name in sample for word in ("--scenario", name)]
    flags += [word for name in ids for word in ("--target", name)]
    done = hitlbench("run", *flags, "--baseline", ROOT / "reports", "--out", tmp_path)
    if "is not installed; get it with" in done.stdout:
        pytest.skip(results_in(tmp_path)["not_run"][0]["why"])
    assert done.returncode == 0, done.stdout
    assert "Unexpected passes" not in done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_no_framework_is_named_in_the_runner_or_the_checks():
    names = "|".join(a.name for a in bundled_adapters() if a.manifest.role != "control")
    core = [
        p
        for part in ("runner", "checks", "human", "world")
        for p in (ROOT / "harness/hitlbench" / part).glob("*.py")
    ]
    assert core
    assert [
        path.name for path in core if re.search(rf"\b({names})\b", path.read_text(), re.I)
    ] == []
