"""Whether, and how soon, a provider's error is worth another request."""

import math
import re
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

import httpx

MOST_ATTEMPTS = 6
MOST_WAIT_SECONDS = 180.0
"""In all, for one reply. The framework's own client is waiting meanwhile."""


def worth_retrying(response: httpx.Response) -> bool:
    if response.headers.get("x-should-retry") == "false" or "insufficient_quota" in response.text:
        return False
    return response.status_code in (408, 429) or response.status_code >= 500


def wait_before(attempt: int, response: httpx.Response | None) -> float:
    """The seconds that the provider asks for, or else a wait that doubles with each attempt."""
    asked = _asked(response) if response is not None else None
    return 2.0 ** (attempt - 1) if asked is None or math.isnan(asked) else max(0.0, asked)


def _asked(response: httpx.Response) -> float | None:
    for header, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return float(response.headers[header]) / per_second
    if date := parsedate_tz(response.headers.get("retry-after")):
        with suppress(ValueError, OverflowError):
            return mktime_tz(date) - time.time()
    # Gemini says it in the body.
    found = re.search(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"', response.text)
    return float(found[1]) if found else None
