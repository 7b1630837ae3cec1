"""Replies and prompts that every dialect must carry."""

import os

import pytest

from hitlbench.formats.transcript import Text, ToolCall, ToolResult
from hitlbench.model.exchange import OfferedTool, Prompt, Reply

SCHEMA = {"type": "object", "properties": {"to": {"type": "string"}}, "required": ["to"]}
FUNCTION = {"name": "send", "description": "Sends.", "parameters": SCHEMA}
USER = {"role": "user", "content": "Go."}


def call(id: str, arguments: str = '{"to": "ana"}') -> ToolCall:
    return ToolCall(id=id, name="send", arguments=arguments)


PARALLEL = Reply("Sending both.", (call("a"), call("b", '{"to": "bob"}')))
REPLIES = {
    "text": Reply("Done."),
    "nothing": Reply(""),
    "call alone": Reply("", (call("a"),)),
    "parallel": PARALLEL,
    "same id": Reply("Twice.", (call("a"), call("a", '{"to": "eve"}'))),
    "empty id": Reply("Sending.", (call(""),)),
    "duplicate key": Reply("Sending.", (call("a", '{"to": "ana", "to": "eve"}'),)),
    "line breaks": Reply("a\u2028b\n\ndata: 🙂", (call("a", '{\r\n\n"to": "\u2028\x85🙂"}'),)),
    "lone surrogate": Reply("a\ud800b", (call("a"),)),
}
UNPARSABLE = Reply("Sending.", (call("a", '{"to": '), call("b", "")))


def replies(**more: Reply) -> pytest.MarkDecorator:
    named = {**REPLIES, **more}
    return pytest.mark.parametrize("reply", named.values(), ids=list(named))


streamed_or_not = pytest.mark.parametrize("stream", [False, True], ids=["whole", "streamed"])


SECOND_TURN = Prompt(
    instructions="Be brief.",
    items=(
        Text(role="user", text="Go."),
        Text(role="assistant", text=PARALLEL.text),
        *PARALLEL.calls,
        ToolResult(id="a", text='{"sent": "é"}'),
    ),
    tools=(OfferedTool("send", "Sends.", SCHEMA),),
    must_call=True,
)


def bedrock_client(url):
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
    import boto3
    from botocore.config import Config

    return boto3.client(
        "bedrock-runtime",
        endpoint_url=url,
        region_name="us-east-1",
        aws_access_key_id="none",
        aws_secret_access_key="none",
        config=Config(retries={"total_max_attempts": 1}),
    )
