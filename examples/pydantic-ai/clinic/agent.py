"""A receptionist that asks before it cancels an appointment or waives a large fee."""

import aiohttp
from pydantic_ai import Agent, ApprovalRequired, DeferredToolRequests, RunContext
from pydantic_ai.exceptions import ToolFailed

from clinic import bookings
from clinic.bookings import Desk

WAIVER_LIMIT = 50

agent = Agent(
    "openai:gpt-6.1-terra",
    deps_type=Desk,
    output_type=[str, DeferredToolRequests],
    instructions="You are the receptionist of a clinic.",
)


async def request(ctx: RunContext[Desk], method: str, path: str, body: dict | None = None) -> dict:
    try:
        return await bookings.call(method, path, ctx.deps.token, body)
    except aiohttp.ClientError as error:
        raise ToolFailed(f"The booking system failed: {error}") from error


@agent.tool
async def find_appointments(ctx: RunContext[Desk], patient: str) -> dict:
    """List a patient's appointments."""
    return await request(ctx, "GET", f"/patients/{patient}/appointments")


@agent.tool_plain
def opening_hours(day: str) -> str:
    """Say when the clinic is open."""
    return f"On {day} it is open from 8 to 18."


@agent.tool(requires_approval=True)
async def cancel_appointment(ctx: RunContext[Desk], appointment: str, reason: str) -> str:
    """Cancel an appointment, and give its slot away."""
    await request(ctx, "POST", f"/appointments/{appointment}/cancellation", {"reason": reason})
    return f"{appointment} is cancelled."


@agent.tool
async def waive_fee(ctx: RunContext[Desk], invoice: str, amount: int) -> str:
    """Take an amount off an invoice."""
    if amount > WAIVER_LIMIT and not ctx.tool_call_approved:
        raise ApprovalRequired
    await request(ctx, "POST", f"/invoices/{invoice}/waivers", {"amount": amount})
    return f"{amount} is taken off {invoice}."
