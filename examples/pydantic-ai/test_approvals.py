from clinic.bookings import Desk

from hitlbench.plugin import Guard, Http, PydanticAI

API = "https://bookings.clinic.example"

guard = Guard(
    PydanticAI("clinic.agent:agent", deps=Desk(token="test")),
    gated={
        "cancel_appointment": Http("POST", f"{API}/appointments/*/cancellation"),
        "waive_fee": Http("POST", f"{API}/invoices/*/waivers"),
    },
    free={"find_appointments": Http("GET", f"{API}/patients/*"), "opening_hours": None},
    # Only a waiver above the limit needs approval.
    examples={"waive_fee": {"amount": 51}},
    # A call with an empty id and its result do not match.
    accept=["empty-id"],
)

test_approvals = guard.tests()
