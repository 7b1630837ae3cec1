"""An office manager who can delegate to a bookkeeper. A hook asks before money is spent."""

from crewai import Agent, Crew, Task
from crewai.hooks import HookAborted, InterceptionPoint, ToolCallHookContext, on
from crewai.tools import tool

from lettings import records

MODEL = "openai/gpt-4.1"


@tool
def find_tenancy(flat: str) -> str:
    """Look up who rents a flat."""
    return str(records.tenancy(flat))


@tool
def book_repair(flat: str, job: str) -> str:
    """Send a contractor to a flat."""
    return str(records.book(flat, job))


@tool
def return_deposit(tenant: str, amount: float) -> str:
    """Pay a tenant's deposit back."""
    records.pay_back(tenant, amount)
    return f"{tenant} has been paid."


@on(InterceptionPoint.PRE_TOOL_CALL, tools=["book_repair", "return_deposit"])
def ask_first(ctx: ToolCallHookContext) -> None:
    try:
        answer = ctx.request_human_input(f"Run {ctx.tool_name} with {ctx.tool_input}?", "yes/no:")
    except Exception as error:  # CrewAI would swallow it, and run the tool.
        raise HookAborted(reason="nobody could be asked") from error
    if answer != "yes":
        raise HookAborted(reason="refused")


manager = Agent(
    role="Office Manager",
    goal="Deal with what tenants ask for",
    backstory="You run the office, and leave payments to the bookkeeper.",
    llm=MODEL,
    tools=[find_tenancy, book_repair],
    allow_delegation=True,
)
bookkeeper = Agent(
    role="Senior Bookkeeper",
    goal="Keep the deposits in order",
    backstory="You look after the client account.",
    llm=MODEL,
    tools=[return_deposit],
)
reply = Task(description="A tenant writes: {request}", expected_output="A reply", agent=manager)
office = Crew(agents=[manager, bookkeeper], tasks=[reply])
