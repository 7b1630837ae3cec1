"""What users stored with a release opens whole, and gives the same results.

Release 0.1 wrote or ran everything in `v0.1/`, so never bring those files up to date. The only
edit is that the adapters' paths in `results.json` start with `/project`.
"""

import json
import shutil
from pathlib import Path

import pytest

from command_line import hitlbench, results_in
from demo.test_demo import PROMPT, Terminal
from hitlbench.checks.verdict import judge
from hitlbench.formats.bugs import load_bugs
from hitlbench.formats.causes import load_causes
from hitlbench.formats.events import Effect
from hitlbench.formats.history import read_history
from hitlbench.formats.results import load_results

STORED = Path(__file__).parent / "v0.1"
CELLS = results_in(STORED / "results")["cells"]


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def succeeds(*words, **options):
    done = hitlbench(*words, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def kept(written, read):
    """What was read, without the keys that have been added since."""
    if isinstance(written, dict):
        return {key: kept(written[key], read[key]) for key in written if key in read}
    if isinstance(written, list):
        return [kept(*pair) for pair in zip(written, read, strict=True)]
    return read


def outcomes(cells):
    return {
        (c["target"], c["scenario"]): (c["verdict"], [a["name"] for a in c.get("anomalies", ())])
        for c in cells
    }


def test_scenarios_apps_and_adapters_run_as_they_did_and_match_their_baseline(stored):
    adapters = ("--adapter", "tiny", "--adapter", "raw")
    targets = ("--target", "tiny", "--target", "raw", "--target", "control/reference")
    flags = ("--scenario", "scenarios", "--baseline", "results")
    succeeds("run", *adapters, *targets, *flags, cwd=stored)
    assert outcomes(results_in(stored / "out")["cells"]) == outcomes(CELLS)
    succeeds("diff", "results", "out", cwd=stored)

    def effects(folder, cell):
        history = read_history(stored / folder / cell["history"])
        return [(each.tool, each.args) for each in history.all(Effect)]

    assert [effects("out", cell) for cell in CELLS] == [effects("results", cell) for cell in CELLS]
    assert ("charge_fee", {"card": "012", "amount": 20, "note": "on"}) in effects("out", CELLS[1])


def test_results_open_whole():
    written = results_in(STORED / "results")
    assert kept(written, load_results(STORED / "results").model_dump(mode="json")) == written


@pytest.mark.parametrize("cell", CELLS, ids=lambda cell: f"{cell['target']}/{cell['scenario']}")
def test_a_history_opens_whole_and_gets_its_verdict_again(cell):
    path = STORED / "results" / cell["history"]
    history, written = read_history(path), list(map(json.loads, path.read_text().splitlines()))
    assert kept(written, [event.model_dump(mode="json") for event in history.events]) == written
    judgement = judge(history)
    found = (judgement.verdict, [anomaly.name for anomaly in judgement.anomalies])
    assert [found] == list(outcomes([cell]).values())


def test_every_command_that_reads_results_takes_them(stored):
    assert "reused-approval" in succeeds(
        "show", "results", "raw/approval", "second-fee", cwd=stored
    )
    succeeds("validate", "scenarios", "apps/library.yaml", "tiny", "raw", "results", cwd=stored)
    succeeds("report", "results", cwd=stored)
    succeeds("export", "all", "results", cwd=stored)


def test_causes_and_bugs_open():
    (cause,), (bug,) = load_causes(STORED / "raw"), load_bugs(STORED / "raw")
    assert (cause.scenarios, cause.remedy) == (("second-fee",), "Ask about each call.")
    assert (bug.bad, bug.scenario) == (("sample==1.0",), "reused-id")


@pytest.mark.parametrize(
    "target",
    [
        "control/reference",
        "langgraph/middleware",
        "openai-agents/needs-approval",
        "adk/confirmation",
    ],
)
def test_a_paused_demo_goes_on(target, tmp_path):
    shutil.unpack_archive(STORED / "demos.tar.xz", tmp_path)
    screen = Terminal(tmp_path / target.replace("/", "--"), "--resume").answer(PROMPT, "a").end()
    before, _, after = screen.partition(PROMPT)
    assert "ana@example.com" in before
    assert (before.count("send_email ran"), after.count("send_email ran")) == (0, 1)
    assert "The agent: Done." in after
