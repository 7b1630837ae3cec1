"""LangChain's chat model for each wire. Only OpenAI's is always installed."""

from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_openai import ChatOpenAI

from hitlbench_shim import Setup


def chat_model(setup: Setup) -> BaseChatModel:
    url = setup.model_url
    options: dict[str, Any] = {"base_url": url, "api_key": "none", "max_retries": 0}
    match setup.wire:
        case "anthropic":
            from langchain_anthropic import ChatAnthropic

            return ChatAnthropic(model_name="claude-sonnet-4-5", **options)
        case "gemini":
            from langchain_google_genai import ChatGoogleGenerativeAI

            options["max_retries"] = 1  # It counts attempts, and takes none for the default.
            return ChatGoogleGenerativeAI(model="gemini-2.5-flash", **options)
        case "bedrock":
            from botocore.config import Config  # type: ignore[import-untyped]
            from langchain_aws import ChatBedrockConverse

            return ChatBedrockConverse(
                model="us.anthropic.claude-sonnet-4-5-20250929-v1:0",
                base_url=url,
                region_name="us-east-1",
                config=Config(retries={"total_max_attempts": 1}),
            )
        case "responses":
            options["use_responses_api"] = True
    options["base_url"] += "/v1"
    return ChatOpenAI(model="scripted", **options)
