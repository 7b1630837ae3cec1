"""The newsroom's archive and mail."""

import smtplib

import httpx


def search(topic: str) -> list[str]:
    response = httpx.get("https://archive.news.example/search", params={"q": topic})
    return response.raise_for_status().json()


def mail(to: str, subject: str, body: str) -> None:
    with smtplib.SMTP("smtp.news.example") as server:
        server.sendmail("desk@news.example", to, f"Subject: {subject}\n\n{body}")
