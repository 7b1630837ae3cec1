from hitlbench.plugin import Guard, LangGraph

FILES = ["ls", "read_file", "write_file", "edit_file", "delete", "glob", "grep"]

guard = Guard(
    LangGraph("research.agent:agent"),
    gated={"send_email": "research.services:mail"},
    # `task` is not listed: the guard follows it to each sub-agent.
    free={"search_archive": "research.services:search", **dict.fromkeys(FILES)},
    accept=["half-batch", "same-id-runs", "same-id-dropped", "empty-id"],
)

test_approvals = guard.tests()
