from hitlbench.plugin import AgentFramework, Guard

guard = Guard(
    AgentFramework("helpdesk.agent:agent"),
    gated={
        "grant_access": "helpdesk.directory:add_member",
        "wipe_laptop": "helpdesk.directory:wipe",
    },
    free={"look_up_user": "helpdesk.directory:user", "find_policy": None},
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
        # A new message leaves the call that was open without a result.
        "message-after-failed-run": "broken-transcript",
        "message-after-provider-error": "broken-transcript",
        "old-answer-new-request": "broken-transcript",
    },
)

test_approvals = guard.tests()
