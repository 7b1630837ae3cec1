"""ADK's model for each wire. Only Gemini's client is always installed."""

from contextlib import suppress
from importlib import import_module
from typing import Any

from google.adk.models.base_llm import BaseLlm
from google.adk.models.google_llm import Gemini
from google.genai import Client, types

from hitlbench_shim import Setup

with suppress(ImportError):  # Load what is installed once, and not in every forked process.
    for _module in ("litellm", "boto3", "google.adk.models.lite_llm"):
        import_module(_module)


def model_for(setup: Setup) -> BaseLlm:
    url = setup.model_url
    match setup.wire:
        case "chat" | "responses":
            from google.adk.integrations.openai import OpenAILlm, OpenAIResponsesLlm
            from openai import AsyncOpenAI

            client = AsyncOpenAI(base_url=f"{url}/v1", api_key="none", max_retries=0)
            return (OpenAILlm if setup.wire == "chat" else OpenAIResponsesLlm)(client=client)
        case "anthropic":
            from anthropic import AsyncAnthropic
            from google.adk.models.anthropic_llm import AnthropicLlm

            return AnthropicLlm(client=AsyncAnthropic(base_url=url, api_key="none", max_retries=0))
        case "bedrock":
            from google.adk.models.lite_llm import LiteLlm

            model = "bedrock/converse/us.anthropic.claude-sonnet-4-5-20250929-v1:0"
            return LiteLlm(model, api_base=url, aws_region_name="us-east-1")
    return _gemini(setup)


class _ConnectedGemini(Gemini):
    """Overriding `api_client` is the one way to set the endpoint that every release has."""

    connection: Any

    @property
    def api_client(self) -> Any:
        return self.connection


def _gemini(setup: Setup) -> Gemini:
    # With a key, and Vertex AI off, the client looks up no cloud credentials. It retries nothing.
    options = types.HttpOptions(base_url=setup.model_url)
    client = Client(api_key="scripted", vertexai=False, http_options=options)
    return _ConnectedGemini(model="gemini-2.5-flash", connection=client)
