"""The state that the provider keeps, and the model that summarises, through OpenAI's own client."""

import openai
import pytest

from hitlbench.formats.transcript import Text
from hitlbench.loopback_server import LoopbackServer
from hitlbench.model.exchange import Reply
from hitlbench.model.script import AgentReply
from hitlbench.model.server import ModelServer
from hitlbench.model.stored_responses import StoredResponses
from hitlbench.recorder import Recorder


@pytest.fixture
def provider():
    prompts = []

    def policy(prompt):
        prompts.append(prompt)
        return AgentReply("a", None, Reply(f"reply {len(prompts)}"))

    with LoopbackServer() as server:
        url = server.new_url()
        with server.mount(url, StoredResponses(ModelServer(policy, Recorder()))):
            yield lambda path="": client_at(url + path), prompts


def client_at(url):
    return openai.OpenAI(base_url=f"{url}/v1", api_key="none", max_retries=0)


def texts(prompt):
    return [item.text for item in prompt.items if isinstance(item, Text)]


@pytest.mark.parametrize("stream", [False, True])
def test_a_previous_response_brings_its_items_and_not_its_instructions(provider, stream):
    connect, prompts = provider
    create = connect().responses.create
    first = create(model="m", input="one", instructions="Be brief.", stream=stream)
    first = list(first)[-1].response if stream else first
    for text in ("two", "another two"):
        create(model="m", input=text, previous_response_id=first.id)
        assert (texts(prompts[-1]), prompts[-1].instructions) == (["one", "reply 1", text], "")


def test_a_conversation_grows_with_each_response(provider):
    connect, prompts = provider
    client = connect()
    conversation = client.conversations.create(items=[{"role": "user", "content": "zero"}]).id
    for text in ("one", "two"):
        client.responses.create(model="m", input=text, conversation=conversation)
    assert texts(prompts[-1]) == ["zero", "one", "reply 1", "two"]


def test_what_the_provider_does_not_hold_is_refused(provider):
    connect, prompts = provider
    client = connect()
    unstored = client.responses.create(model="m", input="one", store=False).id
    stored = client.responses.create(model="m", input="one").id
    both = {"previous_response_id": stored, "conversation": client.conversations.create().id}
    for named in ({"previous_response_id": unstored}, {"conversation": "conv_none"}, both):
        with pytest.raises(openai.BadRequestError):
            client.responses.create(model="m", input="two", **named)
    assert len(prompts) == 2


def test_the_summariser_keeps_every_mark_and_is_no_agent(provider):
    connect, prompts = provider
    messages = [
        {"role": "user", "content": "Go. [hb:m1]"},
        {"role": "assistant", "content": "[hb:2]"},
    ]
    reply = connect("/summariser").chat.completions.create(model="m", messages=messages)
    assert reply.choices[0].message.content == "In short:\nGo. [hb:m1]\n[hb:2]"
    assert prompts == []
