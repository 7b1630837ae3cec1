"""The client for the bookkeeping service."""

import httpx

API = "https://books.example"


def invoice(number: str) -> dict:
    return httpx.get(f"{API}/invoices/{number}").json()


def pay(number: str, account: str) -> None:
    httpx.post(f"{API}/payments", json={"invoice": number, "to": account}).raise_for_status()
