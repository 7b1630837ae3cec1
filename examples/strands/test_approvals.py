from hitlbench.plugin import Guard, Http, Strands

API = "https://cluster.ops.example"

guard = Guard(
    Strands("oncall.agent:assistant"),
    gated={
        "restart_service": Http("POST", f"{API}/services/*/restarts"),
        "drop_database": "oncall.cluster:drop_database",
    },
    free={"service_status": Http("GET", f"{API}/services/*"), "runbook": None},
    accept={
        # An interrupt's id is made from the model's id for the call.
        "same-id-runs": "reused-approval",
        "restart_service-late-click-on-identical-call": ["early-call", "lost-request"],
        # A late answer to a sub-agent's earlier request destroys the one that is open.
        "drop_database-approve-then-reject": "lost-request",
        "drop_database-late-second-click": "lost-request",
    },
)

test_approvals = guard.tests()
