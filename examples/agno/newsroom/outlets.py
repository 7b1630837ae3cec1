"""The clients for the site and for the mail server."""

import smtplib
from email.message import EmailMessage

import httpx

API = "https://cms.news.example"


def draft(slug: str) -> dict:
    return httpx.get(f"{API}/drafts/{slug}").raise_for_status().json()


def publish(slug: str, headline: str) -> None:
    httpx.post(f"{API}/articles", json={"slug": slug, "headline": headline}).raise_for_status()


def mail(audience: str, subject: str, text: str) -> None:
    message = EmailMessage()
    message["From"] = "letters@news.example"
    message["To"] = f"{audience}@lists.news.example"
    message["Subject"] = subject
    message.set_content(text)
    with smtplib.SMTP("mail.news.example", 587) as server:
        server.starttls()
        server.login("letters", "not-a-real-password")
        server.send_message(message)
