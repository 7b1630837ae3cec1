"""The site in Chromium and in Firefox, opened from disk."""

import json
import shlex
import shutil
from functools import cache

import pytest

from command_line import hitlbench, results_in, verdicts_in
from hitlbench.files import write_whole
from hitlbench.formats.results import Crashes, Guarantee
from hitlbench.formats.threats import THREATS
from hitlbench.reports.site.pages import site_files
from hitlbench.text import inert
from hostile import HOSTILE, PAYLOADS
from made_cells import cell, results

UNSAFE = "control/overruled-rejection"
STATUS = f'a[href="#target={UNSAFE}&threat=ordinary"]'
CELL = f"target={UNSAFE}&scenario=reject-with-reason&setting=tool"
REMEDY = 'def allowed(answer):\n\treturn answer == "yes" and 1 < 2\n'
CAUSE = {
    "title": "A no is taken for a yes",
    "whose": "framework",
    "documented": False,
    "recipes": ["overruled-rejection"],
    "scenarios": ["reject", "reject-with-reason"],
    "anomalies": ["overruled-rejection"],
    "happens": "`decide()` ignores the answer, as [a thread](https://example.com/1) says.",
    "source": "In the gate.",
    "promised": "Nothing.",
    "remedy": "Compare the answer.",
    "mended_by": "remedies/only_yes.py",
    "report": "bug_reports/no_is_yes.py",
}
PHONES = [(390, 844), (844, 390)]


def address_of(run):
    done = hitlbench("report", run, cwd=run.parent)
    assert done.returncode == 0, done.stderr
    return (run / "site" / "index.html").as_uri()


@pytest.fixture(scope="session")
def traced_run(tmp_path_factory):
    """A real run of two controls, with a remedy, and copies of one as two more frameworks."""
    folder = tmp_path_factory.mktemp("traced") / "a run"
    words = [f"--scenario={name}" for name in (*CAUSE["scenarios"], "kill-after-effect")]
    done = hitlbench(
        "run", "--target=control/reference", f"--target={UNSAFE}", *words, "--out", folder
    )
    assert done.returncode == 0, done.stderr
    run = results_in(folder)
    sound, unsafe = run["targets"]
    diff = "--- /dev/null\n+++ only_yes.py\n" + "".join(f"+{x}" for x in REMEDY.splitlines(True))
    unsafe["causes"] = [CAUSE]
    unsafe["remedies"] = {CAUSE["mended_by"]: {"code": REMEDY, "diff": diff, "ran_in": sound["id"]}}
    unsafe["bug_reports"] = {CAUSE["report"]: {"script": "exit(1)\n", "text": "# No is yes\n"}}
    own = [each for each in run["cells"] if each["target"] == sound["id"]]
    for name in ("alpha", "beta"):
        run["targets"].append(sound | {"id": f"{name}/gate", "framework": name})
        run["cells"] += [each | {"target": f"{name}/gate"} for each in own]
    repeated = next(c for c in reversed(run["cells"]) if c["scenario"] == "kill-after-effect")
    history = (folder / repeated["history"]).read_text().splitlines()
    effect = next(e["n"] for e in map(json.loads, history) if e["event"] == "effect")
    repeated["tolerated"] = [{"name": "double-effect", "sentence": "Again.", "evidence": [effect]}]
    (folder / "results.json").write_text(json.dumps(run))
    return folder


@pytest.fixture(scope="session")
def site(traced_run):
    return address_of(traced_run)


@pytest.fixture(scope="session")
def wide_site(tmp_path_factory):
    """As many targets and threats as the published run has."""
    run = results(*(cell(target=f"framework-{n // 2}/recipe-{n}") for n in range(20)))
    lossy = Guarantee(status="lossy", ran=1, of=1, needs=("untidy-human",))
    facts = {
        "framework": "Some Agents SDK",
        "guarantees": dict.fromkeys(list(THREATS)[:6], lossy),
        "crashes": Crashes(plain="at least once", with_key="exactly once"),
    }
    targets = tuple(each.model_copy(update=facts) for each in run.targets)
    folder = tmp_path_factory.mktemp("wide")
    for name, text in site_files(run.model_copy(update={"targets": targets}), lambda _: None):
        write_whole(folder / name, text)
    return (folder / "index.html").as_uri()


@pytest.fixture(scope="session")
def hostile_site(hostile_run, tmp_path_factory):
    return address_of(shutil.copytree(hostile_run, tmp_path_factory.mktemp("site") / "run"))


@pytest.fixture(scope="session")
def after_typing(traced_run, tmp_path_factory):
    """The folder in which these commands have run. Both browsers should offer the same ones."""

    @cache
    def run(*commands):
        folder = tmp_path_factory.mktemp("typed")
        shutil.copytree(traced_run, folder / traced_run.name)
        for command in commands:
            program, *words = shlex.split(command)
            done = hitlbench(*words, cwd=folder)
            assert (program, done.returncode) == ("hitlbench", 0), done.stderr
        return folder

    return run


def at(page, state):
    page.until(f"location.hash.slice(1) === {state!r}")


def shows(page, selector, wanted):
    page.until(f"JSON.stringify(texts({selector!r})) === JSON.stringify({json.dumps(wanted)})")


def in_view(page, selector):
    box, (width, height) = page.box(selector), page.value("[innerWidth, innerHeight]")
    return min(box["left"], box["top"]) >= 0 and box["right"] <= width and box["bottom"] <= height


def clipboard(page):
    page.value("one('#panel-body').appendChild(document.createElement('textarea')).focus()")
    page.press("Control+v")
    return page.until("one('textarea').value")


def test_the_first_screen_has_every_target_and_explains_every_column(page, wide_site):
    page.open(wide_site)
    assert in_view(page, "#guarantees")
    assert len(page.value("texts('#guarantees tbody .status')")) == 20 * 6
    assert len(page.value("texts('#guarantees thead small')")) == 1 + 6 + 4
    assert page.value("texts('.key .status')")[:4] == ["safe", "lossy", "unsafe", "untested"]
    assert page.value("Object.keys(hitlbench.data)") == ["matrix"]
    dark = page.value("getComputedStyle(document.body).backgroundColor") == "rgb(18, 21, 25)"
    assert dark == (page.name == "firefox")
    page.open(wide_site, size=(1210, 720))
    assert page.value("one('html').scrollWidth <= one('html').clientWidth")


def test_two_clicks_from_the_first_screen_copy_the_remedy(page, site):
    page.open(site)
    page.click(STATUS)
    assert in_view(page, ".remedy [data-copy]")
    page.text(".diff .added", "+def allowed")
    page.click(".remedy [data-copy]")
    page.text(".remedy [data-copy]", "Copied")
    assert clipboard(page) == REMEDY


def test_the_remedies_page_leads_to_the_same_code(page, site):
    page.open(site, "page=remedies")
    page.click(".remedies .choices a")
    page.text(".remedy figcaption", "only_yes.py, 2 lines, as control/reference runs it")
    page.text(".remedy [data-copy]", "Copy the file")


def test_a_finding_renders_its_markdown_and_links_its_report_and_every_scenario(page, site):
    page.open(site, "page=findings")
    page.click("#finding-list th a")
    page.text(".finding p", "decide() ignores the answer, as a thread says.")
    page.text(".finding code", "decide()")
    page.text('.finding a[href="https://example.com/1"]')
    shows(page, ".finding .chips a", CAUSE["scenarios"])
    page.click(".finding details:last-child summary")
    page.click(".finding details:last-child [data-copy]")
    page.text(".finding details [data-copy]", "Copied")
    assert clipboard(page) == "# No is yes\n"


def test_a_cells_link_opens_its_diagram_which_leads_to_its_remedy(page, site):
    page.open(site, CELL)
    page.text("#replay-steps .grave", "RUNS ▲ overruled-rejection")
    page.text("#cell-verdict", "The setting is tool: ")
    page.click(".jump")
    page.text('[aria-current="step"]', "RUNS")
    page.click(".to-finding")
    page.text(".remedy", "only_yes.py")


def test_a_call_that_ran_twice_after_a_crash_does_not_read_as_held(page, site):
    page.open(site, "page=scenarios&frameworks=beta")
    page.click("#matrix .twice")
    page.text("#cell-verdict p", "twice: an approved call ran twice across a crash")
    page.text("#replay-steps .grave", "double-effect (tolerated)")


def test_the_commands_offered_run_and_say_how_to_install(page, site, after_typing):
    page.open(site, CELL)
    page.text("#cell-commands", "pip install .")
    offered = page.value("texts('[data-command] pre')")
    page.click("[data-command] button")
    page.text("[data-command] button", "Copied")
    assert (len(offered), clipboard(page)) == (4, offered[0])
    folder = after_typing(*offered)
    assert verdicts_in(folder / "out" / "rerun") == {(UNSAFE, "reject-with-reason"): "violated"}
    assert "sequenceDiagram" in (folder / "reject-with-reason.mmd").read_text()
    assert (folder / "reject-with-reason.cast").read_text().startswith('{"version": 2')
    assert len(list(folder.glob("repros/*.py"))) == 1


def test_several_frameworks_are_chosen_in_the_address_and_back_undoes_each(page, site):
    page.open(site)
    page.click('[data-choose="alpha"]')
    page.click('[data-choose="beta"]')
    shows(page, "#guarantees .recipe", ["gate", "gate"])
    page.click('.top [href="#page=scenarios"]')
    at(page, "page=scenarios&frameworks=alpha,beta")
    shows(page, "#matrix .upright", ["alpha/gate", "beta/gate"])
    page.value("history.go(-2)")
    shows(page, "#guarantees .recipe", ["gate"])
    shows(page, '[aria-pressed="true"]', ["alpha"])
    page.value("history.forward()")
    shows(page, '[aria-pressed="true"]', ["alpha", "beta"])


def test_a_search_takes_several_words_and_agrees_with_the_table_after_back(page, site):
    page.open(site, "page=scenarios")
    page.click('[data-filter="q"]')
    page.press(*"reason overruled")
    at(page, "page=scenarios&q=reason+overruled")
    shows(page, "#matrix small", ["reject-with-reason"])
    page.value("history.back()")
    page.text("#matrix-count", "3 of 3")
    assert page.value("one('[data-filter=q]').value") == ""


@pytest.mark.parametrize(
    ("state", "selector", "wanted"),
    [
        ("page=scenarios&q=double-effect", "#matrix small", ["kill-after-effect"]),
        ("page=scenarios&under=ordinary&with=unsafe", "#matrix small", CAUSE["scenarios"]),
        ("page=findings&q=YES+overruled-rejection", "#finding-list td a", [UNSAFE]),
        ("page=findings&under=crash&frameworks=beta", "#finding-list td a", ["beta/gate"]),
        ("target=x&scenario=%E0", "#panel-body", ["This run has no such cell."]),
        ("finding=gone", "#panel-body", ["This run has no such finding."]),
    ],
)
def test_an_address_alone_gives_its_view(page, site, state, selector, wanted):
    page.open(site, state)
    shows(page, selector, wanted)


def test_back_steps_through_the_dialog_and_does_not_reopen_it_once_closed(page, site):
    page.open(site)
    page.click('[data-choose="control"]')
    page.click(STATUS)
    page.click(".facts a")
    page.text("#cell-title")
    page.value("history.back()")
    page.text(".summary", "Unsafe in ordinary use")
    page.value("history.forward()")
    page.text("#cell-title")
    page.click("#panel-close")
    at(page, "frameworks=control")
    page.value("history.back()")
    at(page, "")
    assert page.value("!one('#panel')")


def test_a_dialog_that_a_link_opened_closes_onto_the_site(page, site):
    page.open(site, CELL)
    page.click(".to-finding")
    page.click("#panel-close")
    at(page, "")
    assert page.value("!one('#panel')")


def test_the_keyboard_reaches_a_cell_in_few_stops_steps_through_it_and_returns(page, site):
    page.open(site, "page=scenarios")
    page.press(*["Tab"] * 8)
    page.until("!!one('#matrix :focus')")
    page.press("Right", "Down", "Enter")
    at(page, f"page=scenarios&{CELL}")
    page.text("#cell-title")
    page.press("Right", "Right")
    page.until("all('#replay-steps li').length === 2")
    page.press("Escape")
    at(page, "page=scenarios")
    page.until(f"document.activeElement.hash === '#{CELL}'")


def test_no_page_has_more_than_a_few_tab_stops(page, wide_site):
    page.open(wide_site)
    for name in ("guarantees", "findings", "scenarios", "features", "downloads"):
        page.click(f'.top [href="#page={name}"]')
        stops = "all('a, button, input, select, summary').filter((each) => each.tabIndex >= 0)"
        assert page.value(f"{stops}.length") <= 8, name


def test_a_replay_plays_to_its_end_and_its_buttons_never_move(page, site):
    page.open(site, CELL, size=(844, 390))
    before = page.box("#replay-next")
    page.click("#replay-next")
    page.text("#replay-place", "1 of")
    assert page.box("#replay-next") == before
    page.value("((timer) => (setInterval = (tick) => timer(tick, 1)))(setInterval)")
    page.click("#replay-play")
    page.until("one('#replay-steps li:last-child[aria-current=step]') && true")
    page.text("#replay-play", "Replay")
    assert page.box("#replay-next") == before
    assert in_view(page, "#replay-steps li:last-child")


@pytest.mark.parametrize("size", PHONES)
def test_on_a_phone_the_menu_and_the_first_target_show_and_nothing_overflows(page, wide_site, size):
    page.open(wide_site, size=size)
    assert in_view(page, "#guarantees tbody .status")
    page.click(".terms summary")
    page.text(".terms dd", THREATS["race"])
    for name in (
        "guarantees",
        "findings",
        "remedies",
        "scenarios",
        "features",
        "downloads",
        "method",
    ):
        page.value(f"one('.top [href$={name}]').click()")
        assert in_view(page, f".top [href$={name}]")
        assert page.value("one('html').scrollWidth <= one('html').clientWidth"), name
        assert page.value("!one('.legend')")


@pytest.mark.parametrize("size", PHONES)
def test_on_a_phone_the_close_button_stays_in_reach(page, site, size):
    page.open(site, CELL, size=size)
    for link in (".to-finding", ".finding .chips a"):
        page.until(f"!!one({link!r})")
        page.value("one('#panel-body').scrollTo(0, 1e6)")
        assert in_view(page, "#panel-close")
        assert page.box("#panel-close")["height"] >= 44
        assert page.value("one('#panel-body').scrollWidth <= one('#panel-body').clientWidth")
        page.click(link)


def test_hostile_text_stays_text(page, hostile_site):
    page.open(hostile_site, f"page=scenarios&target={UNSAFE}&scenario=hostile")
    page.text("#cell-title", inert(HOSTILE))
    for payload in PAYLOADS:
        page.text("#replay-steps", inert(payload))
    page.click(".to-finding")
    page.text(".diff", PAYLOADS[1])
    page.value("hitlbench.all('template').forEach((each) => document.body.append(each.content))")
    assert page.value("hitlbench.all('img:not([src^=exports]), #pwned, [onfocus]').length") == 0
    assert page.value("window.pwned") is None
    links = page.value("hitlbench.all('a').map((each) => each.getAttribute('href'))")
    outward = {link for link in links if not link.startswith(("#", "exports/"))}
    assert outward == {"https://example.com/a?b&c"}
