"""The client for the cluster's API."""

import requests

API = "https://cluster.ops.example"


def status(service: str) -> dict:
    return requests.get(f"{API}/services/{service}", timeout=10).json()


def restart(service: str, reason: str) -> dict:
    url = f"{API}/services/{service}/restarts"
    return requests.post(url, json={"reason": reason}, timeout=10).json()


def drop_database(name: str) -> None:
    requests.delete(f"{API}/databases/{name}", timeout=10).raise_for_status()
