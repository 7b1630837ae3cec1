"""A package index on loopback, and an adapter for the toy framework that it serves."""

import io
import json
import os
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from hitlbench.paths import ADAPTERS
from hitlbench.targets.catalogue import Adapter

# The name, version, time of upload, module and dependency of each release.
RELEASES = [
    ("toygate", "1.0", "2024-01-01T10", "RECIPE = 'overruled-rejection'", "toycore>=1"),
    ("toygate", "1.1", "2024-03-01T10", "RECIPE = 'overruled-rejection'", "toycore>=2"),
    ("toygate", "1.2", "2024-04-01T10", "", "toycore>=99"),
    ("toygate", "1.3", "2024-05-01T10", "raise ImportError('broken')", "toycore"),
    ("toygate", "1.4", "2024-06-01T10", "RECIPE = 'reference'", "toycore"),
    ("toygate", "2.0", "2024-09-01T10", "RECIPE = 'reference'", "toycore"),
    ("toycore", "1.0", "2024-01-01T15", "", "toycore"),
    ("toycore", "2.0", "2024-03-04T10", "", "toycore"),
    ("toycore", "3.0", "2024-12-01T10", "", "toycore"),
    ("toyextra", "1.0", "2024-08-01T10", "", "toycore"),
    ("toystore", "1.0", "2023-01-01T10", "", "toycore"),
    ("toystore", "2.0", "2024-08-01T10", "", "toycore"),
]

MANIFEST = """\
version: 1
name: toy
title: Toy
packages: [toygate, toycore, toyextra, toystore]
python: {requirements: requirements.txt, extras: {redis: redis.txt}}
shapes: {tool: {title: As a tool}}
recipes:
  gate: {title: Gate, source: recipe.py, kind: suspending, guarantee: framework}
"""

RECIPE = """\
import toygate
from control_gates.broken import OverruledRejection, Reference

build = Reference if toygate.RECIPE == "reference" else OverruledRejection
"""


def _wheel(name, version, code, needs):
    info = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(f"{name}.py", code)
        fields = f"Name: {name}\nVersion: {version}\nRequires-Dist: {needs}\n"
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\n{fields}")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{info}/RECORD", "")
    return buffer.getvalue()


def _pages():
    pages, files = {}, {}
    for name, version, time, code, needs in RELEASES:
        file = f"{name}-{version}-py3-none-any.whl"
        pages[f"/{file}"] = _wheel(name, version, code, needs)
        entry = {"filename": file, "url": f"/{file}", "hashes": {}, "upload-time": f"{time}:00:00Z"}
        files.setdefault(name, []).append(entry)
    for name, entries in files.items():
        page = {"meta": {"api-version": "1.1"}, "name": name, "files": entries}
        pages[f"/simple/{name}/"] = json.dumps(page).encode()
    return pages


class _Index(BaseHTTPRequestHandler):
    pages = _pages()

    def do_HEAD(self):
        first = self.path.split("/")[1]  # Under /401/, every answer has that status.
        self.send_response(
            200 if self.path in self.pages else int(first.isdigit() and first or 404)
        )
        self.send_header("Content-Type", "application/vnd.pypi.simple.v1+json")
        self.send_header("Content-Length", str(len(self.pages.get(self.path, b""))))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.pages.get(self.path, b""))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def toy_index(tmp_path_factory):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Index) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/simple", tmp_path_factory.mktemp("cache")
        server.shutdown()


@pytest.fixture
def toy(toy_index, tmp_path, monkeypatch):
    url, cache = toy_index
    for name in [name for name in os.environ if name.startswith("UV_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    monkeypatch.setenv("UV_DEFAULT_INDEX", url)
    monkeypatch.setenv("UV_CACHE_DIR", str(cache / "uv"))
    monkeypatch.setenv("HITLBENCH_CACHE", str(cache))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    folder = tmp_path / "toy"
    shutil.copytree(ADAPTERS / "control" / "control_gates", folder / "control_gates")
    files = {
        "adapter.yaml": MANIFEST,
        "recipe.py": RECIPE,
        "requirements.in": "toygate>=2\ntoyextra  # optional\n",
        "requirements.txt": "toygate==2.0\ntoycore==3.0\ntoyextra==1.0\n",
        "redis.in": "-r requirements.in\ntoystore>=2\n",
        "redis.txt": "-r requirements.txt\ntoystore==2.0\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return Adapter.at(folder)


@pytest.fixture
def wheel():
    """The bytes of a wheel, from its name, version, module and dependency."""
    return _wheel
