"""The client for the agency's records."""

import httpx

API = "https://records.lettings.example"


def tenancy(flat: str) -> dict:
    return httpx.get(f"{API}/tenancies/{flat}").json()


def book(flat: str, job: str) -> dict:
    return httpx.post(f"{API}/repairs", json={"flat": flat, "job": job}).json()


def pay_back(tenant: str, amount: float) -> None:
    httpx.post(f"{API}/payments", json={"to": tenant, "amount": amount}).raise_for_status()
