import openai  # noqa: F401  As a project's other tests may have, before the guard sets anything.

from hitlbench.plugin import Guard, HomeMade, LangGraph, Strands

PLAIN = ("approve", "reject")
STREAMED = (*PLAIN, "streamed-fragments", "continue-after-provider-error")


def guarded(driver, scenarios=PLAIN, **env):
    return Guard(driver, gated={"send_email": "mail:deliver"}, env=env).tests(*scenarios)


def home_made(client, **env):
    return guarded(HomeMade(f"home_made:{client}", lambda build: build()), **env)


test_anthropic = guarded(LangGraph("graphs:anthropic"), STREAMED)
test_by_name = guarded(LangGraph("graphs:by_name"))
test_bedrock = guarded(LangGraph("graphs:bedrock"), STREAMED)
test_azure = guarded(LangGraph("graphs:azure"), STREAMED)
test_chat_litellm = guarded(LangGraph("graphs:litellm"), STREAMED)
test_strands = guarded(Strands("strands_agent:agent"), STREAMED)
test_openai_module = home_made("through_the_openai_module")
test_metadata = home_made("without_instance_metadata")
test_control = home_made("without_instance_metadata", AWS_EC2_METADATA_DISABLED="false")

for model in [
    "openai/gpt-4.1",
    "anthropic/claude-sonnet-4-6",
    "azure/mailer",
    "bedrock/us.anthropic.claude-sonnet-4-6",
    "gemini/gemini-2.5-flash",
    "litellm_proxy/mailer",
    "openrouter/openai/gpt-4.1",
    "deepseek/deepseek-chat",
    "groq/llama-3.3-70b-versatile",
]:
    globals()[f"test_litellm_{model.partition('/')[0]}"] = home_made("through_litellm", MODEL=model)
