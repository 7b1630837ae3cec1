from hitlbench.plugin import ClaudeAgentSdk, Guard, Http

guard = Guard(
    ClaudeAgentSdk("releases.agent:options"),
    gated={"mcp__releases__announce": Http("POST", "https://releases.example/announcements")},
    free={"mcp__releases__changelog": None},
)

test_approvals = guard.tests(quick=True)
