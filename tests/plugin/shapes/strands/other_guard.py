from hitlbench.plugin import Guard, Strands

guard = Guard(
    Strands(
        "other_app:agent",
        resume=lambda decision: "y" if decision.kind == "approve" else "n",
        lacks=["edit", "reason"],
    ),
    gated={"delete_files": "other_app:delete_files"},
)
test_approvals = guard.tests("two-messages", "kill-then-reject", "wrong-thread")
