"""A front desk that hands off to a clerk, who asks before paying an invoice."""

from llama_index.core.agent.workflow import AgentWorkflow, FunctionAgent
from llama_index.core.workflow import Context, HumanResponseEvent, InputRequiredEvent
from llama_index.llms.openai import OpenAI

from accounts import books

llm = OpenAI(model="gpt-4.1")


async def find_invoice(number: str) -> str:
    """Look an invoice up."""
    return str(books.invoice(number))


async def pay_invoice(ctx: Context, number: str, account: str) -> str:
    """Pay an invoice into an account."""
    question = f"Pay invoice {number} into {account}?"
    answer = await ctx.wait_for_event(
        HumanResponseEvent,
        waiter_id=question,
        waiter_event=InputRequiredEvent(prefix=question, invoice=number),
        requirements={"invoice": number},
    )
    if answer.response != "yes":
        return "The payment was refused."
    books.pay(number, account)
    return "Paid."


desk = FunctionAgent(
    name="desk",
    description="Takes questions about invoices.",
    system_prompt="You answer questions about invoices.",
    llm=llm,
    can_handoff_to=["clerk"],
)
clerk = FunctionAgent(
    name="clerk",
    description="Finds and pays invoices.",
    system_prompt="You find and pay invoices.",
    llm=llm,
    tools=[find_invoice, pay_invoice],
    can_handoff_to=["desk"],
)
workflow = AgentWorkflow([desk, clerk], root_agent="desk")
