"""Relays a prompt, in whatever dialect it came, to a live provider."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from time import sleep

import httpx

from hitlbench.errors import CellError, InputError
from hitlbench.live.anthropic import AnthropicMessages
from hitlbench.live.chat import ChatCompletions
from hitlbench.live.provider import REFUSED, Json, Provider, unfinished
from hitlbench.live.retrying import MOST_ATTEMPTS, MOST_WAIT_SECONDS, wait_before, worth_retrying
from hitlbench.live.turns import Replies
from hitlbench.model.exchange import Prompt, Reply
from hitlbench.text import shortened

KEY_VARIABLE = "HITLBENCH_MODEL_KEY"
"""A provider's own variable is not read: its key must not go to whichever URL was typed."""

REPLY_SECONDS = 300.0

PROVIDERS: dict[str, Provider] = {"chat": ChatCompletions(), "anthropic": AnthropicMessages()}

_OUR_FIELDS = ("model", "messages", "system", "tools", "tool_choice", "stream")


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)
    api: str = "chat"
    options: Json = field(default_factory=dict)
    """Further fields of every request."""
    say: Callable[[str], None] = lambda _: None

    @classmethod
    def named(
        cls,
        url: str | None,
        model: str | None,
        api: str | None = None,
        options: Sequence[str] = (),
        say: Callable[[str], None] = lambda _: None,
    ) -> "Endpoint":
        if not url or not model:
            raise InputError("a live model needs both --model-url and --model")
        try:
            parsed = httpx.URL(url)
        except httpx.InvalidURL:
            parsed = httpx.URL()
        if (
            parsed.scheme not in ("http", "https")
            or not parsed.host
            or parsed.userinfo
            or parsed.query
        ):
            raise InputError(
                "--model-url takes a base URL such as http://127.0.0.1:8080/v1; "
                f"a key belongs in ${KEY_VARIABLE}"
            )
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"${KEY_VARIABLE} has characters that no key has")
        api = api or ("anthropic" if parsed.host == "api.anthropic.com" else "chat")
        return cls(url.rstrip("/"), model, key, api, dict(map(_option, options)), say)

    def complete(self, prompt: Prompt, earlier: Replies | None = None) -> Reply:
        """The model's reply, which is added to the `earlier` ones of its task."""
        if hosted := [tool.name for tool in prompt.tools if not tool.playable]:
            raise CellError(f"a tool that a provider runs cannot be relayed: {', '.join(hosted)}")
        provider, earlier = PROVIDERS[self.api], earlier or Replies()
        turns = list(earlier.turns(prompt.items))
        request = provider.request(prompt, turns, {"model": self.model} | self.options)
        text = self._answer(provider, request)
        try:
            original = provider.read(request, json.loads(text))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            why = f"sent no reply of the {self.api} API"
            raise CellError(f"{self.url} {why}: {shortened(text, 300)}") from None
        earlier.add(original)
        return Reply(original.text, original.calls)

    def _answer(self, provider: Provider, request: Json) -> str:
        """The body of a successful response, after as many attempts as are worth making."""
        waited = 0.0
        for attempt in count(1):
            response: httpx.Response | None = None
            try:
                response = self._post(provider, request)
            except (httpx.ReadError, httpx.RemoteProtocolError) as error:
                failure = f"{self.url} hung up: {self._hide(str(error))}"
            except httpx.HTTPError as error:
                raise CellError(f"{self.url} cannot be reached: {self._hide(str(error))}") from None
            else:
                text = self._hide(response.text)
                if response.status_code == 200:
                    break
                if response.status_code == 400 and '"content_filter"' in text:  # Azure's way.
                    raise unfinished(REFUSED, "content_filter", text)
                failure = f"{self.url} answered {response.status_code}: {shortened(text, 300)}"
                if not worth_retrying(response):
                    raise CellError(failure)
            waited += (wait := wait_before(attempt, response))
            if attempt == MOST_ATTEMPTS:
                raise CellError(f"{failure} (tried {attempt} times)")
            if waited > MOST_WAIT_SECONDS:
                raise CellError(f"{failure} (a further wait of {wait:.0f} s is too long)")
            status = "no answer" if response is None else f"status {response.status_code}"
            self.say(f"the provider gave {status}; trying again in {wait:.3g} s")
            sleep(wait)
        return text

    def _post(self, provider: Provider, request: Json) -> httpx.Response:
        return httpx.post(
            provider.url(self.url),
            content=json.dumps(request),
            headers={"Content-Type": "application/json"} | provider.headers(self.key),
            timeout=REPLY_SECONDS,
            trust_env=httpx.URL(self.url).host not in ("localhost", "127.0.0.1", "::1"),
        )

    def _hide(self, text: str) -> str:
        """Takes the API key out of a text. A server may quote the key back. A short one is a stand-
        in, and a common word."""
        return text.replace(self.key, "***") if len(self.key) >= 8 else text


def _option(word: str) -> tuple[str, object]:
    name, equals, text = word.partition("=")
    if not (name and equals):
        raise InputError(f'--model-option takes NAME=VALUE, such as temperature=1, not "{word}"')
    if name in _OUR_FIELDS:
        raise InputError(f'--model-option cannot set "{name}", which hitlbench sets')
    try:
        value = json.loads(text)
    except ValueError as error:
        if text.lstrip().startswith(("{", "[")):
            raise InputError(f"--model-option {name}: the value is not JSON: {error}") from None
        value = text
    if name in ("thinking", "output_config") and not isinstance(value, dict):
        raise InputError(f"--model-option {name}: the value must be a JSON object")
    return name, value
