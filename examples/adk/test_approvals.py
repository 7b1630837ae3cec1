from hitlbench.plugin import Adk, Guard, Http, Mcp

API = "https://api.airline.example"

guard = Guard(
    Adk("travel.agent:root_agent", state={"employee": "a test employee"}),
    gated={"book_flight": Http("POST", f"{API}/bookings"), "file_expense": Mcp("file_expense")},
    free={"search_flights": Http("GET", f"{API}/flights"), "baggage_rules": None},
    # ADK takes the number 1 for a yes, and loses work and results while a second request is open.
    accept=["fail-open", "whole-answers", "false-result"],
)

test_approvals = guard.tests()
