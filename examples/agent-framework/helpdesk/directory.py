"""The client for the company's directory."""

import json
from urllib.request import Request, urlopen

API = "https://directory.corp.example"


def user(login: str) -> dict:
    return _call(f"/users/{login}")


def add_member(group: str, login: str) -> dict:
    return _call(f"/groups/{group}/members", {"login": login})


def wipe(serial: str) -> dict:
    return _call(f"/devices/{serial}/wipes", {})


def _call(path: str, body: dict | None = None) -> dict:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(API + path, data)) as response:
        return json.load(response)
