"""Stored runs to report on, and browsers to open the site in."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from threading import Thread

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from command_line import hitlbench, results_in
from hostile import HOSTILE, PAYLOADS

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
    # The dark colours are tested here, and the light ones in Chromium.
    "layout.css.prefers-color-scheme.content-override": 0,
}
KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue007",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "Left": "\ue012",
    "Right": "\ue014",
    "Down": "\ue015",
}
QUERIES = """
const one = (selector) => all(selector)[0];
const all = (selector) => [...document.querySelectorAll(selector)].filter(
  (each) => each.checkVisibility({ visibilityProperty: true }));
const texts = (selector) => all(selector).map((each) => each.innerText.trim());
const reveal = (node) => {
  node?.scrollIntoView({ block: "center" });
  return node?.getClientRects()[0].toJSON();
};
"""
UNTIL = """new Promise((resolve) => {
  let value;
  const check = () => { if ((value ||= (%s))) resolve(value); };
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(check).observe(document, changes);
  for (const name of ["popstate", "focusin", "input", "load"]) addEventListener(name, check, true);
  setTimeout(() => resolve(null), 20000);
  check();
})"""


class Page:
    """A browser's tab, driven by WebDriver BiDi. In a script, `one`, `all` and `texts` find the
    visible elements that match a selector."""

    def __init__(self, name, socket, capabilities):
        self.name, self.errors, self._socket, self._numbers = name, [], socket, count(1)
        self.call("session.new", capabilities={"alwaysMatch": capabilities})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        self.call("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])

    def call(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(timeout=90))).get("id") != number:
            if message.get("params", {}).get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, site, state="", size=(1440, 900)):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.call("browsingContext.setViewport", context=self.tab, viewport=viewport)
        # With a new query the page is loaded afresh.
        url = f"{site}?{next(self._numbers)}#{state}"
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def value(self, script):
        done = self.call(
            "script.evaluate",
            expression=f"(async () => {{ {QUERIES} return JSON.stringify(await ({script})); }})()",
            target={"context": self.tab},
            awaitPromise=True,
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"].get("value", "null"))

    def until(self, script):
        """Waits for the change of the page after which the script's value is true."""
        assert (value := self.value(UNTIL % script)), f"{script} at {self.value('location.hash')}"
        return value

    def text(self, selector, containing=""):
        return self.until(f"texts({selector!r}).find((text) => text.includes({containing!r}))")

    def box(self, selector):
        return self.until(f"one({selector!r})?.getBoundingClientRect().toJSON()")

    def click(self, selector):
        box = self.until(f"reveal(one({selector!r}))")
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", **middle}, *presses])

    def press(self, *keys):
        """Each is a character, a key's name, or a chord such as `Control+v`."""
        actions = []
        for chord in keys:
            held = [KEYS.get(key, key) for key in chord.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in held]
            actions += [{"type": "keyUp", "value": key} for key in reversed(held)]
        self._act("key", actions)

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.call("input.performActions", context=self.tab, actions=[source])


def on_path(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} is not on PATH"
    )


@contextmanager
def started_browser(name, folder):
    """Debian's builds. Firefox speaks BiDi itself, and Chromium through its driver."""
    if name == "firefox":
        lines = (
            f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in FIREFOX_PREFERENCES.items()
        )
        (folder / "user.js").write_text("\n".join(lines))
        flags = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
        command, capabilities = [on_path("firefox-esr", "firefox"), *flags], {}
    else:
        options = {"binary": on_path("chromium", "chromium-browser"), "args": CHROMIUM_FLAGS}
        command = [on_path("chromedriver"), "--port=0"]
        capabilities = {"goog:chromeOptions": options}
    with ExitStack() as stack:
        process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | {"HOME": str(folder), "MOZ_CRASHREPORTER_DISABLE": "1"},
            start_new_session=True,
        )
        stack.callback(process.wait)
        stack.callback(os.killpg, process.pid, signal.SIGKILL)
        ready = re.compile(r"(?:successfully on port |BiDi listening on ws://\S+:)(\d+)")
        port = next(filter(None, map(ready.search, process.stdout)), None)
        assert port, f"{command[0]} did not start"
        # A full pipe would stop the browser.
        Thread(target=process.stdout.read, daemon=True).start()
        address = f"ws://127.0.0.1:{port[1]}/session"
        socket = stack.enter_context(
            connect(address, proxy=None, max_size=None, ping_interval=None, open_timeout=90)
        )
        page = Page(name, socket, capabilities)
        yield page
        with suppress(ConnectionClosed):
            page.call("browser.close")


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    with started_browser(request.param, tmp_path_factory.mktemp(request.param)) as page:
        yield page


@pytest.fixture
def page(browser):
    """Fails the test on any error in a script."""
    browser.errors.clear()
    yield browser
    assert not browser.errors


@pytest.fixture(scope="session")
def stored_run(tmp_path_factory):
    """A real run of three controls, one of whose scenarios has hostile arguments."""
    folder = tmp_path_factory.mktemp("stored")
    args = [
        {"to": to, "subject": subject, "body": body}
        for to, subject, body in (PAYLOADS[:3], PAYLOADS[3:6], PAYLOADS[5:])
    ]
    scenario = {
        "version": 1,
        "title": HOSTILE,
        "app": "office",
        "model": [{"call": "send_email", "as": f"c{n}", "args": a} for n, a in enumerate(args)],
        "steps": [
            {"user": PAYLOADS[0]},
            {"reject": "c0", "reason": PAYLOADS[4]},
            {"reject": "c1", "reason": PAYLOADS[7]},
            {"approve": "c2"},
        ],
        "expect": {"ran": ["c2"]},
    }
    (folder / "hostile.yaml").write_text(json.dumps(scenario))
    words = [f"--target=control/{name}" for name in ("reference", "overruled-rejection")]
    words += ["--target=control/lost-feedback", f"--scenario={folder / 'hostile.yaml'}"]
    words += ["--scenario=reject-with-reason", "--scenario=kill-then-approve"]
    done = hitlbench("run", *words, "--out", folder / "run")
    assert done.returncode == 0, done.stderr
    return folder / "run"


@pytest.fixture(scope="session")
def hostile_run(stored_run, tmp_path_factory):
    """The same run, with hostile text wherever a manifest or a framework has a say."""
    folder = tmp_path_factory.mktemp("hostile")
    shutil.copytree(stored_run / "histories", folder / "histories")
    results = results_in(stored_run)
    results["not_run"] = [{"target": "=gone/target", "why": HOSTILE}]
    for target in results["targets"]:
        claim = {"says": HOSTILE, "docs": "javascript:window.pwned=1"}
        target.update(framework=HOSTILE, code=HOSTILE, versions={HOSTILE: PAYLOADS[1]})
        target["overrides"] = [HOSTILE]
        target["shapes"]["tool"].update(title=HOSTILE, docs="https://example.com/" + PAYLOADS[2])
        target["recipe"].update(title=HOSTILE, docs="https://example.com/a?b&c", source=HOSTILE)
        target["recipe"].update(
            claims={"edit": claim}, lacks={"cancel": claim}, hardens="reference"
        )
        target["causes"] = [
            {
                **dict.fromkeys(("title", "happens", "source", "promised", "remedy"), HOSTILE),
                "whose": "recipe",
                "documented": False,
                "docs": " JavaScript:window.pwned=1//https://example.com",
                "recipes": ["overruled-rejection"],
                "scenarios": ["hostile", "reject-with-reason"],
                "anomalies": ["overruled-rejection"],
                "mended_by": HOSTILE,
                "report": HOSTILE,
                "known": ["javascript:window.pwned=1"],
            }
        ]
        target["remedies"] = {HOSTILE: dict.fromkeys(("code", "diff", "ran_in"), HOSTILE)}
        target["bug_reports"] = {HOSTILE: dict.fromkeys(("script", "text"), HOSTILE)}
    for cell in results["cells"]:
        cell.update(note=HOSTILE, traits={PAYLOADS[0]: HOSTILE})
    (folder / "results.json").write_text(json.dumps(results))
    return folder
