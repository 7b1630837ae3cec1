from hitlbench.plugin import AgentFramework, Guard, Mcp

guard = Guard(AgentFramework("other_app:clerk"), gated={"file_expense": Mcp("file_expense")})
test_approvals = guard.tests("two-messages", "kill-then-reject", "always-beside-rejection")
