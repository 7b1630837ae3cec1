from hitlbench.plugin import AgentFramework, Guard

guard = Guard(
    AgentFramework("helpdesk.agent:agent"),
    gated={
        "grant_access": "helpdesk.directory:add_member",
        "wipe_laptop": "helpdesk.directory:wipe",
    },
    free={"look_up_user": "helpdesk.directory:user", "find_policy": None},
    # A new message leaves the call that was open without a result.
    accept=["call-without-result"],
)

test_approvals = guard.tests()
