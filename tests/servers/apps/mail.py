"""The tools of every app here. Their services are wherever the environment says."""

import json
import os
from urllib.request import Request, urlopen


def _post(variable, body):
    headers = {"content-type": "application/json"}
    with urlopen(Request(os.environ[variable], json.dumps(body).encode(), headers)):
        return "Done."


def send_email(to: str, subject: str) -> str:
    """Send an email."""
    return _post("SEND_EMAIL_URL", {"to": to, "subject": subject})


def refund(order: str) -> str:
    """Refund an order."""
    return _post("REFUND_URL", {"order": order})
