"""OpenAI's `previous_response_id`, which several clients use unless they are told not to."""

import json
from dataclasses import replace
from typing import Any

from hitlbench.loopback_server import Handler, Post, Response


class StoredResponses:
    """Puts the conversation that a request refers to before its input, as the provider does."""

    def __init__(self, model: Handler) -> None:
        self._model = model
        self._conversations: dict[str, list[Any]] = {}

    def __call__(self, post: Post) -> Response:
        if not post.path.partition("?")[0].endswith("/responses"):
            return self._model(post)
        body, given = post.body, post.body.get("input")
        entries = [{"role": "user", "content": given}] if isinstance(given, str) else given or []
        earlier = self._conversations.get(str(body.get("previous_response_id")))
        if earlier is not None and isinstance(entries, list):
            entries = [*earlier, *entries]
            body = body | {"input": entries, "previous_response_id": None}
        response = self._model(replace(post, body=body))
        if response.status == 200 and response.cut is None and body.get("store") is not False:
            made = _completed(response)
            self._conversations[made["id"]] = [*entries, *made["output"]]
        return response


def _completed(response: Response) -> Any:
    if response.content_type != "text/event-stream":
        return json.loads(response.body)
    return json.loads(response.body.rpartition(b"\ndata: ")[2])["response"]
