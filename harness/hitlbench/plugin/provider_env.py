"""The environment that points an app's model clients at the scripted model.

In a value, `{model}` stands for that model's URL and `{folder}` for the scenario's scratch folder.
Where clients read one setting from several variables, each is set, or the user's own might win.
"""

import os
import sys
from contextlib import ExitStack

_KEY = "scripted"

_OPENAI = {
    "OPENAI_BASE_URL": "{model}/v1",
    "OPENAI_API_BASE": "{model}/v1",
    "OPENAI_API_KEY": _KEY,
    # With Azure's variables set too, calls such as `openai.responses.create` refuse to guess.
    "OPENAI_API_TYPE": "openai",
}

_AZURE = {
    "AZURE_OPENAI_ENDPOINT": "{model}",
    "AZURE_OPENAI_API_KEY": _KEY,
    "OPENAI_API_VERSION": "2025-04-01-preview",
}

_GEMINI = {
    "GOOGLE_GEMINI_BASE_URL": "{model}",
    "GOOGLE_API_KEY": _KEY,
    "GEMINI_API_KEY": "",
    "GOOGLE_GENAI_USE_VERTEXAI": "false",
    "GOOGLE_GENAI_USE_ENTERPRISE": "false",
    "NO_GCE_CHECK": "true",
}

_ANTHROPIC = {
    "ANTHROPIC_BASE_URL": "{model}",
    "ANTHROPIC_API_URL": "{model}",
    "ANTHROPIC_API_KEY": _KEY,
}

_BEDROCK = {
    "AWS_ENDPOINT_URL_BEDROCK_RUNTIME": "{model}",
    "AWS_ACCESS_KEY_ID": _KEY,
    "AWS_SECRET_ACCESS_KEY": _KEY,
    "AWS_SESSION_TOKEN": _KEY,
    "AWS_REGION": "us-east-1",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    # Any of these would overrule the endpoint or refuse it.
    "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false",
    "AWS_USE_FIPS_ENDPOINT": "false",
    "AWS_USE_DUALSTACK_ENDPOINT": "false",
}

_THROUGH_CHAT = ("LITELLM_PROXY", "OPENROUTER", "DEEPSEEK", "GROQ")

_LITELLM = {
    "ANTHROPIC_API_BASE": "{model}",
    "AWS_BEDROCK_RUNTIME_ENDPOINT": "{model}",
    "AZURE_API_BASE": "{model}",
    "AZURE_API_KEY": _KEY,
    "GEMINI_API_BASE": "{model}/v1beta",
    **{f"{provider}_API_BASE": "{model}/v1" for provider in _THROUGH_CHAT},
    **{f"{provider}_API_KEY": _KEY for provider in _THROUGH_CHAT},
    # aiohttp leaves a clean-up timer behind, for which each test would wait.
    "DISABLE_AIOHTTP_TRANSPORT": "True",
    # It would download each of these.
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
}

_NO_TRACING = {
    "LANGSMITH_TRACING": "false",
    "LANGSMITH_TRACING_V2": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
}

_STORAGE = {"CREWAI_STORAGE_DIR": "{folder}/crewai"}
"""What a framework would otherwise keep in the user's home."""

_NO_PROXY = {"NO_PROXY": "*", "no_proxy": "*"}

PROVIDER_VARIABLES = (
    _OPENAI | _AZURE | _GEMINI | _ANTHROPIC | _BEDROCK | _LITELLM | _NO_TRACING | _NO_PROXY
) | _STORAGE


_REMOVED = (
    "AWS_PROFILE",
    "AWS_DEFAULT_PROFILE",
    "AWS_BEARER_TOKEN_BEDROCK",
    "ANTHROPIC_AUTH_TOKEN",
    "AZURE_OPENAI_AD_TOKEN",
)
"""To their clients, an empty value is not the same as none."""


def set_aside_users_settings(undo: ExitStack) -> None:
    """Does what setting a variable cannot. Call it before any is set."""
    for name in _REMOVED:
        if name in os.environ:
            undo.callback(os.environ.__setitem__, name, os.environ.pop(name))
    # It reads its type only when it is imported, which the user's tests may have done.
    if (openai := sys.modules.get("openai")) and getattr(openai, "api_type", "") is None:
        undo.callback(setattr, openai, "api_type", None)
        vars(openai)["api_type"] = _OPENAI["OPENAI_API_TYPE"]
