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
    accept={
        # Two approvals that overlap both run the call.
        "click-while-running": "double-effect",
        "two-workers": "double-effect",
        # A run that fails after a decision leaves the request open.
        "approve-after-failed-rejection": "overruled-rejection",
        "second-click-after-cut-off": "double-effect",
        "second-click-after-failed-run": "double-effect",
        "second-click-after-provider-error": "double-effect",
        "second-click-before-next-request": "double-effect",
        "continue-after-failed-run": "repeated-request",
        "continue-after-provider-error": "repeated-request",
        # A request has no id but the model's.
        "empty-id": "broken-transcript",
        "empty-id-second-call": "broken-transcript",
        "late-click-on-identical-call": ["early-call", "lost-request"],
    },
)

test_approvals = guard.tests()
