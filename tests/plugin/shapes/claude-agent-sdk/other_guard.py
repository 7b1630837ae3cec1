from hitlbench.plugin import ClaudeAgentSdk, Guard

guard = Guard(
    ClaudeAgentSdk("other_app:options"),
    gated={"mcp__files__delete_file": "other_app:delete_file"},
)
test_approvals = guard.tests("edit")
