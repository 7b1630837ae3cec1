"""The client for the clinic's booking system."""

from dataclasses import dataclass

import aiohttp

API = "https://bookings.clinic.example"


@dataclass
class Desk:
    token: str


async def call(method: str, path: str, token: str, body: dict | None = None) -> dict:
    headers = {"Authorization": f"Bearer {token}"}
    async with (
        aiohttp.ClientSession(API, headers=headers, raise_for_status=True) as session,
        session.request(method, path, json=body) as response,
    ):
        return await response.json()
