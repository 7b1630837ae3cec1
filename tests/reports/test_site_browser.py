"""The site in a real browser, opened from disk."""

import shlex
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from command_line import hitlbench, results_in, verdicts_in
from hitlbench.text import inert
from hostile import HOSTILE, PAYLOADS

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
UNSAFE_CELL = "#target=control/overruled-rejection&scenario=reject-with-reason&setting=tool"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


def address_of(run):
    assert hitlbench("report", run).returncode == 0
    return (run / "site" / "index.html").as_uri()


@pytest.fixture(scope="module")
def site(stored_run):
    return address_of(stored_run)


@pytest.fixture
def page(browser):
    """Fails the test on any error in a script, and on any request that is not for a file."""
    page = browser.new_page(viewport={"width": 1366, "height": 768}, offline=True)
    page.requests, errors = [], []
    page.on("request", lambda request: page.requests.append(request.url))
    page.on("pageerror", errors.append)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield page
    page.close()
    assert not errors
    assert all(url.startswith(("file:", "data:")) for url in page.requests)


def test_the_first_screen_answers_without_loading_any_cell(page, site):
    page.goto(site)
    unsafe = page.locator('[data-target="control/overruled-rejection"]')
    expect(unsafe).to_be_in_viewport()
    expect(unsafe.locator(".pill")).to_have_text("✕ unsafe")
    expect(unsafe).to_contain_text("A tool ran after a rejection")
    expect(page.locator('[data-target="control/reference"] .pill')).to_have_text("? unproven")
    assert not [url for url in page.requests if "data/scenario" in url]


def test_a_cells_link_opens_its_diagram_with_the_offending_step_marked(page, site):
    page.goto(site + UNSAFE_CELL)
    expect(page.locator("#replay-steps .grave")).to_contain_text("RUNS ▲ overruled-rejection")
    expect(page.locator("#replay-steps .evidence").first).to_contain_text("asks: may send_email")
    page.locator(".jump").first.click()
    expect(page.locator('[aria-current="step"]')).to_contain_text("RUNS")


def test_the_command_shown_reruns_the_cell(page, site, tmp_path):
    page.goto(site + UNSAFE_CELL)
    expect(page.locator("#cell")).to_be_visible()
    hitlbench(*shlex.split(page.inner_text("#cell-command"))[1:], cwd=tmp_path)
    assert verdicts_in(tmp_path / "out") == {
        ("control/overruled-rejection", "reject-with-reason"): "violated"
    }


def test_a_replay_plays_to_its_end(page, site):
    page.clock.install()
    page.goto(site + UNSAFE_CELL)
    page.click("#replay-play")
    expect(page.locator("#replay-steps li").last).to_be_hidden()
    page.clock.run_for(60_000)
    expect(page.locator("#replay-steps li").last).to_have_attribute("aria-current", "step")
    expect(page.locator("#replay-play")).to_have_text("Replay")


def test_the_keyboard_reaches_a_cell_steps_through_it_and_returns(page, site):
    page.goto(site)
    page.focus("#filter-grade")
    for key in ("Tab", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    place = "control/overruled-rejection · reject-with-reason · tool"
    expect(page.locator("#cell-place")).to_have_text(place)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#replay-steps li:visible")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator(":focus")).to_have_attribute("href", UNSAFE_CELL)
    page.keyboard.press("Enter")
    expect(page.locator("#cell")).to_be_visible()


def test_filters_narrow_the_matrix(page, site):
    page.goto(site)
    names = page.locator("#matrix small")
    page.select_option("#filter-grade", "unsafe")
    expect(names).to_have_text(["hostile", "reject-with-reason"])
    page.select_option("#filter-group", "resume")
    expect(names).to_have_text(["reject-with-reason"])
    page.select_option("#filter-grade", "")
    page.fill("#filter-text", "KILL")
    expect(names).to_have_text(["kill-then-approve"])


def test_a_link_to_no_cell_says_so(page, site):
    page.goto(site + "#target=x&scenario=%E0")
    expect(page.locator("#cell")).to_contain_text("This run has no such cell.")


def test_on_a_phone_in_the_dark_nothing_overflows(page, site):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    page.goto(site + UNSAFE_CELL)
    expect(page.locator("#cell")).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    for part in ("html", "#cell"):
        assert page.locator(part).evaluate("(node) => node.scrollWidth <= node.clientWidth")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 25)")


def test_hostile_text_stays_text(page, hostile_run):
    page.goto(address_of(hostile_run))
    page.locator("#sources").scroll_into_view_if_needed()
    expect(page.locator(".source pre").first).to_contain_text(PAYLOADS[1])
    page.click("#matrix a.unsafe")
    expect(page.locator("#cell-title")).to_have_text(inert(HOSTILE))
    for payload in PAYLOADS:
        expect(page.locator("#replay-steps")).to_contain_text(inert(payload))
    assert page.locator("img, #pwned, [onfocus]").count() == 0
    assert page.evaluate("window.pwned") is None
    links = page.eval_on_selector_all("a", "(all) => all.map((a) => a.getAttribute('href'))")
    outward = {link for link in links if not link.startswith("#")}
    assert outward == {results_in(hostile_run)["targets"][0]["recipe"]["docs"]}
