from hitlbench.plugin import Agno, Guard, Mcp

guard = Guard(
    Agno("other_app:clerk", continues="reloaded", options={"user_id": "ana"}),
    gated={"file_expense": Mcp("file_expense")},
)
test_approvals = guard.tests("two-messages", "kill-then-reject")
