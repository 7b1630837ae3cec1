"""One FunctionAgent, whose tool asks and is answered with events of the app's own."""

from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.workflow import Context, HumanResponseEvent, InputRequiredEvent
from llama_index.llms.openai import OpenAI


class MayDelete(InputRequiredEvent):
    path: str


class Verdict(HumanResponseEvent):
    allowed: bool


def remove(path: str) -> None:
    raise AssertionError("the guard let the tool run")


async def delete_file(ctx: Context, path: str) -> str:
    """Delete a file."""
    if (await ctx.wait_for_event(Verdict, waiter_event=MayDelete(path=path))).allowed:
        remove(path)
        return "Deleted."
    return "The user said no."


agent = FunctionAgent(tools=[delete_file], llm=OpenAI(model="gpt-4.1"), streaming=False)
