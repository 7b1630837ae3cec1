"""An approval loop of the app's own round a function that speaks Chat Completions' shapes."""

import json
import os

import mail

from hitlbench.plugin import BlockingRecipe

TEXT = {"type": "string"}
PARAMETERS = {
    "type": "object",
    "properties": {"to": TEXT, "body": TEXT},
    "required": ["to", "body"],
}
TOOL = {"name": "send_email", "description": "Send an email.", "parameters": PARAMETERS}


def through_litellm():
    from litellm import completion
    from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler

    # aiohttp leaves a timer behind, for which each test of an async app would wait.
    assert not AsyncHTTPHandler._should_use_aiohttp_transport()
    return Loop(lambda **request: completion(model=os.environ["MODEL"], **request))


def through_the_openai_module():
    import openai

    return Loop(lambda **request: openai.chat.completions.create(model="gpt-5", **request))


def without_instance_metadata():
    from botocore.utils import InstanceMetadataFetcher

    # Only ever the test's own server. The fetcher does not read this variable by itself.
    fetcher = InstanceMetadataFetcher(base_url=os.environ["AWS_EC2_METADATA_SERVICE_ENDPOINT"])
    assert fetcher.get_base_url().startswith("http://127.0.0.1:")
    assert fetcher.retrieve_iam_role_credentials() == {}
    return through_the_openai_module()


class Loop(BlockingRecipe):
    def __init__(self, complete):
        super().__init__()
        self.complete = complete

    async def run(self, thread, text):
        messages = [{"role": "user", "content": text}]
        while True:
            tools = [{"type": "function", "function": TOOL}]
            message = self.complete(messages=messages, tools=tools).choices[0].message
            if not message.tool_calls:
                return message.content
            messages.append(message.model_dump(exclude_none=True))
            for call in message.tool_calls:
                args = json.loads(call.function.arguments)
                approved = (await self.ask(call.function.name, args)).kind == "approve"
                result = mail.deliver(**args) if approved else "The user said no."
                messages.append({"role": "tool", "tool_call_id": call.id, "content": str(result)})
