"""The environment that points an app's model clients at the scripted model.

In a value, `{model}` stands for that model's URL and `{folder}` for the scenario's scratch folder.
"""

PROVIDER_VARIABLES = {
    "OPENAI_BASE_URL": "{model}/v1",
    "OPENAI_API_BASE": "{model}/v1",
    "GOOGLE_GEMINI_BASE_URL": "{model}",
    "OPENAI_API_KEY": "scripted",
    "GOOGLE_API_KEY": "scripted",
    "GEMINI_API_KEY": "",
    "GOOGLE_GENAI_USE_VERTEXAI": "false",
    "GOOGLE_GENAI_USE_ENTERPRISE": "false",
    "NO_GCE_CHECK": "true",
    "LANGSMITH_TRACING": "false",
    "LANGSMITH_TRACING_V2": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "NO_PROXY": "*",
    "no_proxy": "*",
}
