"""What OpenAI keeps between requests to its Responses API: responses, and conversations."""

import json
import threading
import time
from dataclasses import replace
from typing import Any

from hitlbench.loopback_server import Handler, Post, Response
from hitlbench.model.wire.writing import fresh_id, openai_error


class StoredResponses:
    """Puts what a request refers to before its input, as the provider does. Instructions and tools
    are not carried over, and a response that fails, breaks off or has `store: false` is not kept.
    """

    def __init__(self, model: Handler) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._kept: dict[str, list[Any]] = {}
        """By the id of a response or a conversation, all its items."""

    def __call__(self, post: Post) -> Response:
        endpoint = post.path.partition("?")[0]
        if endpoint.endswith("/conversations"):
            return self._create(post.body)
        return self._respond(post) if endpoint.endswith("/responses") else self._model(post)

    def _create(self, body: dict[str, Any]) -> Response:
        self._kept[made := fresh_id("conv_")] = list(body.get("items") or ())
        return Response.json({"id": made, "object": "conversation", "created_at": int(time.time())})

    def _respond(self, post: Post) -> Response:
        body, given = post.body, post.body.get("input")
        entries = [{"role": "user", "content": given}] if isinstance(given, str) else given or []
        previous, conversation = body.get("previous_response_id"), body.get("conversation")
        conversation = conversation.get("id") if isinstance(conversation, dict) else conversation
        if previous and conversation:
            return _refusal("previous_response_id cannot be used together with conversation.")
        if (named := previous or conversation) and isinstance(entries, list):
            if str(named) not in self._kept:
                return _refusal(f"There is no response or conversation with the id {named!r}.")
            whole = [*self._kept[str(named)], *entries]
            body = body | {"input": whole, "previous_response_id": None, "conversation": None}
        else:
            whole = entries
        response = self._model(replace(post, body=body))
        if response.status == 200 and response.cut is None:
            made = _completed(response)
            with self._lock:
                if body.get("store") is not False:
                    self._kept[made["id"]] = [*whole, *made["output"]]
                if conversation:
                    self._kept[conversation] += [*entries, *made["output"]]
        return response


def _refusal(why: str) -> Response:
    return Response.json(openai_error(400, why)[0], 400)


def _completed(response: Response) -> Any:
    if response.content_type != "text/event-stream":
        return json.loads(response.body)
    return json.loads(response.body.rpartition(b"\ndata: ")[2])["response"]
