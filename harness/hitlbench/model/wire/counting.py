"""The providers' endpoints that count a request's tokens, and ask the model nothing."""

from hitlbench.model.wire.reading import Json
from hitlbench.model.wire.writing import dump, tokens

_ANSWERS: dict[str, tuple[str, Json]] = {
    "/messages/count_tokens": ("input_tokens", {}),
    "/responses/input_tokens": ("input_tokens", {"object": "response.input_tokens"}),
    "/count-tokens": ("inputTokens", {}),
    ":countTokens": ("totalTokens", {}),
}


def token_count(path: str, body: Json) -> Json | None:
    """The answer, if the path is one of those."""
    for endpoint, (key, further) in _ANSWERS.items():
        if path.partition("?")[0].endswith(endpoint):
            return {key: tokens(len(dump(body))), **further}
    return None
